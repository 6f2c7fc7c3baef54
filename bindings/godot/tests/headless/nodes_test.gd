@tool
extends "../suite.gd"
# Nodes that are freed, disabled or moved in the tree.

const STREAM := "on death { ring 8 { fire } }\nrepeat every 1 { fire at speed 0 }"


func test_queue_free_gives_one_game_however_ticks_fall_in_frames() -> void:
	var games: Array[Array]
	for has_frames: bool in [true, false]:
		world.free()
		world = SalvoWorld.new()
		world.manual = true
		add_child(world)
		var hitbox := add_hitbox(Vector2(150, 100))
		var walls := add_walls([Vector2i(9, 4), Vector2i(9, 5)])
		var enemy := _group([hitbox, add_emitter(STREAM, Vector2(300, 300)), walls])
		var hits := record(hitbox.hit)
		hitbox.hit.connect(func(_bullet: SalvoHit) -> void: enemy.queue_free())
		add_emitter("repeat every 1 { aimed { fire at speed 10 } }").target = hitbox
		var sums: Array[int]
		for _tick in 12:
			world.tick()
			if has_frames:
				await frames(1)
			sums.append(world.checksum())
		equal([hits.size(), world.get_bullet_count()], [1, 11 + 5 + 8])
		games.append(sums)
	equal(games[0], games[1])


func test_a_queued_emitter_does_not_play() -> void:
	var emitter := add_emitter(STREAM)
	emitter.queue_free()
	equal([emitter.is_playing(), emitter.play()], [false, FAILED])
	logged("it is queued for deletion")
	ticks(2)
	equal(world.get_bullet_count(), 0)


func test_a_disabled_emitter_pauses() -> void:
	var emitter := add_emitter("ring 10 { fire }\n" + STREAM)
	var enemy := _group([emitter])
	ticks(2)
	equal(take_bullets().size(), 10 + 2)
	enemy.process_mode = PROCESS_MODE_DISABLED
	ticks(5)
	equal([take_bullets().size(), emitter.is_playing()], [0, false])
	enemy.process_mode = PROCESS_MODE_INHERIT
	ticks(1)
	equal([take_bullets().size(), emitter.is_playing()], [1, true])


func test_play_waits_while_it_is_disabled() -> void:
	var emitter := add_emitter("wait for \"go\", fire")
	emitter.autoplay = false
	emitter.process_mode = PROCESS_MODE_DISABLED
	equal([emitter.play(), emitter.send("go")], [OK, OK])
	ticks(5)
	equal(world.get_bullet_count(), 0)
	emitter.process_mode = PROCESS_MODE_INHERIT
	ticks(2)
	equal(world.get_bullet_count(), 1)


func test_a_disabled_hitbox_is_not_hit_nor_swept_from_where_it_waited() -> void:
	add_emitter("fire at speed 0")
	var hitbox := add_hitbox(Vector2(100, 100))
	var hits := record(hitbox.hit)
	var enemy := _group([hitbox])
	enemy.process_mode = PROCESS_MODE_DISABLED
	ticks(2)
	enemy.process_mode = PROCESS_MODE_INHERIT
	enemy.position.x = 100
	ticks(1)
	equal(hits.size(), 0)
	enemy.position.x = 0
	ticks(1)
	equal(hits.size(), 1)


func test_a_manual_tick_plays_in_a_paused_tree_or_a_disabled_world() -> void:
	add_emitter(STREAM)
	var hits := record(add_hitbox(Vector2(100, 100)).hit)
	get_tree().paused = true
	ticks(2)
	get_tree().paused = false
	world.process_mode = PROCESS_MODE_DISABLED
	ticks(2)
	equal(hits.size(), 4)


func test_reparent_changes_nothing_within_a_world() -> void:
	for autoplay: bool in [true, false]:
		var emitter := add_emitter("on death { ring 8 { fire } }\nfire at speed 0, wait 5, ring 2 { fire }, wait 99")
		emitter.autoplay = autoplay
		emitter.play()
		var hitbox := add_hitbox(Vector2(100, 120))
		hitbox.graze = 20
		var grazes := record(hitbox.grazed)
		ticks(3)
		var enemy := _group([emitter, hitbox])
		ticks(2)
		equal([world.get_bullet_count(), grazes.size()], [1, 1])
		ticks(1)
		equal(world.get_bullet_count(), 3)
		enemy.free()
		world.clear()


func test_an_emitter_that_misses_a_tick_or_changes_world_starts_again() -> void:
	var emitter := add_emitter("fire, wait 99")
	ticks(1)
	world.remove_child(emitter)
	check(not emitter.is_playing())
	ticks(1)
	world.add_child(emitter)
	ticks(1)
	var other := SalvoWorld.new()
	add_child(other)
	emitter.reparent(other)
	other.tick()
	ticks(1)
	equal([world.get_bullet_count(), other.get_bullet_count()], [2, 1])


func test_a_node_that_was_taken_out_outlives_its_world() -> void:
	var enemy := _group([add_emitter("fire, wait 99"), add_hitbox(Vector2(102, 100))])
	var hitbox: SalvoHitbox = enemy.get_child(1)
	ticks(1)
	world.remove_child(enemy)
	world.free()
	world = SalvoWorld.new()
	add_child(world)
	world.add_child(enemy)
	var hits := record(hitbox.hit)
	ticks(1)
	equal(hits.size(), 1)


func _group(nodes: Array[Node]) -> Node2D:
	var parent := Node2D.new()
	world.add_child(parent)
	for node in nodes:
		node.reparent(parent)
	return parent
