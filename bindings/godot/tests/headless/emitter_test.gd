@tool
extends "../suite.gd"

const SPEED_PARAM := "param Pace_of = 2 from 0.1 to 5 step 0.1"


func test_it_fires_from_its_place_along_its_facing() -> void:
	var emitter := add_emitter("fire at speed 3")
	emitter.facing = 60
	emitter.rotation_degrees = 30
	check(emitter.is_playing())
	ticks(10)
	near(take_bullets()[0], Vector2(100, 130))
	equal(world.get_bullet_count(), 0)


func test_positions_are_global_at_the_edge() -> void:
	world.transform = Transform2D(PI / 2, Vector2(2, 2), 0, Vector2(1000, 0))
	add_emitter("fire at speed 3")
	ticks(10)
	equal(world.cancel(Vector2(800, 300), 30).size(), 0)
	near(world.cancel(Vector2(800, 300), 34)[0], Vector2(800, 260))


func test_the_world_ticks_by_itself_after_its_nodes() -> void:
	world.manual = false
	var emitter := add_emitter("repeat every 1 { fire at speed 0 }")
	var mover := GDScript.new()
	mover.source_code = "extends Node2D\nfunc _physics_process(_delta: float) -> void: position.x += 1"
	mover.reload()
	var carrier: Node2D = mover.new()
	world.add_child(carrier)
	emitter.reparent(carrier)
	await frames(5)
	equal(world.get_bullet_count(), int(carrier.position.x))
	near(take_bullets()[-1], emitter.global_position)
	world.process_mode = PROCESS_MODE_DISABLED
	await frames(3)
	equal(world.get_bullet_count(), 0)


func test_play_stop_and_finished() -> void:
	var emitter := add_emitter("repeat 3 every 5 { fire }")
	var finishes := record(emitter.finished)
	emitter.stop()
	ticks(20)
	equal(world.get_bullet_count(), 0)
	equal(emitter.play(), OK)
	ticks(7)
	emitter.stop()
	ticks(20)
	equal([world.get_bullet_count(), finishes.size()], [2, 0])
	emitter.play()
	ticks(20)
	equal([world.get_bullet_count(), finishes.size(), emitter.is_playing()], [5, 1, false])


func test_autoplay_can_be_turned_off_before_the_first_tick() -> void:
	add_emitter("fire").autoplay = false
	ticks(1)
	equal(world.get_bullet_count(), 0)


func test_copies_of_a_scene_have_their_own_params() -> void:
	var first := add_emitter("fire", Vector2.ZERO, SPEED_PARAM)
	first.set_param("pace_of", 3)
	var scene := PackedScene.new()
	scene.pack(first)
	var copies: Array[SalvoEmitter] = [scene.instantiate(), scene.instantiate(), first.duplicate()]
	for copy in copies:
		world.add_child(copy)
	copies[0].set_param("pace_of", 4)
	first.set_param("pace_of", 5)
	equal(copies.map(func(copy: SalvoEmitter) -> float: return copy.get_param("pace_of")), [4.0, 3.0, 3.0])


func test_bullets_outlive_their_emitter_but_not_clear() -> void:
	var emitter := add_emitter("fire at speed 0 { wait 10, ring 4 { fire } }\nwait 99")
	var other := add_emitter("wait 99")
	ticks(2)
	emitter.free()
	ticks(15)
	equal(world.get_bullet_count(), 5)
	world.clear()
	equal([world.get_bullet_count(), other.is_playing()], [0, false])


func test_a_new_entry_or_pattern_starts_in_the_next_tick() -> void:
	var emitter := add_emitter("fire, wait 99", Vector2(100, 100), "pattern other { ring 3 { fire }, wait 99 }")
	ticks(1)
	emitter.entry = "OTHER"
	ticks(1)
	equal(world.get_bullet_count(), 4)
	emitter.entry = ""
	emitter.pattern = pattern("pattern only { ring 5 { fire } }")
	ticks(1)
	equal(world.get_bullet_count(), 9)


