import { checked, integer } from "./checks.js";
import type { StructCodec } from "./codecs.js";
import { SalvoError } from "./error.js";
import type { Address, Codec, Wasm } from "./wasm.js";

/** @internal What the lists of one call share, so that they expire together. */
export interface Lease {
    expiredBy?: string;
}

/**
 * Results that lie in salvo's memory. Loop over it for plain objects, which are yours to keep, or read its typed
 * arrays, which copy nothing.
 *
 * It expires at the next call that gives the same list, and then throws if it is read. A typed array is emptied if the
 * memory grows, which any call of salvo's may cause, so take it from the list again after each.
 */
export class List<T> implements Iterable<T> {
    readonly length: number;
    readonly #wasm: Wasm;
    readonly #item: Codec<T> | StructCodec<T>;
    readonly #first: Address;
    readonly #lease: Lease;

    /** @internal */
    constructor(wasm: Wasm, item: Codec<T>, first: Address, length: number, lease: Lease) {
        this.#wasm = wasm;
        this.#item = item;
        this.#first = first;
        this.length = length;
        this.#lease = lease;
    }

    /** The bytes from one item to the next. */
    get stride(): number {
        return this.#item.size;
    }

    /** The bytes from the start of an item to each member. */
    get offsets(): T extends object ? Readonly<Record<keyof T, number>> : object {
        return ("offsets" in this.#item ? this.#item.offsets : {}) as List<T>["offsets"];
    }

    get u8(): Uint8Array<ArrayBuffer> {
        return new Uint8Array(this.#wasm.bytes.buffer, this.#start(), this.length * this.stride);
    }

    get i32(): Int32Array<ArrayBuffer> {
        return new Int32Array(this.#wasm.bytes.buffer, this.#start(), (this.length * this.stride) / 4);
    }

    get u32(): Uint32Array<ArrayBuffer> {
        return new Uint32Array(this.#wasm.bytes.buffer, this.#start(), (this.length * this.stride) / 4);
    }

    get f32(): Float32Array<ArrayBuffer> {
        return new Float32Array(this.#wasm.bytes.buffer, this.#start(), (this.length * this.stride) / 4);
    }

    /** A copy of one item, which must exist. */
    get(index: number): T {
        if (this.length === 0) throw new SalvoError("argument", "the list is empty");
        return this.#read(checked(integer(0, this.length - 1), index, "index"));
    }

    *[Symbol.iterator](): Iterator<T> {
        for (let index = 0; index < this.length; ++index) yield this.#read(index);
    }

    #read(index: number): T {
        return this.#item.read(this.#wasm, this.#start() + index * this.stride);
    }

    #start(): Address {
        const { expiredBy } = this.#lease;
        if (expiredBy === undefined) return this.#first;
        throw new SalvoError("handle", `this list expired at ${expiredBy}. To keep one, copy it with [...list]`);
    }
}

// Only a member that a list lacks gets this far, so the others cost no more.
const lacking: ProxyHandler<object> = {
    get(target, key, list): unknown {
        if (typeof key === "string" && /^\d+$/.test(key))
            throw new SalvoError("argument", `a list is not an array: write list.get(${key}), or [...list]`);
        return Reflect.get(target, key, list);
    },
};
Object.setPrototypeOf(List.prototype, new Proxy({}, lacking));
