// A JSON weapon. The package cannot read one, so this calls wasm/weapon.cpp through the package's inner parts.
import type { Emitter, Part, Report, Resource, Salvo } from "salvo";
import { uint32 } from "../../../../bindings/js/src/codecs.js";
import { isOnlyFire } from "../edit/json";
import type { Pattern } from "../pattern";
import { PoolShow } from "./pool";
import { walls, type Point } from "./rules";

type Address = number;

interface Calls {
    weapon_read(text: Address, size: number, onlyFire: boolean, emitter: number, loaded: Address): number;
    weapon_free(loaded: Address): void;
    weapon_json(loaded: Address): Address;
    weapon_period(loaded: Address): number;
    weapon_shoot(
        loaded: Address,
        emitter: number,
        pool: number,
        rng: number,
        x: number,
        y: number,
        tag: number,
        report: Address,
    ): number;
}

export type Json = number | string | boolean | null | Json[] | { [key: string]: Json };

/** The value at a path such as "motion.accel.1". */
export function valueAt(root: Json | undefined, path: string): Json | undefined {
    const inside = (value: Json | undefined, key: string) =>
        typeof value === "object" && value !== null ? (value as Record<string, Json>)[key] : undefined;
    return path.split(".").reduce(inside, root);
}

export class WeaponShow extends PoolShow {
    /** As the library writes it. */
    readonly weapon: Record<string, Json>;
    readonly bounces: boolean;
    /** Whether any tick has asked for more shots than the library fires in one. */
    overLimit = false;
    protected readonly parts: Part[];
    private readonly gun: Emitter;
    private readonly calls: Calls;
    private readonly loaded: Address;

    constructor(salvo: Salvo, owned: Resource[], { text }: Pattern) {
        super(salvo, owned);
        this.gun = this.own(salvo.createEmitter({}));
        const { wasm, handle } = this.gun;
        const bytes = new TextEncoder().encode(text);
        this.calls = wasm.c as unknown as Calls;
        this.loaded = wasm.ask(uint32, (_, out) =>
            this.calls.weapon_read(wasm.putBytes(bytes), bytes.length, isOnlyFire(text), handle, out),
        );
        this.own({ dispose: () => this.calls.weapon_free(this.loaded) });
        this.weapon = JSON.parse(wasm.text(this.calls.weapon_json(this.loaded))) as Record<string, Json>;
        this.bounces = Boolean(valueAt(this.weapon, "motion.bounces"));
        if (this.bounces) this.scene.setFixed(walls());
        this.parts = [this.pool, this.gun, this.rng];
    }

    /** The mean ticks from one attack to the next, or 0 if it does not repeat within ten minutes. */
    get period(): number {
        return this.calls.weapon_period(this.loaded);
    }

    protected fire({ x, y }: Point): Omit<Report, "fired"> {
        const { gun, pool, rng, notes } = this;
        const { wasm } = gun;
        return wasm.run(() => {
            const out = wasm.room(2 * uint32.size);
            wasm.check(this.calls.weapon_shoot(this.loaded, gun.handle, pool.handle, rng.handle, x, y, notes.now, out));
            if (uint32.read(wasm, out + uint32.size)) {
                this.overLimit = true;
                notes.warning = "A weapon fires at most 65,536 shots in a tick.";
            }
            return { refused: uint32.read(wasm, out), stopped: 0, line: 0, cause: "" };
        });
    }
}
