class_name Actor
extends CharacterBody2D
# An enemy or a drone. Its hitbox has the shape that it walks with.

signal died

@export var health := 6.0
@export var speed := 0.0

var quarry: Node2D

@onready var hitbox: SalvoHitbox = $Hitbox


func _physics_process(_delta: float) -> void:
	if speed > 0 and quarry and position.distance_to(quarry.position) > 220:
		velocity = position.direction_to(quarry.position) * speed
		move_and_slide()


func _on_hit(bullet: SalvoHit) -> void:
	health -= bullet.get_value("damage")
	if health <= 0:
		died.emit()
