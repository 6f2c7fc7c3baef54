@tool
# Keeps the world's one grid of tiles the same as a TileMapLayer. See src/grid.hpp.

const Nodes := preload("nodes.gd")
const Outlines := preload("outlines.gd")

var is_stale := false
var is_walls := false  # whether its layer is the world's `walls`, and not one of its level

var _layer_id := 0
var _cells: PackedByteArray  # as they were last read
var _scale: Vector2
var _tile_size: Vector2i


# Says why a layer cannot be the grid, if it cannot.
static func problem(tiles: TileMapLayer, world: Node2D) -> String:
	if tiles.tile_set == null:
		return "it has no TileSet"
	if tiles.tile_set.tile_shape != TileSet.TILE_SHAPE_SQUARE:
		return "its tiles are not rectangles"
	var within := SalvoNative.transform_within(tiles.get_instance_id(), world.get_instance_id())
	return "it is turned or flipped" if absf(within.get_rotation()) > 1e-5 or within.get_scale().y <= 0 else ""


# The outline of each tile that a layer uses, in the order of SalvoNative.tiles_in.
static func outlines(tiles: TileMapLayer, physics_layers: PackedInt32Array) -> Array[PackedFloat32Array]:
	var all: Array[PackedFloat32Array]
	var used := SalvoNative.tiles_in(tiles.tile_map_data)
	for at in range(0, used.size(), 3):
		if tiles.tile_set.get_physics_layers_count() == 0:
			all.append(Outlines.box(tiles.tile_set.tile_size))
		else:
			all.append(Outlines.of_cell(tiles, Vector2i(used[at + 1], used[at + 2]), physics_layers))
	return all


func layer() -> TileMapLayer:
	return instance_from_id(_layer_id)


func has_changed() -> bool:
	return layer() != null and layer().tile_map_data != _cells


func update(world: SalvoWorld, tiles: TileMapLayer, physics_layers: PackedInt32Array) -> void:
	var id := Nodes.id_of(tiles)
	if id == 0 and _layer_id == 0:
		return
	var within := SalvoNative.transform_within(id, world.get_instance_id())
	var scale := Vector2(within.x.x, within.y.y)
	var tile_size := tiles.tile_set.tile_size if tiles and tiles.tile_set else Vector2i.ZERO
	var jumps := id != _layer_id and _layer_id != 0
	if is_stale or id != _layer_id or scale != _scale or tile_size != _tile_size:
		is_stale = false
		_layer_id = id
		_scale = scale
		_tile_size = tile_size
		_read(world, tiles, physics_layers)
	SalvoNative.grid_place(world._game.id, within.origin, jumps)


func _read(world: SalvoWorld, tiles: TileMapLayer, physics_layers: PackedInt32Array) -> void:
	_cells = tiles.tile_map_data if tiles else PackedByteArray()
	var refusal := problem(tiles, world) if tiles else ""
	if tiles and refusal.is_empty():
		var size := Vector2(_tile_size)
		refusal = SalvoNative.grid_set(world._game.id, _cells, outlines(tiles, physics_layers), size, _scale)
	else:
		SalvoNative.grid_set(world._game.id, PackedByteArray(), [], Vector2.ONE, Vector2.ONE)
	if refusal:
		push_error("salvo: %s cannot be walls: %s." % [tiles.name, refusal])
