@tool
# A world's state as bytes. After a header come the numbers and the paths that the addon keeps, and then the C
# library's snapshot, which has a check of its own. Only the numbers go into a checksum, since the names that Godot
# makes up for nodes differ from peer to peer.

const Game := preload("game.gd")
const Nodes := preload("nodes.gd")
const Program := preload("program.gd")
const Run := preload("run.gd")
const Stage := preload("stage.gd")

const MAGIC := 0x64677673  # "svgd"
const VERSION := 1
const DAMAGED := "it is damaged or cut short"

# Where the parts of the header are.
enum At { MAGIC = 0, VERSION = 4, NUMBERS_SIZE = 8, PATHS_SIZE = 12, CHECK = 16, BODY = 24 }

var _world: SalvoWorld
var _game: Game
var _numbers: PackedInt64Array
var _paths: PackedStringArray
var _numbers_read := 0
var _paths_read := 0
var _refusal := ""


func _init(world: SalvoWorld) -> void:
	_world = world
	_game = world._game
	_game.settle()


func save(likely_size: int) -> PackedByteArray:
	_write_game()
	var numbers := _numbers.to_byte_array()
	var paths := "\n".join(_paths).to_utf8_buffer()
	var bytes: PackedByteArray
	bytes.resize(At.BODY)
	bytes.encode_u32(At.MAGIC, MAGIC)
	bytes.encode_u32(At.VERSION, VERSION)
	bytes.encode_u32(At.NUMBERS_SIZE, numbers.size())
	bytes.encode_u32(At.PATHS_SIZE, paths.size())
	bytes.encode_s64(At.CHECK, _hash(numbers + paths))
	return bytes + numbers + paths + SalvoNative.snapshot(Game.parts(_game.rng, _game.stages), likely_size)


func checksum() -> int:
	_write_game()
	_numbers.append(_world.core_checksum())
	return _hash(_numbers.to_byte_array())


# Says why it refuses, if it does. Nothing changes until all has been read.
func restore(bytes: PackedByteArray) -> String:
	var snapshot := _open(bytes)
	var loaded := _read_game()
	if _refusal:
		return _refusal
	if not SalvoNative.restore(Game.parts(_game.rng, loaded.stages), snapshot):
		return SalvoNative.error()
	_commit(loaded)
	return ""


static func _hash(bytes: PackedByteArray) -> int:
	var md5 := HashingContext.new()
	md5.start(HashingContext.HASH_MD5)
	md5.update(bytes)
	return md5.finish().decode_s64(0)


func _write_game() -> void:
	var offset := _game.walls.offset
	_numbers.append_array([_game.ticks, _game.next_key, int(_game.walls.placed), offset.x, offset.y])
	_game.due.sort_custom(Game.in_tree_order)
	_numbers.append(_game.due.size())
	for emitter in _game.due:
		_write_node(emitter)
		_write_held(emitter)
	_numbers.append(_game.hitboxes.size())
	for hitbox in _game.hitboxes:
		_write_node(hitbox)
		_numbers.append_array([hitbox._key, int(hitbox._swept), hitbox._last_place.x, hitbox._last_place.y])
	_numbers.append(_game.stages.size())
	for stage in _game.stages:
		_write_stage(stage)


func _write_stage(stage: Stage) -> void:
	_paths.append(stage.program.path)
	_numbers.append_array([stage.program.digest, stage.runs.size()])
	for run in stage.runs:
		_write_node(run.emitter)
		_write_node(run.target if Nodes.is_present(run.target) else null)
		var is_latest := run.emitter != null and run.emitter._run == run
		_numbers.append_array([run.id, int(run.playing), int(run.has_ticked), int(is_latest)])
		if is_latest:
			_write_held(run.emitter)
		_numbers.append_array([run.layers, run.place.x, run.place.y, run.facing])
	_numbers.append(stage.grazes.size())
	for graze in stage.grazes:
		_numbers.append_array([graze.x, graze.y, graze.z])


