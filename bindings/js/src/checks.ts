// WebAssembly turns any value into a number without complaint, so each is checked on its way in.
import { SalvoError } from "./error.js";

/** Gives a value in the form that C takes, or throws a `Refusal`. */
export type Check<T = number> = (value: unknown) => T;

/** What is wrong with a value. Its path is added on the way out, so that a good value costs no text. */
export class Refusal extends Error {
    path = "";
}

/** Notes that an error came from within a member or an item. */
export function inside(step: string, error: unknown): unknown {
    if (error instanceof Refusal) error.path = step + error.path;
    return error;
}

/** Turns a refusal of an argument into the error that the caller sees. */
export function blame(name: string, error: unknown): unknown {
    return error instanceof Refusal ? new SalvoError("argument", `${name}${error.path} ${error.message}`) : error;
}

export function checked<T>(check: Check<T>, value: unknown, name: string): T {
    try {
        return check(value);
    } catch (error) {
        throw blame(name, error);
    }
}

export function describe(value: unknown): string {
    if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value === "function") return "a function";
    if (typeof value !== "object" || value === null) return String(value);
    if (Array.isArray(value)) return "an array";
    return isPlain(value) ? "an object" : `an instance of ${value.constructor?.name || "a class with no name"}`;
}

export function refuse(wanted: string, value: unknown): never {
    throw new Refusal(`must be ${wanted}, not ${describe(value)}`);
}

export function refuseKey(key: string, known: Iterable<string>): never {
    throw new Refusal(`has no member "${key}". It may have: ${[...known].join(", ")}`);
}

export function integer(least: number, most: number): Check {
    return (value) =>
        typeof value === "number" && Number.isInteger(value) && value >= least && value <= most
            ? value
            : refuse(`an integer from ${least} to ${most}`, value);
}

export const int32 = integer(-(2 ** 31), 2 ** 31 - 1);
export const uint32 = integer(0, 2 ** 32 - 1);
export const byte = integer(0, 255);
/** JavaScript's bit operators give signed numbers, as in `~2`. */
export const mask = integer(-(2 ** 31), 2 ** 32 - 1);

export const finite: Check = (value) =>
    typeof value === "number" && Number.isFinite(value) ? value : refuse("a finite number", value);

export const flag: Check = (value) => (typeof value === "boolean" ? Number(value) : refuse("true or false", value));

export const uint64: Check<bigint> = (value) => {
    const whole = typeof value === "number" && Number.isSafeInteger(value) ? BigInt(value) : value;
    return typeof whole === "bigint" && BigInt.asUintN(64, whole) === whole
        ? whole
        : refuse("an integer from 0 to 2^53 - 1, or a bigint from 0 to 2^64 - 1", value);
};

export function oneOf(values: Readonly<Record<string, number>>): Check {
    const known = new Map<unknown, number>(Object.entries(values));
    const wanted = `one of "${Object.keys(values).join('", "')}"`;
    return (value) => known.get(value) ?? refuse(wanted, value);
}

export const array: Check<readonly unknown[]> = (value) => (Array.isArray(value) ? value : refuse("an array", value));

/** An array, or a typed one. Its items are checked as they are written. */
export const numbers: Check<ArrayLike<unknown>> = (value) =>
    Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value)
        ? (value as ArrayLike<unknown>)
        : refuse("an array or a typed array", value);

function isPlain(value: object): boolean {
    const prototype: unknown = Object.getPrototypeOf(value);
    // The last test is for objects from another frame, which has its own Object.
    return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** A class's getters and a Map's entries are not keys, and would be dropped in silence. */
export const plain: Check<Readonly<Record<string, unknown>>> = (value) =>
    typeof value === "object" && value !== null && isPlain(value)
        ? (value as Record<string, unknown>)
        : refuse("a plain object", value);

/** A vector's members are read by name and `x` and `y` are required, so it may be of any class and have others. */
export const point: Check<Readonly<Record<string, unknown>>> = (value) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
        ? (value as Record<string, unknown>)
        : refuse("an object with x and y", value);

export function withKeys(...known: string[]): Check<unknown> {
    return (value) => {
        for (const key in plain(value)) if (!known.includes(key)) refuseKey(key, known);
        return value;
    };
}

const isA = (type: string, value: unknown) => Object.prototype.toString.call(value) === `[object ${type}]`;

export const bytes: Check<Uint8Array> = (value) => {
    if (isA("Uint8Array", value)) return value as Uint8Array;
    return isA("ArrayBuffer", value)
        ? new Uint8Array(value as ArrayBuffer)
        : refuse("a Uint8Array or an ArrayBuffer", value);
};

const encoder = new TextEncoder();

const utf8: Check<Uint8Array> = (value) => {
    if (typeof value !== "string") refuse("a string", value);
    const broken = value.search(/\p{Surrogate}/u); // the encoder would replace it
    if (broken >= 0) throw new Refusal(`has half of a surrogate pair at index ${broken}`);
    return encoder.encode(value);
};

/** A name, as C takes it: with a zero at its end, and so with none inside. */
export const terminated: Check<Uint8Array> = (value) =>
    typeof value === "string" && !value.includes("\0") ? utf8(`${value}\0`) : refuse("a string with no NUL", value);

export const file: Check<Uint8Array> = (value) => {
    if (typeof value === "string") return utf8(value);
    return isA("Uint8Array", value) || isA("ArrayBuffer", value) ? bytes(value) : refuse("a string or bytes", value);
};
