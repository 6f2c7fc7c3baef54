@tool
extends "../suite.gd"

const Suite := preload("../suite.gd")

const SPRAY := "repeat every 2 { aimed, turned random(-40, 40) { fire { wait 9, turn random(-9, 9) } }, signal \"s\" }"


func test_rolling_back_replays_every_signal() -> void:
	var gun := add_emitter(SPRAY)
	var late := add_emitter("repeat 9 every 3 { ring 9 { fire { pierce 9, once } } }", Vector2(150, 150))
	late.stop()
	var ship := add_hitbox(Vector2.ZERO, 6)
	ship.graze = 30
	var layer := add_walls([Vector2i(9, 3), Vector2i(9, 4), Vector2i(9, 5)])
	var heard: Array
	for sent: Signal in [ship.hit, ship.grazed]:
		sent.connect(func(bullet: SalvoHit) -> void: heard.append([sent.get_name(), bullet.position]))
	world.wall_hit.connect(func(bullet: SalvoHit, cell: Vector2i) -> void: heard.append([cell, bullet.position]))
	gun.signaled.connect(func(_name: String, at: Vector2) -> void: heard.append(at))
	late.finished.connect(func() -> void: heard.append("finished"))
	var play := func(tick: int) -> Array:
		heard.clear()
		gun.position.x = 100 + tick % 7
		layer.position.y = tick % 11
		ship.position = Vector2(170 + tick % 20, 120)
		if tick == 50:
			late.play()
		if tick == 95:
			gun.stop()
		world.tick()
		return [world.checksum(), gun.is_playing(), late.is_playing(), heard.duplicate()]

	var states: Array[PackedByteArray]
	var first := []
	for tick in 110:
		states.append(world.save_state())
		first.append(play.call(tick))
	for kind: String in ["\"hit\"", "grazed", "finished", "(9, 4)"]:
		check(kind in str(first), "the game had no " + kind)
	for from: int in [0, 100, 45, 60, 1]:
		equal(world.load_state(states[from]), OK)
		equal(world.save_state(), states[from])
		check(range(from, 110).map(play) == first.slice(from), "the replay from %d differs" % from)


func test_another_world_takes_over_a_state() -> void:
	var gone := add_emitter("wait 1")
	gone.pattern = load("res://examples/ribbons.salvo")
	_add_named_nodes()
	ticks(40)
	gone.free()
	var state := world.save_state()
	ticks(40)
	var wanted := world.checksum()
	world.free()

	world = SalvoWorld.new()
	world.position = Vector2(0.3, 1e5)
	add_child(world)
	_add_named_nodes()
	equal(world.load_state(state), OK)
	ticks(40)
	equal(world.checksum(), wanted)


func test_the_saved_file_of_version_1_still_loads_and_plays_on() -> void:
	_add_named_nodes()
	ticks(80)  # it was saved after 40
	# Its bullets are from before a pattern's were `once`, so their places agree and their checksum does not.
	var wanted := world.cancel(Vector2.ZERO, 100_000)
	equal(world.load_state(FileAccess.get_file_as_bytes("res://examples/godot.bin")), OK)
	check(world.get_bullet_count() > 0)
	ticks(40)
	equal(world.cancel(Vector2.ZERO, 100_000), wanted)


func test_version_1_does_not_repeat_its_grazes_and_is_checked() -> void:
	_add_named_nodes()
	var grazes := record((world.get_node("Ship") as SalvoHitbox).grazed)
	ticks(40)
	grazes.clear()
	ticks(10)
	var wanted := grazes.size()
	var state := FileAccess.get_file_as_bytes("res://examples/godot.bin")
	equal(world.load_state(state), OK)
	grazes.clear()
	ticks(10)
	equal(grazes.size(), wanted)
	for at in range(4, state.size(), 97):
		var damaged := state.duplicate()
		damaged[at] ^= 0x10
		_refuses(damaged, "cannot load")


func test_the_saved_files_of_a_game_of_two_files_play_on() -> void:
	var hits := record(add_two_files(self).hit)
	ticks(40)
	hits.clear()
	ticks(60)
	var wanted := [hits.size(), _sorted(take_bullets())]
	check(hits.size() > 0)
	for file: String in ["godot_1_two_files.bin", "godot_2.bin"]:
		hits.clear()
		equal(world.load_state(FileAccess.get_file_as_bytes("res://examples/" + file)), OK)
		ticks(60)
		equal([hits.size(), _sorted(take_bullets())], wanted)