func _write_held(emitter: SalvoEmitter) -> void:
	_numbers.append(emitter._held.size())
	for held in emitter._held:
		var bytes := held.to_utf8_buffer()
		_numbers.append(bytes.size())
		for byte in bytes:
			_numbers.append(byte)


func _write_node(node: Node) -> void:
	_numbers.append(int(node != null))
	if node:
		_paths.append(_world.get_path_to(node))


# Takes the numbers and the paths, and gives the snapshot.
func _open(bytes: PackedByteArray) -> PackedByteArray:
	if bytes.size() < At.BODY or bytes.decode_u32(At.MAGIC) != MAGIC:
		_refuse("it did not come from save_state")
		return []
	if bytes.decode_u32(At.VERSION) != VERSION:
		_refuse("it is from another version of the addon")
		return []
	var middle := At.BODY + bytes.decode_u32(At.NUMBERS_SIZE)
	var end := middle + bytes.decode_u32(At.PATHS_SIZE)
	var fits := middle > At.BODY and middle % 8 == 0 and end < bytes.size()
	if not fits or _hash(bytes.slice(At.BODY, end)) != bytes.decode_s64(At.CHECK):
		_refuse(DAMAGED)
		return []
	_numbers = bytes.slice(At.BODY, middle).to_int64_array()
	_paths = bytes.slice(middle, end).get_string_from_utf8().split("\n")
	return bytes.slice(end)


func _read_game() -> Loaded:
	var loaded := Loaded.new()
	loaded.ticks = _number()
	loaded.next_key = _number()
	loaded.walls_placed = _number() != 0
	loaded.walls_offset = _point()
	for _index in _count():
		loaded.due.append(_emitter(true))
		loaded.held[loaded.due[-1]] = _held()
	for _index in _count():
		var hitbox := _node("SalvoHitbox", true) as SalvoHitbox
		if hitbox == null or hitbox._world != _world:
			_refuse_last_node("SalvoHitbox")
		loaded.hitboxes[hitbox] = Vector4i(_number(), _number(), _number(), _number())
	for _index in _count():
		_read_stage(loaded)
	if _numbers_read != _numbers.size():
		_refuse(DAMAGED)
	return loaded


func _read_stage(loaded: Loaded) -> void:
	var stage := _stage(_path(), _number())
	if stage == null or stage in loaded.stages:
		_refuse(DAMAGED)
		return
	var runs: Array[Run]
	for _index in _count():
		var run := Run.new()
		run.emitter = _emitter(false)
		run.target = _node("Node2D", false)
		run.id = _number()
		run.playing = _number() != 0
		run.has_ticked = _number() != 0
		if _number() != 0 and run.emitter:
			loaded.latest[run] = stage
			loaded.held[run.emitter] = _held()
		if run.playing and (run.id == Run.ENDED or run not in loaded.latest):
			_refuse(DAMAGED)
		run.layers = _number()
		run.place = _point()
		run.facing = _number()
		runs.append(run)
	var grazes: Dictionary[Vector3i, bool]
	for _index in _count():
		grazes[Vector3i(_number(), _number(), _number())] = true
	loaded.stages.append(stage)
	loaded.runs.append(runs)
	loaded.grazes.append(grazes)


