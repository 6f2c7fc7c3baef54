@tool
extends "../suite.gd"
# Plays the demo from an exported pack, with no project on disk.


func test_the_demo_plays_and_rewinds() -> void:
	equal(ProjectSettings.globalize_path("res://"), "")
	var scene: PackedScene = load("res://main.tscn")
	var demo := scene.instantiate()
	add_child(demo)
	world = demo.get_node("World")
	Input.action_press("fire")
	await _hold("right", 100)
	await frames(50)
	var earlier: int = demo.get("tick")
	var wanted := world.checksum_at(earlier - 1)
	await _hold("grenade", 2)
	await frames(200)
	Input.action_release("fire")
	var kills: int = demo.get("kills")
	check(world.get_bullet_count() > 100 and kills > 0, "%d bullets, %d kills" % [world.get_bullet_count(), kills])
	Input.action_press("rewind")
	for _frame in 300:
		var tick: int = demo.get("tick")
		if tick >= earlier:
			await frames(1)
	Input.action_release("rewind")
	equal(world.checksum(), wanted)


func _hold(action: String, count: int) -> void:
	Input.action_press(action)
	await frames(count)
	Input.action_release(action)
