// One pattern playing on its field, with the ship's score. ../programs writes the same rules as programs.
import type { List, Part, PatternId, Pool, Report, Resource, Rng, Salvo, Scene, Strike } from "salvo";
import { boxOf, inUnits, margin, px, seed, ship, type Field, type Point } from "./rules";

/** All that a tick changes outside the library. */
interface Notes {
    now: number;
    hits: number;
    grazes: number;
    /** For each slot of the pool, the generation of the last shot that was counted. */
    hitBy: Map<number, number>;
    grazedBy: Map<number, number>;
    /** The tick of the last hit. */
    lastHit: number;
    /** The last limit that the pattern ran into, or "". */
    warning: string;
    pattern: PatternId | null;
}

export interface Checkpoint {
    snapshot: Uint8Array;
    notes: Notes;
}

export abstract class Show {
    notes: Notes = {
        now: 0,
        hits: 0,
        grazes: 0,
        hitBy: new Map(),
        grazedBy: new Map(),
        lastHit: -Infinity,
        warning: "",
        pattern: null,
    };
    /** What the text is unlikely to mean. */
    warnings: string[] = [];
    abstract readonly pool: Pool;
    abstract readonly field: Field;
    protected readonly rng: Rng;
    protected readonly scene: Scene;

    /** What the show makes goes into `owned`, so that it can be freed even if a constructor throws. */
    constructor(
        protected readonly salvo: Salvo,
        private readonly owned: Pick<Resource, "dispose">[],
    ) {
        this.rng = this.own(salvo.createRng(seed));
        this.scene = this.own(salvo.createScene());
    }

    /** Plays one tick with the ship at that place. */
    tick(place: Point, scoring: boolean): void {
        const pos = inUnits(place);
        const { refused, stopped, line, cause } = this.fire(pos);
        if (refused > 0) this.notes.warning = "The pool is full, so new shots are refused.";
        if (stopped > 0) this.notes.warning = `The pattern was stopped${line ? ` at line ${line}` : ""}: ${cause}.`;
        this.pool.step(boxOf(this.field.half, margin), [pos]);
        this.scene.setTargets([
            { pos, radius: ship.radius * px, layers: 1, key: 0, role: this.shipRole },
            { pos, radius: (ship.radius + ship.graze) * px, layers: 1, key: 1, role: "sensor" },
        ]);
        const strikes = this.pool.collide(this.scene);
        if (scoring) this.score(strikes);
        this.reportStrikes();
        ++this.notes.now;
    }

    /** Where the emitter is, in pixels, while it runs. */
    get emitter(): Point | null {
        return this.field.emitter;
    }

    /** Whether nothing is left to see. */
    get over(): boolean {
        return this.emitter === null && this.pool.size === 0;
    }

    checksum(): string {
        return this.salvo
            .checksum(...this.parts)
            .toString(16)
            .padStart(16, "0");
    }

    save(): Checkpoint {
        return { snapshot: this.salvo.snapshot(...this.parts), notes: structuredClone(this.notes) };
    }

    restore({ snapshot, notes }: Checkpoint): void {
        this.salvo.restore(snapshot, ...this.parts);
        this.notes = structuredClone(notes);
    }

    dispose(): void {
        for (const resource of this.owned.splice(0)) resource.dispose();
    }

    /** Its state, in the order of the checksum. */
    protected abstract readonly parts: Part[];
    /** A sensor counts shots and leaves them as they are. */
    protected readonly shipRole: "body" | "sensor" = "sensor";
    protected abstract fire(aim: Point): Omit<Report, "fired">;
    /** Passes on the tick's strikes, to a pattern that can hear them. */
    protected reportStrikes(): void {}

    protected own<T extends Pick<Resource, "dispose">>(resource: T): T {
        this.owned.push(resource);
        return resource;
    }

    /** A shot counts once, though a beam strikes in every tick. */
    private score(strikes: List<Strike>): void {
        const { notes } = this;
        const { u32, stride, offsets } = strikes;
        for (let at = 0; at < u32.length; at += stride / 4) {
            const target = u32[at + offsets.target / 4]!;
            if (target > 1) continue; // a wall
            const [slot, generation] = [u32[at + offsets.shot / 4]!, u32[at + offsets.shot / 4 + 1]!];
            const counted = target === 0 ? notes.hitBy : notes.grazedBy;
            if (counted.get(slot) === generation) continue;
            counted.set(slot, generation);
            if (target === 0) notes.lastHit = notes.now;
            ++notes[target === 0 ? "hits" : "grazes"];
        }
    }
}
