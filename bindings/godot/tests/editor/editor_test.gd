@tool
extends "../suite.gd"

const FILE := "res://tests/edited.salvo"
const RINGS := "param n = 3 from 1 to 9\npattern main { repeat every 1 { ring %s { fire { life 1 } } } }"
const SCENE := "res://tests/edited.tscn"


func test_the_editor_knows_pattern_files() -> void:
	var files := EditorInterface.get_resource_filesystem()
	await _until(func() -> bool: return files.get_file_type("res://boss.salvo") == "Resource")


func test_an_emitter_with_no_world_previews_reloads_and_saves() -> void:
	write(FILE, (RINGS % "n").to_utf8_buffer())
	var emitter: SalvoEmitter = _open(SalvoEmitter.new(), SCENE)
	equal(emitter._get_configuration_warnings().size(), 2)
	var shows := func(count: int) -> bool: return emitter._world.get_bullet_count() == count

	emitter.pattern = load(FILE)
	await _until(shows.bind(3))
	emitter.set("params/n", 5)
	await _until(shows.bind(5))
	write(FILE, (RINGS % "2 * n").to_utf8_buffer())
	await _until(shows.bind(10))
	write(FILE, "\npattern main { fire at }".to_utf8_buffer())
	await _until(func() -> bool: return "line 2" in "".join(emitter._get_configuration_warnings()))
	logged(FILE + ": line 2")
	emitter.preview = false
	await _until(shows.bind(0))

	EditorInterface.save_scene_as(SCENE, false)
	var saved := FileAccess.get_file_as_string(SCENE)
	check("\"n\": 5.0" in saved and FILE in saved and saved.count("[node ") == 1, saved)
	EditorInterface.close_scene()
	DirAccess.remove_absolute(SCENE)
	DirAccess.remove_absolute(FILE)


func test_an_emitter_previews_below_a_world_whose_script_is_not_a_tool() -> void:
	var script := GDScript.new()
	script.source_code = "extends SalvoWorld"
	script.reload()
	var level := Node2D.new()
	level.set_script(script)
	level.set("field", Rect2(0, 0, 60, 80))
	var gun := SalvoEmitter.new()
	gun.pattern = pattern("pattern main { at (0, 0) { fire at speed 0 }, wait forever }")
	for node: Node in [gun, SalvoHitbox.new()]:
		level.add_child(node)
		node.owner = level
	var emitter: SalvoEmitter = _open(level, "res://tests/level.tscn").get_child(0)
	await _until(func() -> bool: return emitter._world.get_bullet_count() == 1)
	equal(emitter._world.cancel(Vector2(30, 40), 1).size(), 1)
	equal(emitter._get_configuration_warnings(), PackedStringArray())
	EditorInterface.close_scene()
	DirAccess.remove_absolute("res://tests/level.tscn")


func test_a_preview_starts_again_only_once_its_scripts_have_ended() -> void:
	var lasting := add_emitter("fire at speed 0 { wait forever }")
	var brief := add_emitter("ring 10 { fire at speed 0 }")
	for _tick in 100:
		lasting._keep_previewing()
		brief._keep_previewing()
		world.tick()
	equal(world.get_bullet_count(), 21)
	brief.free()
	equal(world.get_bullet_count(), 1)


func test_a_preview_meets_the_cells_that_are_painted() -> void:
	var layer := add_walls([])
	add_emitter("fire at speed 0 { wait forever }", Vector2(110, 110))
	await _until(func() -> bool: return world.get_bullet_count() == 1)
	layer.set_cell(Vector2i(5, 5), 0, Vector2i.ZERO)
	await _until(func() -> bool: return world.get_bullet_count() == 0)


func test_the_demo_previews_with_no_warning() -> void:
	EditorInterface.open_scene_from_path("res://main.tscn")
	var boss: SalvoEmitter = EditorInterface.get_edited_scene_root().get_node("World/Boss")
	var start := SalvoNative.game_ticks(boss._world._game.id)
	EditorInterface.edit_node(boss)
	EditorInterface.set_main_screen_editor("2D")
	await _until(func() -> bool: return boss._world.get_bullet_count() > 100)
	equal(boss._get_configuration_warnings(), PackedStringArray())
	var sliders := EditorInterface.get_inspector().find_children("", "EditorProperty", true, false)
	check(sliders.any(func(row: EditorProperty) -> bool: return row.get_edited_property() == &"params/petals"))
	if DisplayServer.get_name() != "headless":
		(EditorInterface.get_edited_scene_root() as Node2D).position.x = -680  # so that the boss is in the picture
		EditorInterface.get_inspector().find_children("", "EditorInspectorSection", true, false)[0].call("unfold")
		await _until(func() -> bool: return SalvoNative.game_ticks(boss._world._game.id) > start + 200)
		await RenderingServer.frame_post_draw
		EditorInterface.get_base_control().get_viewport().get_texture().get_image().save_png("res://editor.png")


func _open(root: Node, path: String) -> Node:
	var scene := PackedScene.new()
	root.name = "Root"
	scene.pack(root)
	root.free()
	ResourceSaver.save(scene, path)
	EditorInterface.open_scene_from_path(path)
	return EditorInterface.get_edited_scene_root()


func _until(condition: Callable) -> void:
	var line: int = get_stack()[1].line
	var limit := Time.get_ticks_msec() + 30_000
	while not condition.call() and Time.get_ticks_msec() < limit:
		await frames(1)
	var came: bool = condition.call()
	check(came, "line %d waited in vain" % line)
