@tool
extends "../suite.gd"

const FILE := "user://pattern.salvo"
const FRAMES_TO_RELOAD := 25


func test_a_bom_and_crlf_make_no_difference() -> void:
	var text := "pattern main {\n  ring 3 { fire }\n}\n"
	write(FILE, PackedByteArray([0xef, 0xbb, 0xbf]) + text.replace("\n", "\r\n").to_utf8_buffer())
	var emitter := add_emitter("wait 1")
	emitter.pattern = load(FILE)
	ticks(1)
	equal([world.get_bullet_count(), emitter.pattern.mistake], [3, ""])
	equal(emitter.pattern._program.digest, pattern(text)._program.digest)


func test_a_mistake_is_logged_with_its_file_and_line() -> void:
	write(FILE, "pattern main {\r\n  fier\r\n}".to_utf8_buffer())
	var emitter := add_emitter("wait 1")
	emitter.pattern = load(FILE)
	logged(FILE + ": line 2, column 3")
	check("fier" in emitter._get_configuration_warnings()[0])
	ticks(1)
	logged("cannot play: its pattern has a mistake: line 2")


func test_a_file_that_is_not_utf8_is_refused() -> void:
	write(FILE, "pattern main { look \"caf".to_utf8_buffer() + PackedByteArray([0xe9, 0x22, 0x7d]))
	var loaded: SalvoPattern = load(FILE)
	logged("UTF-8")
	check("UTF-8" in loaded.mistake)


func test_a_missing_file_is_not_loaded() -> void:
	equal(load("res://nothing.salvo") == null, true)
	logged("res://nothing.salvo cannot be read: File not found")
	logged("Failed loading resource")


func test_it_saves_as_its_text() -> void:
	var text := "# ü\npattern main { fire }\n"
	equal(ResourceSaver.save(pattern(text), FILE), OK)
	equal(FileAccess.get_file_as_string(FILE), text)


func test_a_saved_file_plays_at_once_unless_it_has_a_mistake() -> void:
	write(FILE, "param n = 2\nparam old = 1\npattern main { repeat every 1 { ring n { fire } } }".to_utf8_buffer())
	var emitter := add_emitter("wait 1")
	emitter.pattern = load(FILE)
	logged(FILE + ": line 2: nothing uses \"old\"")
	emitter.set_param("n", 3)
	emitter.set_param("old", 3)
	ticks(2)
	equal(world.get_bullet_count(), 6)

	write(FILE, "param n = 2\npattern main { repeat every 1 { ring n + 1 { fire { trail 9 } } } }".to_utf8_buffer())
	await frames(FRAMES_TO_RELOAD)
	ticks(1)
	logged("has no param \"old\"")
	equal(world.get_bullet_count(), 4)

	write(FILE, "pattern main {".to_utf8_buffer())
	await frames(2 * FRAMES_TO_RELOAD)
	logged("line 1")
	DirAccess.remove_absolute(FILE)
	await frames(2 * FRAMES_TO_RELOAD)
	logged("can no longer be read")
	ticks(1)
	equal(world.get_bullet_count(), 8)


func test_imports_are_found_watched_and_listed_for_an_export() -> void:
	DirAccess.make_dir_absolute("user://shots")
	write("user://shots/all.salvo", "import \"../count.salvo\"".to_utf8_buffer())
	write("user://count.salvo", "let n = 3".to_utf8_buffer())
	write(FILE, "import \"shots/all.salvo\"\npattern main { ring n { fire } }".to_utf8_buffer())
	add_emitter("wait 1").pattern = load(FILE)
	ticks(1)
	equal(world.get_bullet_count(), 3)
	equal(ResourceLoader.get_dependencies(FILE), PackedStringArray(["user://shots/all.salvo", "user://count.salvo"]))
	write("user://count.salvo", "let n = 5".to_utf8_buffer())
	await frames(FRAMES_TO_RELOAD)
	ticks(1)
	equal(world.get_bullet_count(), 5)
	pattern("import \"../project.godot\"")
	logged("there is no file")


func test_the_native_class_refuses_a_bad_call() -> void:
	equal(SalvoNative.bullet_count(0), 0)
	logged("handle")
	equal(ClassDB.class_call_static("SalvoNative", "bullet_count", "text"), 0)
	logged("wrong type")
