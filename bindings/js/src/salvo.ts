import { enums } from "./abi.js";
import * as check from "./checks.js";
import { text, uint32, uint64 } from "./codecs.js";
import { Emitter } from "./emitter.js";
import { SalvoError } from "./error.js";
import { Player } from "./player.js";
import { Pool } from "./pool.js";
import { Program } from "./program.js";
import { handleOf } from "./resource.js";
import { Rng } from "./rng.js";
import { Scene } from "./scene.js";
import { codecs } from "./structs.js";
import type { Fire, PoolOptions } from "./types.js";
import type { Address, Wasm } from "./wasm.js";

/** What can be saved. */
export type Part = Pool | Scene | Rng | Emitter | Player;

/** The text of a file, or its bytes. */
export type FileText = string | Uint8Array | ArrayBuffer;

/** Why a pattern file was refused, and the imports that it lacked. */
interface Unread {
    error: SalvoError;
    missing: string[];
}

/** The library, as `load` gives it. Each has a memory of its own, so objects cannot pass between two. */
export class Salvo {
    /** Such as "0.2.0". */
    readonly version: string;
    readonly #wasm: Wasm;

    /** @internal */
    constructor(wasm: Wasm) {
        this.#wasm = wasm;
        this.version = wasm.text(wasm.c.salvo_version());
    }

    /** Plays the pinned scenes. It throws unless they give the published bits here. */
    selfTest(): true {
        const wasm = this.#wasm;
        if (wasm.run((c) => c.salvo_self_test()) === enums.status.ok) return true;
        throw new SalvoError("module", wasm.text(wasm.c.salvo_error()));
    }

    createPool(options: PoolOptions = {}): Pool {
        const wasm = this.#wasm;
        const handle = wasm.ask(uint32, (c, out) =>
            c.salvo_pool_create(wasm.put(codecs.pool_def, options, "options"), out),
        );
        return new Pool(wasm, handle, options.dimensions ?? 2);
    }

