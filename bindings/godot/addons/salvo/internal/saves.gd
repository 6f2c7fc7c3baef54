@tool
# The part of loading a state that needs Godot: its pattern files, and the MD5 of version 1. See src/saves.hpp.

# Where the parts of the header of version 1 are.
enum At { VERSION = 4, NUMBERS_SIZE = 8, PATHS_SIZE = 12, CHECK = 16, BODY = 24 }


# Says why it refuses, if it does.
static func restore(world: SalvoWorld, state: PackedByteArray) -> String:
	if state.size() >= At.BODY and state.decode_u32(At.VERSION) == 1 and not _has_its_md5(state):
		return "it is damaged or cut short"
	if world.is_inside_tree():
		world._level.update()
	var offered: PackedStringArray
	var refusal := SalvoNative.game_load(world._game.id, state)
	var file: String = refusal[1]
	while file not in offered and _offer(world, file):
		offered.append(file)
		refusal = SalvoNative.game_load(world._game.id, state)
		file = refusal[1]
	world._level.is_in_doubt = true
	return refusal[0]


# Bullets outlast their emitters, so a file may have to be loaded. A state can load nothing but a pattern file.
static func _offer(world: SalvoWorld, path: String) -> bool:
	if not (path.begins_with("res://") and path.ends_with(".salvo") and ".." not in path):
		return false
	var pattern: SalvoPattern = load(path) if ResourceLoader.exists(path) else null
	if pattern == null or pattern._program == null:
		return false
	SalvoNative.game_add_program(world._game.id, pattern._program.id)
	return true


static func _has_its_md5(state: PackedByteArray) -> bool:
	var end := At.BODY + state.decode_u32(At.NUMBERS_SIZE) + state.decode_u32(At.PATHS_SIZE)
	if end == At.BODY or end >= state.size():
		return false
	var md5 := HashingContext.new()
	md5.start(HashingContext.HASH_MD5)
	md5.update(state.slice(At.BODY, end))
	return md5.finish().decode_s64(0) == state.decode_s64(At.CHECK)
