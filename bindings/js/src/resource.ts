/// <reference lib="esnext.disposable" preserve="true" />
import type { Functions } from "./abi.js";
import { describe } from "./checks.js";
import { uint32 } from "./codecs.js";
import { SalvoError } from "./error.js";
import { List, type Lease } from "./list.js";
import type { Address, Codec, Wasm } from "./wasm.js";

/** @internal Gives the handle of an argument, which must be a live object of this module, of one of these kinds. */
export function handleOf(wasm: Wasm, value: unknown, name: string, ...kinds: string[]): number {
    if (!(value instanceof Resource) || !kinds.includes(value.kind)) {
        const given = value instanceof Resource ? `a salvo ${value.kind}` : describe(value);
        throw new SalvoError("handle", `${name} must be a salvo ${kinds.join(" or ")}, not ${given}`);
    }
    if (value.wasm !== wasm)
        throw new SalvoError("handle", `${name} comes from another call of load, or from the other module`);
    return value.handle;
}

/** An object in salvo's memory. The garbage collector does not free it: call `dispose`, or declare it with `using`. */
export abstract class Resource {
    /** @internal */
    abstract readonly kind: string;
    readonly #wasm: Wasm;
    #handle: number;
    readonly #leases = new Map<string, Lease>();

    /** @internal */
    constructor(wasm: Wasm, handle: number) {
        this.#wasm = wasm;
        this.#handle = handle;
    }

    /** @internal A getter, so that logging an object does not print the whole module. */
    get wasm(): Wasm {
        return this.#wasm;
    }

    /** @internal */
    get handle(): number {
        if (this.#handle === 0) throw new SalvoError("handle", `this ${this.kind} has been disposed`);
        return this.#handle;
    }

    /** @internal */
    get disposed(): boolean {
        return this.#handle === 0 || this.#wasm.stopped;
    }

    /** Makes a copy, which must be disposed too. It has the whole capacity, so keep a long history as snapshots. */
    clone(): this {
        return this.like(this.wasm.ask(uint32, (c, copy) => c.salvo_clone(this.handle, copy)));
    }

    /** Makes this equal to another of its kind. It is the quickest way to roll back. */
    assign(from: this): void {
        this.wasm.call((c) => c.salvo_assign(this.handle, this.other(from, "from", this.kind)));
        this.expireLists("assign");
    }

    /** Frees it. A second call does nothing. */
    dispose(): void {
        if (!this.disposed) this.wasm.call((c) => c.salvo_destroy(this.#handle));
        this.#handle = 0;
        this.expireLists("dispose");
    }

    declare [Symbol.dispose]: () => void;

    /** @internal */
    expireLists(cause: string): void {
        for (const lease of this.#leases.values()) lease.expiredBy ??= cause;
    }

    /** @internal Wraps the handle of a copy. */
    protected like(handle: number): this {
        return new (this.constructor as new (wasm: Wasm, handle: number) => this)(this.wasm, handle);
    }

    /** @internal */
    protected other(value: unknown, name: string, kind: string): number {
        return handleOf(this.wasm, value, name, kind);
    }

    /** @internal Makes a call that gives a list. `source` names all the calls that give the same one. */
    protected list<T>(
        source: string,
        item: Codec<T>,
        body: (c: Functions, first: Address, count: Address) => number,
    ): List<T> {
        const { wasm } = this;
        return wasm.run((c) => {
            const first = wasm.room(uint32.size);
            const count = wasm.room(uint32.size);
            wasm.check(body(c, first, count));
            return new List(wasm, item, uint32.read(wasm, first), uint32.read(wasm, count), this.renew(source));
        });
    }

    /** @internal Expires the lists that a call gave before, and gives the lease for its new ones. */
    protected renew(source: string): Lease {
        const [old, lease] = [this.#leases.get(source), {}];
        if (old) old.expiredBy ??= `a later ${source}`;
        this.#leases.set(source, lease);
        return lease;
    }
}

// Where the symbol is missing, compilers of `using` look for the second. This is no static block, since a Safari that
// lacks SIMD cannot parse one, and would never be told what it lacks.
Object.defineProperty(Resource.prototype, Symbol.dispose ?? Symbol.for("Symbol.dispose"), {
    value(this: Resource) {
        this.dispose();
    },
});
