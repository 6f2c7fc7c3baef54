extends SceneTree
# Runs the suites in the folder that is named after `--`.

const Suite := preload("suite.gd")


func _initialize() -> void:
	await process_frame
	var folder := "res://tests".path_join(OS.get_cmdline_user_args()[0])
	var results: Array[bool]
	for file in ResourceLoader.list_directory(folder):
		var script: GDScript = load(folder.path_join(file))
		if not script.can_instantiate():
			results.append(false)
			continue
		var suite: Suite = script.new()
		root.add_child(suite)
		results.append(await suite.run())
		suite.free()
	quit(int(results.is_empty() or false in results))
