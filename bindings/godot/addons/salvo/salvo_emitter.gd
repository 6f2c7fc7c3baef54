@tool
@icon("icons/emitter.svg")
class_name SalvoEmitter
extends Node2D
## Plays a [SalvoPattern] from where it is. It needs a [SalvoWorld] above it.
##
## Each [code]param[/code] of the file is shown in the inspector as [code]params/name[/code], and can be animated.
## Bullets belong to the world, so they fly on when their emitter stops or is freed. Stopping it, freeing it or
## queueing it or a parent for deletion runs the pattern's [code]on death[/code].
## [br][br]
## It also stops while it has [constant Node.PROCESS_MODE_DISABLED], or inherits that from a node below the world. A
## pattern cannot be paused, so it then starts from its beginning. It plays on through [method Node.reparent] within
## its world, and whenever it is back in that world before the next tick or save.

## The pattern or one of its bullets has run [code]signal "name"[/code], at that global position. The name is as the
## file first spells it.
@warning_ignore("unused_signal")
signal signaled(name: String, at: Vector2)
## The pattern has come to its end, and no bullet is [code]attached[/code] to the emitter. [method stop] does not send
## this.
@warning_ignore("unused_signal")
signal finished

const _Nodes := preload("internal/nodes.gd")
const _Program := preload("internal/program.gd")
const _Run := preload("internal/run.gd")
const _Stage := preload("internal/stage.gd")
const _PARAMS := "params/"
const _TICKS_BETWEEN_PREVIEWS := 60

## The file to play. If it is changed while the emitter plays, the new one starts in the next tick.
@export var pattern: SalvoPattern:
	set(value):
		if pattern == value:
			return
		var had_none := _program == null
		if pattern:
			pattern.changed.disconnect(_on_pattern_edited)
		pattern = value
		if pattern:
			pattern.changed.connect(_on_pattern_edited)
		_program = pattern._program if pattern else null
		_restart(_is_started() or (had_none and autoplay))

## Which [code]pattern[/code] of the file to play. If empty, it is [code]main[/code], or else the first. If it is
## changed while the emitter plays, the new one starts in the next tick.
@export var entry := "":
	set(value):
		if entry != value:
			entry = value
			_restart(_is_started())

## Whether it starts by itself, in the first tick after it enters the tree or gets its first [member pattern].
@export var autoplay := true:
	set(value):
		autoplay = value
		if not autoplay and _run == null:
			stop()

## Whether it plays in the editor, again and again.
@export var preview := true:
	set(value):
		preview = value
		if Engine.is_editor_hint():
			_restart(false)

## What [code]aim[/code] means, and what bullets home on. With none, that is the nearest [SalvoHitbox] that is a body
## on its [member layers]. With none of those, it aims at the middle of the field's bottom edge, and nothing homes.
## [br][br]
## A bullet with [code]reach[/code] homes on the body that is nearest to itself. But if every emitter of its file has a
## target, bullets know only where those targets are: [code]reach[/code] finds them alone, and [code]lead[/code] does
## nothing.
@export var target: Node2D

## Where it fires when the node is not turned. 90 is down. Set 0 to use [method Node2D.look_at].
@export_range(-180, 180, 0.1, "degrees") var facing := 90.0

## Its bullets meet the hitboxes that are on one of these layers. If it is changed while the emitter plays, the
## pattern starts again in the next tick, and the bullets that have been fired keep their layers.
@export_flags_2d_physics var layers := 1:
	set(value):
		if layers != value:
			layers = value
			if _run and _run.playing:
				_restart(true)

## The difficulty, which the file reads as [code]rank[/code].
@export_range(0, 1, 0.01, "or_greater", "or_less") var rank := 0.0:
	set(value):
		rank = value
		if _has_scripts():
			SalvoNative.player_set_rank(_stage.player.id, _run.id, rank)

# It is saved whole, so the values outlast a mistake in the file, or a script that does not run in the editor.
@export_storage var _params: Dictionary[String, float]:
	set(value):
		_params = value.duplicate()

var _world: SalvoWorld
var _preview_world: SalvoWorld  # in the editor, if no world above it runs
var _program: _Program
var _stage: _Stage
var _run: _Run
var _held: PackedStringArray  # the signals that wait for the pattern's first tick
var _quiet_ticks := 0


## Starts the pattern from its beginning. Its first bullets come in the next tick in which it is not disabled. If it
## cannot, it logs why and changes nothing.
func play() -> Error:
	var refusal := _problem()
	if refusal.is_empty() and _Nodes.is_disabled(self, _world):
		_restart(true)
	elif refusal.is_empty():
		refusal = _start()
	if refusal.is_empty():
		return OK
	push_error("salvo: %s cannot play: %s" % [name, refusal])
	return FAILED