func _commit(loaded: Loaded) -> void:
	_game.ticks = loaded.ticks
	_game.next_key = loaded.next_key
	_game.walls.placed = loaded.walls_placed
	_game.walls.offset = loaded.walls_offset
	_game.walls.in_doubt = true
	_game.due = loaded.due
	_game.stages = loaded.stages
	for index in loaded.stages.size():
		loaded.stages[index].runs = loaded.runs[index]
		loaded.stages[index].grazes = loaded.grazes[index]
	for emitter in _game.emitters:
		emitter._stage = null
		emitter._run = null
		emitter._held = loaded.held.get(emitter, PackedStringArray())
	for run in loaded.latest:
		run.emitter._stage = loaded.latest[run]
		run.emitter._run = run

	var present := _game.hitboxes + _game.new_hitboxes
	_game.hitboxes = loaded.hitboxes.keys()
	_game.new_hitboxes = []
	for hitbox: SalvoHitbox in present:
		if hitbox not in loaded.hitboxes:
			_game.add_hitbox(hitbox)
			continue
		var saved := loaded.hitboxes[hitbox]
		hitbox._key = saved.x
		hitbox._swept = saved.y != 0
		hitbox._last_place = Vector2i(saved.z, saved.w)


func _refuse(cause: String) -> void:
	if _refusal.is_empty():
		_refusal = cause


func _refuse_last_node(type: String) -> void:
	if _refusal.is_empty():
		_refuse("it needs a %s at \"%s\", so put that back first" % [type, _paths[_paths_read - 1]])


func _number() -> int:
	if _numbers_read == _numbers.size():
		_refuse(DAMAGED)
		return 0
	_numbers_read += 1
	return _numbers[_numbers_read - 1]


func _count() -> int:
	var count := _number()
	if count < 0 or count > _numbers.size() - _numbers_read:
		_refuse(DAMAGED)
	return 0 if _refusal else count


func _point() -> Vector2i:
	return Vector2i(_number(), _number())


func _held() -> PackedStringArray:
	var names: PackedStringArray
	for _index in _count():
		var bytes: PackedByteArray
		for _byte in _count():
			bytes.append(_number())
		names.append(bytes.get_string_from_utf8())
	return names


func _path() -> String:
	if _paths_read == _paths.size():
		_refuse(DAMAGED)
		return ""
	_paths_read += 1
	return _paths[_paths_read - 1]


func _node(type: String, required: bool) -> Node2D:
	if _number() == 0:
		if required:
			_refuse(DAMAGED)
		return null
	var node := _world.get_node_or_null(_path()) as Node2D
	if not Nodes.is_present(node):
		_refuse_last_node(type)
	return node


func _emitter(required: bool) -> SalvoEmitter:
	var node := _node("SalvoEmitter", required)
	var emitter := node as SalvoEmitter
	if node and (emitter == null or emitter._world != _world):
		_refuse_last_node("SalvoEmitter")
	return emitter


func _stage(path: String, digest: int) -> Stage:
	var stage := _game.stage_of(digest)
	if stage or _refusal:
		return stage
	var program := _program(path, digest)
	if program == null:
		_refuse("it needs the same text of %s as when it was saved" % (path if path else "a pattern with no file"))
		return null
	stage = Stage.new(program, _world.capacity)
	if not stage.was_made():
		_refuse(SalvoNative.error())
	return stage


# Bullets outlast their emitters, so the file may have to be loaded. A state can load nothing but a pattern file.
func _program(path: String, digest: int) -> Program:
	var patterns: Array[SalvoPattern]
	for emitter in _game.emitters:
		patterns.append(emitter.pattern)
	if path.begins_with("res://") and path.ends_with(".salvo") and ".." not in path and ResourceLoader.exists(path):
		patterns.append(load(path) as SalvoPattern)
	for pattern in patterns:
		if pattern and pattern._program and pattern._program.digest == digest:
			return pattern._program
	return _game.programs.get(digest)


class Loaded:
	var ticks: int
	var next_key: int
	var walls_placed: bool
	var walls_offset: Vector2i
	var due: Array[SalvoEmitter]
	var held: Dictionary[SalvoEmitter, PackedStringArray]
	var hitboxes: Dictionary[SalvoHitbox, Vector4i]  # its key, whether it is swept, and its last place
	var stages: Array[Stage]
	var runs: Array[Array]  # for each stage
	var grazes: Array[Dictionary]
	var latest: Dictionary[Run, Stage]  # each emitter's last run
