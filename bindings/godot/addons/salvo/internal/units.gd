@tool
# Godot's pixels and radians, and salvo's whole units and thousandths of a degree.

const PER_PIXEL := 256
const FULL_TURN := 360_000
const FARTHEST := 1 << 29  # salvo aims exactly within this


static func of(pixels: float) -> int:
	return clampi(roundi(pixels * PER_PIXEL), -FARTHEST, FARTHEST)


static func of_point(pixels: Vector2) -> Vector2i:
	return Vector2i(of(pixels.x), of(pixels.y))


static func of_rect(pixels: Rect2) -> Rect2i:
	var corner := of_point(pixels.position)
	return Rect2i(corner, (of_point(pixels.end) - corner).maxi(1))


static func of_degrees(degrees: float) -> int:
	return posmod(roundi(degrees * 1000), FULL_TURN)


static func to_pixels(units: Vector2) -> Vector2:
	return units / PER_PIXEL


# A node's transform within a world. Global transforms are a last resort: with them, shaking the world would change
# how places are rounded, and so the checksum.
static func place(node: Node2D, world: Node2D) -> Transform2D:
	var within := Transform2D.IDENTITY
	var step := node
	while step != world:
		if step == null or step.top_level:
			return world.global_transform.affine_inverse() * node.global_transform
		within = step.transform * within
		step = step.get_parent() as Node2D
	return within


static func angle(transform: Transform2D) -> int:
	return of_degrees(rad_to_deg(transform.get_rotation()))
