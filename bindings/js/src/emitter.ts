import * as check from "./checks.js";
import { bool, uint32 } from "./codecs.js";
import type { Pool } from "./pool.js";
import { Resource } from "./resource.js";
import type { Rng } from "./rng.js";
import { codecs, type Codecs } from "./structs.js";
import type { Attack, EmitterState, Fire, Report } from "./types.js";
import type { Address, Wasm } from "./wasm.js";

const attackKeys = check.withKeys("shot", "motion", "aim", "trigger");

/** @internal Gives the arguments of one emitter's tick, as a pool and a world both take them. */
export function putAttack(wasm: Wasm, units: Codecs, emitter: number, attack: Attack) {
    check.checked(attackKeys, attack, "attack");
    const { shot = {}, motion, aim = {}, trigger } = attack;
    return [
        wasm.put(uint32, emitter, "emitter"),
        1,
        wasm.put(units.shot, shot, "shot"),
        wasm.putOptional(units.motion, motion, "motion"),
        wasm.put(units.aim, aim, "aim"),
        wasm.putOptional(bool, trigger, "trigger"),
    ] as const;
}

/** A weapon: it decides when to fire, and the shape of each volley. One that a world made is in pixels and degrees. */
export class Emitter extends Resource {
    /** @internal */
    readonly kind = "Emitter";
    readonly #codecs: Codecs;

    /** @internal */
    constructor(wasm: Wasm, handle: number, units: Codecs) {
        super(wasm, handle);
        this.#codecs = units;
    }

    /** @internal */
    static create(wasm: Wasm, units: Codecs, fire: Fire, charge: number): Emitter {
        check.checked(check.uint32, charge, "charge");
        const handle = wasm.ask(uint32, (c, out) =>
            c.salvo_emitter_create(wasm.put(units.fire, fire, "fire"), charge, out),
        );
        return new Emitter(wasm, handle, units);
    }

    /** A copy of where it is in an attack. */
    get state(): EmitterState {
        return this.wasm.ask(this.#codecs.emitter_state, (c, out) => c.salvo_emitter_states(this.#self(), 1, out));
    }

    /** Plays one tick into a pool, in the pool's units. A world has a `shoot` of its own. */
    shoot(pool: Pool, rng: Rng, attack: Attack): Report {
        const { wasm } = this;
        return wasm.ask(codecs.report, (c, report) => {
            const holders = [this.other(pool, "pool", "Pool"), this.other(rng, "rng", "Rng")] as const;
            return c.salvo_pool_shoot(...holders, ...putAttack(wasm, codecs, this.handle, attack), report);
        });
    }

    /** Replaces all that it fires, and when. */
    setFire(fire: Fire): void {
        this.wasm.call((c) => c.salvo_emitter_set_fire(this.handle, this.wasm.put(this.#codecs.fire, fire, "fire")));
    }

    /** Begins to reload, if it has a magazine that is not full. */
    reload(): void {
        this.wasm.call((c) => c.salvo_emitter_reload(this.handle));
    }

    /** @internal */
    protected override like(handle: number): this {
        return new Emitter(this.wasm, handle, this.#codecs) as this;
    }

    #self(): Address {
        return this.wasm.put(uint32, this.handle, "emitter");
    }
}

/** A button for an emitter, which remembers a click until that is ready for it. */
export class Trigger extends Resource {
    /** @internal */
    readonly kind = "Trigger";

    /** Gives what to pass as the attack's `trigger` in this tick, when the button is `down` or not. */
    pulls(emitter: Emitter, down: boolean): boolean {
        const [gun, pressed] = [this.other(emitter, "emitter", "Emitter"), check.checked(check.flag, down, "down")];
        return this.wasm.ask(bool, (c, out) => c.salvo_trigger_pulls(this.handle, gun, pressed, out));
    }
}
