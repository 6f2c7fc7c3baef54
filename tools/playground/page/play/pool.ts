// What JSON weapons and BulletML share. They play on a pool, and not on a World, so that old links keep their bits.
import type { List, Pool, Report, Resource, Rng, Salvo, Scene, Sprite } from "salvo";
import { boxOf, inUnits, margin, px, seed, ship, squareField, type Point } from "./rules";
import { Show, type Input } from "./show";

export abstract class PoolShow extends Show {
    readonly field = squareField;
    protected readonly pool: Pool;
    protected readonly rng: Rng;
    protected readonly scene: Scene;

    constructor(salvo: Salvo, owned: Resource[]) {
        super(salvo, owned);
        this.pool = this.own(salvo.createPool({ capacity: this.field.capacity, motion: true }));
        this.rng = this.own(salvo.createRng(seed));
        this.scene = this.own(salvo.createScene());
    }

    get size(): number {
        return this.pool.size;
    }

    get emitters(): Point[] {
        return [this.field.emitter];
    }

    get over(): boolean {
        return false;
    }

    sprites(alpha: number): List<Sprite> {
        return this.pool.draw({ alpha, scale: 1 / px });
    }

    protected abstract fire(aim: Point): Omit<Report, "fired">;

    protected play({ from, to, isScored }: Input): void {
        const [pos, moved] = [inUnits(to), inUnits({ x: to.x - from.x, y: to.y - from.y })];
        const { refused, stopped, line, cause } = this.fire(pos);
        if (refused > 0) this.noteRefused();
        if (stopped > 0) this.noteStopped(cause, line);
        this.pool.step(boxOf(this.field.half, margin), [pos]);
        // A sensor counts shots and leaves them as they are.
        this.scene.setTargets([
            { pos, moved, radius: ship.radius * px, layers: 1, key: 0, role: "sensor" },
            { pos, moved, radius: (ship.radius + ship.graze) * px, layers: 1, key: 1, role: "sensor" },
        ]);
        const { u32, stride, offsets } = this.pool.collide(this.scene);
        for (let at = 0; isScored && at < u32.length; at += stride / 4) {
            const [target, shot] = [u32[at + offsets.target / 4]!, at + offsets.shot / 4];
            if (target < 2) this.count(target === 0 ? "hits" : "grazes", u32[shot]!, u32[shot + 1]!); // or it is a wall
        }
    }
}
