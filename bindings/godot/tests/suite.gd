@tool
extends Node
# Runs each method whose name begins with `test_`. A test fails if it checks nothing, or logs what it did not expect.

var world: SalvoWorld  # a new one for each test, which ticks only when told

var _log := Log.new()
var _checks := 0
var _failures: PackedStringArray


func run() -> bool:
	var passed := 0
	var failed := 0
	var script: Script = get_script()
	var file := script.resource_path.get_file()
	OS.add_logger(_log)
	for method in get_method_list():
		var test: String = method.name
		if not test.begins_with("test_"):
			continue
		await _run_one(test)
		if _failures.is_empty():
			passed += 1
		else:
			failed += 1
			print("FAILED: %s: %s\n  %s" % [file, test, "\n  ".join(_failures)])
	OS.remove_logger(_log)
	print("%s: %d of %d tests in %s" % ["FAILED" if failed else "passed", passed, passed + failed, file])
	return failed == 0 and passed > 0


func check(condition: bool, what := "a check failed") -> void:
	_checks += 1
	if not condition:
		var lines := get_stack().map(func(frame: Dictionary) -> int: return frame.line)
		_failures.append("%s, at lines %s" % [what, lines.slice(1, 3)])


func equal(got: Variant, wanted: Variant) -> void:
	var same: bool = typeof(got) == typeof(wanted) and got == wanted
	check(same, "got %s, wanted %s" % [got, wanted])


func near(got: Vector2, wanted: Vector2) -> void:
	check(got.distance_to(wanted) < 0.02, "got %s, wanted %s" % [got, wanted])


# Checks that the oldest error or warning that is not yet expected has these words.
func logged(words: String) -> void:
	var message: String = _log.messages.pop_front() if _log.messages else "nothing"
	check(words in message, "logged '%s', wanted '%s'" % [message, words])


# A test's pattern is often odd, so the language's warnings about it are expected.
func pattern(text: String) -> SalvoPattern:
	var made := SalvoPattern.new()
	made.source = text
	for _warning in made._program.warnings.size() if made._program else 0:
		_log.messages.pop_back()
	return made


# An emitter that faces right, and plays these statements.
func add_emitter(body: String, at := Vector2(100, 100), header := "") -> SalvoEmitter:
	var emitter := SalvoEmitter.new()
	emitter.pattern = pattern("%s\npattern main { %s }" % [header, body])
	emitter.position = at
	emitter.facing = 0
	world.add_child(emitter)
	return emitter


func new_world() -> void:
	if is_instance_valid(world):
		world.free()
	world = SalvoWorld.new()
	world.name = "World"
	world.manual = true
	add_child(world)


func add_hitbox(at: Vector2, radius := 4.0) -> SalvoHitbox:
	var hitbox := SalvoHitbox.new()
	hitbox.position = at
	hitbox.radius = radius
	world.add_child(hitbox)
	return hitbox


# Walls of 20 by 20 pixels. With `physics`, only the tile (0, 0) has a collision polygon, and (1, 0) has none.
func add_walls(cells: Array[Vector2i], physics := false) -> TileMapLayer:
	var layer := TileMapLayer.new()
	var tiles := TileSetAtlasSource.new()
	tiles.texture = ImageTexture.create_from_image(Image.create_empty(32, 16, false, Image.FORMAT_RGBA8))
	tiles.create_tile(Vector2i(0, 0))
	tiles.create_tile(Vector2i(1, 0))
	layer.tile_set = TileSet.new()
	layer.tile_set.tile_size = Vector2i(20, 20)
	layer.tile_set.add_source(tiles, 0)
	if physics:
		layer.tile_set.add_physics_layer()
		var solid := tiles.get_tile_data(Vector2i(0, 0), 0)
		solid.add_collision_polygon(0)
		solid.set_collision_polygon_points(0, 0, [Vector2(-9, -9), Vector2(9, -9), Vector2(9, 9)])
	for cell in cells:
		layer.set_cell(cell, 0, Vector2i(0, 0))
	world.add_child(layer)
	world.walls = layer
	return layer


func ticks(count: int) -> void:
	for _tick in count:
		world.tick()


func frames(count: int) -> void:
	for _frame in count:
		await get_tree().process_frame


# Gives a list that will get the arguments of each emission.
func record(sent: Signal) -> Array[Array]:
	var emissions: Array[Array]
	sent.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions


# Ends every bullet, and gives where they were.
func take_bullets() -> PackedVector2Array:
	return world.cancel(Vector2.ZERO, INF)


func write(path: String, bytes: PackedByteArray) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)


func _run_one(test: String) -> void:
	_checks = 0
	_failures.clear()
	new_world()
	await call(test)
	for child in get_children():
		child.free()
	for message in _log.messages:
		_failures.append("it logged: " + message)
	_log.messages.clear()
	if _checks == 0:
		_failures.append("it checked nothing")


class Log extends Logger:
	var messages: Array[String]

	func _log_error(_function: String, _file: String, _line: int, code: String, rationale: String, _notify: bool,
			_type: int, _backtraces: Array[ScriptBacktrace]) -> void:
		messages.append(code + rationale)
