@tool
# One version of a pattern file, compiled.

# The parts of what SalvoNative.program_read gives.
enum Read { MISTAKE, HANDLE, PATTERNS, SIGNALS, WARNINGS, PARAMS }

var id := 0  # its handle, or 0 if it has a mistake
var mistake: String
var digest: int  # of the text and that of its imports
var path: String
var imports: Dictionary[String, PackedByteArray]  # all that it asked for, by path; one that is missing is empty
var warnings: PackedStringArray
var patterns: PackedStringArray
var signal_names: PackedStringArray
var params: Dictionary[String, Param]  # by name, in lower case


# The compiler gets the file's own bytes, since a String would hide those that are not UTF-8.
func _init(bytes: PackedByteArray, file: String) -> void:
	path = file
	var read := SalvoNative.program_read(bytes, _import)
	mistake = read[Read.MISTAKE]
	if mistake:
		return
	id = read[Read.HANDLE]
	patterns = read[Read.PATTERNS]
	signal_names = read[Read.SIGNALS]
	warnings = read[Read.WARNINGS]
	for row: Array in read[Read.PARAMS]:
		var param := Param.new(row)
		params[param.name.to_lower()] = param
	var text := bytes.get_string_from_utf8()
	for imported in imports:
		text += imports[imported].get_string_from_utf8()
	# Git may change the line ends on the way to another player.
	digest = text.replace("\r\n", "\n").md5_buffer().decode_s64(0)
	SalvoNative.program_name(id, path, digest)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and id != 0:
		SalvoNative.program_free(id)


static func bytes_of(file: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes(file) if FileAccess.file_exists(file) else PackedByteArray()


func title() -> String:
	return path if path else "a pattern with no file"


func default_entry() -> String:
	return "main" if patterns.is_empty() or has_name(patterns, "main") else patterns[0]


static func has_name(names: PackedStringArray, wanted: String) -> bool:
	for name in names:
		if name.nocasecmp_to(wanted) == 0:
			return true
	return false


# Gives the bytes of an import, or null. None may lie outside the project or the user's folder.
func _import(name: String) -> Variant:
	var from_root := name.begins_with("/") or path.is_empty()
	var file := ("res://" if from_root else path.get_base_dir()).path_join(name.trim_prefix("/")).simplify_path()
	if ".." in file.split("/"):
		return null
	imports[file] = bytes_of(file)
	if FileAccess.file_exists(file):
		return imports[file]
	return null


class Param:
	var name: String
	var unit: String
	var value: float
	var least: float
	var most: float
	var step: float

	func _init(row: Array) -> void:
		name = row[0]
		unit = row[1]
		value = row[2]
		least = row[3]
		most = row[4]
		step = row[5]

	# An end such as 0.1 is not quite the same number in fixed point.
	func allows(wanted: float) -> bool:
		return absf(wanted - clampf(wanted, least, most)) < 1e-9

	func as_property() -> Dictionary:
		var slider := "%s,%s,%s" % [String.num(least, 6), String.num(most, 6), String.num(step if step else 0.001, 6)]
		if most - least > 1e9:
			slider += ",hide_control"
		if unit:
			slider += ",suffix:" + unit
		return {
			name = "params/" + name, type = TYPE_FLOAT, usage = PROPERTY_USAGE_EDITOR,
			hint = PROPERTY_HINT_RANGE, hint_string = slider,
		}
