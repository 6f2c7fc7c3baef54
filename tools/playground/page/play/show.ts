// One pattern playing on its field, with the ship's score. ../programs writes the same rules as programs.
import type { List, Part, PatternId, Resource, Salvo, Sprite } from "salvo";
import type { Field, Point } from "./rules";

/** A signal, and the tick that it is sent in. */
export interface Cue {
    tick: number;
    name: string;
    value: number;
}

/** All that a tick changes outside the library. */
interface Notes {
    now: number;
    hits: number;
    grazes: number;
    /** For each shot's slot, the generation of the last that was counted. */
    counted: Record<"hits" | "grazes", Map<number, number>>;
    /** The tick of the last hit. */
    lastHit: number;
    /** The sum of each `value` over the shots that have hit. */
    values: Map<string, number>;
    /** The last few signals that the pattern has sent. */
    heard: Cue[];
    /** The last limit that the pattern ran into, or "". */
    warning: string;
    /** The last start of a BulletML file. */
    round?: PatternId;
}

export interface Checkpoint {
    snapshot: Uint8Array;
    notes: Notes;
}

/** What the player does in a tick. */
export interface Input {
    /** The ship meets all that lies between these. */
    from: Point;
    to: Point;
    cues: Cue[];
    isScored: boolean;
}

export abstract class Show {
    notes: Notes = {
        now: 0,
        hits: 0,
        grazes: 0,
        counted: { hits: new Map(), grazes: new Map() },
        lastHit: -Infinity,
        values: new Map(),
        heard: [],
        warning: "",
    };
    /** What the text is unlikely to mean. */
    warnings: string[] = [];
    /** The names of its signals. */
    signals: string[] = [];
    abstract readonly field: Field;

    /** What the show makes goes into `owned`, so that it can be freed even if a constructor throws. */
    constructor(
        protected readonly salvo: Salvo,
        private readonly owned: Pick<Resource, "dispose">[],
    ) {}

    tick(input: Input): void {
        this.play(input);
        ++this.notes.now;
    }

    /** The number of live shots. */
    abstract get size(): number;

    /** Where the emitters are, with the pattern's own first. */
    abstract get emitters(): Point[];

    /** Whether nothing is left to see. */
    abstract get over(): boolean;

    /** Its shots in pixels, `alpha` of the way through the last tick. */
    abstract sprites(alpha: number): List<Sprite>;

    /** A signal that was sent to an earlier text may mean nothing to this one. */
    knows({ name }: Cue): boolean {
        return this.signals.some((signal) => signal.toLowerCase() === name.toLowerCase());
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
    protected abstract play(input: Input): void;

    protected own<T extends Pick<Resource, "dispose">>(resource: T): T {
        this.owned.push(resource);
        return resource;
    }

    /** A shot counts once, though a beam strikes in every tick. Says whether this was that time. */
    protected count(kind: "hits" | "grazes", slot: number, generation: number): boolean {
        const { notes } = this;
        if (notes.counted[kind].get(slot) === generation) return false;
        notes.counted[kind].set(slot, generation);
        if (kind === "hits") notes.lastHit = notes.now;
        ++notes[kind];
        return true;
    }

    protected noteRefused(): void {
        this.notes.warning = "The pool is full, so new shots are refused.";
    }

    protected noteStopped(cause: string, line: number, file = ""): void {
        const place = `${line ? ` at line ${line}` : ""}${file ? ` of "${file}"` : ""}`;
        this.notes.warning = `The pattern was stopped${place}: ${cause}.`;
    }
}
