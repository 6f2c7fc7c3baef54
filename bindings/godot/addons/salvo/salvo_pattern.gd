@tool
@icon("icons/pattern.svg")
class_name SalvoPattern
extends Resource
## A file in salvo's pattern language, for a [SalvoEmitter] to play.
##
## Every [code].salvo[/code] file in the project loads as one of these. In the editor, and in a game that the editor
## has started, a file that is in use is read again soon after it, or a file that it imports, is saved. An
## [code]import[/code] is from the folder of its file, or from [code]res://[/code] if it begins with a slash.
## [codeblock lang=text]
## pattern main {
##   repeat every 20 as i { turned i * 7, ring 12 { fire { look "amber" } } }
## }
## [/codeblock]

const _Program := preload("internal/program.gd")

## The text. If it has a [member mistake], that is logged, and the last text that had none plays on.
@export_custom(PROPERTY_HINT_MULTILINE_TEXT, "monospace,no_wrap") var source: String:
	get:
		return _source
	set(text):
		_source = text
		_compile(text.to_utf8_buffer())

## The line, column and cause of the first mistake in [member source], or empty. It cannot be set.
@export_custom(PROPERTY_HINT_MULTILINE_TEXT, "", PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_READ_ONLY)
var mistake: String:
	get:
		return _mistake
	set(_ignored):
		pass

var _source := ""
var _mistake := ""
var _program: _Program
var _file := ""
var _file_bytes: PackedByteArray
var _file_lost := false
var _imports: Dictionary[String, PackedByteArray]  # those of the last text, even if that has a mistake


func _compile(bytes: PackedByteArray) -> void:
	var path := _file if _file else resource_path
	var compiled := _Program.new(bytes, path)
	var before := _mistake
	_mistake = compiled.mistake
	_imports = compiled.imports
	if _mistake.is_empty():
		_program = compiled
		for warning in compiled.warnings:
			push_warning("salvo: %s: %s" % [compiled.title(), warning])
	elif _mistake != before:
		push_error("salvo: %s: %s" % [path if path else "a pattern", _mistake])
	emit_changed()


func _read(path: String) -> Error:
	var bytes := FileAccess.get_file_as_bytes(path)
	var error := FileAccess.get_open_error()
	if error != OK or (path == _file and bytes == _file_bytes):
		return error
	_file = path
	_file_bytes = bytes
	_source = bytes.get_string_from_utf8()
	_compile(bytes)
	return OK


# A file's time is only good to a second, so this compares its bytes.
func _reload_if_saved() -> void:
	for path in _imports:
		if _Program.bytes_of(path) != _imports[path]:
			_compile(_source.to_utf8_buffer())
			break
	if resource_path.get_extension() != "salvo":
		return
	var lost := not FileAccess.file_exists(resource_path) or _read(resource_path) != OK
	if lost and not _file_lost:
		push_warning("salvo: %s can no longer be read, so its last version plays on." % resource_path)
	_file_lost = lost