func test_the_node_and_the_pattern_both_move_it() -> void:
	var emitter := add_emitter("move by (30, 0), wait 5, fire at speed 0, wait 99")
	ticks(2)
	emitter.position.y += 50
	near(emitter.get_origin(), Vector2(130, 150))
	ticks(8)
	near(take_bullets()[0], Vector2(130, 150))


func test_it_aims_at_its_target_or_else_the_nearest_body_on_its_layers() -> void:
	var emitter := add_emitter("repeat every 1 { aimed { fire at speed 10 } }", Vector2(240, 100))
	ticks(1)
	near(take_bullets()[0], Vector2(240, 110))
	add_hitbox(Vector2(240, 50)).layers = 2
	add_hitbox(Vector2(440, 100))
	add_hitbox(Vector2(140, 100))
	ticks(1)
	near(take_bullets()[0], Vector2(230, 100))
	emitter.target = add_hitbox(Vector2(270, 140))
	ticks(1)
	near(take_bullets()[0], Vector2(246, 108))
	emitter.target.free()
	ticks(1)
	near(take_bullets()[0], Vector2(230, 100))


func test_bullets_keep_their_own_target_after_their_emitter_has_gone() -> void:
	var wanted := add_hitbox(Vector2(100, 300), 10)
	var hits := record(wanted.hit)
	var first := add_emitter("fire at speed 3 { seek 10 }")
	first.target = wanted
	ticks(3)
	first.free()
	add_emitter("fire at speed 3 { seek 10 }").target = add_hitbox(Vector2(400, 100))
	ticks(100)
	equal(hits.size(), 1)


func test_ended_runs_do_not_pile_up() -> void:
	var emitter := add_emitter("fire")
	var sizes: Array[int]
	for _round in 3:
		for _shot in 32:
			take_bullets()
			emitter.play()
			ticks(2)
		sizes.append(world.save_state().size())
	equal(sizes[2], sizes[1])


func test_params_and_rank_reach_a_running_pattern() -> void:
	var emitter := add_emitter("repeat every 1 { fire at speed pace_of + rank }", Vector2.ZERO, SPEED_PARAM)
	equal(emitter.get_param("PACE_OF"), 2.0)
	equal(emitter.set_param("pace_of", 0.1), OK)
	ticks(1)
	near(take_bullets()[0], Vector2(0.1, 0))
	emitter.set("params/pace_of", 4)
	emitter.rank = 0.5
	ticks(1)
	near(take_bullets()[0], Vector2(4.5, 0))


func test_a_bad_param_is_refused() -> void:
	var emitter := add_emitter("fire", Vector2.ZERO, SPEED_PARAM)
	equal(emitter.set_param("pace_of", 9), ERR_INVALID_PARAMETER)
	logged("\"Pace_of\" is from 0.1 to 5.0, and cannot be 9")
	equal(emitter.set_param("pace_of", NAN), ERR_INVALID_PARAMETER)
	logged("cannot be nan")
	equal(emitter.set_param("petals", 1), ERR_INVALID_PARAMETER)
	logged("no param \"petals\"")
	equal(emitter.get_param("pace_of"), 2.0)


func test_signals_go_both_ways() -> void:
	var emitter := add_emitter("fire at speed 1 { wait for \"go\", signal \"Gone\" }")
	var signals := record(emitter.signaled)
	ticks(10)
	equal(emitter.send("go"), OK)
	ticks(1)
	equal(signals, [["Gone", Vector2(110, 100)]])
	equal(emitter.send("og"), ERR_DOES_NOT_EXIST)
	logged("no signal \"og\"")


func test_the_field_is_where_bullets_live() -> void:
	world.field = Rect2(0, 0, 200, 200)
	world.margin = 10
	add_emitter("fire at speed 10 { on edge { signal \"edge\" } }\nwait 30, at (0, 0) { fire at speed 0 }")
	ticks(10)
	equal(world.get_bullet_count(), 1)
	ticks(3)
	equal(world.get_bullet_count(), 0)
	world.field = Rect2(0, 0, 600, 100)
	ticks(20)
	near(take_bullets()[0], Vector2(300, 50))


