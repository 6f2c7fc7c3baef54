// What several files of tests use.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/** A file of the checkout. */
export const path = (name) => fileURLToPath(new URL(`../../../${name}`, import.meta.url));
export const read = (name) => readFileSync(path(name), "utf8");

export const at = (x, y, z = 0) => ({ x, y, z });
export const around = (x, y = x, z = 0) => ({ min: at(0 - x, 0 - y, 0 - z), max: at(x, y, z) });

export function refuses(call, code, message) {
    assert.throws(call, { name: "SalvoError", code, message });
}

/** A folder that goes when the test ends. */
export function scratch(t) {
    const folder = mkdtempSync(join(tmpdir(), "salvo-"));
    t.after(() => rmSync(folder, { recursive: true }));
    return folder;
}

/** Waits for something to come true. A busy machine is slow, so it is patient. */
export async function until(isTrue) {
    for (const began = Date.now(); !(await isTrue()); await sleep(20))
        assert.ok(Date.now() - began < 60_000, `it never came true: ${isTrue}`);
}
