import { checked, finite, uint32 } from "./checks.js";
import { bool, int32, patternId } from "./codecs.js";
import type { List } from "./list.js";
import type { Pool } from "./pool.js";
import { putParameters, type Program } from "./program.js";
import { Resource } from "./resource.js";
import type { Rng } from "./rng.js";
import type { Scene } from "./scene.js";
import { codecs } from "./structs.js";
import type { Box, Fired, PatternId, PatternOptions, Report, Shot, Signal, Vec, Vec3 } from "./types.js";
import type { Address } from "./wasm.js";

/** Plays one program on one 2D pool. A call that gives a boolean gives false if its pattern had ended. */
export class Player extends Resource {
    /** @internal */
    readonly kind = "Player";

    /** Starts a pattern of a pattern file. `parameters` sets any of its `param`s, which may be fractions. */
    start(name: string, options: PatternOptions = {}, parameters: Readonly<Record<string, number>> = {}): PatternId {
        const { wasm } = this;
        return wasm.ask(patternId, (c, out) =>
            c.salvo_player_start(
                this.handle,
                this.#name(name),
                wasm.put(codecs.pattern_def, options, "options"),
                ...putParameters(wasm, parameters),
                out,
            ),
        );
    }

    /** Starts a BulletML file, whose bullets begin as copies of `shot`. */
    startBulletml(options: Omit<PatternOptions, "field"> = {}, shot: Shot = {}): PatternId {
        const { wasm } = this;
        return wasm.ask(patternId, (c, out) =>
            c.salvo_player_start_bulletml(
                this.handle,
                wasm.put(codecs.pattern_def, options, "options"),
                wasm.put(codecs.shot, shot, "shot"),
                out,
            ),
        );
    }

    stop(pattern: PatternId): boolean {
        return this.wasm.ask(bool, (c, live) => c.salvo_player_stop(this.handle, this.#id(pattern), 1, live));
    }

    /** Puts a pattern's emitter at `origin`. BulletML takes no `facing`. */
    move(pattern: PatternId, origin: Vec, facing?: number): boolean {
        const { wasm } = this;
        return wasm.ask(bool, (c, live) =>
            c.salvo_player_move(
                this.handle,
                this.#id(pattern),
                1,
                wasm.put(codecs.vec, origin, "origin"),
                wasm.putOptional(int32, facing, "facing"),
                live,
            ),
        );
    }

    /** Where a pattern's emitter is, or null if it is no longer running. */
    position(pattern: PatternId): Vec3 | null {
        const { wasm } = this;
        return wasm.run(() => {
            const at = wasm.room(codecs.vec.size);
            const running = wasm.ask(bool, (c, live) =>
                c.salvo_player_positions(this.handle, this.#id(pattern), 1, at, live),
            );
            return running ? codecs.vec.read(wasm, at) : null;
        });
    }

    setRank(pattern: PatternId, rank: number): boolean {
        checked(finite, rank, "rank");
        return this.wasm.ask(bool, (c, live) => c.salvo_player_set_rank(this.handle, this.#id(pattern), 1, rank, live));
    }

    /** Limits the steps that all its patterns together may take in a tick. It is 10,000,000 at first. */
    setBudget(steps: number): void {
        checked(uint32, steps, "steps");
        this.wasm.call((c) => c.salvo_player_set_budget(this.handle, steps));
    }

    /** Plays one tick, before the pool's step. Always pass the same pool. Patterns aim at `aims` or, if it is empty, straight down. */
    tick(pool: Pool, rng: Rng, aims: readonly Vec[]): Report {
        return this.wasm.ask(codecs.report, (c, report) =>
            c.salvo_player_tick(
                this.handle,
                this.other(pool, "pool", "Pool"),
                this.other(rng, "rng", "Rng"),
                this.wasm.putAll(codecs.vec, aims, "aims"),
                aims.length,
                report,
            ),
        );
    }

    /** Lists the bullets that the last tick of a BulletML file fired. */
    fired(): List<Fired> {
        return this.list("fired", codecs.fired, (c, first, count) => c.salvo_player_fired(this.handle, first, count));
    }

    // The rest are for pattern files alone.

    setField(pattern: PatternId, field: Box): boolean {
        return this.wasm.ask(bool, (c, live) =>
            c.salvo_player_set_field(
                this.handle,
                this.#id(pattern),
                1,
                this.wasm.put(codecs.box, field, "field"),
                live,
            ),
        );
    }

    /** Changes a `param` for a pattern and its shots. A value outside its range counts as the nearer end. */
    setParameter(pattern: PatternId, name: string, value: number): boolean {
        checked(finite, value, "value");
        return this.wasm.ask(bool, (c, live) =>
            c.salvo_player_set_parameter(this.handle, this.#id(pattern), this.#name(name), value, live),
        );
    }

    /** Sends one of the file's signals to a pattern or, with none, to all. They hear it in the next tick. */
    signal(name: string, pattern?: PatternId): boolean {
        return this.wasm.ask(bool, (c, live) =>
            c.salvo_player_signal(
                this.handle,
                this.wasm.putOptional(patternId, pattern, "pattern"),
                this.#name(name),
                live,
            ),
        );
    }

    /** Lists the signals that the last tick sent. */
    sentSignals(): List<Signal> {
        return this.list("sentSignals", codecs.signal, (c, first, count) =>
            c.salvo_player_sent_signals(this.handle, first, count),
        );
    }

    /** Passes on the strikes of the pool's last collide, for `on hit` and `on wall`. Do it before the scene changes. */
    reportStrikes(pool: Pool, scene: Scene): void {
        this.wasm.call((c) =>
            c.salvo_player_report_strikes(
                this.handle,
                this.other(pool, "pool", "Pool"),
                this.other(scene, "scene", "Scene"),
            ),
        );
    }

    /** Changes to a new version of its file. Each running pattern begins again, with the same id. */
    reload(program: Program, pool: Pool): void {
        this.wasm.call((c) =>
            c.salvo_player_reload(
                this.handle,
                this.other(program, "program", "Program"),
                this.other(pool, "pool", "Pool"),
            ),
        );
        this.expireLists("reload");
    }

    #id(pattern: PatternId): Address {
        return this.wasm.put(patternId, pattern, "pattern");
    }

    #name(name: string): Address {
        return this.wasm.putText(name, "name");
    }
}