func test_it_says_why_it_cannot_play() -> void:
	var emitter := SalvoEmitter.new()
	add_child(emitter)
	logged("has no SalvoWorld above it")
	equal(emitter.play(), FAILED)
	logged("not in the tree below a SalvoWorld")
	emitter.reparent(world)
	equal(emitter.play(), FAILED)
	logged("it has no pattern")
	emitter.pattern = pattern("pattern main { wait 99 }")
	ticks(1)
	check(emitter.is_playing())
	emitter.rank = INF
	logged("rank")
	equal(emitter.play(), FAILED)
	logged("rank")
	check(emitter.is_playing())
	emitter.entry = "mian"
	ticks(1)
	logged("no pattern \"mian\", only: main")


func test_a_full_pool_is_reported() -> void:
	world.capacity = 10
	var overflows := record(world.overflowed)
	add_emitter("repeat 2 every 1 { ring 12 { fire } }")
	ticks(3)
	logged("Raise the capacity of World")
	equal(overflows, [[2], [12]])


func test_a_runaway_pattern_is_stopped_and_reported() -> void:
	var emitter := add_emitter("let n = 0\nrepeat 9999999 { n = n + 1 }")
	ticks(1)
	logged("line 3: the pattern was stopped, because it took over 1,000,000 steps")
	check(not emitter.is_playing())


func test_a_param_has_the_spelling_of_its_file_and_answers_to_any() -> void:
	var emitter := add_emitter("fire", Vector2.ZERO, SPEED_PARAM)
	equal(emitter._get_property_list()[0].name, "params/Pace_of")
	equal([emitter.get("params/Pace_of"), emitter.property_get_revert("params/Pace_of")], [2.0, 2.0])
	emitter.set("params/PACE_OF", 3)
	equal([emitter.get("params/Pace_of"), emitter.get("params/pace_of")], [3.0, 3.0])


func test_an_early_signal_is_held_for_the_first_tick() -> void:
	var emitter := add_emitter("repeat { wait for \"go\", fire }")
	for calls: Array in [["send"], ["play", "send"], ["play", "send", "send", "play"]]:
		for method: String in calls:
			equal(emitter.send("Go") if method == "send" else emitter.play(), OK)
		ticks(1)
		equal(world.get_bullet_count(), 0)
		ticks(1)
		equal(take_bullets().size(), 1)
		ticks(5)
		equal(world.get_bullet_count(), 0)


func test_stop_and_clear_forget_a_held_signal() -> void:
	var emitter := add_emitter("wait for \"go\", fire")
	for end: Callable in [emitter.stop, world.clear]:
		emitter.play()
		emitter.send("go")
		end.call()
		emitter.play()
		ticks(5)
		equal(world.get_bullet_count(), 0)


func test_new_layers_start_the_pattern_again() -> void:
	var emitter := add_emitter("fire at speed 10, wait 99")
	var hitbox := add_hitbox(Vector2(150, 100))
	hitbox.layers = 2
	var hits := record(hitbox.hit)
	ticks(1)
	emitter.layers = 2
	ticks(10)
	equal([hits.size(), take_bullets()], [1, PackedVector2Array([Vector2(210, 100)])])


func test_finished_waits_for_attached_bullets() -> void:
	var finishes := record(add_emitter("fire at speed 0 attached { wait 20, vanish }").finished)
	ticks(19)
	equal(finishes.size(), 0)
	ticks(4)
	equal(finishes.size(), 1)


func test_with_no_field_it_fires_from_anywhere() -> void:
	add_emitter("fire at speed 10", Vector2(5000, -3000))
	world.fire(SalvoBullet.new(), Vector2(-4000, 0), Vector2(-10, 0))
	ticks(20)
	equal(world.get_bullet_count(), 2)
	ticks(20)
	equal(world.get_bullet_count(), 0)


func test_with_no_field_the_camera_is_followed_unless_it_is_manual() -> void:
	var camera := Camera2D.new()
	camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	camera.position = Vector2(3000, 500)
	world.add_child(camera)
	var emitter := add_emitter("at (0, 0) { fire at speed 0 }")
	ticks(1)
	near(take_bullets()[0], Vector2(240, 320))
	world.manual = false
	emitter.play()
	await frames(3)
	near(take_bullets()[0], camera.position)


