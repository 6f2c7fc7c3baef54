@tool
extends "../suite.gd"


func test_a_wall_ends_a_bullet_and_names_its_cell() -> void:
	add_walls([Vector2i(-3, -2), Vector2i(4, 9)]).position = Vector2(260, 130)
	var hits := record(world.wall_hit)
	add_emitter("fire at speed 10")
	ticks(12)
	var hit: SalvoHit = hits[0][0]
	equal([hits.size(), hits[0][1], hit.position, hit.normal], [1, Vector2i(-3, -2), Vector2(196, 100), Vector2.LEFT])
	equal(world.get_bullet_count(), 0)


func test_a_pattern_hears_of_walls() -> void:
	add_walls([Vector2i(10, 4), Vector2i(10, 5)])
	add_emitter("fire at speed 10 { on wall as normal { facing normal, fan 5 over 90 { fire } } }")
	ticks(12)
	equal(world.get_bullet_count(), 5)


func test_with_physics_only_solid_tiles_are_walls() -> void:
	add_walls([Vector2i(10, 5)], true).set_cell(Vector2i(7, 5), 0, Vector2i(1, 0))
	var hits := record(world.wall_hit)
	add_emitter("fire at speed 10")
	ticks(12)
	equal(hits[0][1], Vector2i(10, 5))


func test_walls_may_move_scale_change_and_go() -> void:
	var layer := add_walls([Vector2i(5, 0)])
	var hits := record(world.wall_hit)
	add_emitter("repeat every 1 { fire at speed 200 }")
	ticks(1)
	equal(hits.size(), 0)
	take_bullets()
	layer.scale = Vector2(2, 6)
	ticks(1)
	equal(hits.size(), 1)
	layer.erase_cell(Vector2i(5, 0))
	layer.set_cell(Vector2i(6, 0), 0, Vector2i.ZERO)
	layer.position.x = 3
	world.update_walls()
	ticks(1)
	equal(hits[1][1], Vector2i(6, 0))
	layer.free()
	ticks(1)
	equal([hits.size(), world.get_bullet_count()], [2, 1])


func test_a_layer_that_cannot_be_walls_is_refused() -> void:
	var layer := add_walls([Vector2i(5, 5)])
	layer.rotation = 0.3
	ticks(2)
	logged("it is turned or flipped")
	layer.rotation = 0
	layer.tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	ticks(2)
	logged("its tiles are not rectangles")
	check("not rectangles" in world._get_configuration_warnings()[0])


func test_a_tile_is_its_own_polygons_however_it_is_flipped() -> void:
	var layer := add_walls([Vector2i(10, 5)], true)
	var normals: Array[Vector2]
	world.wall_hit.connect(func(bullet: SalvoHit, _cell: Vector2i) -> void: normals.append(bullet.normal.round()))
	for flip: int in [0, TileSetAtlasSource.TRANSFORM_FLIP_V, TileSetAtlasSource.TRANSFORM_TRANSPOSE]:
		layer.set_cell(Vector2i(10, 5), 0, Vector2i.ZERO, flip)
		world.update_walls()
		add_emitter("radius 1, fire at speed 10", Vector2(100, 110))
		ticks(15)
	equal(normals, [Vector2(-1, 1), Vector2(-1, -1), Vector2(-1, 0)])


func test_a_concave_tile_has_its_gap_and_names_its_cell() -> void:
	var layer := add_walls([Vector2i(10, 5)], true)
	layer.get_cell_tile_data(Vector2i(10, 5)).set_collision_polygon_points(0, 0, [
		Vector2(-10, -10), Vector2(10, -10), Vector2(10, 10), Vector2(-10, 10), Vector2(-10, 5), Vector2(5, 0),
	])
	var hits := record(world.wall_hit)
	add_emitter("radius 0, fire at speed 10", Vector2(100, 110))
	ticks(15)
	var hit: SalvoHit = hits[0][0]
	check(hit.position.x > 214)
	equal([hit.cell, hit.collider], [Vector2i(10, 5), layer])


func test_the_level_s_layers_and_bodies_are_walls_as_they_come_move_and_go() -> void:
	var grid := add_walls([Vector2i(20, 5)], true)
	var turned := add_walls([Vector2i(5, -16)], true)
	turned.rotation = PI / 2
	world.walls = null
	world.level = world
	var hits := record(world.level_hit)
	var shoot := func() -> Array:
		hits.clear()
		world.fire(SalvoBullet.new(), Vector2(100, 110), Vector2(50, 0))
		ticks(12)
		var hit: SalvoHit = hits[0][0]
		return [hit.collider, hit.cell]
	equal(shoot.call(), [turned, Vector2i(5, -16)])
	var crate := StaticBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	crate.position = Vector2(200, 110)
	crate.add_child(shape)
	world.add_child(crate)
	equal(shoot.call(), [crate, Vector2i.ZERO])
	equal(world.load_state(world.save_state()), OK)
	crate.position.y = 300
	turned.queue_free()
	equal(shoot.call(), [grid, Vector2i(20, 5)])
	crate.position.y = 110
	crate.collision_layer = 2
	world.update_walls()
	equal(shoot.call(), [grid, Vector2i(20, 5)])
