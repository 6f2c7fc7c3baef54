@tool
extends "../suite.gd"


func test_a_hit_says_what_struck_and_where() -> void:
	add_emitter("look \"Red\", fire at speed 50")
	var hits := record(add_hitbox(Vector2(220, 100), 6).hit)
	ticks(5)
	equal([hits.size(), world.get_bullet_count()], [1, 0])
	var hit: SalvoHit = hits[0][0]
	equal([hit.look, hit.position, hit.velocity, hit.normal], ["Red", Vector2(210, 100), Vector2(50, 0), Vector2.LEFT])


func test_layers_and_enabled_let_bullets_by() -> void:
	add_emitter("fire at speed 10").layers = 6
	var first := record(add_hitbox(Vector2(130, 100)).hit)
	var off := add_hitbox(Vector2(160, 100))
	off.layers = 2
	off.enabled = false
	var last := add_hitbox(Vector2(190, 100))
	last.layers = 4
	var hits := [first, record(off.hit), record(last.hit)]
	ticks(12)
	equal(hits.map(func(list: Array) -> int: return list.size()), [0, 0, 1])


func test_its_shape_turns_and_scales() -> void:
	add_emitter("fire at speed 10")
	var hitbox := add_hitbox(Vector2(200, 160), 1)
	hitbox.size = Vector2(70, 10)
	hitbox.rotation_degrees = 90
	hitbox.scale = Vector2(2, 2)
	var hits := record(hitbox.hit)
	ticks(20)
	var hit: SalvoHit = hits[0][0]
	near(hit.position, Vector2(200 - 10 - 2 - 4, 100))


func test_a_shield_reflects_and_a_sensor_does_not() -> void:
	add_emitter("fire at speed 10")
	add_hitbox(Vector2(130, 100)).role = SalvoHitbox.Role.SENSOR
	add_hitbox(Vector2(200, 100)).role = SalvoHitbox.Role.SHIELD
	ticks(22)
	check(take_bullets()[0].x < 100)


func test_each_bullet_grazes_once_and_is_then_forgotten() -> void:
	add_emitter("repeat 3 every 4 { fire at speed 2 { once false } }")
	var hitbox := add_hitbox(Vector2(200, 120))
	hitbox.graze = 20
	var hits := record(hitbox.hit)
	var grazes := record(hitbox.grazed)
	ticks(100)
	equal([hits.size(), grazes.size(), world.get_bullet_count()], [0, 3, 3])
	var size := world.save_state().size()
	ticks(200)
	check(world.save_state().size() < size)


func test_any_role_can_be_grazed() -> void:
	for role: SalvoHitbox.Role in SalvoHitbox.Role.values():
		add_emitter("fire at speed 5")
		var hitbox := add_hitbox(Vector2(200, 100))
		hitbox.role = role
		hitbox.graze = 20
		var heard := [record(hitbox.grazed), record(hitbox.hit)]
		ticks(40)
		equal(heard.map(func(list: Array) -> int: return list.size()), [1, 1])
		hitbox.free()
		take_bullets()


func test_one_that_dodges_is_still_aimed_at() -> void:
	var ship := add_hitbox(Vector2(100, 50))
	ship.enabled = false
	var hits := record(ship.hit)
	add_emitter("aimed { fire at speed 10 }")
	ticks(8)
	equal([hits.size(), take_bullets()], [0, PackedVector2Array([Vector2(100, 20)])])


func test_a_reflected_bullet_changes_sides() -> void:
	add_emitter("fire at speed 10")
	var shield := add_hitbox(Vector2(200, 100))
	shield.role = SalvoHitbox.Role.SHIELD
	var enemy := add_hitbox(Vector2(50, 100))
	enemy.layers = 2
	var hits := record(enemy.hit)
	var own_hits := record(add_hitbox(Vector2(80, 100)).hit)
	ticks(30)
	var hit: SalvoHit = hits[0][0]
	equal([own_hits.size(), hit.shooter], [0, shield])
	shield.reflected_layers = 1
	add_emitter("fire at speed 10")
	ticks(30)
	equal([own_hits.size(), hits.size()], [1, 1])


func test_it_takes_a_collision_shape_and_follows_it() -> void:
	var node := CollisionShape2D.new()
	var box := RectangleShape2D.new()
	node.shape = box
	node.position = Vector2(200, 100)
	world.add_child(node)
	var hitbox := add_hitbox(Vector2.ZERO)
	hitbox.collision_shape = node
	var hits := record(hitbox.hit)
	var places: Array[float]
	for change: Callable in [func() -> void: pass, box.set_size.bind(Vector2(60, 8)), node.set_rotation.bind(PI / 2),
			node.set_disabled.bind(true)]:
		change.call()
		hits.clear()
		add_emitter("fire at speed 10")
		ticks(15)
		var hit: SalvoHit = hits[0][0] if hits else SalvoHit.new()
		places.append(hit.position.x)
	equal(places, [186.0, 166.0, 192.0, 0.0])


