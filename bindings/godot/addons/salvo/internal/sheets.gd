@tool
# The meshes and textures of one look: those of its lasers, of their ends, and of each frame of its sprite.

enum { LASER, LASER_END, FIRST_FRAME }

const TICKS_A_SECOND := 60
const END_SIDES := 12
const GLOW := 1.6  # how far a glow reaches, in radii
const HUES: Dictionary[String, Color] = {
	amber = Color("ffa733"), rose = Color("ff3d8b"), sky = Color("22c8ff"), violet = Color("8a6bff"),
	gold = Color("ffe14d"), red = Color("ff5544"), mint = Color("4dffb0"), white = Color("dfe6ff"),
}

var name: String
var look: SalvoLook
var is_stale := true

var _textures: Array[Texture2D]
var _meshes: Array[Mesh]
var _colors: Array[Color]


func _init(look_name: String) -> void:
	name = look_name


func choose(looks: Dictionary[String, SalvoLook]) -> void:
	if look:
		look.changed.disconnect(_on_look_changed)
	look = _look_named(name.to_lower(), looks)
	look.changed.connect(_on_look_changed)
	is_stale = true


# Makes its meshes, and tells the native painter what that needs.
func build(game: int, number: int, has_shader: bool) -> void:
	is_stale = false
	_textures.clear()
	_meshes.clear()
	_colors.clear()
	_add(look.laser_texture, LASER)
	_add(look.laser_texture, LASER_END)
	var is_animated := look.frames != null and look.frames.has_animation(look.animation)
	var frames := look.frames.get_frame_count(look.animation) if is_animated else 0
	if look.frames and not is_animated:
		push_error("salvo: the frames of the look \"%s\" have no animation \"%s\"." % [name, look.animation])
	for frame in frames:
		var texture := look.frames.get_frame_texture(look.animation, frame)
		_add(texture if texture else ImageTexture.new(), FIRST_FRAME)
	if frames == 0:
		_add(look.texture, FIRST_FRAME)
	var has_sprite := frames > 0 or look.texture != null
	var zoom := maxf(look.scale, 1e-6)
	SalvoNative.draw_set_look(
			game, name, number, 0.0 if has_sprite else zoom * GLOW, zoom * (1.0 if look.laser_texture else GLOW),
			float(look.fade_in), look.turns or not has_sprite, look.round_ends,
			frames > 0 and look.frames.get_animation_loop(look.animation),
			look.material is ShaderMaterial if look.material else has_shader, look.scene != null, _frame_by_age(frames))


func dress(batch: MultiMeshInstance2D, sheet: int) -> void:
	if sheet >= _meshes.size():
		return
	batch.material = look.material
	batch.use_parent_material = look.material == null
	batch.self_modulate = _colors[sheet]
	batch.texture = _textures[sheet]
	batch.multimesh.mesh = _meshes[sheet]


func _on_look_changed() -> void:
	is_stale = true


func _add(texture: Texture2D, sheet: int) -> void:
	var part := Rect2(0, 0, 1, 1)
	var atlas := texture as AtlasTexture
	_colors.append(look.color if texture else Color.WHITE)
	_textures.append(texture if texture else _glow(look.color, sheet != FIRST_FRAME))
	if atlas and atlas.atlas and atlas.region.has_area():
		_textures[-1] = atlas.atlas
		part = Rect2(atlas.region.position / atlas.atlas.get_size(), atlas.region.size / atlas.atlas.get_size())
	var half := texture.get_size() / 2 * look.scale if texture and sheet == FIRST_FRAME else Vector2.ONE
	_meshes.append(_half_disc(part) if sheet == LASER_END else _quad(half, part))


func _frame_by_age(frames: int) -> PackedInt64Array:
	var by_age: PackedInt64Array
	var end := 0.0
	for frame in frames:
		var speed := maxf(look.frames.get_animation_speed(look.animation), 0.01)
		end += look.frames.get_frame_duration(look.animation, frame) * TICKS_A_SECOND / speed
		while by_age.size() < maxi(roundi(end), 1):
			by_age.append(frame)
	return by_age


static func _look_named(look_name: String, looks: Dictionary[String, SalvoLook]) -> SalvoLook:
	for key in looks:
		if looks[key] and key.to_lower() == look_name:
			return looks[key]
	if looks.get(""):
		return looks[""]
	var made := SalvoLook.new()
	var any_hue := Color.from_hsv(look_name.hash() % 12 / 12.0, 0.7, 1)
	made.color = HUES.get(look_name if look_name else "amber", Color.from_string(look_name, any_hue))
	return made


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
	return _fan(corners, uvs)


# It sweeps the last column of a laser's texture round the laser's end.
static func _half_disc(part: Rect2) -> ArrayMesh:
	var corners: PackedVector2Array = [Vector2.ZERO]
	var uvs: PackedVector2Array = [part.position + Vector2(0.99, 0.5) * part.size]
	for side in END_SIDES + 1:
		corners.append(Vector2.UP.rotated(PI * side / END_SIDES))
		uvs.append(part.position + Vector2(0.99, 0) * part.size)
	return _fan(corners, uvs)


static func _fan(corners: PackedVector2Array, uvs: PackedVector2Array) -> ArrayMesh:
	var indices: PackedInt32Array
	for corner in range(2, corners.size()):
		indices.append_array([0, corner - 1, corner])
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = corners
	arrays[Mesh.ARRAY_TEX_UV] = uvs
	arrays[Mesh.ARRAY_INDEX] = indices
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh
