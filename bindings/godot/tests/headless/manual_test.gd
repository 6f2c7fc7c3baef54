@tool
extends "../suite.gd"
# Runs each block of code in docs/godot.md, and the one in the README.

const SCRIPTS := 7


func test_every_script_has_a_test_here() -> void:
	equal(_blocks("gdscript").size(), SCRIPTS)


func test_hits_and_grazes() -> void:
	var player := _from_script(0, SalvoHitbox.new(), "Hitbox")
	player.position = Vector2(200, 100)
	world.add_child(player)
	add_emitter("look \"sky\", fire at speed 4, turned 90, stack 3 over 1 { fire at speed 0.1 }")
	ticks(40)
	equal([player.get("lives"), player.get("score"), world.get_bullet_count()], [1, 13, 0])


func test_a_gun_and_an_enemy() -> void:
	var player := add_hitbox(Vector2(240, 500))
	var own_hits := record(player.hit)
	var gun := _from_script(1, SalvoEmitter.new(), "Gun")
	gun.position = player.position
	world.add_child(gun)
	var enemy := _from_script(2, SalvoHitbox.new(), "Hitbox")
	enemy.position = Vector2(240, 300)
	world.add_child(enemy)
	ticks(30)
	equal([enemy.get("health"), enemy.is_queued_for_deletion()], [2, false])
	ticks(30)
	equal([enemy.get("health"), enemy.is_queued_for_deletion(), own_hits.size()], [0, true, 0])


func test_steering_a_pattern() -> void:
	write("res://flower.salvo", _blocks("salvo")[0].to_utf8_buffer())
	var enemy := _from_script(3, SalvoEmitter.new(), "Gun")
	enemy.position = Vector2(240, 320)
	world.add_child(enemy)
	ticks(90)
	equal([world.get_bullet_count(), enemy.is_queued_for_deletion()], [205, true])


func test_looks_and_walls() -> void:
	var layer := add_walls([Vector2i(10, 5)])
	layer.name = "Walls"
	world.walls = null
	remove_child(world)
	add_child(_from_script(4, world, "World"))
	add_emitter("look \"amber\", repeat 2 every 5 { fire at speed 10 }", Vector2(100, 110))
	ticks(20)
	equal([layer.get_used_cells().size(), world.get_bullet_count()], [0, 1])
	check(world.looks["amber"].texture != null)


func test_bullets_from_a_script() -> void:
	var launcher := _from_script(5, Node.new(), "Unused")
	launcher.position = Vector2(100, 300)
	world.add_child(launcher)
	var enemy := add_hitbox(Vector2(400, 250), 12)
	enemy.layers = 2
	var damage: Array[float]
	enemy.hit.connect(func(bullet: SalvoHit) -> void: damage.append(bullet.get_value("damage")))
	ticks(120)
	equal(damage, [5.0, 5.0])


func test_saves_and_rollback() -> void:
	var game := _from_script(6, Node.new(), "Unused")
	add_child(game)
	add_emitter("repeat every 1 { turned random(0, 360) { fire } }")
	equal([game.call("replays_exactly", world), world.get_bullet_count()], [true, 8])


func test_the_readme() -> void:
	write("res://spirals.salvo", _blocks("salvo", "README.md")[0].to_utf8_buffer())
	world.add_child(_from_script(0, Node.new(), "Unused", "README.md"))
	ticks(40)
	equal(world.get_bullet_count(), 100)


func _blocks(language: String, page := "godot.md") -> PackedStringArray:
	var blocks := FileAccess.get_file_as_string("res://examples/" + page).split("```%s\n" % language).slice(1)
	for index in blocks.size():
		blocks[index] = blocks[index].get_slice("```", 0)
	return blocks


func _from_script(index: int, child: Node, child_name: String, page := "godot.md") -> Node2D:
	var script := GDScript.new()
	script.source_code = _blocks("gdscript", page)[index]
	script.reload()
	var node: Node2D = script.new()
	child.name = child_name
	node.add_child(child)
	return node
