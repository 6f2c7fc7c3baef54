import { checked, withKeys } from "./checks.js";
import { bool, uint32 } from "./codecs.js";
import type { Pool } from "./pool.js";
import { Resource } from "./resource.js";
import type { Rng } from "./rng.js";
import { codecs } from "./structs.js";
import type { Attack, EmitterState, Fire, Report } from "./types.js";

const attackKeys = withKeys("shot", "motion", "aim", "trigger");

/** A weapon: it decides when to fire, and the shape of each volley. */
export class Emitter extends Resource {
    /** @internal */
    readonly kind = "Emitter";

    /** A copy of where it is in an attack. */
    get state(): EmitterState {
        return this.wasm.ask(codecs.emitter_state, (c, out) => c.salvo_emitter_states(this.#self(), 1, out));
    }

    /** Plays one tick. */
    shoot(pool: Pool, rng: Rng, attack: Attack): Report {
        const { wasm } = this;
        checked(attackKeys, attack, "attack");
        const { shot = {}, motion, aim = {}, trigger } = attack;
        return wasm.ask(codecs.report, (c, report) =>
            c.salvo_pool_shoot(
                this.other(pool, "pool", "Pool"),
                this.other(rng, "rng", "Rng"),
                this.#self(),
                1,
                wasm.put(codecs.shot, shot, "shot"),
                wasm.putOptional(codecs.motion, motion, "motion"),
                wasm.put(codecs.aim, aim, "aim"),
                wasm.putOptional(bool, trigger, "trigger"),
                report,
            ),
        );
    }

    /** Replaces all that it fires, and when. */
    setFire(fire: Fire): void {
        this.wasm.call((c) => c.salvo_emitter_set_fire(this.handle, this.wasm.put(codecs.fire, fire, "fire")));
    }

    /** Begins to reload, if it has a magazine that is not full. */
    reload(): void {
        this.wasm.call((c) => c.salvo_emitter_reload(this.handle));
    }

    #self(): number {
        return this.wasm.put(uint32, this.handle, "emitter");
    }
}
