// The values at which a slider stops. There are few enough that a drag can reach each one.

/** No slider has fewer pixels than 110, and its ends, 0 and the value in the text are stops too. */
const mostRungs = 106;

/** Drops what binary fractions add, as in 0.1 + 0.2. */
export const tidy = (value: number): number => Number(value.toFixed(8)) || 0;

/** The greatest of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at most `value`. */
export function roundBelow(value: number): number {
    const power = 10 ** Math.floor(Math.log10(value) + 1e-9);
    return power * ([5, 2].find((factor) => factor * power <= value * (1 + 1e-9)) ?? 1);
}

/** Whole numbers from `low` to `high`. If there are too many, they are round ones, with finer ones near 0. */
function ladder(low: number, high: number, isAngle: boolean): number[] {
    const gaps = [1];
    // Each gap is a multiple of the one before: 1, 5, 10, 50 and so on, or for an angle 1, 5, 15, 45.
    while ((high - low) / gaps[0]! >= (gaps.length === 1 ? mostRungs : 80))
        gaps.unshift(gaps[0]! * (isAngle && gaps.length > 1 ? 3 : gaps.length % 2 ? 5 : 2));

    const rungs = new Set<number>();
    for (const [level, gap] of gaps.entries()) {
        const room = level === 0 ? mostRungs : rungs.size + (mostRungs - rungs.size) / (gaps.length - level);
        const middle = Math.round(Math.max(low, Math.min(0, high)) / gap) * gap;
        for (let away = 0; away <= high - low + gap && rungs.size < room; away += gap)
            for (const rung of [middle + away, middle - away])
                if (rung >= low && rung <= high && rungs.size < room) rungs.add(rung);
    }
    return [...rungs];
}

/** Stops that are `step` apart from `least` on, or as many of them as fit, and the `value` if that is in the range. */
export function stopsOf(least: number, most: number, step: number, value = least): number[] {
    const offset = tidy(least - Math.floor(least / step + 1e-6) * step);
    const [low, high] = [Math.round((least - offset) / step), Math.floor((most - offset) / step + 1e-6)];
    const rungs = ladder(low, high, step === 1 && least % 90 === 0 && most % 90 === 0);
    const others = [least, most, 0, value].filter((stop) => stop >= least && stop <= most);
    return [...new Set([...others, ...rungs.map((rung) => offset + rung * step)].map(tidy))].sort((a, b) => a - b);
}
