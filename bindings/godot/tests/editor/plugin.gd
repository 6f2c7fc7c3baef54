@tool
extends EditorPlugin
# Runs the editor's tests once it has scanned the project and opened its main scene, and then quits.

const EditorTest := preload("editor_test.gd")

var _idle_frames := 0


# Waiting with `await` would not do, since the first scan reloads this script.
func _process(_delta: float) -> void:
	var scanning := EditorInterface.get_resource_filesystem().is_scanning()
	_idle_frames = 0 if scanning or EditorInterface.get_edited_scene_root() == null else _idle_frames + 1
	if _idle_frames == 30:
		set_process(false)
		await _run()


func _run() -> void:
	var suite := EditorTest.new()
	add_child(suite)
	var passed := await suite.run()
	suite.free()
	get_tree().quit(int(not passed))
