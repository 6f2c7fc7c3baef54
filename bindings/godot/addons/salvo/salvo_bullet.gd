@tool
@icon("icons/look.svg")
class_name SalvoBullet
extends Resource
## A kind of bullet for [method SalvoWorld.fire], which needs no pattern file. Times are ticks.

const _MOST_VALUES := 8
const _GREATEST_VALUE := 2_000_000

## Which of [member SalvoWorld.looks] it has, or the name of a colour.
@export var look := ""
## How far it reaches from its centre.
@export_range(0, 64, 0.25, "or_greater", "suffix:px") var radius := 4.0
## With a length it is long, like a knife.
@export_range(0, 128, 0.25, "or_greater", "suffix:px") var length := 0.0
## This many of its last places hurt too, and are drawn as a line.
@export_range(0, 1024) var trail := 0
## It meets the hitboxes that are on one of these layers.
@export_flags_2d_physics var layers := 1
## It ends after this many moves. With 0, it has no limit.
@export_range(0, 600, 1, "or_greater") var life := 0
## How many bodies it passes through.
@export_range(0, 10, 1, "or_greater") var pierce := 0
## How many times it rebounds from a wall.
@export_range(0, 10, 1, "or_greater") var bounces := 0
## The most that it turns toward its target, or else the nearest body, in a tick.
@export_range(0, 30, 0.1, "or_greater", "degrees") var seek := 0.0
## How far it turns clockwise in each tick.
@export_range(-30, 30, 0.1, "or_greater", "or_less", "degrees") var curve := 0.0
## The speed that it gains in each tick. A negative one brakes it to a stop.
@export var thrust := 0.0
## Its greatest speed, in pixels a tick. With 0, it has no limit.
@export var max_speed := 0.0
## What is added to its velocity in each tick, in the world's own coordinates.
@export var gravity := Vector2.ZERO
## Up to 8 numbers for [method SalvoHit.get_value], such as its damage. Each is kept to a thousandth.
@export var values: Dictionary[String, float]
## A number of your own, for [member SalvoHit.data].
@export var data := 0


func _problem() -> String:
	if not is_finite(radius + length + seek + curve + thrust + max_speed + gravity.x + gravity.y):
		return "the bullet has a number that is not finite"
	if minf(minf(radius, length), minf(seek, max_speed)) < 0 or mini(mini(life, trail), mini(pierce, bounces)) < 0:
		return "only a bullet's curve, thrust and gravity may be negative"
	if trail > 1024:
		return "a trail is at most 1,024, and cannot be %d" % trail
	if values.size() > _MOST_VALUES:
		return "a bullet has at most %d values, and this has %d" % [_MOST_VALUES, values.size()]
	for key in values:
		if not absf(values[key]) <= _GREATEST_VALUE:
			return "the value \"%s\" is within 2,000,000 of 0, and cannot be %s" % [key, values[key]]
	return ""


# See BulletKind, in src/bullets.hpp.
func _describe() -> Array:
	var pairs: PackedInt64Array
	for key in values:
		pairs.append_array([SalvoNative.value_key(key), roundi(values[key] * 1000)])
	return [
		look, radius, length, trail, layers, life, pierce, data,
		bounces, seek, curve, thrust, max_speed, gravity, pairs,
	]
