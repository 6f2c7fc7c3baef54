@tool
@icon("icons/look.svg")
class_name SalvoLook
extends Resource
## How the bullets of one [code]look[/code] are drawn. See [member SalvoWorld.looks].

## The sprite, which should point right. It is drawn at its own size, and may be an [AtlasTexture]. With none, a bullet
## is a glowing ball as large as its [code]radius[/code] and [code]length[/code].
@export var texture: Texture2D:
	set(value):
		texture = value
		emit_changed()

## Frames to show in place of [member texture], from the bullet's birth, at 60 ticks a second.
@export var frames: SpriteFrames:
	set(value):
		frames = value
		emit_changed()

## Which animation of [member frames] to show. One that does not loop stays on its last frame.
@export var animation := &"default":
	set(value):
		animation = value
		emit_changed()

## It is stretched from left to right along a beam, or along each piece of a trail, and its height covers the laser's
## width. With none, a laser is a glowing line.
@export var laser_texture: Texture2D:
	set(value):
		laser_texture = value
		emit_changed()

## Whether beams and trails have round ends, in the colours of the end of [member laser_texture].
@export var round_ends := true:
	set(value):
		round_ends = value
		emit_changed()

## How long a bullet takes to appear. It can strike all the while.
@export_range(0, 60, 1, "or_greater", "suffix:ticks") var fade_in := 0:
	set(value):
		fade_in = value
		emit_changed()

## The colour of the glow, or the tint of a texture.
@export var color := Color.WHITE:
	set(value):
		color = value
		emit_changed()

## How much larger it is drawn. This does not change what it strikes.
@export_range(0.05, 8, 0.05, "or_greater") var scale := 1.0:
	set(value):
		scale = value
		emit_changed()

## Whether [member texture] turns to the bullet's heading.
@export var turns := true:
	set(value):
		turns = value
		emit_changed()

## For a blend mode or a shader. With none, the world's material is used. In a shader's [code]vertex[/code],
## [code]INSTANCE_CUSTOM[/code] has the bullet's age in ticks, its opacity, its scale and its spin in radians, and
## [code]COLOR[/code] has its tint and opacity.
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "CanvasItemMaterial,ShaderMaterial") var material: Material:
	set(value):
		material = value
		emit_changed()

## A scene that follows each bullet, for particles or a light. Its root is a [Node2D], whose metadata
## [code]bullet[/code] is the bullet's id. It is only drawn, and has no part in a state.
@export var scene: PackedScene:
	set(value):
		scene = value
		emit_changed()

## How long a [member scene] outlasts its bullet. Its particles stop emitting when the bullet ends.
@export_range(0, 5, 0.05, "or_greater", "suffix:s") var linger := 0.0
