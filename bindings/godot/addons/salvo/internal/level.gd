@tool
# Finds a world's walls. Its `walls`, or else the first layer of its `level` that can be, is the grid. Each other layer
# and each StaticBody2D is a body, which the native tick follows.

const Nodes := preload("nodes.gd")
const Outlines := preload("outlines.gd")
const Walls := preload("walls.gd")

var grid := Walls.new()
var is_stale := false  # whether the next tick reads everything
var is_in_doubt := false  # whether it looks for changed cells

var _world: SalvoWorld
var _walls_id := 0
var _grid_id := 0  # the layer of the level that is the grid
var _grid_physics: PackedInt32Array
var _bodies: Dictionary[int, bool]
var _layers: Dictionary[int, Layer]
var _added: Dictionary[int, bool]  # the bodies that have come since the last tick


func _init(world: SalvoWorld) -> void:
	_world = world


func update() -> void:
	var walls := _world.walls if Nodes.is_present(_world.walls) else null
	if is_in_doubt:
		is_stale = is_stale or grid.has_changed() or _layers.values().any(_has_changed)
		is_in_doubt = false
	if is_stale or Nodes.id_of(walls) != _walls_id:
		_walls_id = Nodes.id_of(walls)
		_read_all()
	for id in _added:
		_read_body(instance_from_id(id) as StaticBody2D)
	_added.clear()
	grid.is_walls = walls != null
	var tiles := walls if walls else instance_from_id(_grid_id) as TileMapLayer
	var is_solid := Nodes.is_present(tiles) and tiles.enabled
	grid.update(_world, tiles if is_solid else null, PackedInt32Array([0]) if walls else _grid_physics)


func cell_of(tiles: TileMapLayer, part: int, at: Vector2) -> Vector2i:
	var layer: Layer = _layers.get(Nodes.id_of(tiles))
	if layer == null or part >= layer.runs.size():
		return Vector2i.ZERO
	var run := layer.runs[part]
	return Vector2i(clampi(tiles.local_to_map(tiles.to_local(at)).x, run.x, run.z), run.y)


func _has_changed(layer: Layer) -> bool:
	return is_instance_valid(layer.node) and layer.node.tile_map_data != layer.cells


func _read_all() -> void:
	is_stale = false
	grid.is_stale = true
	_grid_id = 0
	_layers.clear()
	var old := _bodies
	_bodies = {}
	_added.clear()
	var root := _world.level if is_instance_valid(_world.level) else null
	if root and not _world.get_tree().node_added.is_connected(_on_node_added):
		_world.get_tree().node_added.connect(_on_node_added)
	if root:
		var nodes: Array[Node] = [root]
		for node in nodes + root.find_children("*", "Node2D", true, false):
			if node is StaticBody2D:
				_read_body(node as StaticBody2D)
			elif node is TileMapLayer and node.get_instance_id() != _walls_id:
				_read_layer(node as TileMapLayer)
	for id in old:
		if id not in _bodies:
			SalvoNative.node_exit(_world._game.id, id)


func _on_node_added(node: Node) -> void:
	var is_part := node is CollisionShape2D or node is CollisionPolygon2D or node is SalvoHitbox
	var wall := node.get_parent() if is_part else node
	if not (wall is StaticBody2D or wall is TileMapLayer) or not is_instance_valid(_world.level):
		return
	if wall != _world.level and not _world.level.is_ancestor_of(wall):
		return
	if wall is TileMapLayer:
		is_stale = true
	else:
		_added[wall.get_instance_id()] = true


func _read_body(body: StaticBody2D) -> void:
	if not Nodes.is_present(body):
		return
	var has_hitbox := body.get_children().any(func(child: Node) -> bool: return child is SalvoHitbox)
	if body.collision_layer & _world.level_mask != 0 and not has_hitbox:
		_add(body, Outlines.of_body(body))
	elif _bodies.erase(body.get_instance_id()):
		SalvoNative.node_exit(_world._game.id, body.get_instance_id())


func _read_layer(tiles: TileMapLayer) -> void:
	if not Nodes.is_present(tiles) or tiles.tile_set == null or not (tiles.enabled and tiles.collision_enabled):
		return
	var physics: PackedInt32Array
	for index in tiles.tile_set.get_physics_layers_count():
		if tiles.tile_set.get_physics_layer_collision_layer(index) & _world.level_mask != 0:
			physics.append(index)
	if physics.is_empty():
		return
	var layer := Layer.new(tiles)
	_layers[tiles.get_instance_id()] = layer
	if Walls.outlines(tiles, physics).all(func(outline: PackedFloat32Array) -> bool: return outline.is_empty()):
		return
	if _walls_id == 0 and _grid_id == 0 and Walls.problem(tiles, _world).is_empty():
		_grid_id = tiles.get_instance_id()
		_grid_physics = physics
	else:
		_add(tiles, layer.outline(physics))


func _add(node: Node2D, outline: PackedFloat32Array) -> void:
	var id := node.get_instance_id()
	_bodies[id] = true
	SalvoNative.node_enter(_world._game.id, id, Nodes.Kind.WALL)
	SalvoNative.body_describe(_world._game.id, id, outline, 0, SalvoHitbox.Role.WALL, 0xffffffff, 0, 0.0)


class Layer:
	var node: TileMapLayer
	var cells: PackedByteArray  # as they were last read
	var runs: Array[Vector3i]  # for each piece, the x and y of its first cell and the x of its last

	func _init(tiles: TileMapLayer) -> void:
		node = tiles
		cells = tiles.tile_map_data

	# Whole tiles that lie side by side are one piece.
	func outline(physics: PackedInt32Array) -> PackedFloat32Array:
		var all: PackedFloat32Array
		var used := node.get_used_cells()
		used.sort_custom(func(a: Vector2i, b: Vector2i) -> bool: return a.y < b.y or (a.y == b.y and a.x < b.x))
		var rows: Array[Vector3i]
		for cell in used:
			var own := Outlines.of_cell(node, cell, physics)
			if not _is_whole(own):
				all.append_array(Outlines.moved(own, node.map_to_local(cell)))
				for _piece in Outlines.count_pieces(own):
					runs.append(Vector3i(cell.x, cell.y, cell.x))
			elif rows and rows[-1].y == cell.y and rows[-1].z == cell.x - 1:
				rows[-1].z = cell.x
			else:
				rows.append(Vector3i(cell.x, cell.y, cell.x))
		for row in rows:
			var middle := (node.map_to_local(Vector2i(row.x, row.y)) + node.map_to_local(Vector2i(row.z, row.y))) / 2
			var size := node.tile_set.tile_size * Vector2i(row.z - row.x + 1, 1)
			all.append_array(Outlines.box(size, 0, Transform2D(0, middle)))
		runs.append_array(rows)
		return all

	func _is_whole(own: PackedFloat32Array) -> bool:
		if node.tile_set.tile_shape != TileSet.TILE_SHAPE_SQUARE or own.size() != 10 or own[0] != 4:
			return false
		for at in range(2, own.size(), 2):
			if Vector2(own[at], own[at + 1]).abs() * 2 != Vector2(node.tile_set.tile_size):
				return false
		return true