# The game that those files have 40 ticks of. It gives the ship.
static func add_two_files(suite: Suite) -> SalvoHitbox:
	var ship := suite.add_hitbox(Vector2(200, 120), 8)
	ship.name = "Ship"
	ship.graze = 20
	suite.add_walls([Vector2i(12, 5), Vector2i(12, 6)]).name = "Walls"
	var first := suite.add_emitter(
			"repeat every 7 { look \"red\", fan 5 over 40 { fire { pierce 1, wait 30, turn 9 } } }")
	first.name = "First"
	var second := suite.add_emitter("repeat every 9 { look \"sky\", fire { seek 3, wait 20, speed to 3 over 30 } }")
	second.name = "Second"
	second.target = Node2D.new()
	second.target.name = "Mark"
	second.target.position = Vector2(300, 500)
	suite.world.add_child(second.target)
	return ship


func _sorted(places: PackedVector2Array) -> PackedVector2Array:
	places.sort()
	return places


func test_a_freed_node_must_be_put_back_first() -> void:
	_add_named_nodes()
	ticks(40)
	var state := world.save_state()
	ticks(20)
	var wanted := world.checksum()
	world.get_node("Ship").free()
	_refuses(state, "it needs a SalvoHitbox at \"Ship\"")
	world.get_node("Gun").free()
	_add_named_nodes()
	var newcomer := add_emitter("repeat every 1 { fire }")
	ticks(3)
	equal(world.load_state(state), OK)
	check(not newcomer.is_playing())
	ticks(20)
	equal(world.checksum(), wanted)


func test_the_checksum_sees_the_seed_and_the_sweeps() -> void:
	_add_named_nodes()
	var unseeded := world.checksum()
	world.random_seed = 1
	check(world.checksum() != unseeded)
	ticks(40)
	var before: Array[int] = [world.checksum(), world.core_checksum()]
	(world.get_node("Ship") as SalvoHitbox).reset_sweep()
	check(world.checksum() != before[0] and world.core_checksum() == before[1])


func test_a_damaged_state_changes_nothing() -> void:
	_add_named_nodes()
	ticks(30)
	var state := world.save_state()
	ticks(5)
	_refuses([], "did not come from save_state")
	_refuses(state.slice(0, 40), "damaged or cut short")
	_refuses(state + PackedByteArray([0]), "cannot load")
	for at: int in range(40) + range(40, state.size(), 199):
		var damaged := state.duplicate()
		damaged[at] ^= 0x10
		_refuses(damaged, "cannot load")
		_refuses(state.slice(0, at), "cannot load")


func test_a_state_needs_the_same_text() -> void:
	var emitter := add_emitter(SPRAY)
	ticks(5)
	var state := world.save_state()
	emitter.pattern.source = "pattern main { fire }"
	_refuses(state, "it needs the same text")


func _add_named_nodes() -> void:
	add_emitter(SPRAY).name = "Gun"
	var ship := add_hitbox(Vector2(160, 100))
	ship.name = "Ship"
	ship.graze = 30


func _refuses(state: PackedByteArray, cause: String) -> void:
	var before := world.save_state()
	equal(world.load_state(state), ERR_INVALID_DATA)
	logged(cause)
	check(world.save_state() == before, "the state changed")


func test_a_held_signal_is_saved() -> void:
	var emitter := add_emitter("wait for \"go\", fire")
	for has_started: bool in [false, true]:
		if has_started:
			emitter.play()
		var silent := world.save_state()
		var before := world.checksum()
		emitter.send("go")
		check(world.checksum() != before)
		var sent := world.save_state()
		for state: PackedByteArray in [silent, sent, sent]:
			equal(world.load_state(state), OK)
			ticks(3)
			equal(take_bullets().size(), int(state == sent))


func test_loading_reads_the_cells_that_were_put_back() -> void:
	var layer := add_walls([Vector2i(10, 5)])
	var hits := record(world.wall_hit)
	add_emitter("fire at speed 10", Vector2(100, 110))
	ticks(2)
	var state := world.save_state()
	layer.clear()
	world.update_walls()
	ticks(20)
	layer.set_cell(Vector2i(10, 5), 0, Vector2i.ZERO)
	equal(world.load_state(state), OK)
	ticks(20)
	equal([hits.size(), world.get_bullet_count()], [1, 0])


func test_a_queued_node_counts_as_missing() -> void:
	_add_named_nodes()
	var gun: SalvoEmitter = world.get_node("Gun")
	gun.target = Node2D.new()
	gun.target.name = "Mark"
	world.add_child(gun.target)
	ticks(5)
	var state := world.save_state()
	for missing: String in ["Mark", "Gun", "Ship"]:
		world.get_node(missing).queue_free()
		_refuses(state, "at \"%s\"" % missing)
