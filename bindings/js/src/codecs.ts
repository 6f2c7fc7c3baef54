// Reads and writes C's values as plain JavaScript ones, by the layouts that the C compiler gave in abi.ts.
import { enums, structs, type Functions } from "./abi.js";
import * as check from "./checks.js";
import type { PatternId } from "./types.js";
import type { Address, Codec, Wasm } from "./wasm.js";

function scalar<T>(
    size: number,
    read: (view: DataView, at: Address) => T,
    write: (view: DataView, at: Address, value: unknown) => void,
): Codec<T> {
    return { size, read: (wasm, at) => read(wasm.view, at), write: (wasm, at, value) => write(wasm.view, at, value) };
}

/** A `uint32_t` that stands for a `T`. */
export function word<T>(encode: check.Check, decode: (bits: number) => T): Codec<T> {
    return {
        size: 4,
        read: (wasm, at) => decode(wasm.view.getUint32(at, true)),
        write: (wasm, at, value) => wasm.view.setUint32(at, encode(value), true),
    };
}

function enumeration(values: Readonly<Record<string, number>>): Codec<string | undefined> {
    const names = new Map(Object.entries(values).map(([name, value]) => [value, name]));
    return word(check.oneOf(values), (bits) => names.get(bits));
}

export const none = 0xffffffff;
const belowNone = check.integer(0, none - 1);

export const int32: Codec<number> = {
    size: 4,
    read: (wasm, at) => wasm.view.getInt32(at, true),
    write: (wasm, at, value) => wasm.view.setInt32(at, check.int32(value), true),
};
export const uint32 = word(check.uint32, (bits) => bits);
export const mask = word(check.mask, (bits) => bits);
export const optional = word(
    (value) => (value === null ? none : belowNone(value)),
    (bits) => (bits === none ? null : bits),
);
/** The id of a world's body or pattern, where C has 0 for none. */
const key = word(
    (value) => (value === null ? 0 : check.uint32(value)),
    (bits) => bits || null,
);
export const bool = scalar(
    1,
    (view, at) => view.getUint8(at) !== 0,
    (view, at, value) => view.setUint8(at, check.flag(value)),
);
export const byte = scalar(
    1,
    (view, at) => view.getUint8(at),
    (view, at, value) => view.setUint8(at, check.byte(value)),
);
export const float = scalar(
    4,
    (view, at) => view.getFloat32(at, true),
    (view, at, value) => view.setFloat32(at, check.finite(value), true),
);
export const double = scalar(
    8,
    (view, at) => view.getFloat64(at, true),
    (view, at, value) => view.setFloat64(at, check.finite(value), true),
);
export const uint64 = scalar(
    8,
    (view, at) => view.getBigUint64(at, true),
    (view, at, value) => view.setBigUint64(at, check.uint64(value), true),
);
export const text: Codec<string> = {
    size: 4,
    read: (wasm, at) => wasm.text(uint32.read(wasm, at)),
    write: (wasm, at, value) => uint32.write(wasm, at, wasm.putBytes(check.terminated(value))),
};

/** The bytes of a packed shot. They are read as a copy, which may be sent or kept. */
export const packed: Codec<Uint8Array<ArrayBuffer>> = {
    size: structs.packed.size,
    read(wasm, at) {
        const { bytes, length } = structs.packed.members;
        const first = uint32.read(wasm, at + bytes[1]);
        return wasm.bytes.slice(first, first + uint32.read(wasm, at + length[1]));
    },
    write: (_wasm, _at, value) => check.refuse("made by a world", value),
};

/** Vectors are most of what passes, so they skip the tables that other structs use. With no `z` offset, it reads 0. */
function vector(size: number, axis: Codec<unknown>, x: number, y: number, z?: number): StructCodec<unknown> {
    return {
        size,
        offsets: Object.freeze({ x, y, ...(z !== undefined && { z }) }),
        read: (wasm, at) => ({
            x: axis.read(wasm, at + x),
            y: axis.read(wasm, at + y),
            z: z === undefined ? 0 : axis.read(wasm, at + z),
        }),
        write(wasm, at, value) {
            const given = check.point(value);
            let step = ".x";
            try {
                axis.write(wasm, at + x, given.x);
                step = ".y";
                axis.write(wasm, at + y, given.y);
                step = ".z";
                if (z !== undefined) axis.write(wasm, at + z, given.z === undefined ? 0 : given.z);
            } catch (error) {
                throw check.inside(step, error);
            }
        },
    };
}