func test_with_no_display_a_camera_sees_as_much_as_the_projects_window() -> void:
	var mode := get_window().content_scale_mode
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	var camera := Camera2D.new()
	camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	camera.position = Vector2(3000, 500)
	world.add_child(camera)
	world.manual = false
	var emitter := add_emitter("at (right, bottom) { fire at speed 0 }", camera.position)
	await frames(3)
	near(take_bullets()[0], Vector2(3240, 820))
	camera.anchor_mode = Camera2D.ANCHOR_MODE_FIXED_TOP_LEFT
	emitter.play()
	await frames(3)
	near(take_bullets()[0], Vector2(3480, 1140))
	get_window().content_scale_mode = mode


func test_a_load_keeps_its_bullets_when_the_camera_jumps_back_with_it() -> void:
	var camera := Camera2D.new()
	camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	world.add_child(camera)
	world.manual = false
	await frames(3)
	var id := world.fire(SalvoBullet.new(), Vector2.ZERO, Vector2.LEFT)
	ticks(2)
	var saved := world.save_state()
	camera.position.x = 3000
	await frames(3)
	check(not world.has_bullet(id))
	camera.position.x = 0
	equal(world.load_state(saved), OK)
	await frames(3)
	check(world.has_bullet(id))


func test_time_scale_slows_and_stops_bullets_and_patterns() -> void:
	world.manual = false
	add_emitter("repeat every 4 { fire at speed 8 }")
	Engine.time_scale = 0.25
	ticks(32)
	Engine.time_scale = 0
	ticks(10)
	Engine.time_scale = 1
	equal(take_bullets(), PackedVector2Array([Vector2(164, 100), Vector2(132, 100)]))
	world.pace = NAN
	logged("the pace of World is from 0 to 64")


func test_clicks_keep_its_rate_and_none_is_lost() -> void:
	var gun := add_emitter("repeat every 12 { fire at speed 1 }")
	gun.held = false
	ticks(30)
	equal(world.get_bullet_count(), 0)
	for _click in 15:
		gun.held = true
		gun.held = false
		ticks(4)
	equal(world.get_bullet_count(), 5)


func test_other_targets_and_a_signal_s_value_reach_the_file() -> void:
	var emitter := add_emitter("target 1, wait for \"go\" with n, aimed { fire at speed n }")
	var mark := Node2D.new()
	mark.position = Vector2(100, 300)
	world.add_child(mark)
	emitter.other_targets = [mark]
	ticks(1)
	emitter.send("go", 7)
	ticks(1)
	near(take_bullets()[0], Vector2(100, 107))


func test_a_started_emitter_is_given_a_body() -> void:
	var stage := add_emitter("repeat 2 as i { offset (0, 100 * i) { start foe } }", Vector2(100, 100),
			"pattern foe { on death { ring 3 { fire } }, signal \"foe\" with 30, fire, move by (100, 0) over 10 }")
	var foes: Array[Node2D]
	stage.messaged.connect(func(message: SalvoMessage) -> void:
		foes.append(Node2D.new())
		world.add_child(foes[-1])
		var hitbox := add_hitbox(Vector2.ZERO)
		hitbox.layers = 2
		hitbox.reparent(foes[-1])
		equal([message.name, message.value, message.give_body(hitbox, foes[-1])], ["foe", 30.0, OK])
		equal(message.give_body(hitbox), ERR_INVALID_PARAMETER)
		logged("given to an emitter already"))
	ticks(5)
	near(foes[1].position, Vector2(150, 200))
	take_bullets()
	var departures := record((foes[1].get_child(0) as SalvoHitbox).departed)
	foes[0].free()
	ticks(2)
	equal([take_bullets().size(), departures.size()], [3, 0])
	ticks(10)
	equal(departures.size(), 1)


func test_firing_from_outside_the_field_is_warned_of_once() -> void:
	world.field = Rect2(0, 0, 480, 640)
	add_emitter("repeat every 1 { fire }", Vector2(-100, -100)).name = "Gun"
	ticks(3)
	logged("Gun is outside the field of World")
	equal(world.get_bullet_count(), 0)
