import { enums } from "./abi.js";
import * as check from "./checks.js";
import { uint32 } from "./codecs.js";
import { Emitter } from "./emitter.js";
import { SalvoError } from "./error.js";
import { Player } from "./player.js";
import { Pool } from "./pool.js";
import type { Program } from "./program.js";
import { readBulletml, readProgram, type FileText, type Importer } from "./read.js";
import { handleOf } from "./resource.js";
import { Rng } from "./rng.js";
import { checksum, restore, snapshot, type Part } from "./saves.js";
import { Scene } from "./scene.js";
import { codecs } from "./structs.js";
import type { Fire, PoolOptions } from "./types.js";
import type { Wasm } from "./wasm.js";
import type { WorldOptions } from "./world-types.js";
import { World } from "./world.js";

/** The whole library, as `load` gives it. Each has a memory of its own, so objects cannot pass between two. */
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

    /** Makes a world, in 2D or 3D, which can play either language. */
    createWorld(options: WorldOptions = {}): World {
        return World.create(this.#wasm, options);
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
        return Emitter.create(this.#wasm, codecs, fire, charge);
    }

    /**
     * Compiles the text of a pattern file. With `looks`, which name the game's sprites, a look's tag is its index there.
     * `load` gives the text of each file that it imports, by its path from this one's folder, or else undefined.
     */
    readProgram(source: FileText, looks: readonly string[] = [], load?: Importer): Program {
        return readProgram(this.#wasm, source, looks, load);
    }

    /** Compiles the text of a BulletML file. */
    readBulletml(source: FileText): Program {
        return readBulletml(this.#wasm, source);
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
        return snapshot(this.#wasm, parts);
    }

    /** Loads a snapshot, which may be untrusted, into parts of the same kinds. A player must have the same program. */
    restore(snapshot: Uint8Array | ArrayBuffer, ...parts: Part[]): void {
        restore(this.#wasm, snapshot, parts);
    }

    /** Gives the hash that C++ gives for the same parts in the same order. */
    checksum(...parts: Part[]): bigint {
        return checksum(this.#wasm, parts);
    }
}
