// One instance of the WebAssembly module: its memory, its errors, and room for the arguments of a call.
import { enums, type Functions } from "./abi.js";
import { array, blame, checked, inside, terminated } from "./checks.js";
import { SalvoError, type ErrorCode } from "./error.js";

export type Address = number;

/** How a value lies in the module's memory. `write` checks it. */
export interface Codec<T> {
    readonly size: number;
    read(wasm: Wasm, at: Address): T;
    write(wasm: Wasm, at: Address, value: unknown): void;
}

/** How files are found and read where the package is running. */
export interface Files {
    locate(address: string | URL): URL;
    /** With `fresh`, no cache may answer for the server. */
    read(address: string | URL, fresh?: boolean): Promise<Uint8Array>;
}

interface Exports extends Functions {
    memory: WebAssembly.Memory;
    _initialize(): void;
    malloc(size: number): Address;
    free(at: Address): void;
    stackSave(): Address;
    stackRestore(at: Address): void;
}

const codes = new Map<number, string>(Object.entries(enums.status).map(([code, status]) => [status, code]));
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const scratchSize = 1 << 16;

/** A message about an argument begins with C's name for the function, and has C's names for the members. */
function withoutCNames(message: string): string {
    const rest = /^salvo_\w+: (.*)/s.exec(message)?.[1];
    return rest?.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase()) ?? message;
}

export class Wasm {
    /** These two are replaced when the memory grows, so never keep one across a call or an allocation. */
    view!: DataView<ArrayBuffer>;
    bytes!: Uint8Array<ArrayBuffer>;

    readonly c: Exports;
    readonly files: Files;
    readonly #stack: Address;
    readonly #scratch: Address;
    #used = 0;
    readonly #spilled: Address[] = [];
    #stopped: SalvoError | undefined;

    static async start(module: WebAssembly.Module, files: Files): Promise<Wasm> {
        let wasm: Wasm | undefined = undefined;
        const instance = await WebAssembly.instantiate(module, {
            salvo: { outOfMemory: () => wasm?.outOfMemory() },
            env: { emscripten_notify_memory_growth: () => wasm?.look() },
            wasi_snapshot_preview1: {
                proc_exit: () => {
                    throw new WebAssembly.RuntimeError("it aborted");
                },
            },
        });
        wasm = new Wasm(instance.exports as unknown as Exports, files);
        return wasm;
    }

    private constructor(exports: Exports, files: Files) {
        this.c = exports;
        this.files = files;
        exports._initialize();
        this.#stack = exports.stackSave();
        this.#scratch = this.allocate(scratchSize);
        this.look();
    }

    private look(): void {
        this.view = new DataView(this.c.memory.buffer);
        this.bytes = new Uint8Array(this.c.memory.buffer);
    }

    private outOfMemory(): never {
        this.c.stackRestore(this.#stack); // the functions that this error passes through cannot do it
        const hint = "Is a capacity too large? Each clone takes all of its capacity until it is disposed";
        throw new SalvoError("memory", `out of memory: salvo has 2 GiB at most. ${hint}; a snapshot does not`);
    }

    /** Whether this is salvo.wasm, and not the small module. */
    get isWhole(): boolean {
        return "salvo_self_test" in this.c;
    }

    get stopped(): boolean {
        return this.#stopped !== undefined;
    }

    /** Runs calls of C. What `room` and the `put` functions give lasts until it ends. */
    run<T>(body: (c: Exports) => T): T {
        if (this.#stopped) throw this.#stopped;
        const used = this.#used;
        const spilled = this.#spilled.length;
        try {
            return body(this.c);
        } catch (error) {
            if (!(error instanceof WebAssembly.RuntimeError)) throw error;
            this.#stopped = new SalvoError("module", `salvo has stopped (${error.message}). Call load again`, error);
            throw this.#stopped;
        } finally {
            this.#used = used;
            if (this.#spilled.length > spilled && !this.stopped)
                for (const at of this.#spilled.splice(spilled)) this.c.free(at);
        }
    }

    check(status: number): void {
        if (status !== enums.status.ok)
            throw new SalvoError(codes.get(status) as ErrorCode, withoutCNames(this.text(this.c.salvo_error())));
    }

    /** Makes a call that gives only its status. */
    call(body: (c: Exports) => number): void {
        this.run((c) => this.check(body(c)));
    }

    /** Makes a call that writes one result. */
    ask<T>(result: Codec<T>, body: (c: Exports, out: Address) => number): T {
        return this.run((c) => {
            const out = this.room(result.size);
            this.check(body(c, out));
            return result.read(this, out);
        });
    }

    /** Memory that lasts until it is given to `free`. */
    allocate(size: number): Address {
        return (size < 2 ** 31 && this.c.malloc(size)) || this.outOfMemory();
    }

    room(size: number): Address {
        if (size > scratchSize - this.#used) {
            const at = this.allocate(size);
            this.#spilled.push(at);
            return at;
        }
        const at = this.#scratch + this.#used;
        this.#used += (size + 7) & ~7;
        return at;
    }

    put(codec: Codec<unknown>, value: unknown, name: string): Address {
        return this.putAt(this.room(codec.size), codec, value, name);
    }

    putAt(at: Address, codec: Codec<unknown>, value: unknown, name: string): Address {
        try {
            codec.write(this, at, value);
        } catch (error) {
            throw blame(name, error);
        }
        return at;
    }

    /** Gives a null pointer for `undefined`. */
    putOptional(codec: Codec<unknown>, value: unknown, name: string): Address {
        return value === undefined ? 0 : this.put(codec, value, name);
    }

    putAll(codec: Codec<unknown>, values: unknown, name: string): Address {
        try {
            const items = array(values);
            const at = this.room(items.length * codec.size);
            this.writeAll(codec, at, items);
            return at;
        } catch (error) {
            throw blame(name, error);
        }
    }

    writeAll(codec: Codec<unknown>, at: Address, items: readonly unknown[]): void {
        let index = 0;
        try {
            for (const count = items.length; index < count; ++index)
                codec.write(this, at + index * codec.size, items[index]);
        } catch (error) {
            throw inside(`[${index}]`, error);
        }
    }

    putBytes(bytes: Uint8Array): Address {
        // Making room may grow the memory, which would empty a view of it.
        const source = bytes.buffer === this.bytes.buffer ? bytes.slice() : bytes;
        const at = this.room(source.length);
        this.bytes.set(source, at);
        return at;
    }

    putText(value: unknown, name: string): Address {
        return this.putBytes(checked(terminated, value, name));
    }

    text(at: Address): string {
        return decoder.decode(this.bytes.subarray(at, this.bytes.indexOf(0, at)));
    }
}
