@tool
extends "../suite.gd"
# The history, and SalvoNetfox with a stand-in for netfox.

const GUN := "on death { ring 4 { fire } }\nrepeat every 3 { aimed, turned random(-9, 9) { fire at speed 4 } }"


func test_a_rewind_replays_nodes_that_have_come_and_gone() -> void:
	add_hitbox(Vector2(300, 300))
	var early := _add_enemy("Early")
	var late: Node2D
	var sums: Array[int]
	for tick in 40:
		if tick == 10:
			late = _add_enemy("Late")
		if tick == 20:
			early.free()
		if tick == 30:
			late.queue_free()
		world.record(tick)
		sums.append(world.checksum())
		for enemy in world.find_children("*", "Sprite2D", false, false):
			(enemy as Node2D).position.x += 3
		world.tick()
	await frames(1)
	for from: int in [25, 5, 15, 0]:
		equal(world.rewind(from), OK)
		check(not world.has_record(from + 1))
		for tick in range(from, 40):
			world.record(tick)
			equal(world.checksum_at(tick), sums[tick])
			world.tick()


func test_a_node_that_is_put_back_takes_its_place_and_stays() -> void:
	var enemy := _add_enemy("Enemy")
	ticks(5)
	world.record(5)
	ticks(20)
	var wanted := world.checksum()
	world.rewind(5)
	ticks(5)
	enemy.free()
	world.record(10)
	world.rewind(5)
	_add_enemy("Enemy")
	ticks(20)
	equal(world.checksum(), wanted)


func test_a_trigger_is_no_part_of_a_record_until_its_tick() -> void:
	var gun := add_emitter("repeat every 1 { fire }")
	ticks(2)
	world.record(2)
	gun.held = false
	equal(world.checksum(), world.checksum_at(2))
	ticks(2)
	equal(world.get_bullet_count(), 2)


func test_the_history_has_a_size_and_gives_states() -> void:
	_add_enemy("Enemy")
	world.history_size = 3
	for tick in 5:
		world.tick()
		world.record(tick)
	equal(world.state_at(4), world.save_state())
	equal(world.rewind(1), ERR_DOES_NOT_EXIST)
	logged("no record of tick 1")


func test_under_netfox_late_input_gives_the_same_game_at_the_same_speed() -> void:
	var games: Array[Array]
	for lag: int in [0, 5]:
		new_world()
		var netfox := Netfox.new(get_tree().root)
		var driver := SalvoNetfox.new()
		driver.first_tick = 2
		world.add_child(driver)
		var ship := add_hitbox(Vector2.ZERO)
		_add_enemy("Enemy")
		var id := world.fire(SalvoBullet.new(), Vector2(10, 600), Vector2(1, 0))
		# The ship's true place is known only `lag` ticks late, and a frame may hold several ticks.
		netfox.on_prepare_tick.connect(func(tick: int) -> void:
			ship.position = Vector2(300, 100 + 4 * mini(tick, netfox.now - lag)))
		while netfox.now < 40:
			var known := netfox.now - lag
			netfox.loop(1 + netfox.now % 3, maxi(known, 0) if lag else 999)
		games.append(range(2, 34).map(world.checksum_at))
		near(world.get_bullet(id).position, Vector2(10 + 2 * (netfox.now - 2), 600))
		await frames(2)
		equal(world.draw_fraction, 0.25)
		driver.free()
		netfox.time.free()
		netfox.free()
	equal(games[0], games[1])


func test_it_says_if_netfox_is_missing() -> void:
	world.add_child(SalvoNetfox.new())
	logged("needs netfox's autoloads")


func _add_enemy(enemy_name: String) -> Node2D:
	var enemy := Sprite2D.new()
	enemy.name = enemy_name
	world.add_child(enemy)
	var gun := add_emitter(GUN)
	gun.name = "Gun"
	gun.shooter = add_hitbox(gun.position)
	gun.shooter.name = "Hitbox"
	gun.shooter.layers = 2
	gun.reparent(enemy)
	gun.shooter.reparent(enemy)
	return enemy


class Clock extends Node:
	var tickrate := 30
	var tick_factor := 0.25


# It sends the signals of netfox 1.48's NetworkRollback, in the same order.
class Netfox extends Node:
	signal before_loop
	signal on_prepare_tick(tick: int)
	signal after_prepare_tick(tick: int)
	signal on_process_tick(tick: int)
	signal after_process_tick(tick: int)
	signal on_record_tick(tick: int)
	signal after_loop

	var history_limit := 64
	var now := 0
	var time := Clock.new()

	var _from := 0

	func _init(root: Node) -> void:
		name = "NetworkRollback"
		time.name = "NetworkTime"
		root.add_child(self)
		root.add_child(time)

	func notify_resimulation_start(tick: int) -> void:
		_from = mini(_from, tick)

	func loop(count: int, earliest_input: int) -> void:
		now += count
		_from = now
		before_loop.emit()
		for tick in range(mini(mini(_from, earliest_input), now - 1), now):
			on_prepare_tick.emit(tick)
			after_prepare_tick.emit(tick)
			on_process_tick.emit(tick)
			after_process_tick.emit(tick)
			on_record_tick.emit(tick + 1)
		after_loop.emit()
