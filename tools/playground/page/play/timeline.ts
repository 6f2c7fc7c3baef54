// Plays, pauses and seeks. A tick depends only on the pattern, the ship's earlier moves and the signals that were
// sent, so any can be had again.
import { Clock } from "salvo";
import { ship, type Point } from "./rules";
import type { Checkpoint, Cue, Show } from "./show";

export const lastTick = 7200;

/** Where a pattern is first shown, so that the field is not empty. */
export const openingTick = 300;

/** Of a longer frame only this much counts, so that a heavy pattern is still drawn every few ticks. */
const longestFrameMs = 67;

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

    /** The score of the last run that came to its end. */
    lastRun: { hits: number; grazes: number } | null = null;

    private cues: Cue[] = [];
    private moves: Move[] = [{ tick: 0, ...ship.start }];
    private checkpoints: Checkpoint[];
    /** Nobody flew the ship before this tick, so its hits do not count. */
    private scoringFrom = 0;
    private readonly clock = new Clock();
    private recent = { ms: 0, ticks: 0 };

    constructor(public show: Show) {
        this.checkpoints = [show.save()];
    }

    /** Changes to a show at tick 0. The tick, the moves and the signals stay, so an edit changes the very picture in view. */
    replace(show: Show): void {
        const sameField = show.field === this.show.field;
        this.show.dispose();
        this.show = show;
        this.checkpoints = [show.save()];
        this.recent = { ms: 0, ticks: 0 };
        if (!sameField) this.restart(Math.min(this.wanted, openingTick));
    }

    /** Plays up to a tick with the ship in one place throughout, and no signals. */
    restart(tick: number, place = this.ship): void {
        this.seek(0);
        this.fly(place);
        this.cues = [];
        this.scoringFrom = tick;
        this.seek(tick);
    }

    /** With a `runUp`, at least that many ticks before the wanted one are played, even if they have been already. */
    seek(tick: number, runUp = 0): void {
        this.wanted = Math.max(0, Math.min(tick, lastTick));
        if (this.wanted < this.scoringFrom) this.forgetFuture();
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
        this.forgetFuture();
    }

    /** Sends a signal in this tick, in place of any that came after it. A pattern's first tick hears none. */
    send(name: string, value: number): void {
        const tick = Math.max(this.wanted, 1);
        this.cues = [...this.cues.filter((cue) => cue.tick <= tick), { tick, name, value }];
        this.forgetFuture();
    }

    /** Does one frame's work. `steer` is called before each new tick, and may `fly`. */
    advance(elapsedMs: number, steer: () => void): void {
        if (this.playing && this.settled) {
            if (this.wanted === lastTick || (this.wanted >= 60 && this.show.over)) this.beginAgain();
            const due = this.clock.advance(Math.min(elapsedMs, longestFrameMs));
            for (let ticks = due; ticks > 0 && this.wanted < lastTick; --ticks, ++this.wanted) steer();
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
        return this.playing ? this.clock.alpha : 1;
    }

    get ship(): Point {
        return this.shipAt(this.wanted);
    }

    /** The moves that led to the show's tick. */
    get path(): Move[] {
        return this.moves.filter(({ tick }) => tick === 0 || tick < this.now);
    }

    /** The signals that the show has been sent, or will be. */
    get sent(): Cue[] {
        return this.cues.filter((cue) => this.show.knows(cue));
    }

    /** A mean of the last hundred or so, since a browser's clock is too coarse to time one. */
    get msATick(): number {
        return this.recent.ms / Math.max(this.recent.ticks, 1);
    }

    private forgetFuture(): void {
        this.checkpoints = this.checkpoints.filter(({ notes }) => notes.now <= this.wanted);
        this.scoringFrom = Math.min(this.scoringFrom, this.wanted);
    }

    private beginAgain(): void {
        const { hits, grazes } = this.show.notes;
        if (this.now > this.scoringFrom) this.lastRun = { hits, grazes };
        this.restart(0);
    }

    private tick(): void {
        const { now, show } = this;
        const began = performance.now();
        show.tick({
            from: this.shipAt(Math.max(now - 1, 0)),
            to: this.shipAt(now),
            cues: this.cues.filter((cue) => cue.tick === now && show.knows(cue)),
            isScored: now >= this.scoringFrom,
        });
        this.recent = { ms: this.recent.ms * 0.99 + performance.now() - began, ticks: this.recent.ticks * 0.99 + 1 };
        this.onTick();

        // With fewer checkpoints, a seek only takes longer.
        if (this.now % ticksBetweenCheckpoints !== 0 || this.now <= this.checkpoints.at(-1)!.notes.now) return;
        const bytes = this.checkpoints.reduce((sum, { snapshot }) => sum + snapshot.length, 0);
        if (bytes < mostCheckpointBytes) this.checkpoints.push(this.show.save());
    }

    private shipAt(when: number): Point {
        let [low, high] = [0, this.moves.length - 1];
        while (low < high) {
            const middle = Math.ceil((low + high) / 2);
            if (this.moves[middle]!.tick <= when) low = middle;
            else high = middle - 1;
        }
        const { x, y } = this.moves[low]!;
        return { x, y };
    }
}
