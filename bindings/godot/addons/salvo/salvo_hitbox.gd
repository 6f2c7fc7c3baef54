@tool
@icon("icons/hitbox.svg")
class_name SalvoHitbox
extends Node2D
## Something that bullets can hit, graze and aim at. It needs a [SalvoWorld] above it.
##
## Its shape is a rectangle of [member size] that is grown by [member radius], so it can be a circle, a box or a
## capsule. Or it is that of a [member collision_shape].
## It turns and scales with the node. Its movement is swept, so it cannot dash through a bullet.
## Bullets pass it by once it or a parent is queued for deletion, and while it has
## [constant Node.PROCESS_MODE_DISABLED], or inherits that from a node below the world.

## A bullet has struck it. A beam strikes in every tick unless it is [code]once[/code].
@warning_ignore("unused_signal")
signal hit(bullet: SalvoHit)
## A bullet has come within [member graze] of it. Each bullet grazes it only once.
@warning_ignore("unused_signal")
signal grazed(bullet: SalvoHit)
## The emitter that [method SalvoMessage.give_body] gave it to has ended. Nothing hits it any more, so free it.
@warning_ignore("unused_signal")
signal departed

## What it does to a bullet.
enum Role {
	BODY,  ## It ends a bullet, or costs it a [code]pierce[/code]. Emitters aim only at bodies.
	WALL,  ## It ends a bullet, unless that [code]bounces[/code].
	SENSOR,  ## It does nothing to a bullet.
	SHIELD,  ## It reflects a bullet, which is then on its [member reflected_layers].
}

const _Nodes := preload("internal/nodes.gd")
const _Outlines := preload("internal/outlines.gd")
const _OUTLINE := Color(0.3, 1, 0.7)

## Whether bullets meet it. While it is off, as for a dodge, it is still aimed at. Once a handler turns it off, it sends
## no more signals, though the other bullets that struck it in that tick are spent.
@export var enabled := true:
	set(value):
		enabled = value
		if _game():
			SalvoNative.body_enable(_game(), get_instance_id(), enabled)

## It has the shape and the place of this node, and not its own [member radius] and [member size]. While that is
## disabled, so is this. After giving a hidden node another [Shape2D], set this again.
@export var collision_shape: CollisionShape2D:
	set(value):
		if is_instance_valid(collision_shape):
			collision_shape.draw.disconnect(_on_collision_shape_drawn)
		collision_shape = value
		if collision_shape:
			collision_shape.draw.connect(_on_collision_shape_drawn)
		_shape_changed()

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
@export_flags_2d_physics var layers := 1:
	set(value):
		layers = value
		_describe()

## What it does to a bullet.
@export var role := Role.BODY:
	set(value):
		role = value
		_describe()

## The layers of a bullet that it has reflected as a [constant SHIELD]. With none, those are all that it is not on
## itself, so the bullet changes sides.
@export_flags_2d_physics var reflected_layers := 0:
	set(value):
		reflected_layers = value
		_describe()

var _world: SalvoWorld
var _shape: Shape2D  # that of collision_shape, as it was last read


## Call this when it jumps to a new place or angle, so that it does not meet the bullets on the way.
func reset_sweep() -> void:
	if _game():
		SalvoNative.node_reset_sweep(_game(), get_instance_id())


# A script that extends this one would replace _ready and the like, but not _notification.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			_world = SalvoWorld._running_above(self)
			if _world:
				SalvoNative.node_enter(_game(), get_instance_id(), _Nodes.Kind.HITBOX)
				SalvoNative.body_enable(_game(), get_instance_id(), enabled)
				_describe()
			elif not Engine.is_editor_hint():
				push_error("salvo: %s has no SalvoWorld above it, so no bullet can hit it." % get_path())
			update_configuration_warnings()
		NOTIFICATION_EXIT_TREE:
			if _game():
				SalvoNative.node_exit(_game(), get_instance_id())
		NOTIFICATION_DISABLED, NOTIFICATION_ENABLED:
			if _game():
				SalvoNative.node_mode_changed(_game(), get_instance_id(), what == NOTIFICATION_ENABLED)
		NOTIFICATION_DRAW:
			if (Engine.is_editor_hint() or get_tree().debug_collisions_hint) and not is_instance_valid(collision_shape):
				_draw_outline(radius, _OUTLINE)
				if graze > 0:
					_draw_outline(radius + graze, Color(_OUTLINE, 0.4))


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray
	if SalvoWorld._above(self) == null:
		warnings.append("When the game runs, this node needs a SalvoWorld somewhere above it.")
	if radius == 0 and size == Vector2.ZERO and not is_instance_valid(collision_shape):
		warnings.append("It is only a point. Give it a radius or a size.")
	return warnings


func _game() -> int:
	return _world._game.id if is_instance_valid(_world) else 0


func _is_on() -> bool:
	return enabled and not _Nodes.is_disabled(self, _world)


func _describe() -> void:
	var node := _Nodes.id_of(collision_shape)
	var shape := collision_shape.shape if node != 0 else null
	if shape != _shape:
		if _shape:
			_shape.changed.disconnect(_describe)
		_shape = shape
		if _shape:
			_shape.changed.connect(_describe)
	if _game():
		var outline := _Outlines.of_shape(shape) if node != 0 else _Outlines.box(size, radius)
		SalvoNative.body_describe(_game(), get_instance_id(), outline, node, role, layers, reflected_layers, graze)


# Godot tells of another Shape2D only by drawing it.
func _on_collision_shape_drawn() -> void:
	if collision_shape.shape != _shape:
		_describe()


func _shape_changed() -> void:
	_describe()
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
