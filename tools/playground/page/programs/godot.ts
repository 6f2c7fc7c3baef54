// Writes a script for Godot that plays what the page played, with the addon's nodes.
import { withImportsInside } from "../edit/imports";
import { margin, seed, ship } from "../play/rules";
import { ScriptShow } from "../play/script";
import { entryOf, linesOf, listMoves, quote, summary, Unwritable, type Run } from "./run";

const quoted = (text: string) => quote(text, (letter) => `\\U${letter.codePointAt(0)!.toString(16).padStart(6, "0")}`);

export function toGodot(run: Run): string {
    const { show, pattern, path, cues } = run;
    if (!(show instanceof ScriptShow)) throw new Unwritable("Godot's addon plays pattern files, not JSON or BulletML.");
    const entry = entryOf(show);
    if (show.notes.now === 0) throw new Unwritable("Godot starts a pattern in its first tick, so play at least one.");
    // The addon imports only from the project's files, and this is to be one script.
    const text = withImportsInside(pattern.text, show.files);
    if (text.includes("\0")) throw new Unwritable("Godot's strings cannot hold this text's zero character.");
    const { half, emitter, capacity } = show.field;
    const sent = cues.map(
        ({ tick, name, value }) => `\n\tif tick == ${tick}:\n\t\temitter.send(${quoted(name)}, ${value})`,
    );
    return `# ${summary(run)}
# Save it as ${pattern.name}.gd, put it on a Node2D, and run the scene.
# First unzip salvo-godot-VERSION.zip into the project. ./dev godot makes it in salvo's source tree: see its docs/godot.md.
extends Node2D

const SOURCE: Array[String] = [
	${linesOf(text).map(quoted).join(",\n\t")},
]

# Where the ship went: at which tick, and to which pixel.
const MOVES: Dictionary[int, Vector2] = {${listMoves(path, "\t", ({ tick, x, y }) => `${tick}: Vector2(${x}, ${y})`)}
}

var world := SalvoWorld.new()
var ship := SalvoHitbox.new()
var emitter := SalvoEmitter.new()
var tick := 0


func _ready() -> void:
	world.position = get_viewport_rect().get_center()
	world.field = Rect2(${-half.x}, ${-half.y}, ${2 * half.x}, ${2 * half.y})
	world.margin = ${margin}
	world.capacity = ${capacity}
	world.random_seed = ${seed}
	world.manual = true
	add_child(world)

	ship.radius = ${ship.radius}
	ship.graze = ${ship.graze}
	world.add_child(ship)

	var pattern := SalvoPattern.new()
	pattern.source = "".join(SOURCE)
	emitter.pattern = pattern
	emitter.entry = ${quoted(entry)}
	emitter.position = Vector2(${emitter.x}, ${emitter.y})
	emitter.rank = ${pattern.rank / 100}
	world.add_child(emitter)
	emitter.play()


func _physics_process(_delta: float) -> void:
	if tick == ${show.notes.now}:
		print(String.num_uint64(world.core_checksum(), 16).lpad(16, "0"))
	ship.position = MOVES.get(tick, ship.position)${sent.join("")}
	world.tick()
	tick += 1
`;
}
