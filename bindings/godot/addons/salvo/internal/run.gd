@tool
# One start of a pattern. Its index in its stage is also that of its aim point, which homing bullets still need after
# its scripts have ended.

const ENDED := -1

var id := ENDED  # the C library's, for as long as any of its scripts is left
var playing := false
var has_ticked := false
var emitter: SalvoEmitter  # null once that has left the world
var target: Node2D
var layers: int
var place: Vector2i  # where the emitter's node was in the last tick
var facing: int
