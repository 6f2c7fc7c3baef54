@tool
extends Node2D
# A world's hidden last child. Being last, it ticks after the game's nodes have moved, and draws over them.

const Painter := preload("painter.gd")

const SECONDS_BETWEEN_RELOADS := 0.3

var painter: Painter

var _world: SalvoWorld
var _watches_files := OS.has_feature("editor")
var _until_reload := 0.0


func _enter_tree() -> void:
	_world = get_parent()
	use_parent_material = true
	if painter == null:
		painter = Painter.new(_world)
		add_child(painter)
	get_tree().node_renamed.connect(_on_node_renamed)


func _exit_tree() -> void:
	get_tree().node_renamed.disconnect(_on_node_renamed)


func _physics_process(_delta: float) -> void:
	for emitter in _world._previews:
		emitter._keep_previewing()
	if not _world.manual or Engine.is_editor_hint():
		_world.tick()


func _process(delta: float) -> void:
	_until_reload -= delta
	if _watches_files and _until_reload <= 0:
		_until_reload = SECONDS_BETWEEN_RELOADS
		_look_for_changes()
	if not is_visible_in_tree():
		return
	# Godot sorts this node as if it stood at the world's origin, unless it sorts its children or has a higher index.
	y_sort_enabled = _world.y_sort_enabled and _world.y_sort_step > 0
	z_index = int(_world.y_sort_enabled and not y_sort_enabled)
	painter.paint(_fraction(), _world.y_sort_step if y_sort_enabled else 0.0)


func _fraction() -> float:
	if not _world.interpolate:
		return 1
	if _world.draw_fraction >= 0:
		return _world.draw_fraction
	var has_just_ticked := _world._ticked_in_frame == Engine.get_physics_frames()
	return Engine.get_physics_interpolation_fraction() if has_just_ticked else 1.0


func _on_node_renamed(_node: Node) -> void:
	SalvoNative.game_forget_paths(_world._game.id)


func _look_for_changes() -> void:
	for id: int in _world._patterns.keys():
		var pattern: SalvoPattern = instance_from_id(id)
		if pattern:
			pattern._reload_if_saved()
		else:
			_world._patterns.erase(id)
	# Nobody calls update_walls for the cells that are painted in the editor.
	if Engine.is_editor_hint():
		_world._level.is_in_doubt = true
