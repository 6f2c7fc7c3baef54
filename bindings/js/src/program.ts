import { enums } from "./abi.js";
import { text } from "./codecs.js";
import { Resource } from "./resource.js";
import { codecs } from "./structs.js";
import type { Parameter, PoolOptions } from "./types.js";

/** A compiled pattern file or BulletML file. Each of its arrays is a new copy. */
export class Program extends Resource {
    /** @internal */
    readonly kind = "Program";

    /** The patterns that a game can start. */
    get patterns(): string[] {
        return this.#names(enums.names.patterns);
    }

    /** A shot's tag is an index into these. */
    get looks(): string[] {
        return this.#names(enums.names.looks);
    }

    get signals(): string[] {
        return this.#names(enums.names.signals);
    }

    /** The parts of a BulletML file that are ignored, each with its line. */
    get warnings(): string[] {
        return this.#names(enums.names.warnings);
    }

    get parameters(): Parameter[] {
        return [
            ...this.list("parameters", codecs.parameter, (c, first, count) =>
                c.salvo_program_parameters(this.handle, first, count),
            ),
        ];
    }

    /** Gives `options` with whatever the program's shots need added, for `createPool`. */
    needs(options: PoolOptions = {}): Required<PoolOptions> {
        const { wasm } = this;
        return wasm.run((c) => {
            const at = wasm.put(codecs.pool_def, options, "options");
            wasm.check(c.salvo_program_needs(this.handle, at));
            return codecs.pool_def.read(wasm, at);
        });
    }

    #names(which: number): string[] {
        return [
            ...this.list("names", text, (c, first, count) => c.salvo_program_names(this.handle, which, first, count)),
        ];
    }
}