    createScene(dimensions: 2 | 3 = 2): Scene {
        check.checked(check.uint32, dimensions, "dimensions");
        const handle = this.#wasm.ask(uint32, (c, out) => c.salvo_scene_create(dimensions, out));
        return new Scene(this.#wasm, handle);
    }

    createRng(seed: number | bigint): Rng {
        const bits = check.checked(check.uint64, seed, "seed");
        const handle = this.#wasm.ask(uint32, (c, out) => c.salvo_rng_create(bits, out));
        return new Rng(this.#wasm, handle);
    }

    /** Makes an emitter with a head start of `charge`. With `cost - 1`, it fires in its first tick. */
    createEmitter(fire: Fire, charge = 0): Emitter {
        const wasm = this.#wasm;
        check.checked(check.uint32, charge, "charge");
        const handle = wasm.ask(uint32, (c, out) =>
            c.salvo_emitter_create(wasm.put(codecs.fire, fire, "fire"), charge, out),
        );
        return new Emitter(wasm, handle);
    }

    /**
     * Compiles the text of a pattern file. With `looks`, which name the game's sprites, a look's tag is its index there.
     * `load` gives the text of each file that it imports, by its path from this one's folder, or else undefined.
     */
    readProgram(
        source: FileText,
        looks: readonly string[] = [],
        load?: (path: string) => FileText | undefined,
    ): Program {
        const main = check.checked(check.file, source, "source");
        if (!load) {
            const [wasm, size] = [this.#wasm, main.length];
            const handle = wasm.ask(uint32, (c, out) =>
                c.salvo_program_read(wasm.putBytes(main), size, wasm.putAll(text, looks, "looks"), looks.length, out),
            );
            return new Program(wasm, handle);
        }
        const files = new Map<string, Uint8Array>();
        for (;;) {
            const read = this.#read(main, files, looks);
            if (read instanceof Program) return read;
            const before = files.size;
            for (const path of read.missing) {
                const found = load(path);
                if (found !== undefined) files.set(path, check.checked(check.file, found, `the file "${path}"`));
            }
            if (files.size === before) throw read.error;
        }
    }

    #read(main: Uint8Array, files: Map<string, Uint8Array>, looks: readonly string[]): Program | Unread {
        const wasm = this.#wasm;
        return wasm.run((c) => {
            const { size, offsets } = codecs.file;
            const [list, missing, count, out] = [
                wasm.room(files.size * size),
                wasm.room(4),
                wasm.room(4),
                wasm.room(4),
            ];
            [...files].forEach(([path, bytes], index) => {
                const at = list + index * size;
                text.write(wasm, at + offsets.path!, path);
                uint32.write(wasm, at + offsets.length!, bytes.length);
                uint32.write(wasm, at + offsets.text!, wasm.putBytes(bytes));
            });
            const [length, source, names] = [main.length, wasm.putBytes(main), wasm.putAll(text, looks, "looks")];
            try {
                wasm.check(
                    c.salvo_program_read_files(
                        source,
                        length,
                        list,
                        files.size,
                        names,
                        looks.length,
                        missing,
                        count,
                        out,
                    ),
                );
                return new Program(wasm, uint32.read(wasm, out));
            } catch (error) {
                if (!(error instanceof SalvoError) || error.code !== "input") throw error;
                const path = (_: unknown, index: number) =>
                    text.read(wasm, uint32.read(wasm, missing) + index * text.size);
                return { error, missing: Array.from({ length: uint32.read(wasm, count) }, path) };
            }
        });
    }

    /** Compiles the text of a BulletML file. */
    readBulletml(source: FileText): Program {
        const wasm = this.#wasm;
        const file = check.checked(check.file, source, "source");
        const size = file.length;
        const handle = wasm.ask(uint32, (c, out) => c.salvo_program_read_bulletml(wasm.putBytes(file), size, out));
        return new Program(wasm, handle);
    }

    /** Makes a player with room for `capacity` scripts. It keeps its own copy of the program. */
    createPlayer(program: Program, capacity = 4096): Player {
        const wasm = this.#wasm;
        check.checked(check.uint32, capacity, "capacity");
        const handle = wasm.ask(uint32, (c, out) =>
            c.salvo_player_create(handleOf(wasm, program, "program", "Program"), capacity, out),
        );
        return new Player(wasm, handle);
    }

    /** Gives a copy of the bytes that C++ gives for the same parts in the same order. */
    snapshot(...parts: Part[]): Uint8Array<ArrayBuffer> {
        const wasm = this.#wasm;
        return wasm.run((c) => {
            const handles = this.#handles(parts);
            const length = wasm.room(uint32.size);
            const status = c.salvo_snapshot(handles, parts.length, 0, 0, length);
            if (status !== enums.status.buffer) wasm.check(status);
            const size = uint32.read(wasm, length);
            const at = wasm.room(size);
            wasm.check(c.salvo_snapshot(handles, parts.length, at, size, length));
            return wasm.bytes.slice(at, at + size);
        });
    }

    /** Loads a snapshot, which may be untrusted, into parts of the same kinds. A player must have the same program. */
    restore(snapshot: Uint8Array | ArrayBuffer, ...parts: Part[]): void {
        const wasm = this.#wasm;
        const bytes = check.checked(check.bytes, snapshot, "snapshot");
        const size = bytes.length;
        wasm.call((c) => c.salvo_restore(this.#handles(parts), parts.length, wasm.putBytes(bytes), size));
        for (const part of parts) part.expireLists("restore");
    }

    /** Gives the hash that C++ gives for the same parts in the same order. */
    checksum(...parts: Part[]): bigint {
        return this.#wasm.ask(uint64, (c, out) => c.salvo_checksum(this.#handles(parts), parts.length, out));
    }

    #handles(parts: Part[]): Address {
        const kinds = ["Pool", "Scene", "Rng", "Emitter", "Player"];
        const handles = parts.map((part, index) => handleOf(this.#wasm, part, `parts[${index}]`, ...kinds));
        return this.#wasm.putAll(uint32, handles, "parts");
    }
}
