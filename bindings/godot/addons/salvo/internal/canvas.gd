@tool
extends Node2D
# A world's hidden last child. Being last, it ticks after the game's nodes have moved, and draws over them.

const Painter := preload("painter.gd")
const Stage := preload("stage.gd")

const SECONDS_BETWEEN_RELOADS := 0.3

var painters: Dictionary[Stage, Painter]

var _world: SalvoWorld
var _looks: Dictionary[String, SalvoLook]  # those that the painters were made with
var _watches_files := OS.has_feature("editor")
var _until_reload := 0.0
var _cells_hash := 0


func _enter_tree() -> void:
	_world = get_parent()
	use_parent_material = true


func _physics_process(_delta: float) -> void:
	if Engine.is_editor_hint():
		for emitter in _world._game.emitters:
			emitter._keep_previewing()
	if not _world.manual or Engine.is_editor_hint():
		_world.tick()


func _process(delta: float) -> void:
	_until_reload -= delta
	if _watches_files and _until_reload <= 0:
		_until_reload = SECONDS_BETWEEN_RELOADS
		_look_for_changes()
	if is_visible_in_tree():
		var between_ticks := _world.interpolate and _world._ticked_in_frame == Engine.get_physics_frames()
		paint(Engine.get_physics_interpolation_fraction() if between_ticks else 1.0)


func paint(alpha: float) -> void:
	var stages := _world._game.stages
	if _looks != _world.looks:
		_looks = _world.looks.duplicate()
		_drop_painters()
	if painters.keys() != stages:
		_match_painters(stages)
	for stage in stages:
		painters[stage].paint(alpha)


func _match_painters(stages: Array[Stage]) -> void:
	var old := painters
	painters = {}
	for stage in stages:
		painters[stage] = old[stage] if stage in old else Painter.new(stage, _looks)
		if not old.erase(stage):
			add_child(painters[stage])
		move_child(painters[stage], -1)
	for stage in old:
		old[stage].free()


func _drop_painters() -> void:
	for stage in painters:
		painters[stage].free()
	painters.clear()


func _look_for_changes() -> void:
	var patterns: Dictionary[SalvoPattern, bool]
	for emitter in _world._game.emitters:
		if emitter.pattern:
			patterns[emitter.pattern] = true
	for pattern in patterns:
		pattern._reload_if_saved()
	# Nobody calls update_walls for the cells that are painted in the editor.
	if Engine.is_editor_hint() and is_instance_valid(_world.walls) and hash(_world.walls.tile_map_data) != _cells_hash:
		_cells_hash = hash(_world.walls.tile_map_data)
		_world.update_walls()
