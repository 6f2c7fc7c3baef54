import { enums } from "./abi.js";
import { checked, finite, plain } from "./checks.js";
import { double, text } from "./codecs.js";
import { SalvoError } from "./error.js";
import { Resource } from "./resource.js";
import { codecs } from "./structs.js";
import type { Parameter, PoolOptions } from "./types.js";
import type { Wasm } from "./wasm.js";

/** @internal Gives the names of a pattern's parameters, their values and their number, as C takes them. */
export function putParameters(wasm: Wasm, parameters: Readonly<Record<string, number>>) {
    const names = Object.keys(checked(plain, parameters, "parameters"));
    const values = names.map((key) => checked(finite, parameters[key], `parameters.${key}`));
    return [wasm.putAll(text, names, "parameters"), wasm.putAll(double, values, "parameters"), names.length] as const;
}

/** A compiled pattern file or BulletML file. Each of its arrays is a new copy. */
export class Program extends Resource {
    /** @internal */
    readonly kind = "Program";

    /** The patterns that a game can start. */
    get patterns(): string[] {
        return this.#names(enums.names.patterns);
    }

    /** A shot's tag is an index into these. In a world, see `World.looks`. */
    get looks(): string[] {
        return this.#names(enums.names.looks);
    }

    get signals(): string[] {
        return this.#names(enums.names.signals);
    }

    /** The names of the file's `value`s. */
    get values(): string[] {
        return this.#names(enums.names.values);
    }

    /** The paths of the files that it has imported. */
    get imports(): string[] {
        return this.#names(enums.names.imports);
    }

    /** What the file is unlikely to mean, or what is ignored, each with its line. A good file has none. */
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
        if (!wasm.isWhole) throw new SalvoError("handle", "needs is for pools, so read the program through load()");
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