func test_a_hit_names_a_shooter_that_has_gone() -> void:
	var gun := add_emitter("fire at speed 1 { damage 2.5 }", Vector2(100, 100), "value damage")
	gun.name = "Gun"
	gun.data = 7
	gun.shooter = add_hitbox(Vector2(100, 100))
	gun.shooter.name = "Foe"
	var hits := record(add_hitbox(Vector2(300, 100)).hit)
	ticks(1)
	var id := world.find_bullets(Vector2.ZERO, INF)[0]
	equal([world.get_bullet(id).emitter, world.get_bullet(id).shooter], [gun, gun.shooter])
	gun.shooter.free()
	gun.free()
	ticks(100)
	equal(world.load_state(world.save_state()), OK)
	ticks(100)
	var hit: SalvoHit = hits[0][0]
	equal([hit.bullet, hit.emitter_path, hit.shooter_path], [id, "Gun", "Foe"])
	equal([hit.data, hit.get_value("Damage")], [7, 2.5])
	check(hit.emitter == null and hit.shooter == null)


func test_a_dash_is_swept_and_a_teleport_is_not() -> void:
	add_emitter("fire at speed 0")
	var hitbox := add_hitbox(Vector2(0, 100))
	var hits := record(hitbox.hit)
	ticks(2)
	hitbox.position.x = 200
	hitbox.reset_sweep()
	ticks(1)
	equal(hits.size(), 0)
	hitbox.position.x = 0
	ticks(1)
	equal(hits.size(), 1)


func test_a_beam_strikes_after_its_warning() -> void:
	add_emitter("fire { speed 0, beam 300, warn 10, once }")
	var hits := record(add_hitbox(Vector2(300, 100)).hit)
	ticks(10)
	equal(hits.size(), 0)
	ticks(10)
	equal(hits.size(), 1)


func test_a_handler_may_free_other_nodes() -> void:
	var emitter := add_emitter("ring 2 { fire at speed 10 }\nwait 99")
	var first := add_hitbox(Vector2(150, 100))
	var second := add_hitbox(Vector2(50, 100))
	var hits := [record(first.hit), record(second.hit)]
	first.hit.connect(func(_bullet: SalvoHit) -> void:
		second.free()
		emitter.free()
		first.queue_free())
	ticks(10)
	await frames(1)
	ticks(1)
	equal(hits.map(func(list: Array) -> int: return list.size()), [1, 0])
	check(not is_instance_valid(first))


func test_a_handler_may_take_the_world_away() -> void:
	world.manual = false
	add_emitter("repeat 2 { fire at speed 10 }")
	var hitbox := add_hitbox(Vector2(120, 100))
	var hits := record(hitbox.hit)
	hitbox.hit.connect(func(_bullet: SalvoHit) -> void:
		remove_child(world)
		world.queue_free())
	await frames(6)
	equal([hits.size(), is_instance_valid(world)], [1, false])


func test_a_handler_may_not_tick() -> void:
	add_emitter("wait 1").finished.connect(world.tick)
	ticks(3)
	logged("cannot tick from its own signals")
	equal(SalvoNative.game_ticks(world._game.id), 3)


func test_it_needs_a_world() -> void:
	add_child(SalvoHitbox.new())
	logged("has no SalvoWorld above it")


func test_a_handler_that_turns_it_off_hears_no_more() -> void:
	var ways: Array[Callable] = [
		func(hitbox: SalvoHitbox) -> void: hitbox.enabled = false,
		func(hitbox: SalvoHitbox) -> void: hitbox.process_mode = PROCESS_MODE_DISABLED,
		func(hitbox: SalvoHitbox) -> void: hitbox.queue_free(),
	]
	for turn_off in ways:
		add_emitter("stack 3 over 20 { fire at speed 30 }")
		var hitbox := add_hitbox(Vector2(130, 100))
		hitbox.graze = 2
		var hits := record(hitbox.hit)
		var grazes := record(hitbox.grazed)
		hitbox.hit.connect(func(_bullet: SalvoHit) -> void: turn_off.call(hitbox))
		ticks(1)
		equal([hits.size(), grazes.size(), world.get_bullet_count()], [1, 1, 0])
