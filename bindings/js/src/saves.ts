// Snapshots and checksums of any list of parts.
import { enums } from "./abi.js";
import * as check from "./checks.js";
import { uint32, uint64 } from "./codecs.js";
import type { Emitter, Trigger } from "./emitter.js";
import type { Player } from "./player.js";
import type { Pool } from "./pool.js";
import { handleOf } from "./resource.js";
import type { Rng } from "./rng.js";
import type { Scene } from "./scene.js";
import type { Address, Wasm } from "./wasm.js";
import type { World } from "./world.js";

/** What can be saved. */
export type Part = Pool | Scene | Rng | Emitter | Player | World | Trigger;

const kinds = ["Pool", "Scene", "Rng", "Emitter", "Player", "World", "Trigger"];

function putHandles(wasm: Wasm, parts: Part[]): Address {
    const handles = parts.map((part, index) => handleOf(wasm, part, `parts[${index}]`, ...kinds));
    return wasm.putAll(uint32, handles, "parts");
}

/** @internal */
export function snapshot(wasm: Wasm, parts: Part[]): Uint8Array<ArrayBuffer> {
    return wasm.run((c) => {
        const handles = putHandles(wasm, parts);
        const length = wasm.room(uint32.size);
        const status = c.salvo_snapshot(handles, parts.length, 0, 0, length);
        if (status !== enums.status.buffer) wasm.check(status);
        const size = uint32.read(wasm, length);
        const at = wasm.room(size);
        wasm.check(c.salvo_snapshot(handles, parts.length, at, size, length));
        return wasm.bytes.slice(at, at + size);
    });
}

/** @internal */
export function restore(wasm: Wasm, snapshot: Uint8Array | ArrayBuffer, parts: Part[]): void {
    const bytes = check.checked(check.bytes, snapshot, "snapshot");
    const size = bytes.length;
    wasm.call((c) => c.salvo_restore(putHandles(wasm, parts), parts.length, wasm.putBytes(bytes), size));
    for (const part of parts) part.expireLists("restore");
}

/** @internal */
export function checksum(wasm: Wasm, parts: Part[]): bigint {
    return wasm.ask(uint64, (c, out) => c.salvo_checksum(putHandles(wasm, parts), parts.length, out));
}
