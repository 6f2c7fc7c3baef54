// Plays whole ticks at a fixed rate, whatever that of the screen, and draws between the last two.
import { checked, finite, refuse, type Check } from "./checks.js";

/** After a longer pause, as in a hidden tab, the game goes on from where it was and does not race to catch up. */
const longestFrameMs = 250;

const positive: Check = (value) => (finite(value) > 0 ? finite(value) : refuse("above 0", value));
const callable: Check<unknown> = (value) => (typeof value === "function" ? value : refuse("a function", value));

/** Turns the time that has passed into ticks, for a game that has a loop of its own. */
export class Clock {
    readonly #rate: number;
    #alpha = 0;

    /** `rate` is the ticks in a second. */
    constructor(rate = 60) {
        this.#rate = checked(positive, rate, "rate");
    }

    /** Gives how many ticks to play now that `elapsedMs` more have passed. At most 250 of those count. */
    advance(elapsedMs: number): number {
        const counted = Math.max(0, Math.min(checked(finite, elapsedMs, "elapsedMs"), longestFrameMs));
        const due = this.#alpha + (counted * this.#rate) / 1000;
        this.#alpha = due % 1;
        return Math.floor(due);
    }

    /** How far through the last tick to draw, from 0 to 1. */
    get alpha(): number {
        return this.#alpha;
    }
}

export interface Loop {
    /** While this is true it plays no ticks, and goes on drawing. */
    paused: boolean;
    /** Ends it for good. */
    stop(): void;
}

/**
 * Calls `tick` 60 times a second, or at another `rate`, and `draw` once in each frame of the screen. Where there is no
 * screen, as in Node, a timer stands in. If either throws, the loop ends.
 */
export function loop(tick: () => void, draw?: (alpha: number) => void, rate = 60): Loop {
    checked(callable, tick, "tick");
    if (draw !== undefined) checked(callable, draw, "draw");
    const clock = new Clock(rate);
    let [stopped, last] = [false, undefined as number | undefined];
    const control: Loop = { paused: false, stop: () => void (stopped = true) };

    function next(): void {
        if (typeof requestAnimationFrame === "function") requestAnimationFrame(frame);
        else setTimeout(() => frame(performance.now()), Math.min(1000 / rate, longestFrameMs / 2));
    }

    function frame(now: number): void {
        let due = control.paused ? 0 : clock.advance(now - (last ?? now));
        last = now;
        for (; due > 0 && !stopped && !control.paused; --due) tick();
        if (!stopped) draw?.(clock.alpha);
        if (!stopped) next();
    }

    next();
    return control;
}
