@tool
# Owns the native half of one world. It is an object of its own so that it outlasts the world's children.

var id: int


func _init(world: Node) -> void:
	id = SalvoNative.game_create(world.get_instance_id(), Engine.is_editor_hint())


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		SalvoNative.game_free(id)
