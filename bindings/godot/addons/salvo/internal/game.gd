@tool
# All the state of one world, and its tick.

const Handle := preload("handle.gd")
const Program := preload("program.gd")
const Run := preload("run.gd")
const Stage := preload("stage.gd")
const Units := preload("units.gd")
const Walls := preload("walls.gd")

# The columns of SalvoNative.pool_collide and SalvoNative.player_tick.
enum Strike { TARGET, TAG, INDEX, GENERATION, X, Y, VELOCITY_X, VELOCITY_Y, NORMAL_X, NORMAL_Y, COLUMNS }
enum Report { REFUSED, STOPPED, LINE, CAUSE }

const TICKS_BETWEEN_CLEANUPS := 32

var rng := Handle.new(SalvoNative.rng_create(0))
var stages: Array[Stage]
var programs: Dictionary[int, Program]  # all that have played, by digest, since a saved state may need any of them
var walls := Walls.new()
var ticks := 0
var next_key := 0
var emitters: Array[SalvoEmitter]
var due: Array[SalvoEmitter]  # those that start in the next tick
var hitboxes: Array[SalvoHitbox]  # in the order of their keys
var new_hitboxes: Array[SalvoHitbox]  # those with no key yet

var _world: SalvoWorld
var _scene := Handle.new(SalvoNative.scene_create())
var _targets: Array[SalvoHitbox]  # one for each of the scene's, where a repeat is a graze
var _events: Array[Event]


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
	var starting := due
	due = []
	starting.sort_custom(in_tree_order)
	for emitter in starting:
		emitter.play()
	_set_scene()
	var field := _world._field_in_units()
	var bounds := Units.of_rect(_world._field().grow(_world.margin))
	ticks += 1
	for stage in stages:
		var aims := _prepare_runs(stage, field)
		_report(stage, SalvoNative.player_tick(stage.player.id, stage.pool.id, rng.id, aims))
		_hear_patterns(stage)
		SalvoNative.pool_step(stage.pool.id, bounds, aims)
		_collide(stage)
		if ticks % TICKS_BETWEEN_CLEANUPS == 0:
			stage.forget_ended_grazes()
	return _events


func _set_scene() -> void:
	new_hitboxes.sort_custom(in_tree_order)
	for hitbox in new_hitboxes:
		hitbox._key = next_key
		next_key += 1
		hitboxes.append(hitbox)
	new_hitboxes.clear()
	var rows: PackedInt64Array
	_targets.clear()
	for hitbox in hitboxes:
		for _row in hitbox._add_targets(rows):
			_targets.append(hitbox)
	var has_walls := is_instance_valid(_world.walls) and _world.walls.is_inside_tree() and _world.walls.enabled
	walls.update(_scene.id, _world.walls if has_walls else null, _world)
	SalvoNative.scene_set_targets(_scene.id, rows)


# Moves each run with its node, and gives the x and y of each one's aim point.
func _prepare_runs(stage: Stage, field: Rect2i) -> PackedInt64Array:
	var aims: PackedInt64Array
	for run in stage.runs:
		if run.id != Run.ENDED and not SalvoNative.player_set_field(stage.player.id, run.id, field):
			run.id = Run.ENDED
			run.emitter = null
		if run.emitter:
			run.target = run.emitter.target if is_instance_valid(run.emitter.target) else null
		if run.playing:
			stage.follow_emitter(run)
		var aim := _aim_of(run, field)
		aims.append(aim.x)
		aims.append(aim.y)
	return aims


func _aim_of(run: Run, field: Rect2i) -> Vector2i:
	if is_instance_valid(run.target) and run.target.is_inside_tree():
		return Units.of_point(Units.place(run.target, _world).origin)
	run.target = null
	var nearest := SalvoNative.scene_nearest(_scene.id, run.place, run.layers)
	return _targets[nearest]._last_place if nearest >= 0 else Vector2i(field.get_center().x, field.end.y)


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


func _hear_patterns(stage: Stage) -> void:
	var sent := SalvoNative.player_sent_signals(stage.player.id)
	for at in range(0, sent.size(), 3):
		var id: int = sent[at]
		var name: String = sent[at + 1]
		var place: Vector2i = sent[at + 2]
		var run := stage.run_of(id)
		if run and run.emitter:
			_events.append(Event.new(run.emitter, &"signaled", [name.to_lower(), _world._to_global(place)]))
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
	hit.look = stage.program.look(int(strikes[row + Strike.TAG])).to_lower()
	hit.position = _world._to_global(Vector2(strikes[row + Strike.X], strikes[row + Strike.Y]))
	hit.velocity = _world.global_transform.basis_xform(velocity)
	hit.normal = _world.global_transform.basis_xform(normal).normalized()
	return hit


class Event:
	var _sender: Node
	var _message: Array

	func _init(sender: Node, name: StringName, arguments: Array) -> void:
		_sender = sender
		_message = arguments
		_message.push_front(name)

	# An earlier handler may have freed or removed the sender.
	func send() -> void:
		if is_instance_valid(_sender) and _sender.is_inside_tree():
			_sender.emit_signal.callv(_message)
