@tool
# All the state of one world, and its tick.

const Handle := preload("handle.gd")
const Nodes := preload("nodes.gd")
const Program := preload("program.gd")
const Run := preload("run.gd")
const Stage := preload("stage.gd")
const Units := preload("units.gd")
const Walls := preload("walls.gd")

# The columns of SalvoNative.scene_set_targets, pool_collide and player_tick.
enum Target { X, Y, HALF_X, HALF_Y, MOVED_X, MOVED_Y, RADIUS, ANGLE, LAYERS, KEY, ROLE, COLUMNS }
enum Strike { TARGET, TAG, INDEX, GENERATION, X, Y, VELOCITY_X, VELOCITY_Y, NORMAL_X, NORMAL_Y, COLUMNS }
enum Report { REFUSED, STOPPED, LINE, CAUSE, FIRED }

const TICKS_BETWEEN_CLEANUPS := 32

var rng := Handle.new(SalvoNative.rng_create(0))
var stages: Array[Stage]
var programs: Dictionary[int, Program]  # all that have played, by digest, since a saved state may need any of them
var walls := Walls.new()
var ticks := 0
var next_key := 0
var emitters: Array[SalvoEmitter]
var due: Array[SalvoEmitter]  # those that start in the next tick, or once they are not disabled
var hitboxes: Array[SalvoHitbox]  # in the order of their keys
var new_hitboxes: Array[SalvoHitbox]  # those with no key yet

var _world: SalvoWorld
var _scene := Handle.new(SalvoNative.scene_create())
var _targets: Array[SalvoHitbox]  # one for each of the scene's, where a repeat is a graze
var _rows: PackedInt64Array  # the scene's targets
var _goals := Handle.new(SalvoNative.scene_create())
var _events: Array[Event]
var _has_warned_of_field := false


func _init(world: SalvoWorld) -> void:
	_world = world


func add_hitbox(hitbox: SalvoHitbox) -> void:
	hitbox._key = -1
	hitbox._swept = false
	new_hitboxes.append(hitbox)


func remove_hitbox(hitbox: SalvoHitbox) -> void:
	hitboxes.erase(hitbox)
	new_hitboxes.erase(hitbox)


func remove_emitter(emitter: SalvoEmitter) -> void:
	emitter.stop()
	emitters.erase(emitter)
	for stage in stages:
		for run in stage.runs:
			if run.emitter == emitter:
				run.emitter = null


# Lets go of the nodes that have left the tree or are queued for deletion. Until then, one may come back and carry on.
func settle() -> void:
	for index in range(emitters.size() - 1, -1, -1):
		if not Nodes.is_present(emitters[index]):
			emitters[index]._leave()
	for hitbox: SalvoHitbox in hitboxes + new_hitboxes:
		if not Nodes.is_present(hitbox):
			hitbox._leave()


func stage_of(digest: int) -> Stage:
	for stage in stages:
		if stage.program.digest == digest:
			return stage
	return null


# Forgets a stage with its bullets. The emitters that were playing in it start again.
func drop(stage: Stage) -> void:
	stages.erase(stage)
	for emitter in emitters:
		if emitter._stage == stage:
			if emitter._run.playing:
				due.append(emitter)
			emitter._stage = null
			emitter._run = null


# The objects of the C library that hold state.
static func parts(generator: Handle, of_stages: Array[Stage]) -> PackedInt64Array:
	var ids: PackedInt64Array = [generator.id]
	for stage in of_stages:
		ids.append_array([stage.pool.id, stage.player.id])
	return ids


static func in_tree_order(a: Node, b: Node) -> bool:
	return b.is_greater_than(a)


# Gives the signals to send. None is sent from here, so no handler can change the game halfway through.
func tick() -> Array[Event]:
	_events = []
	settle()
	_start_emitters()
	_set_scene()
	var field := _world._field_in_units()
	var bounds := Units.of_rect(_world._field().grow(_world.margin))
	ticks += 1
	for stage in stages:
		var aims := _prepare_runs(stage, field)
		var report := SalvoNative.player_tick(stage.player.id, stage.pool.id, rng.id, aims.points)
		_report(stage, report)
		_send_held_signals(stage)
		_hear_patterns(stage)
		_step(stage, bounds, aims)
		if report[Report.FIRED] > 0 and SalvoNative.pool_size(stage.pool.id) == 0:
			_warn_of_field(stage, bounds)
		_collide(stage)
		if ticks % TICKS_BETWEEN_CLEANUPS == 0:
			stage.forget_ended_grazes()
	return _events


