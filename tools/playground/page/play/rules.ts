// The numbers that decide a show's bits. The copied programs use them too, and old links depend on them.
import type { Box, WorldOptions } from "salvo";

/** In pixels from the middle of the field, with y downward. */
export interface Point {
    x: number;
    y: number;
}

/** The units in a pixel. */
export const px = 256;
export const seed = 1;
/** Shots end this many pixels outside the field. */
export const margin = 16;

export const ship = { start: { x: 0, y: 260 }, radius: 3, graze: 20 };

export interface Field {
    /** Its lower right corner. */
    half: Point;
    emitter: Point;
    /** The most shots. */
    capacity: number;
}

/** Pattern files play on the gallery's field. */
export const scriptField: Field = { half: { x: 240, y: 320 }, emitter: { x: 0, y: -80 }, capacity: 1 << 14 };

const around = ({ x, y }: Point, grownBy: number): Box => ({
    min: { x: -x - grownBy, y: -y - grownBy },
    max: { x: x + grownBy, y: y + grownBy },
});

/** The first look is that of a file which names none, as in the Godot addon, whose checksums are then the same. */
export const worldOptions = {
    capacity: scriptField.capacity,
    bounds: around(scriptField.half, margin),
    field: around(scriptField.half, 0),
    seed,
    looks: [""],
} satisfies WorldOptions;

/** JSON and BulletML play on a square. */
export const squareField: Field = { half: { x: 360, y: 360 }, emitter: { x: 0, y: 0 }, capacity: 1 << 17 };

/** BulletML that is over starts again at a multiple of this many ticks. */
export const bulletmlRound = 120;

export const inUnits = ({ x, y }: Point): Point => ({ x: x * px, y: y * px });

/** In units. */
export const boxOf = (half: Point, grownBy: number): Box => around(inUnits(half), grownBy * px);

/** The walls round the square, for a weapon whose shots bounce. */
export function walls(): { pos: Point; half: Point; role: "wall" }[] {
    const edge = squareField.half.x * px;
    const [far, thin, long] = [1.5 * edge, edge / 2, 2 * edge];
    return [
        { pos: { x: -far, y: 0 }, half: { x: thin, y: long }, role: "wall" },
        { pos: { x: far, y: 0 }, half: { x: thin, y: long }, role: "wall" },
        { pos: { x: 0, y: -far }, half: { x: long, y: thin }, role: "wall" },
        { pos: { x: 0, y: far }, half: { x: long, y: thin }, role: "wall" },
    ];
}
