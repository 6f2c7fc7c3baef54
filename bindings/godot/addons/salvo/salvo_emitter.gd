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
## It pauses while it has [constant Node.PROCESS_MODE_DISABLED], or inherits that from a node below the world. It plays
## on through [method Node.reparent] within its world, and whenever it is back in that world before the next tick or
## save.

## The pattern or one of its bullets has run [code]signal "name"[/code], at that global position. The name is as the
## file first spells it.
@warning_ignore("unused_signal")
signal signaled(name: String, at: Vector2)
## The same as [signal signaled], with the signal's value and its sender.
@warning_ignore("unused_signal")
signal messaged(message: SalvoMessage)
## The pattern has come to its end, and no bullet is [code]attached[/code] to the emitter. [method stop] does not send
## this.
@warning_ignore("unused_signal")
signal finished

const _Nodes := preload("internal/nodes.gd")
const _Program := preload("internal/program.gd")
const _Status := _Nodes.Status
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
		if not autoplay and not _was_told_to_play and not _has(_Status.HAS_PLAYED):
			stop()

## Its trigger: set it to the fire button. While it is off, the pattern finishes its waits and goes no further. So no
## click is lost, and none makes it fire faster than its file says. Once its world has a
## [method SalvoWorld.record], it is read only at each tick, as an input is.
@export var held := true:
	set(value):
		held = value
		if _game():
			SalvoNative.emitter_hold(_game(), get_instance_id(), held)

## Whether it plays in the editor, again and again.
@export var preview := true:
	set(value):
		preview = value
		if Engine.is_editor_hint():
			_restart(false)

## What [code]aim[/code] means, and what bullets home on. With none, that is the nearest [SalvoHitbox] that is a body
## on its [member layers]. With none of those, it aims at the middle of the field's bottom edge, and nothing homes.
@export var target: Node2D:
	set(value):
		target = value
		_describe()

## What the file's [code]target 1[/code] to [code]target 3[/code] mean. Set the whole array to change it.
@export var other_targets: Array[Node2D]:
	set(value):
		other_targets = value
		_describe()

## The hitbox that owns its bullets. They pass through it, and name it as their [member SalvoHit.shooter].
@export var shooter: SalvoHitbox:
	set(value):
		shooter = value
		_describe()

## A number of your own, such as a player's, which its bullets have as their [member SalvoHit.data].
@export var data := 0:
	set(value):
		data = value
		_describe()

## Where it fires when the node is not turned. 90 is down. Set 0 to use [method Node2D.look_at].
@export_range(-180, 180, 0.1, "degrees") var facing := 90.0:
	set(value):
		facing = value
		_describe()

## Its bullets meet the hitboxes that are on one of these layers. If it is changed while the emitter plays, the
## pattern starts again in the next tick, and the bullets that have been fired keep their layers.
@export_flags_2d_physics var layers := 1:
	set(value):
		if layers != value:
			layers = value
			_describe()
			if _has(_Status.PLAYING):
				_restart(true)

## The difficulty, which the file reads as [code]rank[/code].
@export_range(0, 1, 0.01, "or_greater", "or_less") var rank := 0.0:
	set(value):
		rank = value
		if _rank_problem():
			push_error("salvo: %s: %s." % [name, _rank_problem()])
		_describe()

# It is saved whole, so the values outlast a mistake in the file, or a script that does not run in the editor.
@export_storage var _params: Dictionary[String, float]:
	set(value):
		_params = value.duplicate()
		_describe_pattern()

var _world: SalvoWorld
var _preview_world: SalvoWorld  # in the editor, if no world above it runs
var _program: _Program
var _was_told_to_play := false
var _quiet_ticks := 0


## Starts the pattern from its beginning. Its first bullets come in the next tick in which it is not disabled. If it
## cannot, it logs why and changes nothing.
func play() -> Error:
	var refusal := _problem()
	if refusal.is_empty():
		_was_told_to_play = true
		_start_soon()
		return OK
	push_error("salvo: %s cannot play: %s" % [name, refusal])
	return FAILED


## Ends the pattern. The bullets that are [code]attached[/code] to the emitter vanish, and the rest carry on.
func stop() -> void:
	if _game():
		SalvoNative.emitter_restart(_game(), get_instance_id(), false)


## Whether the pattern is running, or will start in the next tick. It is false while the node is disabled.
func is_playing() -> bool:
	return _is_started() and _Nodes.is_present(self) and not _Nodes.is_disabled(self, _world)


## Sends a signal to the pattern and its bullets, and those that are waiting for it hear it in the next tick. If the
## pattern is about to start, the signal is held until it has had its first tick. It fails, and logs why, if the file
## has no signal of that name.
func send(signal_name: String, value := 0.0) -> Error:
	var is_known := _program != null and _Program.has_name(_program.signal_names, signal_name)
	if not is_finite(value):
		push_error("salvo: %s cannot send \"%s\" with %s." % [name, signal_name, value])
		return ERR_INVALID_PARAMETER
	if _game():
		is_known = SalvoNative.emitter_send(_game(), get_instance_id(), signal_name.to_lower(), value, is_known)
	if is_known:
		return OK
	push_error("salvo: the pattern of %s has no signal \"%s\"." % [name, signal_name])
	return ERR_DOES_NOT_EXIST