# The C library cannot pause one pattern, so a disabled emitter stops, and waits to start again.
func _start_emitters() -> void:
	for emitter in emitters:
		if emitter._run and emitter._run.playing and Nodes.is_disabled(emitter, _world):
			emitter._restart(true)
	var starting := due
	due = []
	starting.sort_custom(in_tree_order)
	for emitter in starting:
		if Nodes.is_disabled(emitter, _world):
			due.append(emitter)
		elif emitter.play() != OK:
			emitter._held.clear()


func _set_scene() -> void:
	new_hitboxes.sort_custom(in_tree_order)
	for hitbox in new_hitboxes:
		hitbox._key = next_key
		next_key += 1
		hitboxes.append(hitbox)
	new_hitboxes.clear()
	_rows.clear()
	_targets.clear()
	for hitbox in hitboxes:
		for _row in hitbox._add_targets(_rows):
			_targets.append(hitbox)
	var has_walls := Nodes.is_present(_world.walls) and _world.walls.enabled
	walls.update(_scene.id, _world.walls if has_walls else null, _world)
	SalvoNative.scene_set_targets(_scene.id, _rows)


# Moves each run with its node, and gives what each one aims at.
func _prepare_runs(stage: Stage, field: Rect2i) -> Aims:
	var aims := Aims.new()
	for run in stage.runs:
		if run.id != Run.ENDED and not SalvoNative.player_set_field(stage.player.id, run.id, field):
			run.id = Run.ENDED
			run.emitter = null
		if run.emitter:
			run.target = run.emitter.target if is_instance_valid(run.emitter.target) else null
		if run.playing:
			stage.follow_emitter(run)
		_add_aim(aims, run, field)
	return aims


func _add_aim(aims: Aims, run: Run, field: Rect2i) -> void:
	if Nodes.is_present(run.target):
		aims.add(Units.of_point(Units.place(run.target, _world).origin))
		return
	run.target = null
	aims.all_are_targets = false
	var nearest := SalvoNative.scene_nearest(_scene.id, run.place, run.layers)
	if nearest < 0:
		aims.lacking.append(aims.moves.size())
		aims.add(Vector2i(field.get_center().x, field.end.y))
		return
	var row := nearest * Target.COLUMNS
	aims.add(_targets[nearest]._last_place, Vector2i(_rows[row + Target.MOVED_X], _rows[row + Target.MOVED_Y]))


# A bullet's goal is its run's index. So the aim points come first, on no layer, and then the hitboxes, for `reach`.
# Each point is a ball, since the middle of an empty box is one unit off.
func _step(stage: Stage, bounds: Rect2i, aims: Aims) -> void:
	if aims.all_are_targets or not stage.program.may_home:
		SalvoNative.pool_step(stage.pool.id, bounds, aims.points)
		return
	var rows: PackedInt64Array
	for index in aims.moves.size():
		rows.append_array([aims.points[2 * index], aims.points[2 * index + 1], 0, 0])
		rows.append_array([aims.moves[index].x, aims.moves[index].y, 1, 0, 0, 0, SalvoHitbox.Role.SENSOR])
	SalvoNative.scene_set_targets(_goals.id, rows + _rows)
	SalvoNative.pool_step_in(stage.pool.id, bounds, _goals.id, aims.lacking)


func _warn_of_field(stage: Stage, bounds: Rect2i) -> void:
	for run in stage.runs:
		if run.emitter and not bounds.has_point(run.place) and not _has_warned_of_field:
			_has_warned_of_field = true
			push_warning("salvo: %s is outside the field of %s, so its bullets end unless they fly toward it." % [
					run.emitter.name, _world.name])


