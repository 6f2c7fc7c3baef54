// The values at which a slider stops. There are few enough that a drag can reach each one.

/** No slider has fewer pixels than this. */
const mostStops = 110;

/** Drops what binary fractions add, as in 0.1 + 0.2. */
export const tidy = (value: number): number => Number(value.toFixed(8)) || 0;

/** The greatest of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at most `value`. */
export function roundBelow(value: number): number {
    const power = 10 ** Math.floor(Math.log10(value) + 1e-9);
    return power * ([5, 2].find((factor) => factor * power <= value * (1 + 1e-9)) ?? 1);
}

/** Whole numbers from `low` to `high`, at about a `fineness`th of their own size apart. */
function ladder(low: number, high: number, fineness: number): number[] {
    if (high < 0) return ladder(-high, -low, fineness).map((rung) => -rung);
    const rungs = low < 0 ? ladder(low, -1, fineness) : [];
    for (let rung = Math.max(low, 0); rung <= high && rungs.length <= mostStops;) {
        rungs.push(rung);
        const gap = roundBelow(Math.max(1, rung / fineness));
        rung = (Math.floor(rung / gap) + 1) * gap;
    }
    return rungs;
}

/** Stops that are `step` apart from `least` on. If that makes too many, those far from 0 are thinned to rounder ones. */
export function stopsOf(least: number, most: number, step: number): number[] {
    const offset = tidy(least - Math.floor(least / step + 1e-6) * step);
    const [low, high] = [Math.round((least - offset) / step), Math.floor((most - offset) / step + 1e-6)];
    let rungs: number[] = [];
    for (const fineness of [Infinity, 50, 25, 16, 10, 8, 5, 3, 2, 1]) {
        rungs = ladder(low, high, fineness);
        if (rungs.length <= mostStops - 3) break;
    }
    const stops = [least, most, ...rungs.map((rung) => offset + rung * step), ...(least < 0 && most > 0 ? [0] : [])];
    return [...new Set(stops.map(tidy))].sort((a, b) => a - b);
}