/** One of C's vectors, with another meaning for its axes. */
export function vectorOf(name: "vec" | "fine_vec", axis: Codec<unknown>): Codec<unknown> {
    const { size, members } = structs[name];
    return vector(size, axis, members.x[1], members.y[1], members.z[1]);
}

/** A vector that C has as an array of 2 or 3 floats. */
function floats(count: number): Codec<unknown> {
    return vector(count * float.size, float, 0, float.size, count === 3 ? 2 * float.size : undefined);
}

/** An array of which the first few items are given. */
function upTo(most: number, item: Codec<unknown>): Codec<unknown[]> {
    return {
        size: most * item.size,
        read: (wasm, at) => Array.from({ length: most }, (_, i) => item.read(wasm, at + i * item.size)),
        write(wasm, at, value) {
            const items = check.array(value);
            if (items.length > most) throw new check.Refusal(`has ${items.length} items, and may have ${most}`);
            wasm.bytes.fill(0, at, at + most * item.size);
            wasm.writeAll(item, at, items);
        },
    };
}

const byType: Record<string, Codec<unknown>> = {
    int32_t: int32,
    uint32_t: uint32,
    uint64_t: uint64,
    size_t: uint32,
    _Bool: bool,
    float,
    double,
    "const char *": text,
    "float[4]": upTo(4, float),
    packed,
    body_id: key,
    pattern_id: key,
};

/** The `uint32_t` members that are more than a count. One that is named after an enum holds that enum. */
const byName: Record<string, Codec<unknown>> = {
    ...Object.fromEntries(Object.entries(enums).map(([name, values]) => [name, enumeration(values)])),
    layers: mask,
    givesLayers: mask,
    clashLayers: mask,
    clashOtherLayers: mask,
    life: optional,
    alarm: optional,
    owner: optional,
    key: optional,
    mesh: optional,
};

/** Gives the codec of a member, by its type in C and its name, if that is not to be the usual one. */
export type Units = (type: string, name: string) => Codec<unknown> | undefined;

function codecOf(type: string, name: string, units?: Units): Codec<unknown> {
    const known = units?.(type, name) ?? (type === "uint32_t" ? byName[name] : undefined) ?? byType[type];
    if (known) return known;
    const [, item, count] = /^(.*)\[(\d+)\]$/.exec(type) ?? [];
    if (item) return item === "float" ? floats(Number(count)) : upTo(Number(count), codecOf(item, "", units));
    if (type === "id" && name === "pattern") return patternId;
    return type.endsWith("*") ? uint32 : struct(type as keyof typeof structs, units);
}

/** A member that says whether another is given, or how many items of it. JavaScript shows only the other. */
const witnesses = {
    hasVel: "vel",
    hasMaxSpeed: "maxSpeed",
    hasRestitution: "restitution",
    hasGivesLayers: "givesLayers",
    hasPivot: "pivot",
    hasPace: "pace",
    hasRadius: "radius",
    hasCell: "cell",
    hasExit: "exit",
    hasCost: "cost",
    hasResistance: "resistance",
    atTarget: "target",
    corners: "points",
} as const;

/** The members of C's structs that JavaScript does not show. */
export type Hidden = "size" | "padding" | keyof typeof witnesses;

type Defaults = Extract<keyof Functions, `${string}_defaults`>;

interface Layout {
    readonly size: number;
    readonly members: Readonly<Record<string, readonly [type: string, offset: number]>>;
}

interface Member {
    name: string;
    offset: number;
    codec: Codec<unknown>;
    witness: Member | undefined;
}

export interface StructCodec<T> extends Codec<T> {
    readonly offsets: Readonly<Record<string, number>>;
}

export interface RecordCodec<T> extends StructCodec<T> {
    /** Writes only the members that are given, over a struct that is there already. */
    readonly changes: Codec<T>;
}

