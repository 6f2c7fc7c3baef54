import { enums, type Functions } from "./abi.js";
import { bytes, checked, int32, mask, oneOf, uint32 } from "./checks.js";
import * as basic from "./codecs.js";
import type { List } from "./list.js";
import { Resource } from "./resource.js";
import { codecs } from "./structs.js";
import type { Role, Shot, Strike, Target, Vec, Vec3 } from "./types.js";
import type { Address, Wasm } from "./wasm.js";

/** @internal */
export const knownRole = oneOf(enums.role);

/** @internal Gives the address and the size of a map's cells. */
export function putKinds(wasm: Wasm, kinds: Uint8Array | readonly number[]): [Address, number] {
    const map = Array.isArray(kinds) ? kinds : checked(bytes, kinds, "kinds");
    const size = map.length;
    return [Array.isArray(map) ? wasm.putAll(basic.byte, map, "kinds") : wasm.putBytes(map), size];
}

/**
 * The bodies, walls and tiles that shots strike. An index counts its targets, then its fixed targets, then its cells.
 * Every `layers` is a mask of 32 bits, which by default has them all.
 */
export class Scene extends Resource {
    /** @internal */
    readonly kind = "Scene";

    /** Replaces the things that move. Call it once a tick. */
    setTargets(targets: readonly Target[]): void {
        const { wasm } = this;
        wasm.call((c) =>
            c.salvo_scene_set_targets(this.handle, wasm.putAll(codecs.target, targets, "targets"), targets.length),
        );
    }

    /** Replaces the things that stay. */
    setFixed(targets: readonly Target[]): void {
        const { wasm } = this;
        wasm.call((c) =>
            c.salvo_scene_set_fixed(this.handle, wasm.putAll(codecs.target, targets, "targets"), targets.length),
        );
    }

    /** Replaces the map. `kinds` has a number from 0 to 255 for each cell, with x changing fastest, and 0 is empty. */
    setTiles(origin: Vec, tileSize: Vec, cells: Vec, kinds: Uint8Array | readonly number[]): void {
        const { wasm } = this;
        wasm.call((c) =>
            c.salvo_scene_set_tiles(
                this.handle,
                this.#vec(origin, "origin"),
                this.#vec(tileSize, "tileSize"),
                this.#vec(cells, "cells"),
                ...putKinds(wasm, kinds),
            ),
        );
    }

    /** Changes one cell to a kind from 0 to 255. */
    setTile(cell: Vec, kind: number): void {
        this.wasm.call((c) =>
            c.salvo_scene_set_tile(this.handle, this.#vec(cell, "cell"), checked(uint32, kind, "kind")),
        );
    }

    /** Says what the tiles of a kind from 1 to 255 are. Until then each is a wall on every layer. */
    setKind(kind: number, role: Role, layers = -1): void {
        this.wasm.call((c) =>
            c.salvo_scene_set_kind(
                this.handle,
                checked(uint32, kind, "kind"),
                checked(knownRole, role, "role"),
                checked(mask, layers, "layers"),
            ),
        );
    }

    /** Puts the fixed targets and the map `offset` away from where they were given. They came `moved` in this tick. */
    scroll(offset: Vec, moved: Vec): void {
        this.wasm.call((c) =>
            c.salvo_scene_scroll(this.handle, this.#vec(offset, "offset"), this.#vec(moved, "moved")),
        );
    }

    /** The cell that an index names, or null. */
    cell(index: number): Vec3 | null {
        const cell = this.wasm.ask(codecs.vec, (c, out) =>
            c.salvo_scene_cells(this.handle, this.wasm.put(basic.uint32, index, "index"), 1, out),
        );
        return cell.x < 0 ? null : cell;
    }

    /** Lists up to `most` bodies within `reach` of a point, nearest first. */
    nearest(point: Vec, reach: number, most = 1, layers = -1): number[] {
        return this.#indices((c, first, count) =>
            c.salvo_scene_nearest(
                this.handle,
                this.#vec(point, "point"),
                checked(int32, reach, "reach"),
                checked(mask, layers, "layers"),
                checked(uint32, most, "most"),
                first,
                count,
            ),
        );
    }

    /** Lists all that overlaps an area. */
    within(area: Target): number[] {
        return this.#indices((c, first, count) =>
            c.salvo_scene_within(this.handle, this.wasm.put(codecs.target, area, "area"), first, count),
        );
    }

    /** Lists the bodies within `radius` of a point that no wall shields. */
    blast(center: Vec, radius: number, layers = -1): number[] {
        return this.#indices((c, first, count) =>
            c.salvo_scene_blast(
                this.handle,
                this.#vec(center, "center"),
                checked(int32, radius, "radius"),
                checked(mask, layers, "layers"),
                first,
                count,
            ),
        );
    }

    /** Whether no wall lies between two points. */
    sees(from: Vec, to: Vec, layers = -1): boolean {
        checked(mask, layers, "layers");
        return this.wasm.ask(basic.bool, (c, out) =>
            c.salvo_scene_sees(this.handle, this.#vec(from, "from"), this.#vec(to, "to"), 1, layers, out),
        );
    }

    /** Hitscan: lists the strikes of one step of each ray. A strike's `shot.index` is its ray's index. */
    cast(rays: readonly Shot[]): List<Strike> {
        return this.list("cast", codecs.strike, (c, first, count) =>
            c.salvo_scene_cast(this.handle, this.wasm.putAll(codecs.shot, rays, "rays"), rays.length, first, count),
        );
    }

    /** C gives these answers in one list, so each is copied: a game often asks again while it loops over one. */
    #indices(body: (c: Functions, first: Address, count: Address) => number): number[] {
        const { u32 } = this.list("indices", basic.uint32, body);
        const indices = [];
        for (const index of u32) indices.push(index);
        return indices;
    }

    #vec(value: Vec, name: string): number {
        return this.wasm.put(codecs.vec, value, name);
    }
}
