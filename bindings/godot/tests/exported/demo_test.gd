@tool
extends "../suite.gd"
# Plays the demo from an exported pack, with no project on disk.


func test_the_demo_plays_bombs_and_rewinds() -> void:
	equal(ProjectSettings.globalize_path("res://"), "")
	var scene: PackedScene = load("res://main.tscn")
	var demo := scene.instantiate()
	add_child(demo)
	world = demo.get_node("World")
	await frames(120)
	var earlier := world.checksum()
	await _hold("ui_up", 60)
	var score: Dictionary[String, int] = demo.get("score")
	check(world.get_bullet_count() > 100 and score["damage"] > 0 and score["grazes"] > 0, str(score))
	var before := world.get_bullet_count()
	await _hold("ui_accept", 2)
	check(world.get_bullet_count() < before - 20)
	await _hold("ui_cancel", 62)
	equal(world.checksum(), earlier)


func _hold(action: String, count: int) -> void:
	Input.action_press(action)
	await frames(count)
	Input.action_release(action)
