import { enums, type Functions } from "./abi.js";
import { bool, none, uint32 } from "./codecs.js";
import { List } from "./list.js";
import { Resource } from "./resource.js";
import { codecs, type Codecs } from "./structs.js";
import type * as t from "./types.js";
import type { Address, Codec, Wasm } from "./wasm.js";

function callsOf(c: Functions, holder: "pool" | "world") {
    const isPool = holder === "pool";
    return {
        clear: isPool ? c.salvo_pool_clear : c.salvo_world_clear,
        spawn: isPool ? c.salvo_pool_spawn : c.salvo_world_spawn,
        despawn: isPool ? c.salvo_pool_despawn : c.salvo_world_despawn,
        get: isPool ? c.salvo_pool_get : c.salvo_world_get,
        set: isPool ? c.salvo_pool_set : c.salvo_world_set,
        steer: isPool ? c.salvo_pool_steer : c.salvo_world_steer,
        within: isPool ? c.salvo_pool_within : c.salvo_world_within,
        cancel: isPool ? c.salvo_pool_cancel : c.salvo_world_cancel,
    };
}

/** The calls that a pool and a world share. Each takes them in its own units. */
export abstract class Shots<Read> extends Resource {
    readonly #calls: ReturnType<typeof callsOf>;
    readonly #codecs: Codecs;
    readonly #speed: Codec<number>;
    readonly #buffers = new Map<string, { at: Address; size: number }>();

    /** @internal */
    constructor(wasm: Wasm, handle: number, holder: "pool" | "world", units: Codecs, speed: Codec<number>) {
        super(wasm, handle);
        this.#calls = callsOf(wasm.c, holder);
        this.#codecs = units;
        this.#speed = speed;
    }

    /** Ends every shot. */
    clear(): void {
        this.wasm.call(() => this.#calls.clear(this.handle));
    }

    /** Adds a shot. It gives null if there is no room. */
    spawn(shot: t.Shot, motion?: t.Motion): t.ShotId | null {
        const { wasm } = this;
        const id = wasm.ask(this.#codecs.id, (_, out) =>
            this.#calls.spawn(
                this.handle,
                wasm.put(this.#codecs.shot, shot, "shot"),
                wasm.putOptional(this.#codecs.motion, motion, "motion"),
                1,
                out,
                0,
            ),
        );
        return id.index === none ? null : id;
    }

    /** Ends a shot. Like each call that changes one, it gives false if the shot had already ended. */
    despawn(id: t.ShotId): boolean {
        return this.wasm.ask(bool, (_, live) => this.#calls.despawn(this.handle, this.#id(id), 1, live));
    }

    /** A copy of a shot, or null if it has ended. */
    get(id: t.ShotId): Read | null {
        const { wasm } = this;
        return wasm.run(() => {
            const shot = wasm.put(this.#codecs.shot, {}, "shot");
            return this.#get(id, shot, 0) ? (this.#codecs.shot.read(wasm, shot) as Read) : null;
        });
    }

    /** A copy of a shot's motion, or null if it has none or has ended. */
    getMotion(id: t.ShotId): t.Whole<t.Motion> | null {
        const { wasm } = this;
        return wasm.run(() => {
            const at = wasm.put(this.#codecs.motion, {}, "motion");
            const motion = this.#get(id, 0, at) ? this.#codecs.motion.read(wasm, at) : null;
            return motion?.vel ? motion : null;
        });
    }

    /** Changes the members of a shot that are given. A new `pos` is a teleport. */
    update(id: t.ShotId, changes: t.Shot): boolean {
        const { wasm } = this;
        return wasm.ask(bool, (_, live) => {
            const shot = wasm.put(this.#codecs.shot, {}, "shot");
            this.#get(id, shot, 0);
            wasm.putAt(shot, this.#codecs.shot.changes, changes, "changes");
            return this.#calls.set(this.handle, this.#id(id), 1, shot, 0, live);
        });
    }

    /** Replaces a whole shot. */
    set(id: t.ShotId, shot: t.Shot): boolean {
        return this.wasm.ask(bool, (_, live) =>
            this.#calls.set(this.handle, this.#id(id), 1, this.wasm.put(this.#codecs.shot, shot, "shot"), 0, live),
        );
    }

    /** Replaces a shot's whole motion. */
    setMotion(id: t.ShotId, motion: t.Motion): boolean {
        return this.wasm.ask(bool, (_, live) =>
            this.#calls.set(
                this.handle,
                this.#id(id),
                1,
                0,
                this.wasm.put(this.#codecs.motion, motion, "motion"),
                live,
            ),
        );
    }

    /** Points a shot from where it is. With no `speed`, it keeps its own. */
    steer(id: t.ShotId, aim: t.Aim, speed?: number): boolean {
        const { wasm } = this;
        return wasm.ask(bool, (_, live) =>
            this.#calls.steer(
                this.handle,
                this.#id(id),
                1,
                wasm.put(this.#codecs.aim, aim, "aim"),
                wasm.putOptional(this.#speed, speed, "speed"),
                live,
            ),
        );
    }

    /** Lists the shots that overlap an area and share a layer with it. */
    within(area: t.Target): List<t.Found> {
        return this.list("within or cancel", this.#codecs.found, (_, first, count) =>
            this.#calls.within(this.handle, this.wasm.put(this.#codecs.target, area, "area"), first, count),
        );
    }

    /** Ends those shots, and gives them in the same list. */
    cancel(area: t.Target): List<t.Found> {
        return this.list("within or cancel", this.#codecs.found, (_, first, count) =>
            this.#calls.cancel(this.handle, this.wasm.put(this.#codecs.target, area, "area"), first, count),
        );
    }

    override dispose(): void {
        super.dispose();
        if (!this.wasm.stopped) for (const { at } of this.#buffers.values()) this.wasm.c.free(at);
        this.#buffers.clear();
    }

    /** @internal Has `fill` write to a buffer that grows as it must. The view is in whole units. */
    protected drawWith<T>(source: string, fill: Functions["salvo_pool_draw"], item: Codec<T>, view: t.View): List<T> {
        const { wasm, handle } = this;
        let buffer = this.#buffers.get(source) ?? { at: 0, size: 0 };
        const count = wasm.ask(uint32, (c, out) => {
            const settings = wasm.put(codecs.view, view, "view");
            const status = fill(handle, settings, buffer.at, buffer.size, out);
            if (status !== enums.status.buffer) return status;

            const size = 2 * uint32.read(wasm, out) * item.size;
            const larger = { at: wasm.allocate(size), size };
            this.renew(source);
            c.free(buffer.at);
            this.#buffers.set(source, (buffer = larger));
            return fill(handle, settings, buffer.at, buffer.size, out);
        });
        return new List(wasm, item, buffer.at, count, this.renew(source));
    }

    #id(id: t.ShotId): Address {
        return this.wasm.put(codecs.id, id, "id");
    }

    #get(id: t.ShotId, shot: Address, motion: Address): boolean {
        return this.wasm.ask(bool, (_, live) => this.#calls.get(this.handle, this.#id(id), 1, shot, motion, live));
    }
}
