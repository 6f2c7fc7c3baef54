@tool
# Whether a node takes part in the game. Neither answer depends on frames, since a rollback plays many ticks in one.
# A tick asks the same in src/link.hpp.

enum Kind { HITBOX, EMITTER, WALL }
# The bits of SalvoNative.emitter_status.
enum Status { DUE = 1, PLAYING = 2, HAS_PLAYED = 4, HAS_SCRIPTS = 8 }


static func id_of(node: Variant) -> int:
	if not is_instance_valid(node):
		return 0
	var object: Object = node
	return object.get_instance_id()


# It takes a Variant, since the node may have been freed.
static func is_present(node: Variant) -> bool:
	if not is_instance_valid(node):
		return false
	var step: Node = node
	if not step.is_inside_tree():
		return false
	while step and not step.is_queued_for_deletion():
		step = step.get_parent()
	return step == null


# Unlike can_process, it ignores a paused tree and the world's own mode, which only say whether the world ticks.
static func is_disabled(node: Node, world: Node) -> bool:
	while node and node != world:
		if node.process_mode != Node.PROCESS_MODE_INHERIT:
			return node.process_mode == Node.PROCESS_MODE_DISABLED and not Engine.is_editor_hint()
		node = node.get_parent()
	return false
