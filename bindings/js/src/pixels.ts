// A world's units. Every number is rounded to the nearest step, and a half goes away from zero. The step is 1/256 of a
// pixel, 1/1000 of a degree, or one tick. That needs only a multiplication, which is the same on every machine.
import * as check from "./checks.js";
import { double, int32, optional, uint32, uint64, vectorOf, type Units } from "./codecs.js";
import type { Vec } from "./types.js";
import { values } from "./values.js";
import type { Codec } from "./wasm.js";

export const unitsInPixel = 256;
const unitsInDegree = 1000;
const largest = 2 ** 31 - 1;

const nearest = (value: number) => (value < 0 ? -Math.round(-value) : Math.round(value));

function within(least: number, most: number): check.Check {
    const wanted = `a number from ${least} to ${most}`;
    return (value) =>
        typeof value === "number" && value >= least && value <= most ? value : check.refuse(wanted, value);
}

function converted<T, Raw>(raw: Codec<Raw>, encode: check.Check<unknown>, decode: (value: Raw) => T): Codec<T> {
    return {
        size: raw.size,
        read: (wasm, at) => decode(raw.read(wasm, at)),
        write: (wasm, at, value) => raw.write(wasm, at, encode(value)),
    };
}

const inReach = within(-Math.floor(largest / unitsInPixel), Math.floor(largest / unitsInPixel));

export const toUnits: check.Check = (value) => nearest(inReach(value) * unitsInPixel);

/** An angle that a game adds to for hours outgrows 32 bits, and then loses its whole turns. */
export const toAngle: check.Check = (value) => {
    const degrees = check.finite(value);
    return nearest((Math.abs(degrees) * unitsInDegree > largest ? degrees % 360 : degrees) * unitsInDegree);
};

export const length = converted(int32, toUnits, (units) => units / unitsInPixel);
const angle = converted(int32, toAngle, (units) => units / unitsInDegree);
const fineLength = converted(
    double,
    (value) => inReach(value) * unitsInPixel,
    (units) => units / unitsInPixel,
);
/** Drag multiplies the square of a speed. */
const perLength = converted(
    double,
    (value) => check.finite(value) / unitsInPixel,
    (units) => units * unitsInPixel,
);

const countable = within(0, 2 ** 32 - 2);
export const toCount: check.Check = (value) => (value === 2 ** 32 - 1 ? value : nearest(countable(value)));
const count = converted(uint32, toCount, Number);
const limit = converted(
    optional,
    (value) => (value === null ? null : nearest(countable(value))),
    (ticks) => ticks,
);
const data = converted(uint64, check.integer(0, Number.MAX_SAFE_INTEGER), Number);

const place = vectorOf("vec", length);
const whole = vectorOf("vec", int32);

/** Its length means nothing, so one with fractions is made long before it is rounded. */
const direction = converted(
    whole,
    (value) => {
        const { x, y, z = 0 } = check.point(value) as unknown as Vec;
        const axes = [x, y, z];
        if (!axes.every(Number.isFinite) || axes.every(Number.isInteger)) return value;
        const longest = Math.max(...axes.map(Math.abs));
        const scaled = (axis: number) => nearest((axis / longest) * 2 ** 16);
        return { x: scaled(x), y: scaled(y), z: scaled(z) };
    },
    (vector) => vector,
);

const each = (names: string, codec: Codec<unknown>) =>
    Object.fromEntries(names.split(" ").map((name) => [name, codec]));

/** For each type of C, the codec of each member that is named here, and under `rest` that of the others. */
const measures: Record<string, Record<string, Codec<unknown>>> = {
    vec: { ...each("heading axis oneWay forward up right down", direction), cell: whole, rest: place },
    fine_vec: each("accel vel", vectorOf("fine_vec", fineLength)),
    int32_t: {
        ...each("angle turn seek facing spread spin glance", angle),
        ...each("radius length reach graze speed muzzle stackStep sheet thickness cost distance", length),
    },
    double: { ...each("thrust minSpeed maxSpeed pull", fineLength), drag: perLength },
    uint32_t: {
        ...each("life alarm", limit),
        ...each("trail rehit warn grow fade delay windup burstGap burstCooldown reload history", count),
        ...each("pierce bounces count burstCount stackCount magazine capacity", count),
    },
    uint64_t: each("data bodyData ticks earliestTick", data),
    values: { rest: values },
};

export const pixels: Units = (type, name) => measures[type]?.[name] ?? measures[type]?.rest;
