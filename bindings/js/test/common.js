// What several files of tests use.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A file of the checkout. */
export const path = (name) => fileURLToPath(new URL(`../../../${name}`, import.meta.url));
export const read = (name) => readFileSync(path(name), "utf8");

export const at = (x, y, z = 0) => ({ x, y, z });
export const around = (x, y = x, z = 0) => ({ min: at(0 - x, 0 - y, 0 - z), max: at(x, y, z) });

export function refuses(call, code, message) {
    assert.throws(call, { name: "SalvoError", code, message });
}
