class_name SalvoHit
extends RefCounted
## A bullet's meeting with a [SalvoHitbox] or a wall. Its vectors are global.

## The bullet's [code]look[/code], as its file first spells it, or empty if its file names none.
var look: String
## Where the bullet's centre was when they met. For a beam, that point of the beam.
var position: Vector2
## The bullet's velocity before any bounce, in pixels a tick.
var velocity: Vector2
## The unit vector that points out of the surface.
var normal: Vector2
