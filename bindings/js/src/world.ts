import type { Functions } from "./abi.js";
import * as check from "./checks.js";
import { checked } from "./checks.js";
import { bool, int32, packed, text, uint32 } from "./codecs.js";
import { Emitter, putAttack, Trigger } from "./emitter.js";
import { SalvoError } from "./error.js";
import { List } from "./list.js";
import { addHeightMap, addMesh } from "./meshes.js";
import { length, toAngle, toCount, toUnits, unitsInPixel } from "./pixels.js";
import { loadProgram, type LoadProgramOptions } from "./program-file.js";
import { Program, putParameters } from "./program.js";
import { readBulletml, readEither, readProgram, type FileText, type Importer } from "./read.js";
import { checksum, restore, snapshot, type Part } from "./saves.js";
import { knownRole, putKinds } from "./scene.js";
import { Shots } from "./shots.js";
import { codecs, inPixels } from "./structs.js";
import type * as t from "./types.js";
import { values, type Values } from "./values.js";
import type { Address, Codec, Wasm } from "./wasm.js";
import type * as w from "./world-types.js";

const optionKeys = check.withKeys(
    ...["width", "height", "looks", ...Object.keys(codecs.world_def.offsets)].filter((key) => key !== "scale"),
);
const signalKeys = check.withKeys("pattern", "value");

const pastTick: check.Check<bigint> = (value) => BigInt(check.integer(0, Number.MAX_SAFE_INTEGER)(value));

const id: check.Check = (value) =>
    typeof value === "number" && value >>> 0 === value && value > 0 ? value : check.refuse("an id of a world's", value);

function boundsOf({ width, height, bounds }: w.WorldOptions): t.Box | undefined {
    if (width === undefined && height === undefined) return bounds;
    if (bounds !== undefined) throw new SalvoError("argument", "options has both bounds and a width or a height");
    for (const [name, size] of Object.entries({ width, height }))
        if (checked(toUnits, size, `options.${name}`) <= 0)
            throw new SalvoError("argument", `options.${name} must be above 0, not ${size}`);
    return { min: { x: 0, y: 0 }, max: { x: width!, y: height! } };
}

/**
 * A game's shots, the bodies and the level that they strike, and the patterns that fire them. In each tick, move the
 * bodies, call `tick`, and read what happened.
 *
 * Lengths are pixels, angles are degrees, and times are ticks. Each is rounded to the nearest 1/256 of a pixel, 1/1000
 * of a degree or whole tick, and a half goes away from zero. Every `layers` is a mask of 32 bits, which by default has
 * them all. A call that would change a body or a pattern that has gone throws.
 */
export class World extends Shots<w.WorldShot> {
    /** @internal */
    readonly kind = "World";
    readonly dimensions: 2 | 3;

    /** @internal */
    constructor(wasm: Wasm, handle: number, dimensions: 2 | 3) {
        super(wasm, handle, "world", inPixels, length);
        this.dimensions = dimensions;
    }

    /** @internal */
    static create(wasm: Wasm, options: w.WorldOptions): World {
        checked(optionKeys, options, "options");
        const { looks = [], ...settings } = { ...options, bounds: boundsOf(options) };
        delete settings.width;
        delete settings.height;
        const handle = wasm.ask(uint32, (c, out) => {
            wasm.putAll(text, looks, "options.looks"); // only to check them, before there is a world to lose
            return c.salvo_world_create(wasm.put(inPixels.world_def, settings, "options"), out);
        });
        const world = new World(wasm, handle, options.dimensions ?? 2);
        for (const name of looks) world.look(name);
        return world;
    }

