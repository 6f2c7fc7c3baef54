extends CharacterBody2D

const SPEED := 170.0
const DODGE_TICKS := 14
const SWING_TICKS := 12

@export var grenade: SalvoBullet

var health := 30.0

var _dodge := 0
var _swing := 0
var _mouse_aims := false

@onready var _world: SalvoWorld = get_parent()
@onready var _hitbox: SalvoHitbox = $Hitbox
@onready var _hand: Node2D = $Hand
@onready var _gun: SalvoEmitter = $Hand/Gun
@onready var _sword: SalvoHitbox = $Hand/Sword


func _input(event: InputEvent) -> void:
	_mouse_aims = _mouse_aims or event is InputEventMouseMotion


func _physics_process(_delta: float) -> void:
	_dodge = DODGE_TICKS if Input.is_action_just_pressed("dodge") else maxi(_dodge - 1, 0)
	_swing = SWING_TICKS if Input.is_action_just_pressed("sword") else maxi(_swing - 1, 0)
	velocity = Input.get_vector("left", "right", "up", "down") * SPEED * (2.5 if _dodge > 0 else 1.0)
	move_and_slide()
	if _mouse_aims:
		_hand.look_at(get_global_mouse_position())

	_gun.held = Input.is_action_pressed("fire")
	_hitbox.enabled = _dodge == 0
	modulate.a = 1.0 if _hitbox.enabled else 0.4
	_sword.enabled = _swing > 0
	_sword.visible = _sword.enabled
	_sword.rotation = lerpf(1.2, -1.2, float(_swing) / SWING_TICKS)
	_sword.position = Vector2.from_angle(_sword.rotation) * 32
	if Input.is_action_just_pressed("grenade"):
		_world.fire(grenade, _gun.global_position, Vector2.from_angle(_hand.rotation) * 5, _hitbox)


func _on_hit(bullet: SalvoHit) -> void:
	health = maxf(health - bullet.get_value("damage"), 0)
