@tool
extends "../suite.gd"
# Bullets that a script fires, reads, steers and ends.


func test_one_is_fired_read_steered_moved_and_removed() -> void:
	world.position = Vector2(50, 0)
	var bullet := SalvoBullet.new()
	bullet.look = "sky"
	bullet.values = {damage = 1.5}
	var id := world.fire(bullet, Vector2(100, 100), Vector2(2, 0))
	ticks(5)
	var read := world.get_bullet(id)
	equal([read.position, read.look], [Vector2(110, 100), "sky"])
	equal([read.get_value("damage"), read.get_value("heat", 9)], [1.5, 9.0])
	check(world.steer_bullet(id, Vector2(0, 3)) and world.move_bullet(id, Vector2(200, 200)))
	ticks(2)
	near(world.get_bullet(id).position, Vector2(200, 206))
	check(world.remove_bullet(id))
	world.fire(bullet, Vector2(100, 100), Vector2.ZERO)
	for stale: int in [id, 0, -1]:
		check(not (world.has_bullet(stale) or world.remove_bullet(stale) or world.steer_bullet(stale, Vector2.ONE)))
		check(world.get_bullet(stale) == null)


func test_many_are_fired_listed_and_cancelled_by_area() -> void:
	var ids := world.fire_many(SalvoBullet.new(), [Vector2(200, 200)], [Vector2.LEFT, Vector2.RIGHT, Vector2.UP])
	ticks(50)
	equal(world.find_bullets(Vector2(150, 200), 5), ids.slice(0, 1))
	var bar := RectangleShape2D.new()
	bar.size = Vector2(4, 120)
	equal(world.find_bullets_in(bar, Transform2D(PI / 2, Vector2(200, 200))), ids.slice(0, 2))
	equal(world.find_bullets(Vector2.ZERO, INF, 2).size(), 0)
	equal(world.cancel_in(bar, Transform2D(0, Vector2(200, 200))), PackedVector2Array([Vector2(200, 150)]))


func test_it_passes_its_shooter_seeks_and_pierces() -> void:
	var bullet := SalvoBullet.new()
	bullet.seek = 10
	bullet.pierce = 1
	var shooter := add_hitbox(Vector2(100, 100))
	var wanted := add_hitbox(Vector2(200, 300), 20)
	var hits := [record(shooter.hit), record(wanted.hit), record(add_hitbox(Vector2(350, 400), 20).hit)]
	world.fire(bullet, shooter.position, Vector2(4, 0), shooter, wanted)
	ticks(150)
	equal(hits.map(func(list: Array) -> int: return list.size()), [0, 1, 1])


func test_bad_input_fires_nothing() -> void:
	var before := world.checksum()
	var bullet := SalvoBullet.new()
	equal(world.fire(null, Vector2.ZERO, Vector2.ZERO), 0)
	logged("no SalvoBullet")
	equal(world.fire_many(bullet, [Vector2.ZERO], [Vector2.ZERO, Vector2(NAN, 0)]).size(), 0)
	logged("not finite")
	equal(world.fire_many(bullet, [Vector2.ZERO, Vector2.ZERO], [Vector2.ZERO]).size(), 0)
	logged("from 2 positions at 1 velocities")
	bullet.radius = -1
	equal(world.fire(bullet, Vector2.ZERO, Vector2.ZERO), 0)
	logged("may be negative")
	equal(world.checksum(), before)
