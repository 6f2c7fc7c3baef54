extends SceneTree
# With `strict` it makes GDScript's warnings errors for the next run. Without, it compiles every script.

const WARNINGS := "debug/gdscript/warnings/"
const ALLOWED: PackedStringArray = ["inferred_declaration", "return_value_discarded"]
const LONGEST_LINE := 120

var _checked := 0
var _failed := false


func _initialize() -> void:
	if "strict" in OS.get_cmdline_user_args():
		_make_strict()
	else:
		_failed = ProjectSettings.get_setting(WARNINGS + "untyped_declaration") != 2
		_check("res://")
		print("%s: %d scripts" % ["FAILED" if _failed else "passed", _checked])
	quit(int(_failed))


func _make_strict() -> void:
	for property in ProjectSettings.get_property_list():
		var setting: String = property.name
		if setting.begins_with(WARNINGS) and property.type == TYPE_INT and setting.get_file() not in ALLOWED:
			ProjectSettings.set_setting(setting, 2)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})  # by default, addons are left out
	_failed = ProjectSettings.save() != OK


func _check(folder: String) -> void:
	for inner in DirAccess.get_directories_at(folder):
		_check(folder.path_join(inner))
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			_check_script(folder.path_join(file))


func _check_script(path: String) -> void:
	_checked += 1
	var script: GDScript = load(path)
	if script == null or not script.can_instantiate():
		_failed = true
	var lines := FileAccess.get_file_as_string(path).split("\n")
	for index in lines.size():
		if lines[index].replace("\t", "    ").length() > LONGEST_LINE:
			print("%s:%d: the line is too long" % [path, index + 1])
			_failed = true
