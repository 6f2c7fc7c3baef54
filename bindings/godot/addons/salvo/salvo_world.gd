@tool
@icon("icons/world.svg")
class_name SalvoWorld
extends Node2D
## Holds, moves, collides and draws the bullets of every [SalvoEmitter] below it.
##
## It plays one tick in each physics frame, after the nodes below it have moved, and then sends the signals of that
## tick. Bullets are drawn over those nodes. Given the same input, a tick gives the same bits on every platform.

## A bullet has struck a cell of [member walls]. Several may strike one cell in a tick, though the first erases it.
@warning_ignore("unused_signal")
signal wall_hit(bullet: SalvoHit, cell: Vector2i)
## In this tick there was no room for so many bullets, scripts or signals. See [member capacity].
@warning_ignore("unused_signal")
signal overflowed(count: int)

const _Canvas := preload("internal/canvas.gd")
const _Game := preload("internal/game.gd")
const _Handle := preload("internal/handle.gd")
const _Saves := preload("internal/saves.gd")
const _Units := preload("internal/units.gd")
const _Walls := preload("internal/walls.gd")

## The playing field, in this node's own coordinates. Its middle is a pattern file's [code](0, 0)[/code]. With no
## area, it is the size of the project's window. Move it with the camera in a level that scrolls.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var field := Rect2():
	set(value):
		field = value.abs()
		queue_redraw()

## Bullets end this far outside [member field], unless they are flying toward it. That is also where
## [code]edges bounce[/code] and [code]edges wrap[/code] act.
@export_range(0, 256, 1, "or_greater", "suffix:px") var margin := 32.0:
	set(value):
		margin = maxf(value, 0)

## Each of its cells that has a collision polygon on physics layer 0 is a wall, all over. If its [TileSet] has no
## physics layer, every cell is. It may move, but not turn. Call [method update_walls] after changing cells.
@export var walls: TileMapLayer:
	set(value):
		if walls != value:
			_game.walls.placed = false
		walls = value
		update_configuration_warnings()

## How to draw each [code]look[/code], by its name. The key [code]""[/code] is for those that are not listed. Without
## it they are glowing balls, in the colour that their name suggests.
@export var looks: Dictionary[String, SalvoLook]

## The most bullets that each pattern file can have at once. The rest are not fired: a warning is logged, and
## [signal overflowed] is sent. It is read when a file first plays.
@export_range(1, 65536, 1, "or_greater") var capacity := 8192:
	set(value):
		capacity = clampi(value, 1, 1 << 23)

## Setting it starts the patterns' [code]random[/code] numbers again.
@export var random_seed := 0:
	set(value):
		random_seed = value
		_game.rng = _Handle.new(SalvoNative.rng_create(value))

## Whether it waits for you to call [method tick].
@export var manual := false

## Whether bullets are drawn between their last two places, so that they move smoothly at any frame rate.
@export var interpolate := true

var _game := _Game.new(self)
var _canvas: _Canvas
var _sending := false
var _saved_size := 0
var _ticked_in_frame := -1
var _window := Rect2(0, 0, _window_setting("width"), _window_setting("height"))


## Plays one tick, and sends its signals. It is for a [member manual] world, and cannot be called from those signals.
func tick() -> void:
	if _sending or not is_inside_tree():
		push_error("salvo: %s cannot tick %s." % [name, "from its own signals" if _sending else "outside the tree"])
		return
	var events := _game.tick()
	_ticked_in_frame = Engine.get_physics_frames() if Engine.is_in_physics_frame() else -1
	if not Engine.is_editor_hint():
		_send(self, events)


## Gives the number of bullets.
func get_bullet_count() -> int:
	var count := 0
	for stage in _game.stages:
		count += SalvoNative.pool_size(stage.pool.id)
	return count


## Ends the bullets that touch a circle and are on one of those layers, as a bomb does. It gives where each was.
## Positions are global, and [param radius] may be [constant @GDScript.INF].
func cancel(center: Vector2, radius: float, layers := 0xffffffff) -> PackedVector2Array:
	var places: PackedVector2Array
	var reach := _Units.of(clampf(radius / absf(global_scale.x), 0, _Units.FARTHEST))
	for stage in _game.stages:
		var found := SalvoNative.pool_cancel(stage.pool.id, _Units.of_point(to_local(center)), reach, layers)
		for at in range(0, found.size(), 2):
			places.append(_to_global(Vector2(found[at], found[at + 1])))
	return places


## Stops every emitter and removes every bullet, with no [code]on death[/code].
func clear() -> void:
	while not _game.stages.is_empty():
		_game.drop(_game.stages[0])
	for emitter in _game.emitters:
		emitter.stop()


## Has the next tick read the cells of [member walls] again. Godot does not tell of a change to a cell.
func update_walls() -> void:
	_game.walls.stale = true


## Gives the bullets, the running patterns, the random numbers and the grazes. The properties of nodes, such as their
## positions, params and cells, are not in it: they are the game's to save.
func save_state() -> PackedByteArray:
	var state := _Saves.new(self).save(_saved_size + (_saved_size >> 3))
	_saved_size = state.size()
	return state


## Goes back to a state from [method save_state]. The emitters, hitboxes and targets that it was using must be at the
## same paths, so give them names, and not be queued for deletion. Other emitters stop, and the next tick reads any
## cells of [member walls] that have changed. If it cannot, it logs why and changes nothing.
func load_state(state: PackedByteArray) -> Error:
	var refusal := _Saves.new(self).restore(state)
	if refusal.is_empty():
		return OK
	push_error("salvo: %s cannot load that state: %s." % [name, refusal])
	return ERR_INVALID_DATA


## Gives a hash of all that [method save_state] holds but the names of nodes. Peers that agree have the same one.
func checksum() -> int:
	return _Saves.new(self).checksum()


## Gives what [code]salvo::checksum[/code] does in C++ for the generator, and then for the pool and the player of each
## file in the order that they first played. It is for a peer or a server that is not Godot.
func core_checksum() -> int:
	_game.settle()
	return SalvoNative.checksum(_Game.parts(_game.rng, _game.stages))


# A script that extends this one would replace _ready and the like, but not _notification.
func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE and _canvas == null:
		_canvas = _Canvas.new()
		add_child(_canvas, false, INTERNAL_MODE_BACK)
	elif what == NOTIFICATION_PREDELETE:
		_game.settle()
	elif what == NOTIFICATION_DRAW and Engine.is_editor_hint() and field.has_area():
		draw_rect(field, Color(1, 0.65, 0.2, 0.6), false)


func _get_configuration_warnings() -> PackedStringArray:
	var problem := _Walls.problem(walls, self) if is_instance_valid(walls) and walls.is_inside_tree() else ""
	return PackedStringArray(["%s cannot be walls: %s." % [walls.name, problem]] if problem else [])


# It is static because a handler may free the world.
static func _send(world: SalvoWorld, events: Array[_Game.Event]) -> void:
	world._sending = true
	for event in events:
		event.send()
	if is_instance_valid(world):
		world._sending = false
		if world.is_inside_tree():
			world._game.settle()


static func _above(node: Node) -> SalvoWorld:
	var above := node.get_parent()
	while above and above is not SalvoWorld:
		above = above.get_parent()
	return above


# In the editor, a world with a script that is not @tool has only its exported properties.
static func _running_above(node: Node) -> SalvoWorld:
	var world := _above(node)
	if world and Engine.is_editor_hint():
		var script: Script = world.get_script()
		return world if script.is_tool() else null
	return world


static func _window_setting(side: String) -> float:
	return ProjectSettings.get_setting("display/window/size/viewport_" + side)


func _field() -> Rect2:
	return field if field.has_area() else _window


func _field_in_units() -> Rect2i:
	return _Units.of_rect(_field())


func _to_global(units: Vector2) -> Vector2:
	return to_global(_Units.to_pixels(units))
