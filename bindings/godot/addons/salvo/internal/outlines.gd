@tool
# Godot's shapes as outlines. An outline is a list of convex pieces: for each, its number of points, its radius, and
# the x and y of each point.

const MOST_POINTS := 8
const FAR := 100_000.0  # how far a WorldBoundaryShape2D reaches


static func piece(points: PackedVector2Array, radius := 0.0) -> PackedFloat32Array:
	var numbers: PackedFloat32Array = [points.size(), radius]
	for point in points:
		numbers.append_array([point.x, point.y])
	return numbers


static func count_pieces(outline: PackedFloat32Array) -> int:
	var count := 0
	var at := 0
	while at < outline.size():
		at += 2 + 2 * int(outline[at])
		count += 1
	return count


static func box(size: Vector2, radius := 0.0, transform := Transform2D.IDENTITY) -> PackedFloat32Array:
	if size == Vector2.ZERO:
		return piece([transform.origin], radius)
	var half := size / 2
	var corners: PackedVector2Array = [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]
	return piece(transform * corners, radius)


static func convex(points: PackedVector2Array) -> PackedFloat32Array:
	var outline := PackedFloat32Array()
	for first in range(1, points.size() - 1, MOST_POINTS - 2):
		outline += piece(points.slice(0, 1) + points.slice(first, first + MOST_POINTS - 1))
	return outline


static func polygon(points: PackedVector2Array) -> PackedFloat32Array:
	var outline := PackedFloat32Array()
	if points.size() >= 3:
		for part in Geometry2D.decompose_polygon_in_convex(points):
			outline += convex(part)
	return outline


# A SeparationRayShape2D has no outline.
static func of_shape(shape: Shape2D, transform := Transform2D.IDENTITY) -> PackedFloat32Array:
	var zoom := maxf(transform.x.length(), transform.y.length())
	if shape is CircleShape2D:
		return piece([transform.origin], (shape as CircleShape2D).radius * zoom)
	if shape is RectangleShape2D:
		return box((shape as RectangleShape2D).size, 0, transform)
	if shape is CapsuleShape2D:
		var capsule := shape as CapsuleShape2D
		var end := Vector2(0, capsule.height / 2 - capsule.radius)
		return piece([transform * -end, transform * end], capsule.radius * zoom)
	if shape is SegmentShape2D:
		return piece([transform * (shape as SegmentShape2D).a, transform * (shape as SegmentShape2D).b])
	if shape is ConvexPolygonShape2D:
		return convex(transform * (shape as ConvexPolygonShape2D).points)
	if shape is WorldBoundaryShape2D:
		var boundary := shape as WorldBoundaryShape2D
		var middle := boundary.normal.normalized() * (boundary.distance - FAR / 2)
		return box(Vector2(FAR, 2 * FAR), 0, transform * Transform2D(boundary.normal.angle(), middle))
	var outline := PackedFloat32Array()
	if shape is ConcavePolygonShape2D:
		var ends := transform * (shape as ConcavePolygonShape2D).segments
		for at in range(0, ends.size() - 1, 2):
			outline += piece(ends.slice(at, at + 2))
	return outline


static func of_body(body: StaticBody2D) -> PackedFloat32Array:
	var outline := PackedFloat32Array()
	for holder in body.get_shape_owners():
		for index in 0 if body.is_shape_owner_disabled(holder) else body.shape_owner_get_shape_count(holder):
			outline += of_shape(body.shape_owner_get_shape(holder, index), body.shape_owner_get_transform(holder))
	return outline


# The polygons of a cell on those physics layers of its TileSet, about the cell's middle.
static func of_cell(layer: TileMapLayer, cell: Vector2i, physics_layers: PackedInt32Array) -> PackedFloat32Array:
	var outline := PackedFloat32Array()
	var tile := layer.get_cell_tile_data(cell)
	var flips := Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	if not layer.is_cell_transposed(cell):
		flips = Transform2D.IDENTITY
	var mirror := Vector2(-1 if layer.is_cell_flipped_h(cell) else 1, -1 if layer.is_cell_flipped_v(cell) else 1)
	flips = flips.scaled(mirror)
	for physics_layer in physics_layers:
		for index in tile.get_collision_polygons_count(physics_layer) if tile else 0:
			outline += polygon(flips * tile.get_collision_polygon_points(physics_layer, index))
	return outline


static func moved(outline: PackedFloat32Array, by: Vector2) -> PackedFloat32Array:
	var result := outline.duplicate()
	var at := 0
	while at < result.size():
		for point in int(result[at]):
			result[at + 2 + 2 * point] += by.x
			result[at + 3 + 2 * point] += by.y
		at += 2 + 2 * int(result[at])
	return result
