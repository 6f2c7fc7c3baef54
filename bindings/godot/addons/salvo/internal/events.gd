@tool
# Sends the rows of a tick as signals. See src/tick.hpp.

const Nodes := preload("nodes.gd")

enum Event { HIT, GRAZED, GRID_HIT, LEVEL_HIT, SIGNALED, FINISHED, DEPARTED, OVERFLOWED, OVERRAN, REFUSED, LOST }


# It is static because a handler may free the world. One may also free a later sender, or turn it off.
static func send(world: SalvoWorld, rows: Array) -> void:
	world._sending = true
	for row: Array in rows:
		if not is_instance_valid(world):
			return
		var event: Event = row[0]
		var id: int = row[1]
		var sender := instance_from_id(id) as Node2D
		if event >= Event.OVERFLOWED and sender:
			_log(world, event, sender, row)
		if Engine.is_editor_hint() or not Nodes.is_present(world if event == Event.LEVEL_HIT else sender):
			continue
		if event <= Event.LEVEL_HIT:
			_send_strike(world, event, sender, row)
		else:
			_send_news(world, event, sender, row)
	if is_instance_valid(world):
		world._sending = false


static func _send_strike(world: SalvoWorld, event: Event, struck: Node2D, row: Array) -> void:
	var hitbox := struck as SalvoHitbox
	if hitbox:
		var sent := hitbox.hit if event == Event.HIT else hitbox.grazed
		if sent.has_connections() and hitbox._is_on():
			sent.emit(_hit(hitbox, row))
	elif event == Event.GRID_HIT and world._level.grid.is_walls:
		var hit := _hit(world._level.grid.layer(), row)
		world.wall_hit.emit(hit, hit.cell)
	elif event == Event.GRID_HIT:
		world.level_hit.emit(_hit(world._level.grid.layer(), row))
	else:
		var hit := _hit(struck, row)
		var part: int = row[5]
		hit.cell = world._level.cell_of(struck as TileMapLayer, part, hit.position)
		world.level_hit.emit(hit)


static func _hit(collider: Node2D, row: Array) -> SalvoHit:
	var bullet: Array = row[2]
	var hit := SalvoHit._from(bullet)
	hit.collider = collider
	hit.normal = row[3]
	hit.cell = row[4]
	return hit


static func _send_news(world: SalvoWorld, event: Event, sender: Node2D, row: Array) -> void:
	match event:
		Event.SIGNALED:
			sender.emit_signal(&"signaled", row[2], row[3])
			if Nodes.is_present(sender) and sender.has_connections(&"messaged"):
				sender.emit_signal(&"messaged", SalvoMessage._from(world, row))
		Event.FINISHED:
			sender.emit_signal(&"finished")
		Event.DEPARTED:
			sender.emit_signal(&"departed")
		Event.OVERFLOWED:
			sender.emit_signal(&"overflowed", row[2])


static func _log(world: SalvoWorld, event: Event, sender: Node2D, row: Array) -> void:
	match event:
		Event.OVERFLOWED:
			if not world._has_overflowed:
				push_warning("salvo: bullets or scripts have no room. Raise the capacity of %s." % world.name)
			world._has_overflowed = true
		Event.OVERRAN:
			push_error("salvo: %s: line %d: the pattern was stopped, because %s." % [
					row[2] if row[2] else "a pattern with no file", row[3], row[4]])
		Event.REFUSED:
			push_error("salvo: %s cannot play: %s" % [sender.name, (sender as SalvoEmitter)._pattern_problem()])
		Event.LOST:
			push_warning("salvo: %s is outside the field of %s, so its bullets end unless they fly toward it." % [
					sender.name, world.name])
