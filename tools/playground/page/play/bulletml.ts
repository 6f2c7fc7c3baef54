// A BulletML file, which faces down and starts again once it is over.
import { SalvoError, type Part, type PatternId, type Player, type Report, type Resource, type Salvo } from "salvo";
import type { Pattern } from "../pattern";
import { PoolShow } from "./pool";
import { bulletmlRound, px, type Point } from "./rules";

const encoder = new TextEncoder();

/** A bullet's tag, and so its colour, is the sum of its label's first eight bytes. */
function tagOf(label: string): number {
    const bytes = encoder.encode(label).subarray(0, 8);
    return bytes.reduce((sum, byte) => sum + byte, 0);
}

export class BulletmlShow extends PoolShow {
    protected readonly parts: Part[];
    private readonly player: Player;
    private readonly rank: number;

    constructor(salvo: Salvo, owned: Resource[], { text, rank }: Pattern) {
        super(salvo, owned);
        const { capacity } = this.field;
        const program = this.own(salvo.readBulletml(text));
        this.warnings = program.warnings;
        this.rank = rank / 100;
        this.player = this.own(salvo.createPlayer(program, capacity));
        this.parts = [this.pool, this.player, this.rng];
    }

    protected fire(aim: Point): Report {
        const { notes, player, pool } = this;
        if (notes.now % bulletmlRound === 0 && !(notes.round && player.position(notes.round)))
            notes.round = this.start() ?? notes.round;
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
