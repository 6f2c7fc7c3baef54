// A pattern file, played on a World.
import type { BodyId, List, Parameter, Part, PlayId, Resource, Salvo, Sprite, StrikeEvent, World } from "salvo";
import { int32, uint32 } from "../../../../bindings/js/src/codecs.js";
import type { Finder } from "../keep/imports";
import type { Pattern } from "../pattern";
import { px, scriptField, ship, worldOptions, type Point } from "./rules";
import { Show, type Input } from "./show";

/** wasm/weapon.cpp adds this to the package's module. */
interface Calls {
    started_emitters(world: number, pattern: number, places: number, room: number, count: number): number;
}

const mostEmitters = 1024;
const mostHeard = 4;

export class ScriptShow extends Show {
    readonly field = scriptField;
    readonly world: World;
    readonly parameters: Parameter[];
    /** The texts that it has imported, by path. */
    readonly files = new Map<string, string>();
    /** Its own, and then those. */
    readonly texts: string[];
    /** The pattern that plays: `main`, or else the first. A library has none. */
    readonly entry: string | undefined;
    protected readonly parts: Part[];
    private readonly valueNames: string[];
    private readonly ship: BodyId;
    private readonly pattern: PlayId | undefined;

    constructor(salvo: Salvo, owned: Resource[], { text, rank }: Pattern, finder: Finder) {
        super(salvo, owned);
        const load = (path: string) => {
            const found = finder(path);
            if (found) this.files.set(path, found.text);
            return found?.text;
        };
        const program = this.own(salvo.readProgram(text, [], load));
        const { patterns } = program;
        this.texts = [text, ...this.files.values()];
        this.warnings = program.warnings;
        this.signals = program.signals;
        this.parameters = program.parameters;
        this.valueNames = program.values;
        this.entry = patterns.find((name) => name.toLowerCase() === "main") ?? patterns[0];

        this.world = this.own(salvo.createWorld(worldOptions));
        this.parts = [this.world];
        this.ship = this.world.add({ pos: ship.start, radius: ship.radius, layers: 1 }, { graze: ship.graze });
        if (this.entry !== undefined)
            this.pattern = this.world.play(program, this.entry, this.field.emitter, { layers: 1, rank: rank / 100 });
    }

    get size(): number {
        return this.world.size;
    }

    get emitters(): Point[] {
        const { world, pattern } = this;
        const own = pattern && world.position(pattern);
        if (!pattern || !own) return [];
        const { wasm } = world;
        return wasm.run((c) => {
            const places = wasm.room(2 * int32.size * mostEmitters);
            const count = wasm.ask(uint32, (_, out) =>
                (c as unknown as Calls).started_emitters(world.handle, pattern, places, mostEmitters, out),
            );
            const axis = (index: number) => int32.read(wasm, places + index * int32.size) / px;
            return [
                own,
                ...Array.from({ length: count }, (_, index) => ({ x: axis(2 * index), y: axis(2 * index + 1) })),
            ];
        });
    }

    get over(): boolean {
        return this.pattern !== undefined && this.size === 0 && !this.world.running(this.pattern);
    }

    sprites(alpha: number): List<Sprite> {
        return this.world.draw({ alpha });
    }

    protected play({ to, cues, isScored }: Input): void {
        const { world, pattern, notes } = this;
        if (notes.now === 0) world.teleport(this.ship, to);
        else world.move(this.ship, to);
        for (const { name, value } of cues)
            if (pattern && world.getPattern(pattern)) world.signal(name, { pattern, value });

        const { strikes, sentSignals, overruns, refused } = world.tick();
        if (refused > 0) this.noteRefused();
        for (const { cause, line, file } of overruns) this.noteStopped(cause, line, file);
        for (let index = Math.max(0, sentSignals.length - mostHeard); index < sentSignals.length; ++index) {
            const { name, value } = sentSignals.get(index);
            notes.heard = [{ tick: notes.now, name, value }, ...notes.heard].slice(0, mostHeard);
        }
        if (isScored) for (const strike of strikes) this.score(strike);
    }

    private score({ role, shot: { id, values } }: StrikeEvent): void {
        if (!this.count(role === "sensor" ? "grazes" : "hits", id.index, id.generation) || role === "sensor") return;
        const sums = this.notes.values;
        for (const name of this.valueNames) sums.set(name, (sums.get(name) ?? 0) + values.get(name));
    }
}
