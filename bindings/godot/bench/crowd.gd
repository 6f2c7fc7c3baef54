extends SceneTree
# What a crowd adds to a frame, against 3,000 moving Area2Ds that monitor nothing. Times are the main thread's CPU time.

enum { HITBOX = 1, EMITTER = 2, AREA = 4, STILL = 8 }

const ENEMY := "pattern main { repeat every 30 { aimed { fire at speed 3 { life 100 } } } }"
const HERO := "pattern main { repeat every 5 { ring 20 { fire at speed 6 { life 50 } } } }"


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var area: float = await _added(3000, AREA)
	print("3,000 moving Area2Ds that monitor nothing add %.2f ms to a frame. Against that:" % area)
	_row("3,000 moving hitboxes", await _added(3000, HITBOX), area, 0.35)
	_row("3,000 still hitboxes", await _added(3000, HITBOX | STILL), area, 0.05)
	_row("300 moving enemies, each with a hitbox and a gun", await _added(300, HITBOX | EMITTER), area, 0.12)
	_row("Their save, load and checksum", await _frame(300, HITBOX | EMITTER, true), area, 0.25)
	quit()


func _added(count: int, parts: int) -> float:
	return await _frame(count, parts) - await _frame(count, parts & STILL)


func _row(what: String, ms: float, area: float, most: float) -> void:
	print("| %s | %.2f ms | %.3f | %s %.2f |" % [what, ms, ms / area, "over" if ms > most * area else "within", most])


# Linux brings this figure up to date when the thread sleeps.
func _cpu_ms() -> float:
	OS.delay_usec(100)
	return FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line().to_float() / 1e6


func _add(parent: Node, node: Node2D, properties := {}) -> Node2D:
	for key: String in properties:
		node.set(key, properties[key])
	parent.add_child(node, true)
	return node


func _pattern(source: String) -> SalvoPattern:
	var pattern := SalvoPattern.new()
	pattern.source = source
	return pattern


func _frame(count: int, parts: int, saves := false) -> float:
	seed(1)
	var world := _add(root, SalvoWorld.new(), {field = Rect2(0, 0, 4000, 4000)}) as SalvoWorld
	_add(world, SalvoHitbox.new(), {position = Vector2(2000, 2000), radius = 6})
	_add(world, SalvoEmitter.new(), {position = Vector2(2000, 2000), layers = 2, pattern = _pattern(HERO)})
	var attack := _pattern(ENEMY)
	var movers: Array[Node2D] = []
	for i in count:
		var enemy := _add(world, Node2D.new(), {name = "Enemy%d" % i, position = Vector2(randf(), randf()) * 4000})
		if not parts & STILL:
			movers.append(enemy)
		if parts & HITBOX:
			_add(enemy, SalvoHitbox.new(), {radius = 12, layers = 2})
		if parts & EMITTER:
			_add(enemy, SalvoEmitter.new(), {pattern = attack})
		if parts & AREA:
			var area := _add(enemy, Area2D.new(), {monitoring = false, collision_mask = 0})
			_add(area, CollisionShape2D.new(), {shape = CircleShape2D.new()})
	var least := INF
	for attempt in 7:
		var began := _cpu_ms()
		for frame in 30:
			if saves and attempt >= 4:
				world.load_state(world.save_state())
				world.checksum()
				continue
			var step := Vector2.from_angle(frame * TAU / 30)
			for enemy in movers:
				enemy.position += step
			await physics_frame
		if attempt >= 4:
			least = minf(least, (_cpu_ms() - began) / 30)
	world.free()
	return least
