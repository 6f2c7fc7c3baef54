@tool
@icon("icons/hitbox.svg")
class_name SalvoHitbox
extends Node2D
## Something that bullets can hit, graze and aim at. It needs a [SalvoWorld] above it.
##
## Its shape is a rectangle of [member size] that is grown by [member radius], so it can be a circle, a box or a
## capsule. It turns and scales with the node. Its movement is swept, so it cannot dash through a bullet.
## Bullets pass it by once it or a parent is queued for deletion, and while it has
## [constant Node.PROCESS_MODE_DISABLED], or inherits that from a node below the world.

## A bullet has struck it. A beam, or a bullet that passes through, strikes in every tick unless it is
## [code]once[/code].
@warning_ignore("unused_signal")
signal hit(bullet: SalvoHit)
## A bullet has come within [member graze] of it. Each bullet grazes it only once.
@warning_ignore("unused_signal")
signal grazed(bullet: SalvoHit)

## What it does to a bullet.
enum Role {
	BODY,  ## It ends a bullet, or costs it a [code]pierce[/code]. Emitters aim only at bodies.
	WALL,  ## It ends a bullet, unless that [code]bounces[/code].
	SENSOR,  ## It does nothing to a bullet.
	SHIELD,  ## It reflects a bullet.
}

const _Nodes := preload("internal/nodes.gd")
const _Units := preload("internal/units.gd")
const _OUTLINE := Color(0.3, 1, 0.7)

## Whether bullets meet it. Once a handler turns it off, it sends no more signals, though the other bullets that
## struck it in that tick are spent.
@export var enabled := true

## How far it reaches beyond [member size].
@export_range(0, 128, 0.25, "or_greater", "suffix:px") var radius := 4.0:
	set(value):
		radius = maxf(value, 0)
		_shape_changed()

## The rectangle at its centre. With none it is a circle.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var size := Vector2.ZERO:
	set(value):
		size = value.abs()
		_shape_changed()

## How far beyond its edge a bullet sends [signal grazed]. With 0, none does.
@export_range(0, 128, 0.25, "or_greater", "suffix:px") var graze := 0.0:
	set(value):
		graze = maxf(value, 0)
		_shape_changed()

## It meets the bullets whose [member SalvoEmitter.layers] include one of these.
@export_flags_2d_physics var layers := 1

## What it does to a bullet.
@export var role := Role.BODY

var _world: SalvoWorld
var _key := -1  # who it is to bullets, from its first tick
var _swept := false  # whether it comes from _last_place in the next tick
var _last_place: Vector2i


## Call this when it jumps to a new place, so that it does not meet the bullets on the way.
func reset_sweep() -> void:
	_swept = false


# A script that extends this one would replace _ready and the like, but not _notification.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			var world := SalvoWorld._running_above(self)
			if world != _world:
				_leave()
				_world = world
				if world:
					world._game.add_hitbox(self)
			if world == null and not Engine.is_editor_hint():
				push_error("salvo: %s has no SalvoWorld above it, so no bullet can hit it." % get_path())
			update_configuration_warnings()
		NOTIFICATION_EXIT_TREE:
			reset_sweep()
		NOTIFICATION_PREDELETE:
			_leave()
		NOTIFICATION_DRAW:
			if Engine.is_editor_hint() or get_tree().debug_collisions_hint:
				_draw_outline(radius, _OUTLINE)
				if graze > 0:
					_draw_outline(radius + graze, Color(_OUTLINE, 0.4))


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray
	if SalvoWorld._above(self) == null:
		warnings.append("When the game runs, this node needs a SalvoWorld somewhere above it.")
	if radius == 0 and size == Vector2.ZERO:
		warnings.append("It is only a point. Give it a radius or a size.")
	return warnings


func _leave() -> void:
	if _world:
		_world._game.remove_hitbox(self)
	_world = null


func _is_on() -> bool:
	return enabled and not _Nodes.is_disabled(self, _world)


func _shape_changed() -> void:
	queue_redraw()
	update_configuration_warnings()


func _draw_outline(reach: float, color: Color) -> void:
	var points: PackedVector2Array
	for quarter in 4:
		var corner := size / 2 * Vector2.ONE.rotated(quarter * PI / 2).sign()
		for step in 9:
			points.append(corner + Vector2.from_angle((quarter + step / 8.0) * PI / 2) * reach)
	points.append(points[0])
	draw_polyline(points, color)


# Adds its rows for SalvoNative.scene_set_targets, and gives how many: none, its body, or that and its graze.
func _add_targets(rows: PackedInt64Array) -> int:
	var within := _Units.place(self, _world)
	var place := _Units.of_point(within.origin)
	var moved := place - _last_place if _swept else Vector2i.ZERO
	_last_place = place
	_swept = _is_on()
	if not _swept:
		return 0
	var stretch := within.get_scale().abs()
	var zoom := maxf(stretch.x, stretch.y)
	var half := _Units.of_point(size * stretch / 2)
	var angle := _Units.angle(within) if half else 0
	var shape: PackedInt64Array = [place.x, place.y, half.x, half.y, moved.x, moved.y]
	rows.append_array(shape)
	rows.append_array([_Units.of(radius * zoom), angle, layers, 2 * _key, role])
	if graze == 0:
		return 1
	rows.append_array(shape)
	rows.append_array([_Units.of((radius + graze) * zoom), angle, layers, 2 * _key + 1, Role.SENSOR])
	return 2
