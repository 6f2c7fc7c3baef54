extends SceneTree
# With `strict` it makes GDScript's warnings errors for the next run. Without, it compiles every script, and
# checks that each public member has help text.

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
		var members := _check_help()
		_failed = _failed or members == 0
		print("%s: %d scripts, %d public members" % ["FAILED" if _failed else "passed", _checked, members])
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


# Reads what Godot's --doctool wrote, and gives the number of public members.
func _check_help() -> int:
	var members := 0
	var member := RegEx.create_from_string(r'(?s)<(method|signal|member|constant) name="([a-zA-Z]\w*)".*?>(.*?)</\1>')
	var tag := RegEx.create_from_string("<.*?>")
	for file in DirAccess.get_files_at("res://help"):
		if not file.begins_with("Salvo"):
			continue
		for found in member.search_all(FileAccess.get_file_as_string("res://help/" + file)):
			members += 1
			if tag.sub(found.get_string(3), "", true).strip_edges().is_empty():
				print("%s: %s has no help text" % [file.get_basename(), found.get_string(2)])
				_failed = true
	return members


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
