@tool
# Owns one object of the C library.

var id: int


func _init(made: int) -> void:
	id = made


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and id != 0:
		SalvoNative.destroy(id)
