# One game, written in several ways. In each tick a ring of bullets leaves the middle of the field, every bullet moves
# and is tested against one ship, those that leave the field end, and the rest are drawn turned to their heading.

const RING := 100
const SPEED := 2.0
const RADIUS := 4.0
const TURN := 7.0
const FIELD := Rect2(-356, -356, 712, 712)  # a bullet lives for about 200 ticks
const SHIP := Vector2(0, 200)
const LIFE := 200
const PATTERN := "pattern main { repeat every 1 as i { turned i * %s, ring %d { fire at speed %s } } }"


@abstract class Game extends Node2D:
	var hits := 0
	var volleys := 0
	var texture := ImageTexture.create_from_image(Image.create_empty(8, 8, false, Image.FORMAT_RGBA8))

	@abstract func title() -> String
	@abstract func count() -> int

	func fresh() -> Game:
		var script: GDScript = get_script()
		return script.new()

	# Fills the field, as it would be after a long time.
	func begin(_bullets: int) -> void:
		for age in range(2 * LIFE, 0, -1):
			fire(age)

	func fire(age: int) -> void:
		for index in RING:
			var velocity := Vector2.from_angle(TAU * index / RING + deg_to_rad(volleys * TURN)) * SPEED
			if FIELD.has_point(velocity * age):
				add(velocity * age, velocity)
		volleys += 1

	func add(_place: Vector2, _velocity: Vector2) -> void:
		pass

	func add_multimesh(room: int) -> MultiMesh:
		var quad := QuadMesh.new()
		quad.size = texture.get_size()
		var node := MultiMeshInstance2D.new()
		node.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
		node.texture = texture
		node.multimesh = MultiMesh.new()
		node.multimesh.mesh = quad
		node.multimesh.custom_aabb = AABB(Vector3.ONE * -1e4, Vector3.ONE * 2e4)
		node.multimesh.instance_count = room
		add_child(node)
		return node.multimesh


class Empty extends Game:
	func title() -> String:
		return "nothing"

	func count() -> int:
		return 0


class Salvo extends Game:
	var _textured: bool
	var _world: SalvoWorld

	func _init(textured: bool) -> void:
		_textured = textured

	func title() -> String:
		return "salvo, with a texture" if _textured else "salvo, with the default look"

	func count() -> int:
		return _world.get_bullet_count()

	func fresh() -> Game:
		return Salvo.new(_textured)

	func begin(bullets: int) -> void:
		_world = SalvoWorld.new()
		_world.capacity = bullets + 10 * RING
		_world.field = FIELD.grow(-RADIUS - SPEED)
		_world.margin = 0
		if _textured:
			_world.looks[""] = SalvoLook.new()
			_world.looks[""].texture = texture
		var emitter := SalvoEmitter.new()
		emitter.pattern = SalvoPattern.new()
		emitter.pattern.source = PATTERN % [TURN, RING, SPEED]
		var ship := SalvoHitbox.new()
		ship.position = SHIP
		ship.radius = RADIUS
		ship.hit.connect(func(_bullet: SalvoHit) -> void: hits += 1)
		_world.add_child(emitter)
		_world.add_child(ship)
		add_child(_world)
		for _tick in 2 * LIFE:
			_world.tick()


class Bullet:
	var place: Vector2
	var velocity: Vector2
	var angle: float


# The usual way: an array of objects, and a call to the MultiMesh for each.
class Objects extends Game:
	var _bullets: Array[Bullet]
	var _multimesh: MultiMesh

	func title() -> String:
		return "GDScript, an array of objects"

	func count() -> int:
		return _bullets.size()

	func begin(bullets: int) -> void:
		_multimesh = add_multimesh(bullets + 10 * RING)
		super(bullets)

	func add(place: Vector2, velocity: Vector2) -> void:
		var bullet := Bullet.new()
		bullet.place = place
		bullet.velocity = velocity
		bullet.angle = velocity.angle()
		_bullets.append(bullet)

	func _physics_process(_delta: float) -> void:
		fire(0)
		var left := _bullets.size()
		var index := 0
		while index < left:
			var bullet := _bullets[index]
			var place := bullet.place + bullet.velocity
			if place.distance_squared_to(SHIP) < 4 * RADIUS * RADIUS:
				hits += 1
			elif FIELD.has_point(place):
				bullet.place = place
				_multimesh.set_instance_transform_2d(index, Transform2D(bullet.angle, place))
				index += 1
				continue
			left -= 1
			_bullets[index] = _bullets[left]
		_bullets.resize(left)
		_multimesh.visible_instance_count = left


# A tuned way: packed arrays, and one buffer in which only the positions are written again.
class PackedArrays extends Game:
	var _places: PackedVector2Array
	var _velocities: PackedVector2Array
	var _buffer: PackedFloat32Array
	var _count := 0
	var _multimesh: MultiMesh

	func title() -> String:
		return "GDScript, packed arrays"

	func count() -> int:
		return _count

	func begin(bullets: int) -> void:
		_multimesh = add_multimesh(bullets + 10 * RING)
		_places.resize(_multimesh.instance_count)
		_velocities.resize(_multimesh.instance_count)
		_buffer.resize(8 * _multimesh.instance_count)
		super(bullets)

	func add(place: Vector2, velocity: Vector2) -> void:
		_put(_count, place, velocity)
		_count += 1

	func _physics_process(_delta: float) -> void:
		fire(0)
		for index in range(_count - 1, -1, -1):
			var place := _places[index] + _velocities[index]
			if place.distance_squared_to(SHIP) < 4 * RADIUS * RADIUS:
				hits += 1
			elif FIELD.has_point(place):
				_places[index] = place
				_buffer[8 * index + 3] = place.x
				_buffer[8 * index + 7] = place.y
				continue
			_count -= 1
			_put(index, _places[_count], _velocities[_count])
		_multimesh.visible_instance_count = _count
		_multimesh.buffer = _buffer

	func _put(index: int, place: Vector2, velocity: Vector2) -> void:
		_places[index] = place
		_velocities[index] = velocity
		var along := velocity / SPEED
		var at := 8 * index
		_buffer[at] = along.x
		_buffer[at + 1] = -along.y
		_buffer[at + 3] = place.x
		_buffer[at + 4] = along.y
		_buffer[at + 5] = along.x
		_buffer[at + 7] = place.y


class AreaBullet extends Area2D:
	var velocity: Vector2

	func _physics_process(_delta: float) -> void:
		position += velocity
		if not FIELD.has_point(position):
			queue_free()


# A node for each bullet. They do not look for each other.
class Areas extends Game:
	var _circle := CircleShape2D.new()

	func title() -> String:
		return "Area2D nodes"

	func count() -> int:
		return get_child_count() - 1

	func begin(bullets: int) -> void:
		_circle.radius = RADIUS
		var ship := Area2D.new()
		ship.collision_layer = 0
		ship.area_entered.connect(func(bullet: Area2D) -> void:
			hits += 1
			bullet.queue_free())
		_add_area(ship, SHIP)
		super(bullets)

	func add(place: Vector2, velocity: Vector2) -> void:
		var bullet := AreaBullet.new()
		bullet.velocity = velocity
		bullet.rotation = velocity.angle()
		bullet.collision_mask = 0
		bullet.monitoring = false
		_add_area(bullet, place)

	func _physics_process(_delta: float) -> void:
		fire(0)

	func _add_area(area: Area2D, place: Vector2) -> void:
		var shape := CollisionShape2D.new()
		var sprite := Sprite2D.new()
		shape.shape = _circle
		sprite.texture = texture
		area.position = place
		area.add_child(shape)
		area.add_child(sprite)
		add_child(area)
