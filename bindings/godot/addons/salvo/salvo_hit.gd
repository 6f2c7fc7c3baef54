class_name SalvoHit
extends RefCounted
## A bullet's meeting with a [SalvoHitbox] or a wall, or a bullet as [method SalvoWorld.get_bullet] finds it.
## Its vectors are global.

## The bullet's id, as [method SalvoWorld.get_bullet] takes it. It names nothing once the bullet has ended.
var bullet: int
## The bullet's [code]look[/code], as its file first spells it, or empty if its file names none.
var look: String
## Where the bullet's centre was when they met. For a beam, that point of the beam.
var position: Vector2
## The bullet's velocity before any bounce, in pixels a tick.
var velocity: Vector2
## The unit vector that points out of the surface.
var normal: Vector2
## The [member SalvoEmitter.data] or [member SalvoBullet.data] that it was fired with.
var data: int
## The emitter that fired it, or null if none did or that has been freed.
var emitter: SalvoEmitter:
	get:
		return instance_from_id(_emitter_id)
## The path from the world that [member emitter] has, or had when it left.
var emitter_path: String
## The hitbox that owns it, or null if none does or that has been freed. It is the [member SalvoEmitter.shooter], a
## hitbox from [method SalvoMessage.give_body], or the last shield to reflect it.
var shooter: SalvoHitbox:
	get:
		return instance_from_id(_shooter_id)
## The path from the world that [member shooter] has, or had when it left.
var shooter_path: String
## What it struck: a [SalvoHitbox], a [StaticBody2D] or a [TileMapLayer].
var collider: Node2D
## The cell, if it struck a [TileMapLayer].
var cell: Vector2i

var _emitter_id := 0
var _shooter_id := 0
var _values: PackedInt64Array  # the key and then the thousandths of each


## Gives a [code]value[/code] of its file, or one of its [member SalvoBullet.values], such as its damage. It gives
## [param default] if the bullet has none of that name.
func get_value(name: String, default := 0.0) -> float:
	var key := SalvoNative.value_key(name)
	for at in range(0, _values.size(), 2):
		if _values[at] == key:
			return _values[at + 1] / 1000.0
	return default


# The row is that of row_of, in src/bullets.hpp.
static func _from(row: Array) -> SalvoHit:
	var hit := SalvoHit.new()
	hit.bullet = row[0]
	hit.look = row[1]
	hit.position = row[2]
	hit.velocity = row[3]
	hit.data = row[4]
	hit._emitter_id = row[5]
	hit.emitter_path = row[6]
	hit._shooter_id = row[7]
	hit.shooter_path = row[8]
	hit._values = row[9]
	return hit
