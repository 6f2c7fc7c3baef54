// Writes a script for Godot that plays what the page played, with the addon's nodes.
import { margin, seed, ship } from "../play/rules";
import { ScriptShow } from "../play/script";
import { listMoves, quoteLines, Unwritable, type Run } from "./run";

export function toGodot(run: Run): string {
    const { show, pattern, path } = run;
    if (!(show instanceof ScriptShow)) throw new Unwritable("Godot's addon plays pattern files, not JSON or BulletML.");
    if (pattern.text.includes("\0")) throw new Unwritable("Godot's strings cannot hold this text's zero character.");
    const { half, emitter, capacity } = show.field;
    const lines = quoteLines(pattern.text, (letter) => `\\U${letter.codePointAt(0)!.toString(16).padStart(6, "0")}`);
    return `# Plays ${show.notes.now} ticks as salvo's playground did, and prints the same count of shots: ${show.pool.size}
# The addon plays on a World and the playground does not, so their checksums differ.
# Put it on a Node2D, in a project that has salvo's addon, and run the scene.
extends Node2D

const SOURCE: Array[String] = [
	${lines.join(",\n\t")},
]

# Where the ship went: at which tick, and to which pixel.
const MOVES: Dictionary[int, Vector2] = {${listMoves(path, "\t", ({ tick, x, y }) => `${tick}: Vector2(${x}, ${y})`)}
}

var world := SalvoWorld.new()
var ship := SalvoHitbox.new()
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
	var emitter := SalvoEmitter.new()
	emitter.pattern = pattern
	emitter.position = Vector2(${emitter.x}, ${emitter.y})
	emitter.rank = ${pattern.rank / 100}
	emitter.target = ship
	world.add_child(emitter)
	emitter.play()


func _physics_process(_delta: float) -> void:
	if tick == ${show.notes.now}:
		print(world.get_bullet_count())
	ship.position = MOVES.get(tick, ship.position)
	ship.reset_sweep()
	world.tick()
	tick += 1
`;
}
