@tool
extends Node2D
# Shows the buffers of src/painter.hpp, with a MultiMesh for each, and makes the scenes that follow bullets.

const Sheets := preload("sheets.gd")

# The columns of a mesh from SalvoNative.draw.
enum Column { LOOK, SHEET, INDEX, Y, COUNT, IS_SHADED, BUFFER }

# With this, Godot does not measure every instance in every frame.
const EVERYWHERE := AABB(Vector3(-4e6, -4e6, -1), Vector3(8e6, 8e6, 2))

var lasers := Node2D.new()
var sprites := Node2D.new()
var scenes := Node2D.new()

var _world: SalvoWorld
var _looks: Dictionary[String, SalvoLook]  # those that the sheets were chosen from
var _has_shader := false
var _sheets: Array[Sheets]
var _batches: Dictionary[Vector3i, MultiMeshInstance2D]  # by look, sheet and index
var _shown: Dictionary[MultiMeshInstance2D, bool]


func _init(world: SalvoWorld) -> void:
	_world = world
	use_parent_material = true
	lasers.use_parent_material = true
	sprites.use_parent_material = true
	for layer: Node2D in [lasers, sprites, scenes]:
		add_child(layer)


func paint(fraction: float, row_height: float) -> void:
	if y_sort_enabled != (row_height > 0):
		for layer: Node2D in [self, lasers, sprites, scenes]:
			layer.y_sort_enabled = row_height > 0
	_update_looks()
	var view := _world._view() if row_height > 0 else Rect2()
	var drawn := SalvoNative.draw(_world._game.id, fraction, view.position.y, view.end.y, row_height)
	var unused := _shown
	_shown = {}
	for mesh: Array in drawn[0]:
		unused.erase(_show(mesh))
	for batch in unused:
		batch.hide()
	for follower: Array in drawn[1]:
		var look: int = follower[0]
		var bullet: int = follower[1]
		_follow(look, bullet)
	for id: int in drawn[2]:
		_let_go(instance_from_id(id) as Node2D)


func _update_looks() -> void:
	if _looks != _world.looks or _has_shader != (_world.material is ShaderMaterial):
		_looks = _world.looks.duplicate()
		_has_shader = _world.material is ShaderMaterial
		for sheets in _sheets:
			sheets.choose(_looks)
	for look_name: String in SalvoNative.draw_unknown_looks(_world._game.id):
		_sheets.append(Sheets.new(look_name))
		_sheets[-1].choose(_looks)
	for number in _sheets.size():
		if not _sheets[number].is_stale:
			continue
		_sheets[number].build(_world._game.id, number, _has_shader)
		for key in _batches:
			if key.x == number:
				_sheets[number].dress(_batches[key], key.y)


func _show(mesh: Array) -> MultiMeshInstance2D:
	var key: Vector3i
	key.x = mesh[Column.LOOK]
	key.y = mesh[Column.SHEET]
	key.z = mesh[Column.INDEX]
	var batch := _batches[key] if key in _batches else _add_batch(key)
	var multimesh := batch.multimesh
	var buffer: PackedFloat32Array = mesh[Column.BUFFER]
	var is_shaded: bool = mesh[Column.IS_SHADED]
	var room := buffer.size() >> (4 if is_shaded else 3)
	if multimesh.instance_count != room or multimesh.use_colors != is_shaded:
		multimesh.visible_instance_count = 0
		multimesh.instance_count = 0
		multimesh.use_colors = is_shaded
		multimesh.use_custom_data = is_shaded
		multimesh.instance_count = room
	multimesh.visible_instance_count = mesh[Column.COUNT]
	multimesh.buffer = buffer
	batch.position.y = mesh[Column.Y]
	batch.show()
	_shown[batch] = true
	return batch


func _add_batch(key: Vector3i) -> MultiMeshInstance2D:
	var batch := MultiMeshInstance2D.new()
	batch.multimesh = MultiMesh.new()
	batch.multimesh.custom_aabb = EVERYWHERE
	batch.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF  # salvo has done it
	_sheets[key.x].dress(batch, key.y)
	_batches[key] = batch
	(lasers if key.y < Sheets.FIRST_FRAME else sprites).add_child(batch)
	return batch


func _follow(number: int, bullet: int) -> void:
	var look := _sheets[number].look
	var made := look.scene.instantiate() if look.scene else null
	var node := made as Node2D
	if node == null:
		push_error("salvo: the scene of the look \"%s\" needs a Node2D as its root." % _sheets[number].name)
		if made:
			made.free()
		return
	node.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	node.set_meta(&"bullet", bullet)
	node.set_meta(&"_linger", look.linger)
	SalvoNative.draw_follow(_world._game.id, number, bullet, node.get_instance_id())
	scenes.add_child(node)


func _let_go(node: Node2D) -> void:
	if node == null:
		return
	var linger: float = node.get_meta(&"_linger")
	if linger <= 0:
		node.queue_free()
		return
	node.propagate_call(&"set_emitting", [false])
	get_tree().create_timer(linger, false).timeout.connect(node.queue_free)
