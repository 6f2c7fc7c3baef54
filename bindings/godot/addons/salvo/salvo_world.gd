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
## A bullet has struck a wall of [member level]. It names that as its [member SalvoHit.collider].
@warning_ignore("unused_signal")
signal level_hit(bullet: SalvoHit)
## In this tick there was no room for so many bullets, scripts or signals. See [member capacity].
@warning_ignore("unused_signal")
signal overflowed(count: int)

const _Canvas := preload("internal/canvas.gd")
const _Events := preload("internal/events.gd")
const _Game := preload("internal/game.gd")
const _Level := preload("internal/level.gd")
const _Nodes := preload("internal/nodes.gd")
const _Outlines := preload("internal/outlines.gd")
const _Saves := preload("internal/saves.gd")
const _Walls := preload("internal/walls.gd")

## The playing field, in this node's own coordinates. Its middle is a pattern file's [code](0, 0)[/code]. With no
## area, it is what the [Camera2D] sees, or the project's window if there is none or the world is [member manual].
## Bullets that are fired from outside that have a screen's room too.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var field := Rect2():
	set(value):
		field = value.abs()
		queue_redraw()

## Bullets end this far outside [member field], unless they are flying toward it. That is also where
## [code]edges bounce[/code] and [code]edges wrap[/code] act.
@export_range(0, 256, 1, "or_greater", "suffix:px") var margin := 32.0:
	set(value):
		margin = maxf(value, 0)

## The collision polygons of its cells on physics layer 0 are walls. If its [TileSet] has no physics layer, every cell
## is one all over. It may move, but not turn. Call [method update_walls] after changing cells.
@export var walls: TileMapLayer:
	set(value):
		walls = value
		update_configuration_warnings()

## Each [StaticBody2D] and [TileMapLayer] at or below this node is a wall, with its own collision shapes. They may
## move, come and go. A body that has a [SalvoHitbox] as a child is left to that. Call [method update_walls] after
## changing cells, shapes or collision layers.
@export var level: Node:
	set(value):
		if level != value:
			_level.is_stale = true
		level = value

## The physics layers of [member level] that stop bullets.
@export_flags_2d_physics var level_mask := 1:
	set(value):
		if level_mask != value:
			_level.is_stale = true
		level_mask = value

## How to draw each [code]look[/code], by its name. The key [code]""[/code] is for those that are not listed. Without
## it they are glowing balls, in the colour that their name suggests.
@export var looks: Dictionary[String, SalvoLook]

## Above 0, and with [member CanvasItem.y_sort_enabled], bullets are sorted among the sprites in rows of this height.
## With 0, they stay on top.
@export_range(0, 64, 1, "or_greater", "suffix:px") var y_sort_step := 0.0

## The most bullets at once. The rest are not fired: a warning is logged, and [signal overflowed] is sent. It does not
## go below the most that there have been, and a state brings its own.
@export_range(1, 65536, 1, "or_greater") var capacity := 16384:
	set(value):
		capacity = clampi(value, 1, 1 << 23)
		SalvoNative.game_set_capacity(_game.id, capacity)

## How fast time passes for all bullets and patterns, which keep their paths. Unless the world is [member manual],
## [member Engine.time_scale] multiplies it.
@export_range(0, 4, 0.01, "or_greater") var pace := 1.0:
	set(value):
		if value >= 0 and value <= 64:
			pace = value
		else:
			push_error("salvo: the pace of %s is from 0 to 64, and cannot be %s." % [name, value])

## Setting it starts the patterns' [code]random[/code] numbers again.
@export var random_seed := 0:
	set(value):
		random_seed = value
		SalvoNative.game_set_seed(_game.id, value)

## Whether it waits for you to call [method tick].
@export var manual := false

## Whether bullets are drawn between their last two places, so that they move smoothly at any frame rate.
@export var interpolate := true

## How many ticks [method record] keeps.
@export_range(1, 600, 1, "or_greater") var history_size := 64:
	set(value):
		history_size = clampi(value, 1, 1 << 20)

## How far from their last places to their present ones bullets are drawn, from 0 to 1. Set it in each frame if ticks
## have a clock of their own. Below 0, it follows the physics frames.
var draw_fraction := -1.0

var _game := _Game.new(self)
var _level := _Level.new(self)
var _canvas: _Canvas
@warning_ignore("unused_private_class_variable")
var _previews: Array[SalvoEmitter]  # in the editor
@warning_ignore("unused_private_class_variable")
var _patterns: Dictionary[int, bool]  # the ids of those whose files are watched
var _tick_length := 1.0  # in a pattern's ticks, as SalvoNetfox sets it
var _sending := false
@warning_ignore("unused_private_class_variable")
var _has_overflowed := false
var _ticked_in_frame := -1
var _window := Rect2(0, 0, _window_setting("width"), _window_setting("height"))


## Plays one tick, and sends its signals. It is for a [member manual] world, and cannot be called from those signals.
func tick() -> void:
	if _sending or not is_inside_tree():
		push_error("salvo: %s cannot tick %s." % [name, "from its own signals" if _sending else "outside the tree"])
		return
	_level.update()
	var area := _field()
	var speed := pace * _tick_length * (1.0 if manual else Engine.time_scale)
	var hears_walls := wall_hit.has_connections() or level_hit.has_connections()
	var events := SalvoNative.game_tick(
			_game.id, area.position, area.end, margin, not field.has_area(), speed, hears_walls)
	_ticked_in_frame = Engine.get_physics_frames() if Engine.is_in_physics_frame() else -1
	_Events.send(self, events)


## Fires one bullet with no pattern file, and gives its id, or 0 if there was no room. Vectors are global, and
## [param velocity] is in pixels a tick. It passes through its [param shooter], and seeks its [param target] first.
func fire(bullet: SalvoBullet, from: Vector2, velocity: Vector2, shooter: SalvoHitbox = null,
		target: Node2D = null) -> int:
	var ids := fire_many(bullet, [from], [velocity], shooter, target)
	return ids[0] if ids else 0


## Does what [method fire] does for each of [param velocities], from one position or from as many. If it cannot use
## what it is given, it logs why, fires none and gives no ids.
func fire_many(bullet: SalvoBullet, from: PackedVector2Array, velocities: PackedVector2Array,
		shooter: SalvoHitbox = null, target: Node2D = null) -> PackedInt64Array:
	var refusal := bullet._problem() if bullet else "it was given no SalvoBullet"
	if refusal:
		push_error("salvo: %s cannot fire: %s." % [name, refusal])
		return []
	return SalvoNative.bullets_fire(
			_game.id, bullet._describe(), from, velocities, _Nodes.id_of(shooter), _Nodes.id_of(target))


## Gives the number of bullets.
func get_bullet_count() -> int:
	return SalvoNative.bullet_count(_game.id)


## Whether the bullet of this id is still there.
func has_bullet(id: int) -> bool:
	return SalvoNative.bullet_exists(_game.id, id)


## Gives a bullet as it now is, or null if it has ended.
func get_bullet(id: int) -> SalvoHit:
	var row := SalvoNative.bullet_read(_game.id, id)
	return SalvoHit._from(row) if row else null


## Gives a bullet a global velocity, in pixels a tick, and says whether it is still there.
func steer_bullet(id: int, velocity: Vector2) -> bool:
	return _is_usable(velocity) and SalvoNative.bullet_steer(_game.id, id, velocity)


## Puts a bullet at a global position, and says whether it is still there. It meets nothing on the way.
func move_bullet(id: int, to: Vector2) -> bool:
	return _is_usable(to) and SalvoNative.bullet_move(_game.id, id, to)


## Ends a bullet, with no [code]on death[/code], and says whether it was still there.
func remove_bullet(id: int) -> bool:
	return SalvoNative.bullet_remove(_game.id, id)


## Gives the ids of the bullets that [method cancel] would end.
func find_bullets(center: Vector2, radius: float, layers := 0xffffffff) -> PackedInt64Array:
	return SalvoNative.bullets_find(_game.id, _circle(center, radius), layers)


## Gives the ids of the bullets that [method cancel_in] would end.
func find_bullets_in(shape: Shape2D, global: Transform2D, layers := 0xffffffff) -> PackedInt64Array:
	return SalvoNative.bullets_find(_game.id, _Outlines.of_shape(shape, global), layers)


## Ends the bullets that touch a circle and are on one of those layers, as a bomb does. It gives where each was.
## Positions are global, and [param radius] may be [constant @GDScript.INF].
func cancel(center: Vector2, radius: float, layers := 0xffffffff) -> PackedVector2Array:
	return SalvoNative.bullets_cancel(_game.id, _circle(center, radius), layers)


## Does what [method cancel] does, for any shape with that global transform.
func cancel_in(shape: Shape2D, global: Transform2D, layers := 0xffffffff) -> PackedVector2Array:
	return SalvoNative.bullets_cancel(_game.id, _Outlines.of_shape(shape, global), layers)


## Stops every emitter and removes every bullet, with no [code]on death[/code].
func clear() -> void:
	SalvoNative.game_clear(_game.id)


## Has the next tick read [member walls] and [member level] again. Godot does not tell of a change to a cell.
func update_walls() -> void:
	_level.is_stale = true


## Gives the bullets, the running patterns, the random numbers and the grazes. The properties of nodes, such as their
## positions, params and cells, are not in it: they are the game's to save.
func save_state() -> PackedByteArray:
	return SalvoNative.game_save(_game.id)


## Goes back to a state from [method save_state]. The emitters, hitboxes and targets that it was using must be at the
## same paths, so give them names, and not be queued for deletion. Other emitters stop, and the next tick reads any
## cells of [member walls] that have changed. If it cannot, it logs why and changes nothing.
func load_state(state: PackedByteArray) -> Error:
	var refusal := _Saves.restore(self, state)
	if refusal.is_empty():
		return OK
	push_error("salvo: %s cannot load that state: %s." % [name, refusal])
	return ERR_INVALID_DATA


## Gives a hash of all that [method save_state] holds but the names of nodes. Peers that agree have the same one.
func checksum() -> int:
	return SalvoNative.game_checksum(_game.id)


## Gives what [code]salvo::checksum[/code] does in C++ for the [code]World<2>[/code] behind this node. It is for a peer
## or a server that is not Godot.
func core_checksum() -> int:
	return SalvoNative.game_core_checksum(_game.id)


## Keeps the present state under a tick's number, in place of any with that number or a higher one.
func record(number: int) -> void:
	SalvoNative.history_record(_game.id, number, history_size)


## Whether [method record] still has that tick. [method load_state] and an edit of a pattern file forget them all.
func has_record(number: int) -> bool:
	return SalvoNative.history_has(_game.id, number)


## Goes back to a tick from [method record], and forgets the later ones. No node need be put back. One that has been
## freed since moves as it did and leaves in the same tick, and one that has been added waits for its tick. What was
## added or freed after the last [method record] counts from the tick that it goes back to.
func rewind(number: int) -> Error:
	if not _expect_record(number) or not SalvoNative.history_rewind(_game.id, number):
		return ERR_DOES_NOT_EXIST
	_level.is_in_doubt = true
	return OK


## Gives what [method checksum] did when that tick was recorded. If it has no such record, it logs that and gives 0.
func checksum_at(number: int) -> int:
	return SalvoNative.history_checksum(_game.id, number) if _expect_record(number) else 0


## Gives what [method save_state] did when that tick was recorded, as for a player who joins late. If it has no such
## record, it logs that and gives no bytes.
func state_at(number: int) -> PackedByteArray:
	return SalvoNative.history_state(_game.id, number) if _expect_record(number) else PackedByteArray()


# A script that extends this one would replace _ready and the like, but not _notification.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			if _canvas == null:
				_canvas = _Canvas.new()
				add_child(_canvas, false, INTERNAL_MODE_BACK)
			SalvoNative.game_set_disabled(_game.id, not can_process())
		NOTIFICATION_DISABLED, NOTIFICATION_ENABLED:
			SalvoNative.game_set_disabled(_game.id, what == NOTIFICATION_DISABLED)
		NOTIFICATION_DRAW:
			if Engine.is_editor_hint() and field.has_area():
				draw_rect(field, Color(1, 0.65, 0.2, 0.6), false)


func _get_configuration_warnings() -> PackedStringArray:
	var problem := _Walls.problem(walls, self) if is_instance_valid(walls) and walls.is_inside_tree() else ""
	return PackedStringArray(["%s cannot be walls: %s." % [walls.name, problem]] if problem else [])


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
	if field.has_area():
		return field
	# Peers have cameras of their own, so a manual world must not look at one.
	var camera: Camera2D = null if manual or Engine.is_editor_hint() else get_viewport().get_camera_2d()
	if camera == null:
		return _window
	# It would scroll only after this tick, which would end the bullets at a place that it has jumped to.
	camera.force_update_transform()
	var screen := get_viewport_rect()
	# With physics interpolation, what is drawn lags behind the camera.
	if get_canvas_layer_node() == null:
		screen.position += get_canvas_transform() * camera.get_screen_center_position() - screen.get_center()
	# With no display, Godot's window has its least size, and not the project's.
	if DisplayServer.get_name() == "headless" and get_viewport() == get_tree().root and screen.size == Vector2(64, 64):
		var is_centered := camera.anchor_mode == Camera2D.ANCHOR_MODE_DRAG_CENTER
		screen = Rect2(screen.get_center() - _window.size / 2 if is_centered else screen.position, _window.size)
	return get_global_transform_with_canvas().affine_inverse() * screen


func _view() -> Rect2:
	return get_global_transform_with_canvas().affine_inverse() * get_viewport_rect()


func _circle(center: Vector2, radius: float) -> PackedFloat32Array:
	return _Outlines.piece([center], maxf(radius, 0)) if _is_usable(center) else PackedFloat32Array()


func _is_usable(vector: Vector2) -> bool:
	if not vector.is_finite():
		push_error("salvo: %s cannot use %s, which is not finite." % [name, vector])
	return vector.is_finite()


func _expect_record(number: int) -> bool:
	if not has_record(number):
		push_error("salvo: %s has no record of tick %d. It keeps the last %d." % [name, number, history_size])
	return has_record(number)
