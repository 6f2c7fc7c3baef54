@tool
extends "../suite.gd"
# The game of ../peer.cpp.


func test_every_example_gives_the_checksum_and_the_hits_of_cpp() -> void:
	var lines := FileAccess.get_file_as_string("res://examples/checksums.txt").split("\n", false)
	check(lines.size() >= 20)
	var all_hits := 0
	for line in lines:
		new_world()
		world.capacity = 4096
		world.random_seed = 7
		add_walls([Vector2i(5, 20), Vector2i(6, 20), Vector2i(7, 20), Vector2i(8, 20)])
		var file := line.get_slice("\t", 0)  # or a pattern's text
		var ship_comes := line.get_slice("\t", 1).to_int()
		var emitter := SalvoEmitter.new()
		emitter.pattern = load("res://examples/" + file) if file.ends_with(".salvo") else pattern(file)
		emitter.position = Vector2(240, 200)
		emitter.rank = 0.5
		world.add_child(emitter)
		var ship := add_hitbox(Vector2.ZERO, 10)
		var hits := record(ship.hit)
		for tick in 240:
			ship.position = Vector2(100 + tick, 360)
			ship.layers = int(tick >= ship_comes)
			world.tick()
		equal("%s\t%d\t%d\t%d" % [file, ship_comes, world.core_checksum(), hits.size()], line)
		all_hits += hits.size()
	check(all_hits > 100)
