import { checked, finite, mask } from "./checks.js";
import { int32, uint32 } from "./codecs.js";
import type { List } from "./list.js";
import { Resource } from "./resource.js";
import type { Scene } from "./scene.js";
import { Shots } from "./shots.js";
import { codecs } from "./structs.js";
import type * as t from "./types.js";
import type { Wasm } from "./wasm.js";

/** Holds shots, moves them, strikes them against a scene and draws them. */
export class Pool extends Shots<t.Whole<t.Shot>> {
    /** @internal */
    readonly kind = "Pool";
    readonly dimensions: 2 | 3;

    /** @internal */
    constructor(wasm: Wasm, handle: number, dimensions: 2 | 3) {
        super(wasm, handle, "pool", codecs, int32);
        this.dimensions = dimensions;
    }

    /** The number of live shots. */
    get size(): number {
        return this.wasm.ask(uint32, (c, out) => c.salvo_pool_size(this.handle, out));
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

    /** Lists a sprite for each shot. Its floats may differ between platforms, so never feed them back into the game. */
    draw(view: t.View = {}): List<t.Sprite> {
        return this.drawWith("draw", this.wasm.c.salvo_pool_draw, codecs[`sprite${this.dimensions}`], view);
    }

    /** Lists each shot's size, age and id, in the order of `draw`. */
    drawDetails(view: t.View = {}): List<t.SpriteDetail> {
        return this.drawWith(
            "drawDetails",
            this.wasm.c.salvo_pool_draw_details,
            codecs[`detail${this.dimensions}`],
            view,
        );
    }

    /** Lists a segment for each beam, and for each piece of a trail. */
    drawLasers(view: t.View = {}): List<t.Segment> {
        return this.drawWith(
            "drawLasers",
            this.wasm.c.salvo_pool_draw_lasers,
            codecs[`segment${this.dimensions}`],
            view,
        );
    }

    /** @internal */
    protected override like(handle: number): this {
        return new Pool(this.wasm, handle, this.dimensions) as this;
    }
}
