@tool
class_name SalvoPatternSaver
extends ResourceFormatSaver
## Saves a [SalvoPattern] as a [code].salvo[/code] file. Godot finds this class by itself.


func _recognize(resource: Resource) -> bool:
	return resource is SalvoPattern


func _get_recognized_extensions(resource: Resource) -> PackedStringArray:
	return PackedStringArray(["salvo"] if resource is SalvoPattern else [])


func _save(resource: Resource, path: String, _flags: int) -> Error:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	return OK if file.store_string((resource as SalvoPattern).source) else ERR_FILE_CANT_WRITE
