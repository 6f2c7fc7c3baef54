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

## It is stretched from left to right along a beam, or along each piece of a trail, and its height covers the laser's
## width. With none, a laser is a glowing line.
@export var laser_texture: Texture2D:
	set(value):
		laser_texture = value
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

## For a blend mode or a shader. With none, the world's material is used.
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "CanvasItemMaterial,ShaderMaterial") var material: Material:
	set(value):
		material = value
		emit_changed()