func _report(stage: Stage, report: Array) -> void:
	if report[Report.REFUSED] > 0:
		_events.append(Event.new(_world, &"overflowed", [report[Report.REFUSED]]))
		if not stage.has_overflowed:
			push_warning("salvo: %s has no room for all its bullets or scripts. Raise the capacity of %s." % [
					stage.program.title(), _world.name])
		stage.has_overflowed = true
	if report[Report.STOPPED] > 0:
		push_error("salvo: %s: line %d: the pattern was stopped, because %s." % [
				stage.program.title(), report[Report.LINE], report[Report.CAUSE]])


# A pattern hears the signals that were held for it in its second tick.
func _send_held_signals(stage: Stage) -> void:
	for run in stage.runs:
		if run.playing and not run.has_ticked:
			for held in run.emitter._held:
				SalvoNative.player_signal(stage.player.id, run.id, held)
			run.emitter._held.clear()
		run.has_ticked = true


func _hear_patterns(stage: Stage) -> void:
	var sent := SalvoNative.player_sent_signals(stage.player.id)
	for at in range(0, sent.size(), 3):
		var id: int = sent[at]
		var name: String = sent[at + 1]
		var place: Vector2i = sent[at + 2]
		var run := stage.run_of(id)
		if run and run.emitter:
			_events.append(Event.new(run.emitter, &"signaled", [name, _world._to_global(place)]))
	for run in stage.runs:
		if run.playing and not SalvoNative.player_running(stage.player.id, run.id):
			run.playing = false
			_events.append(Event.new(run.emitter, &"finished", []))


func _collide(stage: Stage) -> void:
	var strikes := SalvoNative.pool_collide(stage.pool.id, _scene.id)
	SalvoNative.player_report_strikes(stage.player.id, stage.pool.id, _scene.id)
	var walls_are_heard := _world.wall_hit.has_connections()
	for row in range(0, strikes.size(), Strike.COLUMNS):
		var target := int(strikes[row + Strike.TARGET])
		if target >= _targets.size():
			if walls_are_heard:
				var cell := walls.cell_of(_scene.id, target)
				_events.append(Event.new(_world, &"wall_hit", [_hit(stage, strikes, row), cell]))
			continue
		var hitbox := _targets[target]
		if target == 0 or _targets[target - 1] != hitbox:
			_events.append(Event.new(hitbox, &"hit", [_hit(stage, strikes, row)]))
			continue
		var graze := Vector3i(int(strikes[row + Strike.INDEX]), int(strikes[row + Strike.GENERATION]), hitbox._key)
		if not stage.grazes.has(graze):
			stage.grazes[graze] = true
			_events.append(Event.new(hitbox, &"grazed", [_hit(stage, strikes, row)]))


func _hit(stage: Stage, strikes: PackedFloat64Array, row: int) -> SalvoHit:
	var hit := SalvoHit.new()
	var velocity := Units.to_pixels(Vector2(strikes[row + Strike.VELOCITY_X], strikes[row + Strike.VELOCITY_Y]))
	var normal := Vector2(strikes[row + Strike.NORMAL_X], strikes[row + Strike.NORMAL_Y])
	hit.look = stage.program.look(int(strikes[row + Strike.TAG]))
	hit.position = _world._to_global(Vector2(strikes[row + Strike.X], strikes[row + Strike.Y]))
	hit.velocity = _world.global_transform.basis_xform(velocity)
	hit.normal = _world.global_transform.basis_xform(normal).normalized()
	return hit


class Aims:
	var points: PackedInt64Array  # the x and y for each run
	var moves: Array[Vector2i]  # how far each came in this tick
	var lacking: PackedInt64Array  # the runs that have nothing to home on
	var all_are_targets := true

	func add(point: Vector2i, moved := Vector2i.ZERO) -> void:
		points.append_array([point.x, point.y])
		moves.append(moved)


class Event:
	var _sender: Node
	var _message: Array

	func _init(sender: Node, name: StringName, arguments: Array) -> void:
		_sender = sender
		_message = arguments
		_message.push_front(name)

	# An earlier handler may have freed or removed the sender, or turned it off.
	func send() -> void:
		if not Nodes.is_present(_sender):
			return
		var hitbox := _sender as SalvoHitbox
		if hitbox == null or hitbox._is_on():
			_sender.emit_signal.callv(_message)
