// The meshes and height maps of a 3D world.
import type { Functions } from "./abi.js";
import * as check from "./checks.js";
import { checked } from "./checks.js";
import { byte, mask, text, uint32 } from "./codecs.js";
import { SalvoError } from "./error.js";
import { length } from "./pixels.js";
import { codecs, inPixels } from "./structs.js";
import type { Address, Codec, Wasm } from "./wasm.js";
import type { AddedMesh, HeightMap, MeshOptions } from "./world-types.js";

const optionKeys = check.withKeys("layers", "material", "role", "triangleLayers", "triangleMaterials");
const mapKeys = check.withKeys("origin", "spacing", "count", "heights", "yUp");

function putNumbers(wasm: Wasm, codec: Codec<unknown>, given: unknown, name: string): [Address, number] {
    const items = Array.from(checked(check.numbers, given, name));
    return [wasm.putAll(codec, items, name), items.length];
}

function add(
    wasm: Wasm,
    options: MeshOptions,
    body: (c: Functions, def: Address, mesh: Address, warnings: Address) => number,
): AddedMesh {
    checked(optionKeys, options, "options");
    const { triangleLayers: layers = [], triangleMaterials: materials = [], ...rest } = options;
    return wasm.run((c) => {
        const [triangleLayers, triangleLayerCount] = putNumbers(wasm, mask, layers, "options.triangleLayers");
        const [triangleMaterials, triangleMaterialCount] = putNumbers(
            wasm,
            byte,
            materials,
            "options.triangleMaterials",
        );
        const lists = { triangleLayers, triangleLayerCount, triangleMaterials, triangleMaterialCount };
        const def = wasm.put(codecs.mesh_def, { ...rest, ...lists }, "options");
        const lines = wasm.room(text.size);
        const mesh = wasm.ask(uint32, (_, out) => body(c, def, out, lines));
        return { mesh, warnings: text.read(wasm, lines).split("\n").filter(Boolean) };
    });
}

/** @internal */
export function addMesh(
    wasm: Wasm,
    world: number,
    corners: unknown,
    indices: unknown,
    options: MeshOptions,
): AddedMesh {
    return add(wasm, options, (c, ...rest) => {
        const [first, axes] = putNumbers(wasm, length, corners, "corners"); // three in a row are one of C's vectors
        if (axes % 3 !== 0)
            throw new SalvoError("argument", `corners has ${axes} numbers, and each corner takes three`);
        return c.salvo_world_add_mesh(world, first, axes / 3, ...putNumbers(wasm, uint32, indices, "indices"), ...rest);
    });
}

/** @internal */
export function addHeightMap(wasm: Wasm, world: number, map: HeightMap, options: MeshOptions): AddedMesh {
    checked(mapKeys, map, "map");
    const { origin = { x: 0, y: 0 }, spacing, count, heights, yUp = false } = map;
    return add(wasm, options, (c, ...rest) =>
        c.salvo_world_add_height_map(
            world,
            wasm.put(inPixels.vec, origin, "map.origin"),
            wasm.put(inPixels.vec, spacing, "map.spacing"),
            wasm.put(codecs.vec, count, "map.count"),
            ...putNumbers(wasm, length, heights, "map.heights"),
            checked(check.flag, yUp, "map.yUp"),
            ...rest,
        ),
    );
}