## Ends the pattern. The bullets that are [code]attached[/code] to the emitter vanish, and the rest carry on.
func stop() -> void:
	_held.clear()
	_halt()


## Whether the pattern is running, or will start in the next tick.
func is_playing() -> bool:
	return _is_started() and _Nodes.is_present(self) and not _Nodes.is_disabled(self, _world)


## Sends a signal to the pattern and its bullets, and those that are waiting for it hear it in the next tick. If the
## pattern is about to start, the signal is held until it has had its first tick. It fails, and logs why, if the file
## has no signal of that name.
func send(signal_name: String) -> Error:
	var is_early := _is_started() and not (_run and _run.playing and _run.has_ticked)
	var program := _stage.program if _has_scripts() and not is_early else _program
	if program == null or not _Program.has_name(program.signal_names, signal_name):
		push_error("salvo: the pattern of %s has no signal \"%s\"." % [name, signal_name])
		return ERR_DOES_NOT_EXIST
	if is_early and signal_name.to_lower() not in _held:
		_held.append(signal_name.to_lower())
	if _has_scripts() and _run.has_ticked:
		SalvoNative.player_signal(_stage.player.id, _run.id, signal_name)
	return OK


## Sets a [code]param[/code], for the running pattern and for later ones. It fails, and logs why, if the file has no
## such param or the value is out of its range.
func set_param(param: String, value: float) -> Error:
	var key := param.to_lower()
	var refusal := _param_problem(param, value)
	if refusal:
		push_error("salvo: %s: %s." % [name, refusal])
		return ERR_INVALID_PARAMETER
	_params[key] = value
	if _has_scripts() and _stage.program.digest == _program.digest:
		SalvoNative.player_set_parameter(_stage.player.id, _run.id, key, _in_range(key))
	return OK


## Gives the value that was set for a [code]param[/code], or else the file's own. If the file has no such param, it
## logs that and gives 0.
func get_param(param: String) -> float:
	var key := param.to_lower()
	if _program and key in _program.params:
		return _params.get(key, _program.params[key].value)
	push_error("salvo: %s: %s." % [name, _param_problem(param, 0)])
	return 0


## Gives the global position that it fires from. That is the node's own, plus any [code]move[/code] of the pattern's.
## The node itself is never moved, so use this to have a sprite follow.
func get_origin() -> Vector2:
	if _run == null or not _run.playing:
		return global_position
	var moved := SalvoNative.player_position(_stage.player.id, _run.id) - _run.place
	return global_position + _world._to_global(moved) - _world.global_position


# A script that extends this one would replace _ready and the like, but not _notification.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			var world := SalvoWorld._running_above(self)
			if world and world == _world:
				return
			_leave()
			_world = world
			if _world == null and Engine.is_editor_hint():
				_world = _make_preview_world()
			if _world:
				_world._game.emitters.append(self)
				_restart(autoplay)
			else:
				push_error("salvo: %s has no SalvoWorld above it, so it cannot fire." % get_path())
		NOTIFICATION_EXIT_TREE:
			if Engine.is_editor_hint():
				_leave()
		NOTIFICATION_PREDELETE:
			_leave()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray
	if SalvoWorld._above(self) == null:
		warnings.append("When the game runs, this node needs a SalvoWorld somewhere above it.")
	if pattern == null:
		warnings.append("It has nothing to fire. Set its pattern to a .salvo file.")
	elif pattern.mistake:
		warnings.append("Its pattern has a mistake: %s" % pattern.mistake)
	elif _world and _problem():
		warnings.append("It cannot play: %s" % _problem())
	return warnings


func _validate_property(property: Dictionary) -> void:
	if property.name == "entry" and _program:
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(_program.patterns)


func _get_property_list() -> Array[Dictionary]:
	var properties: Array[Dictionary]
	if _program:
		for param: _Program.Param in _program.params.values():
			properties.append(param.as_property())
	return properties


func _get(property: StringName) -> Variant:
	if not property.begins_with(_PARAMS):
		return null
	return _params.get(property.trim_prefix(_PARAMS).to_lower(), _property_get_revert(property))


func _set(property: StringName, value: Variant) -> bool:
	if not property.begins_with(_PARAMS):
		return false
	var number: float = value
	if set_param(property.trim_prefix(_PARAMS), number) == OK and Engine.is_editor_hint():
		update_configuration_warnings()
	return true


func _property_can_revert(property: StringName) -> bool:
	return _property_get_revert(property) != null