## Sets a [code]param[/code], for the running pattern and for later ones. It fails, and logs why, if the file has no
## such param or the value is out of its range.
func set_param(param: String, value: float) -> Error:
	var key := param.to_lower()
	var refusal := _param_problem(param, value)
	if refusal:
		push_error("salvo: %s: %s." % [name, refusal])
		return ERR_INVALID_PARAMETER
	_params[key] = value
	_describe_pattern()
	if _game():
		SalvoNative.emitter_set_param(_game(), get_instance_id(), _program.id, key, _in_range(key))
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
	return global_position + (SalvoNative.emitter_offset(_game(), get_instance_id()) if _game() else Vector2.ZERO)


# A script that extends this one would replace _ready and the like, but not _notification.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			_enter()
		NOTIFICATION_EXIT_TREE:
			if _game() and Engine.is_editor_hint():
				SalvoNative.emitter_drop(_game(), get_instance_id())
				_world._previews.erase(self)
			if _game():
				SalvoNative.node_exit(_game(), get_instance_id())
		NOTIFICATION_DISABLED, NOTIFICATION_ENABLED:
			if _game():
				SalvoNative.node_mode_changed(_game(), get_instance_id(), what == NOTIFICATION_ENABLED)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray
	if SalvoWorld._above(self) == null:
		warnings.append("When the game runs, this node needs a SalvoWorld somewhere above it.")
	if pattern == null:
		warnings.append("It has nothing to fire. Set its pattern to a .salvo file.")
	elif pattern.mistake:
		warnings.append("Its pattern has a mistake: %s" % pattern.mistake)
	elif _game() and _problem():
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


func _enter() -> void:
	_world = SalvoWorld._running_above(self)
	if Engine.is_editor_hint():
		_world = _world if _world else _make_preview_world()
		_world._previews.append(self)
	if _world == null:
		push_error("salvo: %s has no SalvoWorld above it, so it cannot fire." % get_path())
		return
	if SalvoNative.node_enter(_game(), get_instance_id(), _Nodes.Kind.EMITTER) or Engine.is_editor_hint():
		_was_told_to_play = false
		SalvoNative.emitter_hold(_game(), get_instance_id(), held)
		_describe()
		_restart(autoplay)


func _game() -> int:
	return _world._game.id if is_instance_valid(_world) else 0


func _has(status: int) -> bool:
	return _game() != 0 and SalvoNative.emitter_status(_game(), get_instance_id()) & status != 0


func _is_started() -> bool:
	return _has(_Status.DUE | _Status.PLAYING)


func _describe() -> void:
	if _game() == 0:
		return
	var targets: PackedInt64Array = [_Nodes.id_of(target)]
	for other: Variant in other_targets:
		targets.append(_Nodes.id_of(other))
	SalvoNative.emitter_describe(_game(), get_instance_id(), facing, layers, rank, data, _Nodes.id_of(shooter), targets)


func _describe_pattern() -> void:
	if _game() == 0:
		return
	if pattern:
		_world._patterns[pattern.get_instance_id()] = true
	if _pattern_problem():
		SalvoNative.emitter_set_pattern(_game(), get_instance_id(), 0, "", [])
		return
	var arguments := []
	for key in _params:
		if key in _program.params:
			arguments.append_array([key, _in_range(key)])
	var first := entry if entry else _program.default_entry()
	SalvoNative.emitter_set_pattern(_game(), get_instance_id(), _program.id, first, arguments)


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
	if _game() == 0 or not is_inside_tree():
		return "it is not in the tree below a SalvoWorld"
	return _rank_problem() if _rank_problem() else _pattern_problem()


func _rank_problem() -> String:
	return "" if absf(rank) < 1 << 31 else "its rank cannot be %s" % rank


func _pattern_problem() -> String:
	if _program == null:
		return "its pattern has a mistake: " + pattern.mistake if pattern and pattern.mistake else "it has no pattern"
	if _program.patterns.is_empty():
		return "its file is a library, with no pattern to start"
	if entry and not _Program.has_name(_program.patterns, entry):
		return "its file has no pattern \"%s\", only: %s" % [entry, ", ".join(_program.patterns)]
	for key in _params:
		if key in _program.params and _param_problem(key, _params[key]):
			return _param_problem(key, _params[key])
	return ""


func _start_soon() -> void:
	for key: String in _params.keys():
		if _program and key not in _program.params:
			push_warning("salvo: %s has no param \"%s\", so %s forgets its value." % [_program.title(), key, name])
			_params.erase(key)
	SalvoNative.emitter_restart(_game(), get_instance_id(), true)


# In the editor, a preview starts whatever `start` says, and the old one's bullets go.
func _restart(start: bool) -> void:
	if Engine.is_editor_hint():
		notify_property_list_changed()
		update_configuration_warnings()
	if _game() == 0:
		return
	_describe_pattern()
	if Engine.is_editor_hint():
		SalvoNative.emitter_drop(_game(), get_instance_id())
		start = preview and _problem().is_empty()
	if start and pattern:
		_start_soon()
	else:
		stop()


func _on_pattern_edited() -> void:
	update_configuration_warnings()
	var old := _program
	_program = pattern._program
	if _program == null or (old and old.digest == _program.digest):
		_describe_pattern()
		return
	if old and _game():
		SalvoNative.game_forget_program(_game(), old.id)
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
			for setting: StringName in [&"margin", &"walls", &"level", &"level_mask", &"looks", &"capacity"]:
				_world.set(setting, idle.get(setting))
	_quiet_ticks = 0 if _has(_Status.HAS_SCRIPTS) else _quiet_ticks + 1
	var is_wanted := not _has(_Status.HAS_PLAYED) or _quiet_ticks > _TICKS_BETWEEN_PREVIEWS
	if is_wanted and preview and not _is_started() and _problem().is_empty():
		_quiet_ticks = 0
		_start_soon()
