// Plays, pauses and seeks. A tick depends only on the pattern and the ship's earlier moves, so any can be had again.
import { ship, type Point } from "./rules";
import type { Checkpoint, Show } from "./show";

export const lastTick = 3600;

/** Where a pattern is first shown, so that the field is not empty. */
export const openingTick = 300;

const tickMs = 1000 / 60;

/** The most work in a frame, but for the tick that is under way. A heavy pattern slows down, and the page does not. */
const budgetMs = 20;

const ticksBetweenCheckpoints = 60;
const mostCheckpointBytes = 128 << 20;

/** Where the ship is from a tick onward. */
export interface Move extends Point {
    tick: number;
}

export class Timeline {
    playing = true;
    /** The tick to show. The show may be some frames behind. */
    wanted = 0;
    /** Called after each tick. */
    onTick = (): void => {};

    private moves: Move[] = [{ tick: 0, ...ship.start }];
    private checkpoints: Checkpoint[];
    /** Nobody flew the ship before this tick, so its hits do not count. */
    private scoringFrom = 0;
    private fraction = 0;
    private recent = { ms: 0, ticks: 0 };

    constructor(public show: Show) {
        this.checkpoints = [show.save()];
    }

    /** Changes to a show at tick 0. A pause keeps its tick and its moves, so an edit changes the very picture in view. */
    replace(show: Show): void {
        const sameField = show.field === this.show.field;
        this.show.dispose();
        this.show = show;
        this.checkpoints = [show.save()];
        this.recent = { ms: 0, ticks: 0 };
        if (this.playing || !sameField) this.restart(Math.min(this.wanted, openingTick));
    }

    /** Plays up to a tick with the ship in one place throughout. */
    restart(tick: number, place = this.ship): void {
        this.seek(0);
        this.fly(place);
        this.scoringFrom = tick;
        this.seek(tick);
    }

    /** With a `runUp`, at least that many ticks before the wanted one are played, even if they have been already. */
    seek(tick: number, runUp = 0): void {
        this.wanted = Math.max(0, Math.min(tick, lastTick));
        const from = Math.max(0, this.wanted - runUp);
        const nearest = this.checkpoints.findLast(({ notes }) => notes.now <= from)!;
        if (this.now < nearest.notes.now || this.now > from) this.show.restore(nearest);
    }

    /** Stops where the show is, even if it was on its way to a later tick. */
    pause(): void {
        this.playing = false;
        this.wanted = this.now;
    }

    /** Puts the ship there from this tick on, in place of whatever came after it. */
    fly({ x, y }: Point): void {
        const { half } = this.show.field;
        const within = (value: number, most: number) => Math.round(Math.max(-most, Math.min(value, most))) || 0;
        const move = { tick: this.wanted, x: within(x, half.x), y: within(y, half.y) };
        this.moves = [...this.moves.filter(({ tick }) => tick < this.wanted), move];
        this.checkpoints = this.checkpoints.filter(({ notes }) => notes.now <= this.wanted);
        this.scoringFrom = Math.min(this.scoringFrom, this.wanted);
    }

    /** Does one frame's work. `steer` is called before each new tick, and may `fly`. */
    advance(elapsedMs: number, steer: () => void): void {
        if (this.playing && this.settled) {
            if (this.wanted === lastTick || (this.wanted >= 60 && this.show.over)) this.restart(0);
            const due = this.fraction + Math.min(elapsedMs / tickMs, 4);
            this.fraction = due % 1;
            for (let ticks = Math.floor(due); ticks > 0 && this.wanted < lastTick; --ticks, ++this.wanted) steer();
        }
        const deadline = performance.now() + budgetMs;
        while (!this.settled && performance.now() < deadline) this.tick();
    }

    get now(): number {
        return this.show.notes.now;
    }

    get settled(): boolean {
        return this.now === this.wanted;
    }

    /** How far through the last tick to draw. */
    get alpha(): number {
        return this.playing ? this.fraction : 1;
    }

    get ship(): Point {
        return this.shipAt(this.wanted);
    }

    /** The moves that led to the show's tick. */
    get path(): Move[] {
        return this.moves.filter(({ tick }) => tick === 0 || tick < this.now);
    }

    /** A mean of the last hundred or so, since a browser's clock is too coarse to time one. */
    get msATick(): number {
        return this.recent.ms / Math.max(this.recent.ticks, 1);
    }

    private tick(): void {
        const began = performance.now();
        this.show.tick(this.shipAt(this.now), this.now >= this.scoringFrom);
        this.recent = { ms: this.recent.ms * 0.99 + performance.now() - began, ticks: this.recent.ticks * 0.99 + 1 };
        this.onTick();

        // With fewer checkpoints, a seek only takes longer.
        if (this.now % ticksBetweenCheckpoints !== 0 || this.now <= this.checkpoints.at(-1)!.notes.now) return;
        const bytes = this.checkpoints.reduce((sum, { snapshot }) => sum + snapshot.length, 0);
        if (bytes < mostCheckpointBytes) this.checkpoints.push(this.show.save());
    }

    private shipAt(when: number): Point {
        return this.moves.findLast(({ tick }) => tick <= when)!;
    }
}
