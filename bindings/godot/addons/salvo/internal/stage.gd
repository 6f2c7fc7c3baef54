@tool
# The bullets of one pattern file, and the scripts that drive them. Each file has a pool of its own, so the pool can be
# made for what the file needs.

const Handle := preload("handle.gd")
const Nodes := preload("nodes.gd")
const Program := preload("program.gd")
const Run := preload("run.gd")
const Units := preload("units.gd")

const SCRIPTS_PER_BULLET := 2

var program: Program
var pool: Handle
var player: Handle
var runs: Array[Run]
var grazes: Dictionary[Vector3i, bool]  # a shot's index and generation, and a hitbox's key
var has_overflowed := false


func _init(played: Program, capacity: int) -> void:
	program = played
	pool = Handle.new(SalvoNative.pool_create(program.handle.id, capacity))
	if pool.id != 0:
		player = Handle.new(SalvoNative.player_create(program.handle.id, SCRIPTS_PER_BULLET * capacity))


func was_made() -> bool:
	return player != null and player.id != 0


# Gives null if the C library refuses.
func start(emitter: SalvoEmitter, entry: String, arguments: Array, field: Rect2i) -> Run:
	var run := Run.new()
	var within := Units.place(emitter, emitter._world)
	run.emitter = emitter
	run.target = emitter.target if Nodes.is_present(emitter.target) else null
	run.layers = emitter.layers
	run.place = Units.of_point(within.origin)
	run.facing = _facing(emitter, within)
	var index := _index_for(run)
	run.id = SalvoNative.player_start(
			player.id, entry, run.place, Units.PER_PIXEL, run.facing, field, index, run.layers, emitter.rank, arguments)
	if run.id == Run.ENDED:
		return null
	run.playing = true
	runs.resize(maxi(runs.size(), index + 1))
	runs[index] = run
	return run


func stop(run: Run) -> void:
	if run.playing:
		SalvoNative.player_stop(player.id, run.id)
	run.playing = false


func run_of(id: int) -> Run:
	for run in runs:
		if run.id == id:
			return run
	return null


# A node's movement is added to the pattern's own, so that both can move the emitter.
func follow_emitter(run: Run) -> void:
	var within := Units.place(run.emitter, run.emitter._world)
	var place := Units.of_point(within.origin)
	var facing := _facing(run.emitter, within)
	if place != run.place or facing != run.facing:
		var origin := SalvoNative.player_position(player.id, run.id) + place - run.place
		SalvoNative.player_move(player.id, run.id, origin, facing if facing != run.facing else -1)
	run.place = place
	run.facing = facing


func forget_ended_grazes() -> void:
	for graze: Vector3i in grazes.keys():
		if not SalvoNative.pool_has(pool.id, graze.x | graze.y << 32):
			grazes.erase(graze)


func _facing(emitter: SalvoEmitter, within: Transform2D) -> int:
	return (Units.angle(within) + Units.of_degrees(emitter.facing)) % Units.FULL_TURN


# An ended run's bullets may still home on its aim point, so only a run that aims alike takes its place.
func _index_for(run: Run) -> int:
	for index in runs.size():
		var old := runs[index]
		if old.id == Run.ENDED and old.layers == run.layers:
			if not Nodes.is_present(old.target) or old.target == run.target:
				return index
	return runs.size()