    /** Plays one tick. Patterns fire, shots move, and their strikes are settled in order of time. */
    tick(): w.Events {
        const { wasm } = this;
        const raw = this.#filled(wasm.c.salvo_world_tick, codecs.events);
        const lease = this.renew("tick");
        const list = <T>(item: Codec<T>, first: Address, count: number) => new List(wasm, item, first, count, lease);
        return {
            strikes: list(inPixels.strike_event, raw.strikes, raw.strikeCount),
            clashes: list(inPixels.clash_event, raw.clashes, raw.clashCount),
            endings: list(inPixels.end_event, raw.endings, raw.endingCount),
            alarms: list(inPixels.shot_event, raw.alarms, raw.alarmCount),
            sentSignals: list(inPixels.signal_event, raw.sentSignals, raw.sentSignalCount),
            overruns: list(inPixels.overrun_event, raw.overruns, raw.overrunCount),
            departed: list(uint32, raw.departed, raw.departedCount),
            entered: list(inPixels.region_event, raw.entered, raw.enteredCount),
            exited: list(inPixels.region_event, raw.exited, raw.exitedCount),
            refused: raw.refused,
        };
    }

    /** The number of live shots. */
    get size(): number {
        return this.#state().shots;
    }

    get capacity(): number {
        return this.#state().capacity;
    }

    /** The ticks that it has played. */
    get ticks(): number {
        return this.#state().ticks;
    }

    /** How many times to `shoot` before the next tick, to slow an emitter with the world. */
    get ticksDue(): number {
        return this.#state().ticksDue;
    }

    get pace(): number {
        return this.#state().pace;
    }

    /** Sets how fast time passes for all shots and patterns, from 0 to 64. */
    setPace(pace: number): void {
        this.wasm.call((c) => c.salvo_world_set_pace(this.handle, checked(check.finite, pace, "pace")));
    }

    get bounds(): t.Box {
        return this.#state().bounds;
    }

    /** With no `field`, that is the bounds. */
    setBounds(bounds: t.Box, field?: t.Box): void {
        const { wasm } = this;
        wasm.call((c) =>
            c.salvo_world_set_bounds(
                this.handle,
                wasm.put(inPixels.box, bounds, "bounds"),
                wasm.putOptional(inPixels.box, field, "field"),
            ),
        );
    }

    /** Draws an integer from `lo` up to but not including `hi`, from random numbers that save with the world. */
    randomRange(lo: number, hi: number): number {
        checked(check.int32, lo, "lo");
        checked(check.int32, hi, "hi");
        return this.wasm.ask(int32, (c, out) => c.salvo_world_rng_range(this.handle, lo, hi, out, 1));
    }

    // Shots. `Shots` has the calls that a pool has too.

