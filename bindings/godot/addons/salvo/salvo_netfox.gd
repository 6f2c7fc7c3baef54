@icon("icons/world.svg")
class_name SalvoNetfox
extends Node
## Plays a [SalvoWorld] in netfox's rollback loop. Add it as a child of the world.
##
## In each of netfox's ticks it rewinds the world if it must, plays a tick with every node as netfox has just restored
## it, and records the result. So the world's signals come before each [code]_rollback_tick[/code], and come again when
## a tick is played again. Fire bullets and start patterns only from those two.

## The network tick at which the world has its present state. Give every peer the same one. Below 0, it is the next
## tick, which suits a game that runs from netfox's first.
@export var first_tick := -1:
	set(value):
		first_tick = value
		_next = value
		_has_begun = false

## How many of a pattern's ticks pass in a second, whatever netfox's tick rate is.
@export_range(1, 240) var pattern_rate := 60

var _world: SalvoWorld
var _time: Node
var _rollback: Node
var _next := -1  # the tick that the world is about to play
var _has_begun := false
var _is_first_of_loop := false


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			_attach()
		NOTIFICATION_EXIT_TREE:
			_detach()
		NOTIFICATION_INTERNAL_PROCESS:
			_world.draw_fraction = _time.get(&"tick_factor")


func _handlers() -> Dictionary[StringName, Callable]:
	return {
		&"before_loop": _before_loop, &"after_prepare_tick": _after_prepare_tick,
		&"on_process_tick": _on_process_tick, &"on_record_tick": _on_record_tick,
	}


func _attach() -> void:
	_world = SalvoWorld._above(self)
	_time = get_node_or_null(^"/root/NetworkTime")
	_rollback = get_node_or_null(^"/root/NetworkRollback")
	if _world == null or _time == null or _rollback == null:
		push_error("salvo: %s needs %s." % [name, "netfox's autoloads" if _world else "a SalvoWorld above it"])
		_rollback = null
		return
	var limit: int = _rollback.get(&"history_limit")
	_world.manual = true
	_world.history_size = maxi(_world.history_size, limit + 2)
	var handlers := _handlers()
	for sent in handlers:
		_rollback.connect(sent, handlers[sent])
	set_process_internal(true)


func _detach() -> void:
	set_process_internal(false)
	if not is_instance_valid(_rollback):
		return
	var handlers := _handlers()
	for sent in handlers:
		_rollback.disconnect(sent, handlers[sent])
	_world.draw_fraction = -1
	_world._tick_length = 1


# netfox plays only its last tick, unless it is told of an earlier one.
func _before_loop() -> void:
	SalvoNative.game_settle(_world._game.id)
	_is_first_of_loop = true
	if _next >= 0:
		_rollback.call(&"notify_resimulation_start", _next)


# Each loop begins with a rewind, since netfox has set properties for display since the last.
func _after_prepare_tick(tick: int) -> void:
	if not _has_begun and tick >= _next:
		_has_begun = true
		SalvoNative.history_clear(_world._game.id)
		_world.record(tick)
	elif _has_begun and _world.has_record(tick) and (_is_first_of_loop or tick != _next):
		_world.rewind(tick)
	elif tick > _next:
		push_warning("salvo: netfox has skipped ticks %d to %d, so %s needs a state from another peer." % [
				_next, tick - 1, _world.name])
		_world.record(tick)
	else:
		return
	_next = tick
	_is_first_of_loop = false


func _on_process_tick(tick: int) -> void:
	if _has_begun and tick == _next:
		var rate: float = _time.get(&"tickrate")
		_world._tick_length = pattern_rate / rate
		_world.tick()


func _on_record_tick(tick: int) -> void:
	if _has_begun and tick == _next + 1:
		_next = tick
		_world.record(tick)
