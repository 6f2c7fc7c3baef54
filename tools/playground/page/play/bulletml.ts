// A BulletML file, which faces down and starts again once it is over.
import {
    SalvoError,
    type Part,
    type PatternId,
    type Player,
    type Pool,
    type Report,
    type Resource,
    type Salvo,
} from "salvo";
import type { Pattern } from "../pattern";
import { bulletmlRound, px, squareField, type Point } from "./rules";
import { Show } from "./show";

const encoder = new TextEncoder();

/** A bullet's tag, and so its colour, is the sum of its label's first eight bytes. */
function tagOf(label: string): number {
    const bytes = encoder.encode(label).subarray(0, 8);
    return bytes.reduce((sum, byte) => sum + byte, 0);
}

export class BulletmlShow extends Show {
    readonly field = squareField;
    readonly pool: Pool;
    protected readonly parts: Part[];
    private readonly player: Player;
    private readonly rank: number;

    constructor(salvo: Salvo, owned: Resource[], { text, rank }: Pattern) {
        super(salvo, owned);
        const { capacity } = this.field;
        const program = this.own(salvo.readBulletml(text));
        this.notes.warning = program.warnings[0] ?? "";
        this.rank = rank / 100;
        this.pool = this.own(salvo.createPool({ capacity, motion: true }));
        this.player = this.own(salvo.createPlayer(program, capacity));
        this.parts = [this.pool, this.player, this.rng];
    }

    protected fire(aim: Point): Report {
        const { notes, player, pool } = this;
        if (notes.now % bulletmlRound === 0 && !(notes.pattern && player.position(notes.pattern)))
            notes.pattern = this.start() ?? notes.pattern;
        const report = player.tick(pool, this.rng, [aim]);
        for (const { shot, label } of player.fired()) {
            const fired = label && pool.get(shot);
            if (fired) pool.set(shot, { ...fired, tag: fired.tag + tagOf(label) });
        }
        return { ...report, cause: "something loops or fires without a wait" };
    }

    /** Gives null while earlier bullets fill the player. */
    private start(): PatternId | null {
        try {
            return this.player.startBulletml({ scale: px, rank: this.rank });
        } catch (error) {
            if (error instanceof SalvoError && error.code === "argument") return null;
            throw error;
        }
    }
}