    /** The values that a pattern file has given a shot. */
    values(shot: t.ShotId): Values {
        return this.wasm.ask(values, (c, out) => c.salvo_world_values(this.handle, this.#shot(shot), out));
    }

    /** The bodies that a shot has struck and would now pass through, the earliest first. */
    struck(shot: t.ShotId): w.BodyId[] {
        return this.#bodies((c, first, count) => c.salvo_world_struck(this.handle, this.#shot(shot), first, count));
    }

    /** Replaces those. With none, it may strike everything again. */
    setStruck(shot: t.ShotId, bodies: readonly w.BodyId[]): boolean {
        const { wasm } = this;
        return wasm.ask(bool, (c, live) =>
            c.salvo_world_set_struck(
                this.handle,
                this.#shot(shot),
                wasm.putAll(uint32, bodies, "bodies"),
                bodies.length,
                live,
            ),
        );
    }

    /** Makes a weapon, in pixels and degrees, with a head start of `charge`. With `cost - 1`, it fires at once. */
    createEmitter(fire: t.Fire, charge = 0): Emitter {
        return Emitter.create(this.wasm, inPixels, fire, charge);
    }

    createTrigger(): Trigger {
        const handle = this.wasm.ask(uint32, (c, out) => c.salvo_trigger_create(out));
        return new Trigger(this.wasm, handle);
    }

    /** Plays one tick of an emitter. */
    shoot(emitter: Emitter, attack: t.Attack): t.Report {
        const { wasm } = this;
        const gun = this.other(emitter, "emitter", "Emitter");
        return wasm.ask(codecs.report, (c, report) =>
            c.salvo_world_shoot(this.handle, ...putAttack(wasm, inPixels, gun, attack), report),
        );
    }

    /** The shots that the last `shoot` added. */
    fired(): t.ShotId[] {
        return [...this.list("fired", codecs.id, (c, first, count) => c.salvo_world_fired(this.handle, first, count))];
    }

    // Bodies.

    /** Adds a body of one shape, or of several parts that move and turn as one. */
    add(parts: t.Target | readonly t.Target[], options: w.BodyOptions = {}): w.BodyId {
        const { wasm } = this;
        return wasm.ask(uint32, (c, out) =>
            c.salvo_world_add(this.handle, ...this.#parts(parts), wasm.put(inPixels.body_def, options, "options"), out),
        );
    }

    /** Removes a body, and stops the patterns that ride it. */
    remove(body: w.BodyId): void {
        this.wasm.call((c) => c.salvo_world_remove(this.handle, checked(id, body, "body")));
    }

    /** Puts a body at `to`. In the next tick it slides there, and meets what is in its way. */
    move(body: w.BodyId, to: t.Vec): void {
        const { wasm } = this;
        checked(id, body, "body");
        wasm.call((c) => c.salvo_world_move(this.handle, wasm.put(uint32, body, "body"), 1, this.#vec(to, "to")));
    }

    /** Moves each body of a crowd to its place, in one call. */
    moveAll(bodies: readonly w.BodyId[], places: readonly t.Vec[]): void {
        const { wasm } = this;
        wasm.call((c) => {
            const [ids, points] = [wasm.putAll(uint32, bodies, "bodies"), wasm.putAll(inPixels.vec, places, "places")];
            if (bodies.length !== places.length)
                throw new SalvoError("argument", `there are ${bodies.length} bodies and ${places.length} places`);
            return c.salvo_world_move(this.handle, ids, bodies.length, points);
        });
    }

    /** Puts a body somewhere, with all that rides it. Nothing is met on the way. */
    teleport(body: w.BodyId, to: t.Vec): void {
        this.wasm.call((c) => c.salvo_world_teleport(this.handle, checked(id, body, "body"), this.#vec(to, "to")));
    }

    /** Gives a body an angle. In the next tick it swings there the short way, and meets what is in its way. */
    turn(body: w.BodyId, angle: number): void {
        this.wasm.call((c) =>
            c.salvo_world_turn(this.handle, checked(id, body, "body"), checked(toAngle, angle, "angle")),
        );
    }

    /** A copy of a body, or null if it has been removed. */
    getBody(body: w.BodyId): w.Body | null {
        return this.#copy(this.wasm.c.salvo_world_get_body, inPixels.body, checked(id, body, "body"));
    }

    /** Changes the members of a body that are given. */
    updateBody(body: w.BodyId, changes: w.BodyChanges): void {
        const { wasm } = this;
        wasm.call((c) => {
            const at = wasm.put(inPixels.body, {}, "body");
            wasm.check(c.salvo_world_get_body(this.handle, checked(id, body, "body"), at, 0));
            return c.salvo_world_set_body(this.handle, body, wasm.putAt(at, inPixels.body.changes, changes, "changes"));
        });
    }

    /** Gives a body other parts. They are given where they are to be, as if it were not turned. */
    setParts(body: w.BodyId, parts: t.Target | readonly t.Target[]): void {
        this.wasm.call((c) => c.salvo_world_set_parts(this.handle, checked(id, body, "body"), ...this.#parts(parts)));
    }

    // The level.

    /** Replaces the things that stay for a whole level, such as its walls. */
    setFixed(targets: readonly t.Target[]): void {
        const { wasm } = this;
        wasm.call((c) =>
            c.salvo_world_set_fixed(this.handle, wasm.putAll(inPixels.target, targets, "targets"), targets.length),
        );
    }

    /** Replaces the map. `kinds` has a number from 0 to 255 for each cell, with x changing fastest, and 0 is empty. */
    setTiles(origin: t.Vec, tileSize: t.Vec, cells: t.Vec, kinds: Uint8Array | readonly number[]): void {
        const { wasm } = this;
        wasm.call((c) =>
            c.salvo_world_set_tiles(
                this.handle,
                this.#vec(origin, "origin"),
                this.#vec(tileSize, "tileSize"),
                wasm.put(codecs.vec, cells, "cells"),
                ...putKinds(wasm, kinds),
            ),
        );
    }

    /** Changes one cell to a kind from 0 to 255. */
    setTile(cell: t.Vec, kind: number): void {
        const { wasm } = this;
        checked(check.uint32, kind, "kind");
        wasm.call((c) => c.salvo_world_set_tile(this.handle, wasm.put(codecs.vec, cell, "cell"), kind));
    }

    /** Says what the tiles of a kind from 1 to 255 are. Until then each is a wall on every layer. */
    setKind(kind: number, role: t.Role, layers = -1): void {
        checked(check.uint32, kind, "kind");
        checked(check.mask, layers, "layers");
        this.wasm.call((c) => c.salvo_world_set_kind(this.handle, kind, checked(knownRole, role, "role"), layers));
    }

    /** Makes the tiles of a kind copies of `tile`, such as a slope, which is measured from a cell's least corner. */
    setKindShape(kind: number, tile: t.Target): void {
        const { wasm } = this;
        checked(check.uint32, kind, "kind");
        wasm.call((c) => c.salvo_world_set_kind_shape(this.handle, kind, wasm.put(inPixels.target, tile, "tile")));
    }

    /** The kind of a cell, or 0 if it is outside the map. */
    tile(cell: t.Vec): number {
        const { wasm } = this;
        return wasm.ask(uint32, (c, out) => c.salvo_world_tile(this.handle, wasm.put(codecs.vec, cell, "cell"), out));
    }

    /** The cell that holds a point, or null. */
    cellAt(point: t.Vec): t.Vec3 | null {
        const cell = this.wasm.ask(codecs.vec, (c, out) =>
            c.salvo_world_cell_at(this.handle, this.#vec(point, "point"), out),
        );
        return cell.x < 0 ? null : cell;
    }

    /**
     * Adds a mesh to a 3D world. `corners` has the x, y and z of each in turn, and `indices` three for each triangle.
     * A snapshot does not hold meshes, and opens only in a world that has the same ones.
     */
    addMesh(corners: ArrayLike<number>, indices: ArrayLike<number>, options: w.MeshOptions = {}): w.AddedMesh {
        return addMesh(this.wasm, this.handle, corners, indices, options);
    }

    /** Adds the mesh of a height map, in the same way. */
    addHeightMap(map: w.HeightMap, options: w.MeshOptions = {}): w.AddedMesh {
        return addHeightMap(this.wasm, this.handle, map, options);
    }

    /** Gives rules to every target and triangle of a material from 0 to 255. */
    setMaterial(material: number, rules: w.MaterialRules): void {
        const { wasm } = this;
        checked(check.byte, material, "material");
        wasm.call((c) =>
            c.salvo_world_set_material(this.handle, material, wasm.put(inPixels.material_def, rules, "rules")),
        );
    }

    /** Puts the whole level `offset` from where it was given. In the next tick it slides there. */
    scroll(offset: t.Vec): void {
        this.wasm.call((c) => c.salvo_world_scroll(this.handle, this.#vec(offset, "offset")));
    }

    // Queries.

    /** Up to `most` bodies within `reach` of a point, nearest first. */
    nearest(point: t.Vec, reach: number, most = 1, layers = -1): w.BodyId[] {
        const units = reach === Infinity ? 2 ** 31 - 1 : checked(toUnits, reach, "reach");
        checked(check.uint32, most, "most");
        checked(check.mask, layers, "layers");
        return this.#bodies((c, first, count) =>
            c.salvo_world_nearest(this.handle, this.#vec(point, "point"), units, layers, most, first, count),
        );
    }

    /** The bodies that overlap an area and share a layer with it. */
    bodiesWithin(area: t.Target): w.BodyId[] {
        return this.#bodies((c, first, count) =>
            c.salvo_world_bodies_within(this.handle, this.wasm.put(inPixels.target, area, "area"), first, count),
        );
    }

    /** The bodies within `radius` of a point that no wall shields. */
    blast(center: t.Vec, radius: number, layers = -1): w.BodyId[] {
        const units = checked(toUnits, radius, "radius");
        checked(check.mask, layers, "layers");
        return this.#bodies((c, first, count) =>
            c.salvo_world_blast(this.handle, this.#vec(center, "center"), units, layers, first, count),
        );
    }

    /** The same bodies, with how exposed each is. It tries up to 256 rays on each. */
    blastExposure(center: t.Vec, radius: number, layers = -1): w.Exposure[] {
        const units = checked(toUnits, radius, "radius");
        checked(check.mask, layers, "layers");
        const found = this.list("blastExposure", inPixels.exposure, (c, first, count) =>
            c.salvo_world_blast_exposure(this.handle, this.#vec(center, "center"), units, layers, first, count),
        );
        return [...found];
    }

    /** Whether no wall lies between two points. */
    sees(from: t.Vec, to: t.Vec, layers = -1): boolean {
        checked(check.mask, layers, "layers");
        return this.wasm.ask(bool, (c, out) =>
            c.salvo_world_sees(this.handle, this.#vec(from, "from"), this.#vec(to, "to"), 1, layers, out),
        );
    }

    /** Hitscan: lists the strikes of one step of each ray. A strike's `shot.id.index` is its ray's index. */
    cast(rays: readonly t.Shot[]): List<w.StrikeEvent> {
        return this.list("cast", inPixels.strike_event, (c, first, count) =>
            c.salvo_world_cast(this.handle, this.wasm.putAll(inPixels.shot, rays, "rays"), rays.length, first, count),
        );
    }

    // Servers. A `tick` is what `ticks` was when a player saw the world, from `earliestTick` to `ticks`.

    /** The earliest tick that its `history` has kept. */
    get earliestTick(): number {
        return this.#state().earliestTick;
    }

    /** Adds a shot as of an earlier tick, and the next first brings it up to now. It throws if there is no room. */
    spawnAsOf(tick: number, shot: t.Shot, motion?: t.Motion): t.ShotId {
        const { wasm } = this;
        return wasm.ask(codecs.id, (c, out) =>
            c.salvo_world_spawn_as_of(
                this.handle,
                checked(pastTick, tick, "tick"),
                wasm.put(inPixels.shot, shot, "shot"),
                wasm.putOptional(inPixels.motion, motion, "motion"),
                out,
            ),
        );
    }

    /** Does that for a live shot which has just been added, such as one that `fired` lists. */
    backdate(shot: t.ShotId, tick: number): void {
        this.wasm.call((c) => c.salvo_world_backdate(this.handle, this.#shot(shot), checked(pastTick, tick, "tick")));
    }

    /** `cast`, against the bodies as they stood at an earlier tick. The two give the same list. */
    castAsOf(tick: number, rays: readonly t.Shot[]): List<w.StrikeEvent> {
        const then = checked(pastTick, tick, "tick");
        return this.list("cast", inPixels.strike_event, (c, first, count) =>
            c.salvo_world_cast_as_of(
                this.handle,
                then,
                this.wasm.putAll(inPixels.shot, rays, "rays"),
                rays.length,
                first,
                count,
            ),
        );
    }

    /**
     * Gives a body a region, which is measured from its pivot. From then on, `entered` and `exited` list the shots
     * whose straight path meets that in this tick or the `ahead` that follow, which are at most 1,024.
     */
    watch(body: w.BodyId, area: t.Target, ahead = 0): void {
        const { wasm } = this;
        checked(id, body, "body");
        wasm.call((c) =>
            c.salvo_world_watch(
                this.handle,
                body,
                wasm.put(inPixels.target, area, "area"),
                checked(toCount, ahead, "ahead"),
            ),
        );
    }

    /** Takes a body's region away, and says whether it had one. */
    unwatch(body: w.BodyId): boolean {
        return this.wasm.ask(bool, (c, out) => c.salvo_world_unwatch(this.handle, checked(id, body, "body"), out));
    }

    /** A shot as a few bytes, or null if it has ended. They have no script, values or style. */
    pack(shot: t.ShotId): Uint8Array<ArrayBuffer> | null {
        const bytes = this.wasm.ask(packed, (c, out) => c.salvo_world_pack(this.handle, this.#shot(shot), out));
        return bytes.length === 0 ? null : bytes;
    }

    /** Adds the shot that another world has packed. The bytes may be untrusted. It throws if there is no room. */
    unpack(bytes: Uint8Array | ArrayBuffer): t.ShotId {
        const { wasm } = this;
        const given = checked(check.bytes, bytes, "bytes");
        const size = given.length;
        return wasm.ask(codecs.id, (c, out) => c.salvo_world_unpack(this.handle, wasm.putBytes(given), size, out));
    }

    // Patterns.

    /** Compiles the text of a pattern file. `load` gives each file that it imports. */
    readProgram(source: FileText, load?: Importer): Program {
        return readProgram(this.wasm, source, [], load);
    }

    /** Compiles the text of a BulletML file. The world must have been made with `bulletml`, or by `load`. */
    readBulletml(source: FileText): Program {
        return readBulletml(this.wasm, source);
    }

    /** Fetches and compiles a file of either language, with all that it imports. In Node the address may be a path. */
    loadProgram(address: string | URL, options: LoadProgramOptions = {}): Promise<Program> {
        return loadProgram(this, address, options);
    }

    /** Starts a pattern at a point or on a body. `parameters` sets its `param`s. For BulletML any name will do. */
    play(
        program: Program,
        name: string,
        at: t.Vec | w.BodyId,
        options: w.PlayOptions = {},
        parameters: Readonly<Record<string, number>> = {},
    ): w.PlayId {
        const { wasm } = this;
        return wasm.ask(uint32, (c, out) => {
            const [file, pattern] = [this.#program(program), wasm.putText(name, "name")];
            const origin = typeof at === "number" ? 0 : this.#vec(at, "at");
            const settings = wasm.put(inPixels.play_def, options, "options");
            if (origin === 0) wasm.putAt(settings, inPixels.play_def.changes, { body: checked(id, at, "at") }, "at");
            return c.salvo_world_play(
                this.handle,
                file,
                pattern,
                origin,
                settings,
                ...putParameters(wasm, parameters),
                out,
            );
        });
    }

    /** Gives it a program that a snapshot may need. Snapshots from now on call that by `name`. */
    addProgram(program: Program, name = ""): void {
        const { wasm } = this;
        wasm.call((c) => c.salvo_world_add_program(this.handle, this.#program(program), wasm.putText(name, "name")));
    }

    /**
     * Changes from `program` to a new version of its file, and then makes `program` equal to that. Each running pattern
     * begins again, with the same id. If the new one has a mistake or lacks a pattern, it throws and the old plays on.
     * Bodies that were given to its emitters go at once, and the next tick lists them in `departed`.
     */
    reload(program: Program, fresh: Program | FileText, load?: Importer): void {
        const next =
            fresh instanceof Program ? fresh : readEither(this.wasm, checked(check.file, fresh, "fresh"), load);
        try {
            this.wasm.call((c) =>
                c.salvo_world_reload(this.handle, this.#program(program), this.other(next, "fresh", "Program")),
            );
        } finally {
            if (next !== fresh) next.dispose();
        }
    }

    /** A copy of a pattern's settings, or null if no script of it or its shots is left. */
    getPattern(pattern: w.PlayId): Required<w.PlayOptions> | null {
        return this.#copy(this.wasm.c.salvo_world_get_pattern, inPixels.play_def, checked(id, pattern, "pattern"));
    }

    /** Changes the settings that are given, such as `held`, `paused` or `target`. */
    updatePattern(pattern: w.PlayId, changes: Omit<w.PlayOptions, "facing">): void {
        const { wasm } = this;
        wasm.call((c) => {
            const at = wasm.put(inPixels.play_def, {}, "pattern");
            wasm.check(c.salvo_world_get_pattern(this.handle, checked(id, pattern, "pattern"), at, 0));
            wasm.putAt(at, inPixels.play_def.changes, changes, "changes");
            return c.salvo_world_set_pattern(this.handle, pattern, at);
        });
    }

    /** Where a pattern's emitter is, or null if it is no longer running. */
    position(pattern: w.PlayId): t.Vec3 | null {
        const { wasm } = this;
        checked(id, pattern, "pattern");
        return wasm.run(() => {
            const at = wasm.room(inPixels.vec.size);
            const running = wasm.ask(bool, (c, out) => c.salvo_world_pattern_position(this.handle, pattern, at, out));
            return running ? inPixels.vec.read(wasm, at) : null;
        });
    }

    /** Whether a pattern's emitter, or one that it has started, is still going. Its shots may outlast that. */
    running(pattern: w.PlayId): boolean {
        return this.position(pattern) !== null;
    }

    movePattern(pattern: w.PlayId, to: t.Vec): void {
        checked(id, pattern, "pattern");
        this.wasm.call((c) => c.salvo_world_move_pattern(this.handle, pattern, this.#vec(to, "to")));
    }

    turnPattern(pattern: w.PlayId, facing: number): void {
        checked(id, pattern, "pattern");
        this.wasm.call((c) => c.salvo_world_turn_pattern(this.handle, pattern, checked(toAngle, facing, "facing")));
    }

    /** Ends a pattern's emitter, and says whether it was running. */
    stop(pattern: w.PlayId): boolean {
        return this.wasm.ask(bool, (c, out) => c.salvo_world_stop(this.handle, checked(id, pattern, "pattern"), out));
    }

    /** From now on the emitter that a signal named moves this body, and either ends the other. */
    giveBody(emitter: w.EmitterId, body: w.BodyId): void {
        const { wasm } = this;
        checked(id, body, "body");
        wasm.call((c) => c.salvo_world_give_body(this.handle, wasm.put(codecs.emitter_id, emitter, "emitter"), body));
    }

    /** Changes a `param` for a pattern and its shots. A value outside its range counts as the nearer end. */
    setParameter(pattern: w.PlayId, name: string, value: number): void {
        const { wasm } = this;
        checked(id, pattern, "pattern");
        checked(check.finite, value, "value");
        wasm.call((c) => c.salvo_world_set_parameter(this.handle, pattern, wasm.putText(name, "name"), value));
    }

    /** Sends a signal and its value to all patterns or to one, for the next tick. It says whether any file has it. */
    signal(name: string, options: w.SignalOptions = {}): boolean {
        const { wasm } = this;
        checked(signalKeys, options, "options");
        const { pattern, value = 0 } = options;
        checked(check.finite, value, "options.value");
        if (pattern !== undefined) checked(id, pattern, "options.pattern");
        return wasm.ask(bool, (c, known) => {
            const hearer = pattern === undefined ? 0 : wasm.put(uint32, pattern, "pattern");
            return c.salvo_world_signal(this.handle, hearer, wasm.putText(name, "name"), value, known);
        });
    }

    // Drawing. These floats may differ between platforms, so never feed them back into the game.

    /** The `tag` of a look, whichever file fires it. A new name takes the next. */
    look(name: string): number {
        const { wasm } = this;
        return wasm.ask(uint32, (c, out) => c.salvo_world_look(this.handle, wasm.putText(name, "name"), out));
    }

    /** The name of each look, by its tag, in a new array. */
    get looks(): string[] {
        return [...this.list("looks", text, (c, first, count) => c.salvo_world_looks(this.handle, first, count))];
    }

    /** Lists a plain sprite for each shot, in pixels. */
    draw(view: t.View = {}): List<t.Sprite> {
        const item = codecs[`sprite${this.dimensions}`];
        return this.drawWith("draw", this.wasm.c.salvo_world_draw, item, this.#inUnits(view));
    }

    /** Gives a batch for each look that is in use, with all that a renderer needs, in pixels. */
    drawBatches(view: t.View = {}): w.Batch[] {
        const { wasm, looks, dimensions } = this;
        const batches = this.list("batches", codecs.batch, (c, first, count) =>
            c.salvo_world_draw_batches(this.handle, wasm.put(codecs.view, this.#inUnits(view), "view"), first, count),
        );
        const lease = this.renew("drawBatches");
        return Array.from(batches, ({ look, shots, lasers, styles, shotCount, laserCount }) => ({
            look,
            name: looks[look] ?? "",
            shots: new List(wasm, codecs[`drawn${dimensions}`], shots, shotCount, lease),
            lasers: new List(wasm, codecs[`segment${dimensions}`], lasers, laserCount, lease),
            styles: new List(wasm, codecs.style, styles, styles === 0 ? 0 : shotCount, lease),
        }));
    }

    // Saves. A `clone` is one too, and `assign` is the quickest way back.

    /** Gives the bytes that C++ gives for this world, and then for any other parts, such as the game's emitters. */
    snapshot(...others: Part[]): Uint8Array<ArrayBuffer> {
        return snapshot(this.wasm, [this, ...others]);
    }

    /** Loads a snapshot, which may be untrusted. The world must have been given each program that was playing. */
    restore(snapshot: Uint8Array | ArrayBuffer, ...others: Part[]): void {
        restore(this.wasm, snapshot, [this, ...others]);
    }

    /** Gives the hash that C++ gives for the same. */
    checksum(...others: Part[]): bigint {
        return checksum(this.wasm, [this, ...others]);
    }

    /** @internal */
    protected override like(handle: number): this {
        return new World(this.wasm, handle, this.dimensions) as this;
    }

    #state() {
        return this.#filled(this.wasm.c.salvo_world_get_state, inPixels.world_state);
    }

    /** Makes a call that fills a struct whose size must first be set. */
    #filled<T>(fill: Functions["salvo_world_tick"], codec: Codec<T>): T {
        return this.wasm.ask(codec, (_, out) => fill(this.handle, this.wasm.putAt(out, codec, {}, "result")));
    }

    #copy<T>(get: Functions["salvo_world_get_body"], codec: Codec<T>, key: number): T | null {
        const { wasm } = this;
        return wasm.run(() => {
            const at = wasm.put(codec, {}, "copy");
            return wasm.ask(bool, (_, live) => get(this.handle, key, at, live)) ? codec.read(wasm, at) : null;
        });
    }

    /** Each answer is copied, since a game often asks again while it loops over one. */
    #bodies(body: (c: Functions, first: Address, count: Address) => number): w.BodyId[] {
        return Array.from(this.list("bodies", uint32, body).u32);
    }

    #inUnits(view: t.View): t.View {
        const { wasm } = this;
        const whole = wasm.run(() => codecs.view.read(wasm, wasm.put(inPixels.view, view, "view")));
        return { ...whole, scale: whole.scale! / unitsInPixel };
    }

    #parts(parts: t.Target | readonly t.Target[]): [Address, number] {
        const { wasm } = this;
        return Array.isArray(parts)
            ? [wasm.putAll(inPixels.target, parts, "parts"), parts.length]
            : [wasm.put(inPixels.target, parts, "part"), 1];
    }

    #program(program: Program): number {
        return this.other(program, "program", "Program");
    }

    #shot(shot: t.ShotId): Address {
        return this.wasm.put(codecs.id, shot, "shot");
    }

    #vec(value: t.Vec, name: string): Address {
        return this.wasm.put(inPixels.vec, value, name);
    }
}
