extends Node2D
# A small top-down shooter. What dies is only taken out of the tree, so that a rewind can put it back.

const HIT_STOP := 0.06

@export var drone: PackedScene

var tick := 0
var kills := 0

var _moments: Array[Moment]
var _actors: Array[Node2D]  # the player, and every enemy and crate that there has been

@onready var _world: SalvoWorld = $World
@onready var _player: Node2D = $World/Player
@onready var _status: Label = $Hud/Status


func _ready() -> void:
	for node: Node2D in get_tree().get_nodes_in_group("actors"):
		_enlist(node)


func _physics_process(_delta: float) -> void:
	var rewinds := Input.is_action_pressed("rewind")
	_world.manual = rewinds
	_world.propagate_call("set_physics_process", [not rewinds])
	if rewinds:
		_rewind()
	else:
		_remember()
	_status.text = "Health %d    Kills %d    Bullets %d" % [_player.get("health"), kills, _world.get_bullet_count()]


func _exit_tree() -> void:
	Engine.time_scale = 1
	for actor in _actors:
		if actor.get_parent() == null:
			actor.free()


func _enlist(node: Node2D) -> void:
	_actors.append(node)
	var actor := node as Actor
	if actor:
		actor.quarry = _player
		actor.died.connect(_on_died.bind(actor))
		actor.hitbox.departed.connect(_world.remove_child.bind(actor))


func _remember() -> void:
	var moment := Moment.new()
	moment.kills = kills
	for actor in _actors:
		if actor.is_inside_tree():
			moment.actors[actor] = [actor.position, actor.get("health")]
	_moments.append(moment)
	if _moments.size() > _world.history_size:
		_moments.pop_front()
	_world.record(tick)
	tick += 1


func _rewind() -> void:
	if not _world.has_record(tick - 1):
		return
	var moment: Moment = _moments.pop_back()
	tick -= 1
	kills = moment.kills
	for actor in _actors:
		if actor.is_inside_tree() and actor not in moment.actors:
			_world.remove_child(actor)
	for actor in moment.actors:
		if not actor.is_inside_tree():
			_world.add_child(actor)
		actor.position = moment.actors[actor][0]
		actor.set("health", moment.actors[actor][1])
	_world.rewind(tick)


func _on_died(actor: Actor) -> void:
	kills += 1
	_world.remove_child(actor)
	Engine.time_scale = 0.1
	get_tree().create_timer(HIT_STOP, true, true, true).timeout.connect(Engine.set_time_scale.bind(1.0))


func _on_drone_started(message: SalvoMessage) -> void:
	var actor: Actor = drone.instantiate()
	actor.name = "Drone%d" % _actors.size()
	actor.health = message.value
	_world.add_child(actor)
	_enlist(actor)
	message.give_body(actor.hitbox, actor)


# A grenade breaks a crate, and clears the enemies' bullets round it.
func _on_level_hit(bullet: SalvoHit) -> void:
	if bullet.look == "grenade" and bullet.collider is StaticBody2D and bullet.collider.is_inside_tree():
		_world.remove_child(bullet.collider)
		_world.cancel(bullet.position, 120, 1)


class Moment:
	var kills: int
	var actors: Dictionary[Node2D, Array]  # the position and the health of each
