import { structs } from "./abi.js";
import { refuse } from "./checks.js";
import { double } from "./codecs.js";
import type { Codec, Wasm } from "./wasm.js";

/** The `value`s that a pattern file has given a shot, such as its damage. It is a copy, and yours to keep. */
export class Values {
    readonly #wasm: Wasm;
    readonly #bytes: Uint8Array;

    /** @internal */
    constructor(wasm: Wasm, bytes: Uint8Array) {
        this.#wasm = wasm;
        this.#bytes = bytes;
    }

    /** The value of this name, in any letter case, or 0 if the shot has none. */
    get(name: string): number {
        const wasm = this.#wasm;
        return wasm.ask(double, (c, out) =>
            c.salvo_values_get(wasm.putBytes(this.#bytes), wasm.putText(name, "name"), out),
        );
    }
}

const { size } = structs.values;
const blank = new Uint8Array(size);

/** @internal Most shots have none, and then the first key is 0 and nothing is copied. */
export const values: Codec<Values> = {
    size,
    read: (wasm, at) => new Values(wasm, wasm.view.getUint32(at) === 0 ? blank : wasm.bytes.slice(at, at + size)),
    write: (_wasm, _at, value) => refuse("set by a pattern file", value),
};
