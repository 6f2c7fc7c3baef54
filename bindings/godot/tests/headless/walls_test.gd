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
