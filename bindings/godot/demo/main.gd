extends Node2D
# The arrow keys move, Enter is a bomb, and holding Escape rewinds.

const SPEED := 3.0
const BOMB_RADIUS := 160.0
const TICKS_OF_HISTORY := 300

var score: Dictionary[String, int] = {hits = 0, grazes = 0, damage = 0}

var _history: Array[Moment]

@onready var _world: SalvoWorld = $World
@onready var _ship: Node2D = $World/Ship
@onready var _boss: SalvoEmitter = $World/Boss
@onready var _boss_body: Node2D = $World/BossBody
@onready var _status: Label = $Hud/Status
@onready var _attack: Label = $Hud/Attack


func _physics_process(_delta: float) -> void:
	if Input.is_action_pressed("ui_cancel"):
		_rewind()
	else:
		_play()
	_status.text = "%d bullets   %d hits   %d grazes   %d damage" % [
			_world.get_bullet_count(), score.hits, score.grazes, score.damage]


func _play() -> void:
	_history.append(Moment.new(_world.save_state(), _ship.position, score))
	if _history.size() > TICKS_OF_HISTORY:
		_history.pop_front()
	var step := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED
	_ship.position = (_ship.position + step).clamp(_world.field.position, _world.field.end)
	_boss_body.global_position = _boss.get_origin()
	if Input.is_action_just_pressed("ui_accept"):
		_world.cancel(_ship.global_position, BOMB_RADIUS, _boss.layers)
	_world.tick()


func _rewind() -> void:
	var moment: Moment = _history.pop_back()
	if moment == null:
		return
	if _world.load_state(moment.bullets) != OK:
		_history.clear()  # a pattern file has been edited since
		return
	_ship.position = moment.ship
	_boss_body.global_position = _boss.get_origin()
	score = moment.score


func _count(_bullet: SalvoHit, what: String) -> void:
	score[what] += 1


func _on_boss_signaled(attack: String, _at: Vector2) -> void:
	_attack.text = attack.capitalize()


class Moment:
	var bullets: PackedByteArray
	var ship: Vector2
	var score: Dictionary[String, int]

	func _init(state: PackedByteArray, ship_position: Vector2, counts: Dictionary[String, int]) -> void:
		bullets = state
		ship = ship_position
		score = counts.duplicate()