func _property_get_revert(property: StringName) -> Variant:
	var key := property.trim_prefix(_PARAMS).to_lower()
	if _program and property.begins_with(_PARAMS) and key in _program.params:
		return snappedf(_program.params[key].value, 1e-9)
	return null


func _leave() -> void:
	if _world:
		if _stage and Engine.is_editor_hint():
			_world._game.drop(_stage)
		_world._game.remove_emitter(self)
	_world = null
	_stage = null
	_run = null


func _halt() -> void:
	if _world:
		_world._game.due.erase(self)
	if _run:
		_stage.stop(_run)


func _is_started() -> bool:
	return (_run != null and _run.playing) or (_world != null and self in _world._game.due)


func _has_scripts() -> bool:
	return _run != null and _run.id != _Run.ENDED


func _in_range(key: String) -> float:
	return clampf(_params[key], _program.params[key].least, _program.params[key].most)


func _param_problem(wanted: String, value: float) -> String:
	var key := wanted.to_lower()
	if _program == null or key not in _program.params:
		return "its pattern has no param \"%s\"" % wanted
	var param := _program.params[key]
	if param.allows(value):
		return ""
	return "\"%s\" is from %s to %s, and cannot be %s" % [
			param.name, String.num(param.least, 6), String.num(param.most, 6), value]


func _problem() -> String:
	if is_inside_tree() and not _Nodes.is_present(self):
		return "it is queued for deletion"
	if _world == null or not is_inside_tree():
		return "it is not in the tree below a SalvoWorld"
	if _program == null:
		return "its pattern has a mistake: " + pattern.mistake if pattern and pattern.mistake else "it has no pattern"
	if entry and not _Program.has_name(_program.patterns, entry):
		return "its file has no pattern \"%s\", only: %s" % [entry, ", ".join(_program.patterns)]
	for key in _params:
		if key in _program.params and _param_problem(key, _params[key]):
			return _param_problem(key, _params[key])
	return ""


# Says why it failed, if it did.
func _start() -> String:
	var game := _world._game
	var stage := game.stage_of(_program.digest)
	if stage == null:
		stage = _Stage.new(_program, _world.capacity)
		if not stage.was_made():
			return SalvoNative.error()
	var run := stage.start(self, entry if entry else _program.default_entry(), _arguments(), _world._field_in_units())
	if run == null:
		return SalvoNative.error()
	_halt()
	if stage not in game.stages:
		game.stages.append(stage)
		game.programs[_program.digest] = _program
	_stage = stage
	_run = run
	return ""


func _arguments() -> Array:
	var arguments := []
	for key: String in _params.keys():
		if key in _program.params:
			arguments.append_array([key, _in_range(key)])
		else:
			push_warning("salvo: %s has no param \"%s\", so %s forgets its value." % [_program.title(), key, name])
			_params.erase(key)
	return arguments


func _start_soon() -> void:
	var wanted := preview and _problem().is_empty() if Engine.is_editor_hint() else pattern != null
	if _world and wanted and not _is_started():
		_world._game.due.append(self)


# In the editor, a preview starts whatever `start` says, and the old one's bullets go.
func _restart(start: bool) -> void:
	_halt()
	if Engine.is_editor_hint():
		if _stage:
			_world._game.drop(_stage)
		notify_property_list_changed()
		update_configuration_warnings()
	if start or Engine.is_editor_hint():
		_start_soon()
	if not _is_started():
		_held.clear()


func _on_pattern_edited() -> void:
	update_configuration_warnings()
	var old := _program
	_program = pattern._program
	if _program == null or (old and old.digest == _program.digest):
		return
	var stage: _Stage = _world._game.stage_of(old.digest) if _world and old else null
	if stage:
		_world._game.drop(stage)
		_world._game.programs.erase(old.digest)
	# One that has finished plays again too, since whoever saved the file wants to see it.
	_restart(_is_started() or autoplay)


func _make_preview_world() -> SalvoWorld:
	if _preview_world == null:
		_preview_world = SalvoWorld.new()
		_preview_world.top_level = true
		add_child(_preview_world, false, INTERNAL_MODE_BACK)
	return _preview_world


func _keep_previewing() -> void:
	if _world == _preview_world:
		var idle := SalvoWorld._above(self)
		var size := _world._window.size
		_world.field = idle.field if idle else Rect2(global_position - size / 2, size)
		if idle:
			_world.global_transform = idle.global_transform
			for setting: StringName in [&"margin", &"walls", &"looks", &"capacity"]:
				_world.set(setting, idle.get(setting))
	_quiet_ticks = 0 if _has_scripts() else _quiet_ticks + 1
	if _run == null or _quiet_ticks > _TICKS_BETWEEN_PREVIEWS:
		_start_soon()
