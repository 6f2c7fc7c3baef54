class_name SalvoMessage
extends RefCounted
## A [code]signal[/code] that a pattern has sent, as [signal SalvoEmitter.messaged] gives it.

## Its name, as the file first spells it.
var name: String
## The global position that it was sent from.
var position: Vector2
## What it was sent [code]with[/code].
var value: float

var _world: SalvoWorld
var _sender: PackedInt64Array


## Makes the sender, which must be an emitter that the pattern made with [code]start[/code], a thing that can be shot.
## From now on it moves [param node], which is [param hitbox] or one of its parents, and the hitbox owns its bullets.
## Freeing the hitbox stops it. If it ends first, the hitbox sends [signal SalvoHitbox.departed]. If this cannot be
## done, it logs why.
func give_body(hitbox: SalvoHitbox, node: Node2D = null) -> Error:
	var refusal := _give(hitbox, node if node else hitbox)
	if refusal.is_empty():
		return OK
	push_error("salvo: the sender of \"%s\" cannot be given a body: %s." % [name, refusal])
	return ERR_INVALID_PARAMETER


func _give(hitbox: SalvoHitbox, node: Node2D) -> String:
	if hitbox == null or not is_instance_valid(_world) or not _world.is_ancestor_of(node):
		return "it needs a hitbox below its world"
	if node != hitbox and not node.is_ancestor_of(hitbox):
		return "%s is not above %s" % [node.name, hitbox.name]
	var generations := 0 if node == hitbox else node.get_path_to(hitbox).get_name_count()
	var refusal := SalvoNative.body_give(_world._game.id, hitbox.get_instance_id(), generations, _sender)
	if refusal.is_empty():
		node.reset_physics_interpolation()
	return refusal


static func _from(world: SalvoWorld, row: Array) -> SalvoMessage:
	var message := SalvoMessage.new()
	message._world = world
	message.name = row[2]
	message.position = row[3]
	message.value = row[4]
	message._sender = row[5]
	return message
