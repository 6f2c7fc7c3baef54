@tool
# Keeps a scene's map the same as a TileMapLayer.

const Units := preload("units.gd")

const MOST_CELLS := 1 << 28

var stale := true
var in_doubt := false  # whether the next tick looks for changed cells
var placed := false  # whether the map comes from `offset` in the next tick
var offset: Vector2i

var _layer_id := 0
var _cells: PackedByteArray  # as they were last read
var _first_cell: Vector2i
var _tile_size: Vector2i


# Says why a layer cannot be walls, if it cannot.
static func problem(layer: TileMapLayer, world: Node2D) -> String:
	if layer.tile_set == null:
		return "it has no TileSet"
	if layer.tile_set.tile_shape != TileSet.TILE_SHAPE_SQUARE:
		return "its tiles are not rectangles"
	var within := Units.place(layer, world)
	if Units.angle(within) != 0 or within.get_scale().y <= 0:
		return "it is turned or flipped"
	var cells := layer.get_used_rect().size
	return "it spans more than 2^28 cells" if cells.x * cells.y > MOST_CELLS else ""


func update(scene: int, layer: TileMapLayer, world: Node2D) -> void:
	var layer_id := layer.get_instance_id() if layer else 0
	var within := Units.place(layer, world) if layer else Transform2D.IDENTITY
	var tile_size := Vector2i.ZERO
	if layer and layer.tile_set:
		tile_size = Units.of_point(Vector2(layer.tile_set.tile_size) * Vector2(within.x.x, within.y.y))
	if in_doubt and layer and layer.tile_map_data != _cells:
		stale = true
	in_doubt = false
	if stale or layer_id != _layer_id or tile_size != _tile_size:
		stale = false
		_layer_id = layer_id
		_cells = layer.tile_map_data if layer else PackedByteArray()
		_tile_size = tile_size
		SalvoNative.scene_scroll(scene, Vector2i.ZERO, Vector2i.ZERO)
		SalvoNative.scene_set_tiles(scene, Vector2i.ZERO, Vector2i.ONE, Vector2i.ZERO, PackedByteArray())
		var refusal := _read(scene, layer, world) if layer else ""
		if refusal:
			push_error("salvo: %s cannot be walls: %s." % [layer.name, refusal])
	var now := Units.of_point(within.origin)
	SalvoNative.scene_scroll(scene, now, now - offset if placed else Vector2i.ZERO)
	offset = now
	placed = layer != null


func cell_of(scene: int, target: int) -> Vector2i:
	return _first_cell + SalvoNative.scene_cell(scene, target)


func _read(scene: int, layer: TileMapLayer, world: Node2D) -> String:
	var refusal := problem(layer, world)
	if refusal:
		return refusal
	var used := layer.get_used_rect()
	var kinds: PackedByteArray
	kinds.resize(used.size.x * used.size.y)
	for cell in layer.get_used_cells():
		if _is_wall(layer, cell):
			kinds[(cell.y - used.position.y) * used.size.x + cell.x - used.position.x] = 1
	_first_cell = used.position
	if (Vector2(used.position) * Vector2(_tile_size)).length() > Units.FARTHEST:
		return "its cells are too far from its origin"
	var made := SalvoNative.scene_set_tiles(scene, used.position * _tile_size, _tile_size, used.size, kinds)
	return "" if made else SalvoNative.error()


func _is_wall(layer: TileMapLayer, cell: Vector2i) -> bool:
	if layer.tile_set.get_physics_layers_count() == 0:
		return true
	var tile := layer.get_cell_tile_data(cell)
	return tile != null and tile.get_collision_polygons_count(0) > 0
