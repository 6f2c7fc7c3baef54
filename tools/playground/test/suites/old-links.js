// Links of the first playground must open for ever. Each checksum is what that engine gave at tick 300, except
// that of "bounces", whose rule the changelog lists as corrected.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { address } from "../browser.js";

const links = JSON.parse(readFileSync(new URL("../old-links.json", import.meta.url), "utf8"));

export function oldLinks(studio) {
    test("each plays the same bits", async () => {
        for (const { what, hash, checksum } of links) {
            await studio.follow(address + hash);
            assert.equal((await studio.read("mistake")) + (await studio.read("notice-text")), "", what);
            assert.equal(await studio.read("checksum"), checksum, what);
        }
    });
}
