// Plays, pauses and seeks. A tick depends only on the pattern and the aims before it, so any tick can be had again.
import type { Engine } from "./engine";
import type { Point } from "./pattern";

export const lastTick = 3600;

/** Where a pattern is first shown, so that the field is not empty. */
export const openingTick = 300;
export const openingAim: Point = { x: 0, y: 260 };

const tickMs = 1000 / 60;

/** The most work in a frame, but for the tick that is under way. A heavy pattern slows down, and the page does not. */
const budgetMs = 20;

/** The aim from a tick onward. */
export interface Move extends Point {
    tick: number;
}

export class Timeline {
    playing = true;
    /** The tick to show. The engine may be some frames behind. */
    wanted = 0;

    private moves: Move[] = [{ tick: 0, ...openingAim }];
    private fraction = 0;
    private recent = { ms: 0, ticks: 0 };

    constructor(private readonly engine: Engine) {}

    /** Call after a load. A pause keeps its tick and its aims, so that an edit changes the very picture in view. */
    patternChanged(): void {
        this.recent = { ms: 0, ticks: 0 };
        if (this.playing) this.restart(openingTick);
    }

    /** Plays up to a tick with one aim throughout. */
    restart(tick: number, { x, y } = this.aim): void {
        this.seek(0);
        this.point({ x, y });
        this.seek(tick);
    }

    seek(tick: number): void {
        this.wanted = Math.max(0, Math.min(tick, lastTick));
        this.engine.approach(this.wanted);
    }

    /** Aims from this tick on, in place of whatever came after it. */
    point(aim: Point): void {
        this.moves = [...this.moves.filter(({ tick }) => tick < this.wanted), { tick: this.wanted, ...aim }];
        this.engine.forgetAfter(this.wanted);
    }

    /** Does one frame's work. */
    advance(elapsedMs: number): void {
        if (this.playing && this.settled) {
            if (this.wanted === lastTick) this.restart(0);
            const due = this.fraction + Math.min(elapsedMs / tickMs, 4);
            this.fraction = due % 1;
            this.wanted = Math.min(this.wanted + Math.floor(due), lastTick);
        }
        const deadline = performance.now() + budgetMs;
        while (!this.settled && performance.now() < deadline) {
            const ms = this.engine.tick(this.aimAt(this.engine.now));
            this.recent = { ms: this.recent.ms * 0.99 + ms, ticks: this.recent.ticks * 0.99 + 1 };
        }
    }

    get settled(): boolean {
        return this.engine.now === this.wanted;
    }

    /** How far through the last tick to draw. */
    get alpha(): number {
        return this.playing ? this.fraction : 1;
    }

    get aim(): Point {
        return this.aimAt(this.wanted);
    }

    /** The moves that led to the engine's tick. */
    get path(): Move[] {
        return this.moves.filter(({ tick }) => tick === 0 || tick < this.engine.now);
    }

    /** A mean of the last hundred or so, since a browser's clock is too coarse to time one. */
    get msATick(): number {
        return this.recent.ms / Math.max(this.recent.ticks, 1);
    }

    private aimAt(when: number): Point {
        return this.moves.findLast(({ tick }) => tick <= when) ?? openingAim;
    }
}