function shownMembers({ members }: Layout, units?: Units): Member[] {
    const all = new Map<string, Member>();
    for (const [name, [type, offset]] of Object.entries(members))
        if (name !== "size" && name !== "padding")
            all.set(name, { name, offset, codec: codecOf(type, name, units), witness: undefined });
    for (const [name, subject] of Object.entries(witnesses)) {
        const witness = all.get(name);
        if (witness && all.delete(name)) all.get(subject)!.witness = witness;
    }
    return [...all.values()];
}

/** The members whose null means no limit. */
const limits = new Set(["life", "alarm", "maxSpeed"]);

/** C counts only a polygon's points. Other shapes read a fixed number, and would drop the rest in silence. */
function cornersOf(shape: unknown = "box", { length }: unknown[]): number {
    if (shape === "polygon") return length;
    const most = shape === "box" ? 0 : 2;
    if (length > most)
        throw new check.Refusal(`has ${length} items, and with the shape ${check.describe(shape)} may have ${most}`);
    return 0;
}

function writeMember(wasm: Wasm, at: Address, member: Member, value: unknown, owner: { shape?: unknown }): void {
    const { name, offset, codec, witness } = member;
    if (value === Infinity && limits.has(name)) value = null;
    if (witness && value === null) {
        wasm.bytes.fill(0, at + offset, at + offset + codec.size);
        wasm.bytes.fill(0, at + witness.offset, at + witness.offset + witness.codec.size);
        return;
    }
    try {
        codec.write(wasm, at + offset, value);
        witness?.codec.write(wasm, at + witness.offset, Array.isArray(value) ? cornersOf(owner.shape, value) : true);
    } catch (error) {
        throw check.inside(`.${name}`, error);
    }
}

/** With `defaults`, which names the function that gives them, any member may be left out. */
function record(layout: Layout, defaults?: Defaults, units?: Units): RecordCodec<unknown> {
    const { size } = layout;
    const members = shownMembers(layout, units);
    const named = new Map(members.map((member) => [member.name, member]));
    let blank: Uint8Array | undefined;

    function fillDefaults(wasm: Wasm, at: Address, defaults: Defaults): void {
        if (blank) return wasm.bytes.set(blank, at);
        wasm.check(wasm.c[defaults](at, size));
        blank = wasm.bytes.slice(at, at + size);
    }

    function read(wasm: Wasm, at: Address): unknown {
        const value: Record<string, unknown> = {};
        for (const { name, offset, codec, witness } of members) {
            const present = !witness || witness.codec.read(wasm, at + witness.offset);
            value[name] = present ? codec.read(wasm, at + offset) : null;
        }
        return value;
    }

    function change(wasm: Wasm, at: Address, value: unknown): void {
        const given = check.plain(value);
        for (const key in given) {
            const member = named.get(key) ?? check.refuseKey(key, named.keys());
            if (given[key] !== undefined) writeMember(wasm, at, member, given[key], given);
        }
    }

    return {
        size,
        offsets: Object.freeze(Object.fromEntries(members.map(({ name, offset }) => [name, offset]))),
        changes: { size, read, write: change },
        read,
        write(wasm, at, value) {
            if (defaults) {
                fillDefaults(wasm, at, defaults);
                return change(wasm, at, value);
            }
            const given = check.plain(value);
            for (const key in given) if (!named.has(key)) check.refuseKey(key, named.keys());
            for (const member of members) writeMember(wasm, at, member, given[member.name], given);
        },
    };
}

/** C has one struct for both kinds of id. */
export const patternId = record({
    size: structs.id.size,
    members: { pattern: structs.id.members.index, generation: structs.id.members.generation },
}) as Codec<PatternId>;

export function struct(name: keyof typeof structs, units?: Units): StructCodec<unknown> {
    const layout: Layout = structs[name];
    const { x, y, z, size } = layout.members;
    if (x && y && z) return vector(layout.size, codecOf(x[0], "x"), x[1], y[1], z[1]);
    return record(layout, size && (`salvo_${name}_defaults` as Defaults), units);
}
