// What a user edits and shares, and the field that it plays on (engine/show.hpp).

export const unitsAPixel = 256;

/** In pixels, from the emitter to each side. */
export const edge = 360;

/** In pixels from the emitter, with y downward. */
export interface Point {
    x: number;
    y: number;
}

export interface Pattern {
    /** A weapon's JSON, or BulletML. */
    text: string;
    /** BulletML's `$rank`, in percent. */
    rank: number;
}

export const defaultRank = 50;

/** Says why a text is too long, or gives "". The browser would take seconds to lay out a much longer one. */
export function excess(text: string): string {
    if (text.length > 100_000) return "the text is past the limit of 100,000 characters";
    return text.split(/\r\n?|\n/).length > 5000 ? "the text is past the limit of 5,000 lines" : "";
}

export const isBulletml = (text: string): boolean => text.trimStart().startsWith("<");
