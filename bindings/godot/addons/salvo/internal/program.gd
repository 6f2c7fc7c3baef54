@tool
# One version of a pattern file, compiled.

const Handle := preload("handle.gd")

enum Names { PATTERNS, LOOKS, SIGNALS, WARNINGS }

var handle: Handle
var digest: int  # of the text, so that every machine gives a file the same name
var path: String
var patterns: PackedStringArray
var looks: PackedStringArray
var signal_names: PackedStringArray
var params: Dictionary[String, Param]  # by name, in lower case
var has_beams: bool
var may_home: bool  # if not, its bullets need no goals


func _init(compiled: int, text: String) -> void:
	handle = Handle.new(compiled)
	# Git may change the line ends on the way to another player.
	digest = text.replace("\r\n", "\n").md5_buffer().decode_s64(0)
	patterns = PackedStringArray(SalvoNative.program_names(compiled, Names.PATTERNS))
	looks = PackedStringArray(SalvoNative.program_names(compiled, Names.LOOKS))
	signal_names = PackedStringArray(SalvoNative.program_names(compiled, Names.SIGNALS))
	has_beams = SalvoNative.program_has_beams(compiled)
	may_home = text.containsn("seek") or text.containsn("pull") or text.containsn("arrive")
	for row: Array in SalvoNative.program_parameters(compiled):
		var param := Param.new(row)
		params[param.name.to_lower()] = param


func title() -> String:
	return path if path else "a pattern with no file"


func look(tag: int) -> String:
	return looks[tag] if tag < looks.size() else ""


func default_entry() -> String:
	return "main" if patterns.is_empty() or has_name(patterns, "main") else patterns[0]


static func has_name(names: PackedStringArray, wanted: String) -> bool:
	for name in names:
		if name.nocasecmp_to(wanted) == 0:
			return true
	return false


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
