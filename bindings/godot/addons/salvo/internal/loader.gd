@tool
class_name SalvoPatternLoader
extends ResourceFormatLoader
## Loads [code].salvo[/code] files. Godot finds this class by itself.

const _Program := preload("program.gd")
const _SCANNED := &"salvo_scanned"


# The scan that first finds this class has already passed over the pattern files, so it asks for one more. The editor's
# classes are reached by name, since an exported game lacks them.
func _init() -> void:
	if not Engine.is_editor_hint() or Engine.has_meta(_SCANNED) or Engine.get_main_loop() == null:
		return
	Engine.set_meta(_SCANNED, true)
	var files: Object = Engine.get_singleton(&"EditorInterface").call(&"get_resource_filesystem")
	if files:  # there is none yet if the editor knew this class when it started
		files.connect(&"filesystem_changed", Callable(files, &"scan"), CONNECT_ONE_SHOT | CONNECT_DEFERRED)


func _get_recognized_extensions() -> PackedStringArray:
	return ["salvo"]


func _handles_type(type: StringName) -> bool:
	return type == &"Resource" or type == &"SalvoPattern"


func _get_resource_type(path: String) -> String:
	return "Resource" if path.get_extension().to_lower() == "salvo" else ""


func _get_resource_script_class(path: String) -> String:
	return "SalvoPattern" if _get_resource_type(path) else ""


# With these, an export of chosen scenes has the files that a pattern imports.
func _get_dependencies(path: String, _add_types: bool) -> PackedStringArray:
	return PackedStringArray(_Program.new(_Program.bytes_of(path), path).imports.keys())


# A file with a mistake still loads, so that the scenes that use it open.
func _load(path: String, _original_path: String, _use_sub_threads: bool, _cache_mode: int) -> Variant:
	var pattern := SalvoPattern.new()
	var error := pattern._read(path)
	if error != OK:
		push_error("salvo: %s cannot be read: %s." % [path, error_string(error)])
		return error
	return pattern
