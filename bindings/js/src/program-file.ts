// A program's file at an address, with those that it imports: reading them, and noticing that one has been saved.
import { checked, flag, refuse, withKeys } from "./checks.js";
import { SalvoError } from "./error.js";
import { Program } from "./program.js";
import { isXml, readBulletml, readWith } from "./read.js";
import type { Files } from "./wasm.js";
import type { World } from "./world.js";

export interface LoadProgramOptions {
    /** Whether to look at the files four times a second, and reload the program in this world when one has changed. */
    watch?: boolean;
    /** Hears of each reload, or of the mistake that stopped one. By default a mistake goes to the console. */
    onReload?: (error: SalvoError | null) => void;
}

const pauseMs = 250;

const same = (a?: Uint8Array, b?: Uint8Array) =>
    a && b ? a.length === b.length && a.every((byte, index) => byte === b[index]) : a === b;

/** @internal It compares the bytes, which works with any server, and with editors that save by renaming. */
export class ProgramFile {
    main: Uint8Array = new Uint8Array();
    /** Each path that the last `compile` asked for, with undefined if there was no such file. */
    readonly imports = new Map<string, Uint8Array | undefined>();
    readonly #files: Files;
    readonly #address: URL;

    constructor(files: Files, address: URL) {
        this.#files = files;
        this.#address = address;
    }

    /** Reads all afresh. */
    async compile(world: World): Promise<Program> {
        try {
            this.main = await this.#files.read(this.#address, true);
        } catch (cause) {
            throw new SalvoError(
                "input",
                `could not read ${this.#address.href.slice(0, 200)}: ${String(cause)}`,
                cause,
            );
        }
        this.imports.clear();
        if (isXml(this.main)) return readBulletml(world.wasm, this.main);
        for (;;) {
            const read = readWith(world.wasm, this.main, this.imports, []);
            if (read instanceof Program) return read;
            await Promise.all(read.map(async (path) => this.imports.set(path, await this.#import(path))));
        }
    }

    /** Calls `changed` after each save, for as long as `wanted` says. It does not keep Node running. */
    async watch(wanted: () => boolean, changed: () => Promise<void>): Promise<void> {
        while (wanted()) {
            await new Promise((wake) => (setTimeout(wake, pauseMs) as { unref?(): void }).unref?.());
            if (wanted() && (await this.#hasChanged()) && wanted()) await changed();
        }
    }

    async #hasChanged(): Promise<boolean> {
        const main = await this.#files.read(this.#address, true).catch(() => undefined);
        if (!main) return false; // an editor is replacing it, or the server is down
        if (!same(main, this.main)) return true;
        for (const [path, bytes] of this.imports) if (!same(await this.#import(path), bytes)) return true;
        return false;
    }

    async #import(path: string): Promise<Uint8Array | undefined> {
        try {
            const address = new URL(path.split("/").map(encodeURIComponent).join("/"), this.#address);
            return await this.#files.read(address, true);
        } catch {
            return undefined; // the compiler says which line wanted it
        }
    }
}

const optionKeys = withKeys("watch", "onReload");

/** @internal */
export async function loadProgram(world: World, address: string | URL, options: LoadProgramOptions): Promise<Program> {
    const { files } = world.wasm;
    function locate(value: unknown): URL {
        if (typeof value !== "string" && !(value instanceof URL)) refuse("a string or a URL", value);
        try {
            return files.locate(value);
        } catch {
            refuse("an address that can be reached from here", value);
        }
    }
    const place = checked(locate, address, "address");
    checked(optionKeys, options, "options");
    const report = (error: SalvoError | null) => error && console.error(`${place.href}: ${error.message}`);
    const { watch = false, onReload = report } = options;
    checked(flag, watch, "options.watch");
    checked((value) => typeof value === "function" || refuse("a function", value), onReload, "options.onReload");

    const file = new ProgramFile(files, place);
    const program = await file.compile(world);
    const wanted = () => !world.disposed && !program.disposed;

    async function reload(): Promise<void> {
        let fresh: Program | undefined;
        try {
            fresh = await file.compile(world);
            world.reload(program, fresh);
        } catch (error) {
            if (!(error instanceof SalvoError)) throw error;
            if (wanted()) onReload(error);
            return;
        } finally {
            fresh?.dispose();
        }
        onReload(null);
    }

    if (watch && place.protocol !== "data:") void file.watch(wanted, reload); // a bundler may have made it data
    return program;
}
