import * as check from "./checks.js";
import { int32 } from "./codecs.js";
import { Resource } from "./resource.js";

/** Random numbers that are the same everywhere, and that save with the rest of a game. */
export class Rng extends Resource {
    /** @internal */
    readonly kind = "Rng";

    /** Draws an integer from `lo` up to but not including `hi`. */
    range(lo: number, hi: number): number {
        check.checked(check.int32, lo, "lo");
        check.checked(check.int32, hi, "hi");
        return this.wasm.ask(int32, (c, out) => c.salvo_rng_range(this.handle, lo, hi, out, 1));
    }
}
