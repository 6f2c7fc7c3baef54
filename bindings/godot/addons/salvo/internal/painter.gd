@tool
extends Node2D
# Draws one stage, with a MultiMesh for the lasers of each look and then one for the bullets of each.

const Stage := preload("stage.gd")
const Units := preload("units.gd")

const FLOATS_PER_INSTANCE := 8
const GLOW := 1.6  # how far a glow reaches, in radii
const HUES: Dictionary[String, Color] = {
	amber = Color("ffa733"), rose = Color("ff3d8b"), sky = Color("22c8ff"), violet = Color("8a6bff"),
	gold = Color("ffe14d"), red = Color("ff5544"), mint = Color("4dffb0"), white = Color("dfe6ff"),
}
# With this, Godot does not measure every instance in every frame.
const EVERYWHERE := AABB(Vector3(-4e6, -4e6, -1), Vector3(8e6, 8e6, 2))

var batches: Array[MultiMeshInstance2D]

var _stage: Stage
var _looks: Array[SalvoLook]
var _restyle := true
var _styles: PackedFloat32Array  # see SalvoNative.pool_draw
var _buffers: Array[PackedFloat32Array]
var _scratch: Array[PackedByteArray] = [PackedByteArray(), PackedByteArray()]


func _init(stage: Stage, looks: Dictionary[String, SalvoLook]) -> void:
	_stage = stage
	use_parent_material = true
	for tag in maxi(stage.program.looks.size(), 1):
		var look := _look_named(stage.program.look(tag).to_lower(), looks)
		if look not in _looks:
			look.changed.connect(_on_look_changed)
		_looks.append(look)
	for _index in 2 * _looks.size():
		var batch := MultiMeshInstance2D.new()
		batch.multimesh = MultiMesh.new()
		batch.multimesh.custom_aabb = EVERYWHERE
		batch.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF  # salvo has done it
		batches.append(batch)
		_buffers.append(PackedFloat32Array())
		add_child(batch)


func paint(alpha: float) -> void:
	if _restyle:
		_style()
	var counts := SalvoNative.pool_draw(
			_stage.pool.id, alpha, 1.0 / Units.PER_PIXEL, _stage.program.has_beams, _styles, _buffers, _scratch)
	for index in counts.size():
		var multimesh := batches[index].multimesh
		batches[index].visible = counts[index] > 0
		if counts[index] == 0:
			continue
		@warning_ignore("integer_division")
		var room := _buffers[index].size() / FLOATS_PER_INSTANCE
		if multimesh.instance_count != room:
			multimesh.visible_instance_count = 0
			multimesh.instance_count = room
		multimesh.visible_instance_count = counts[index]
		multimesh.buffer = _buffers[index]


func _on_look_changed() -> void:
	_restyle = true


func _style() -> void:
	_restyle = false
	_styles.clear()
	for index in batches.size():
		var is_laser := index < _looks.size()
		var look := _looks[index % _looks.size()]
		var texture := look.laser_texture if is_laser else look.texture
		var keeps_its_size := texture != null and not is_laser
		var batch := batches[index]
		batch.material = look.material
		batch.use_parent_material = look.material == null
		batch.self_modulate = look.color if texture else Color.WHITE
		batch.texture = texture if texture else _glow(look.color, is_laser)
		var part := Rect2(0, 0, 1, 1)
		var atlas := texture as AtlasTexture
		if atlas and atlas.atlas and atlas.region.has_area():
			batch.texture = atlas.atlas
			part = Rect2(atlas.region.position / atlas.atlas.get_size(), atlas.region.size / atlas.atlas.get_size())
		batch.multimesh.mesh = _quad(texture.get_size() / 2 * look.scale if keeps_its_size else Vector2.ONE, part)
		_styles.append(0.0 if keeps_its_size else maxf(look.scale, 1e-6) * (1.0 if texture else GLOW))
		_styles.append(float(look.turns or not keeps_its_size))


static func _look_named(look_name: String, looks: Dictionary[String, SalvoLook]) -> SalvoLook:
	for key in looks:
		if looks[key] and key.to_lower() == look_name:
			return looks[key]
	if looks.get(""):
		return looks[""]
	var look := SalvoLook.new()
	var any_hue := Color.from_hsv(look_name.hash() % 12 / 12.0, 0.7, 1)
	look.color = HUES.get(look_name if look_name else "amber", Color.from_string(look_name, any_hue))
	return look


# A white core and a rim of the colour, which end where the bullet does, and a halo beyond.
static func _glow(color: Color, is_laser: bool) -> Texture2D:
	var glow := GradientTexture2D.new()
	var core := Color(color.lerp(Color.WHITE, 0.9), color.a)
	glow.gradient = Gradient.new()
	glow.gradient.offsets = [0.25, 0.45, 0.95 / GLOW, 1.1 / GLOW, 1]
	glow.gradient.colors = [core, color, color, Color(color, color.a * 0.3), Color(color, 0)]
	glow.fill_from = Vector2(0.5, 0.5)
	glow.fill_to = Vector2(0.5, 1)
	glow.fill = GradientTexture2D.FILL_LINEAR if is_laser else GradientTexture2D.FILL_RADIAL
	if is_laser:
		glow.repeat = GradientTexture2D.REPEAT_MIRROR
	return glow


static func _quad(half: Vector2, part: Rect2) -> ArrayMesh:
	var corners: PackedVector2Array
	var uvs: PackedVector2Array
	for corner: Vector2 in [Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)]:
		corners.append((corner * 2 - Vector2.ONE) * half)
		uvs.append(part.position + corner * part.size)
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = corners
	arrays[Mesh.ARRAY_TEX_UV] = uvs
	arrays[Mesh.ARRAY_INDEX] = PackedInt32Array([0, 1, 2, 0, 2, 3])
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh
