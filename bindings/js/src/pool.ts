import { enums } from "./abi.js";
import { checked, finite, mask } from "./checks.js";
import { bool, int32, none, uint32 } from "./codecs.js";
import { List } from "./list.js";
import { Resource } from "./resource.js";
import type { Scene } from "./scene.js";
import { codecs } from "./structs.js";
import type * as t from "./types.js";
import type { Address, Codec, Wasm } from "./wasm.js";

const drawers = {
    draw: "salvo_pool_draw",
    drawDetails: "salvo_pool_draw_details",
    drawLasers: "salvo_pool_draw_lasers",
} as const;

/** Holds shots, moves them, strikes them against a scene and draws them. */
export class Pool extends Resource {
    /** @internal */
    readonly kind = "Pool";
    readonly dimensions: 2 | 3;
    readonly #buffers = new Map<string, { at: Address; size: number }>();

    /** @internal */
    constructor(wasm: Wasm, handle: number, dimensions: 2 | 3) {
        super(wasm, handle);
        this.dimensions = dimensions;
    }

    /** The number of live shots. */
    get size(): number {
        return this.wasm.ask(uint32, (c, out) => c.salvo_pool_size(this.handle, out));
    }

    clear(): void {
        this.wasm.call((c) => c.salvo_pool_clear(this.handle));
    }

    /** Adds a shot. It gives null if the pool is full. */
    spawn(shot: t.Shot, motion?: t.Motion): t.ShotId | null {
        const { wasm } = this;
        const id = wasm.ask(codecs.id, (c, out) =>
            c.salvo_pool_spawn(
                this.handle,
                wasm.put(codecs.shot, shot, "shot"),
                wasm.putOptional(codecs.motion, motion, "motion"),
                1,
                out,
                0,
            ),
        );
        return id.index === none ? null : id;
    }

    /** Ends a shot. Like each call that changes one, it gives false if the shot had already ended. */
    despawn(id: t.ShotId): boolean {
        return this.wasm.ask(bool, (c, live) => c.salvo_pool_despawn(this.handle, this.#id(id), 1, live));
    }

    /** A copy of a shot, or null if it has ended. */
    get(id: t.ShotId): t.Whole<t.Shot> | null {
        const { wasm } = this;
        return wasm.run(() => {
            const shot = wasm.put(codecs.shot, {}, "shot");
            return this.#get(id, shot, 0) ? codecs.shot.read(wasm, shot) : null;
        });
    }

    /** A copy of a shot's motion, or null if it has none or has ended. */
    getMotion(id: t.ShotId): t.Whole<t.Motion> | null {
        const { wasm } = this;
        return wasm.run(() => {
            const at = wasm.put(codecs.motion, {}, "motion");
            const motion = this.#get(id, 0, at) ? codecs.motion.read(wasm, at) : null;
            return motion?.vel ? motion : null;
        });
    }

    /** Replaces a whole shot. To change one member, write `pool.set(id, { ...pool.get(id), tag: 2 })`. */
    set(id: t.ShotId, shot: t.Shot): boolean {
        return this.wasm.ask(bool, (c, live) =>
            c.salvo_pool_set(this.handle, this.#id(id), 1, this.wasm.put(codecs.shot, shot, "shot"), 0, live),
        );
    }

    /** Replaces a shot's whole motion. */
    setMotion(id: t.ShotId, motion: t.Motion): boolean {
        return this.wasm.ask(bool, (c, live) =>
            c.salvo_pool_set(this.handle, this.#id(id), 1, 0, this.wasm.put(codecs.motion, motion, "motion"), live),
        );
    }

    /** Points a shot from where it is. With no `speed`, it keeps its own. */
    steer(id: t.ShotId, aim: t.Aim, speed?: number): boolean {
        const { wasm } = this;
        return wasm.ask(bool, (c, live) =>
            c.salvo_pool_steer(
                this.handle,
                this.#id(id),
                1,
                wasm.put(codecs.aim, aim, "aim"),
                wasm.putOptional(int32, speed, "speed"),
                live,
            ),
        );
    }

    /** Sets how fast time passes for the shots in an area or, with none, for all. `pace` may be a fraction. */
    setPace(pace: number, area?: t.Target): void {
        const { wasm } = this;
        checked(finite, pace, "pace");
        wasm.call((c) => c.salvo_pool_set_pace(this.handle, wasm.putOptional(codecs.target, area, "area"), pace));
    }

    /** Plays one tick, and ends the shots that leave `bounds`. Shots home on `goals`: points, or a scene's targets. */
    step(bounds: t.Box, goals: readonly t.Vec[] | Scene = []): void {
        const { wasm } = this;
        wasm.call((c) => {
            const box = wasm.put(codecs.box, bounds, "bounds");
            return goals instanceof Resource
                ? c.salvo_pool_step_in(this.handle, box, this.other(goals, "goals", "Scene"))
                : c.salvo_pool_step(this.handle, box, wasm.putAll(codecs.vec, goals, "goals"), goals.length);
        });
    }

    /** Lists the shots that the last step ended. */
    ended(): List<t.Ended> {
        return this.list("ended", codecs.ended, (c, first, count) => c.salvo_pool_ended(this.handle, first, count));
    }

    /** Lists the shots whose alarm rang in the last step. */
    alarms(): List<t.ShotId> {
        return this.list("alarms", codecs.id, (c, first, count) => c.salvo_pool_alarms(this.handle, first, count));
    }

    /** Strikes each shot against what its last step crossed. */
    collide(scene: Scene): List<t.Strike> {
        return this.list("collide", codecs.strike, (c, first, count) =>
            c.salvo_pool_collide(this.handle, this.other(scene, "scene", "Scene"), first, count),
        );
    }

    /** Strikes its shots on `layers` against those of `other` on `otherLayers`. `other` may be this pool. */
    clash(other: Pool, layers = -1, otherLayers = -1): List<t.Clash> {
        checked(mask, layers, "layers");
        checked(mask, otherLayers, "otherLayers");
        return this.list("clash", codecs.clash, (c, first, count) =>
            c.salvo_pool_clash(this.handle, this.other(other, "other", "Pool"), layers, otherLayers, first, count),
        );
    }

    /** Lists the shots that overlap an area and share a layer with it. */
    within(area: t.Target): List<t.Found> {
        return this.list("within or cancel", codecs.found, (c, first, count) =>
            c.salvo_pool_within(this.handle, this.wasm.put(codecs.target, area, "area"), first, count),
        );
    }

    /** Ends those shots, and gives them in the same list. */
    cancel(area: t.Target): List<t.Found> {
        return this.list("within or cancel", codecs.found, (c, first, count) =>
            c.salvo_pool_cancel(this.handle, this.wasm.put(codecs.target, area, "area"), first, count),
        );
    }

    /** Lists a sprite for each shot. Its floats may differ between platforms, so never feed them back into the game. */
    draw(view: t.View = {}): List<t.Sprite> {
        return this.#draw("draw", codecs[`sprite${this.dimensions}`], view);
    }

    /** Lists each shot's size, age and id, in the order of `draw`. */
    drawDetails(view: t.View = {}): List<t.SpriteDetail> {
        return this.#draw("drawDetails", codecs[`detail${this.dimensions}`], view);
    }

    /** Lists a segment for each beam, and for each piece of a trail. */
    drawLasers(view: t.View = {}): List<t.Segment> {
        return this.#draw("drawLasers", codecs[`segment${this.dimensions}`], view);
    }

    override dispose(): void {
        super.dispose();
        if (!this.wasm.stopped) for (const { at } of this.#buffers.values()) this.wasm.c.free(at);
        this.#buffers.clear();
    }

    /** @internal */
    protected override like(handle: number): this {
        return new Pool(this.wasm, handle, this.dimensions) as this;
    }

    #id(id: t.ShotId): Address {
        return this.wasm.put(codecs.id, id, "id");
    }

    #get(id: t.ShotId, shot: Address, motion: Address): boolean {
        return this.wasm.ask(bool, (c, live) => c.salvo_pool_get(this.handle, this.#id(id), 1, shot, motion, live));
    }

    #draw<T>(source: keyof typeof drawers, item: Codec<T>, view: t.View): List<T> {
        const { wasm, handle } = this;
        let buffer = this.#buffers.get(source) ?? { at: 0, size: 0 };
        const count = wasm.ask(uint32, (c, out) => {
            const settings = wasm.put(codecs.view, view, "view");
            const status = c[drawers[source]](handle, settings, buffer.at, buffer.size, out);
            if (status !== enums.status.buffer) return status;

            const size = 2 * uint32.read(wasm, out) * item.size;
            const larger = { at: wasm.allocate(size), size };
            this.expireList(source);
            c.free(buffer.at);
            this.#buffers.set(source, (buffer = larger));
            return c[drawers[source]](handle, settings, buffer.at, buffer.size, out);
        });
        return this.replaceList(source, new List(wasm, item, buffer.at, count));
    }
}
