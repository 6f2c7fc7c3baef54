extends SceneTree
# Times whole frames of Godot, in the CPU time of its main thread, with each kind of bullet. Nothing is rasterised.

const Games := preload("games.gd")

const BULLETS := 20_000
const ROUNDS := 20
const FRAMES := 60


func _initialize() -> void:
	await process_frame
	var games: Array[Games.Game] = [
		Games.Empty.new(), Games.Salvo.new(true), Games.Salvo.new(false), Games.Objects.new(), Games.PackedArrays.new(),
	]
	var times: Array[float]
	times.resize(games.size())
	times.fill(INF)
	for _round in ROUNDS:
		for index in games.size():
			times[index] = minf(times[index], await _time(games[index].fresh(), FRAMES))
	games.append(Games.Areas.new())
	times.append(await _time(games[-1].fresh(), 10))

	print("| %d bullets | A frame, less an empty one | Against the first |" % BULLETS)
	for index in range(1, games.size()):
		var time := times[index] - times[0]
		print("| %s | %.3f ms | %.1fx |" % [games[index].title(), time, time / (times[1] - times[0])])
	print("An empty frame takes %.3f ms. Load: %s" % [times[0], _first_line("/proc/loadavg")])
	for game in games:
		game.free()
	quit()


# Gives the milliseconds of one frame.
func _time(game: Games.Game, frames: int) -> float:
	root.add_child(game)
	game.begin(BULLETS)
	for _frame in 3:
		await process_frame
	var start := _cpu_milliseconds()
	for _frame in frames:
		await process_frame
	var time := (_cpu_milliseconds() - start) / frames
	print_verbose("%s: %.3f ms, %d bullets, %d hits" % [game.title(), time, game.count(), game.hits])
	assert(game is Games.Empty or absi(game.count() - BULLETS) < BULLETS * 0.05, "the games must be alike")
	game.free()
	return time


# Linux brings this figure up to date when the thread sleeps.
func _cpu_milliseconds() -> float:
	OS.delay_usec(100)
	return _first_line("/proc/thread-self/schedstat").get_slice(" ", 0).to_float() / 1e6


func _first_line(path: String) -> String:
	return FileAccess.open(path, FileAccess.READ).get_line()
