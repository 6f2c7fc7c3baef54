// The gallery, the drawing, the ship and the transport.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { root } from "../browser.js";

export function field(studio) {
    const score = async () => [Number(await studio.read("hits")), Number(await studio.read("grazes"))];

    test("every example is in the gallery, has a picture, and plays", async () => {
        const files = await studio.page.$$eval("#gallery button", (all) => all.map((button) => button.dataset.file));
        const examples = readdirSync(new URL("examples/patterns", root)).filter((file) => /\.(salvo|xml)$/.test(file));
        assert.deepEqual(
            [...examples, "stage.salvo", "boss.salvo"].filter((file) => !files.includes(file)),
            [],
        );
        const checksums = new Set();
        for (const file of files) {
            await studio.pick(file);
            assert.equal((await studio.read("mistake")) + (await studio.read("warning")), "", file);
            assert.ok((await studio.litShare("#shots")) > 0.003, file);
            await studio.page.waitForSelector(`[data-file="${file}"] [aria-busy="false"]`);
            assert.ok((await studio.litShare(`[data-file="${file}"] canvas`)) > 0.003, file);
            checksums.add(await studio.read("checksum"));
        }
        assert.equal(checksums.size, files.length);
    });

    test("shots, beams and trails are drawn by their look, with hitboxes and paths on request", async () => {
        await studio.seek(40);
        await studio.write(`pattern main { radius 10
            at (-150, -200) { fire at speed 0 { look "rose" } }
            at (-150, -100) { fire at speed 0 { look "rose", harmless } }
            at (-80, -200) { fire at speed 0 { look "sky", beam 300 } }
            at (80, -200) { fire at speed 4 { look "mint", trail 30 } }
            at (160, -200) { fire at speed 4 { look "amber", radius 2 } } }`);
        const near = (seen, wanted) =>
            assert.ok(
                wanted.every((part, at) => Math.abs(part - seen[at]) < 25),
                String(seen),
            );
        near(await studio.colourAt(-142, -200), [255, 61, 139, 255]);
        near(await studio.colourAt(-142, -100), [255, 61, 139, 90]);
        near(await studio.colourAt(-73, 50), [34, 200, 255, 255]);
        near(await studio.colourAt(87, -120), [77, 255, 176, 255]);

        const alphas = async () => [
            (await studio.colourAt(-137, -200))[3] > 0,
            (await studio.colourAt(160, -120))[3] > 0,
        ];
        assert.deepEqual(await alphas(), [true, false], "a glow, and no path");
        const checksum = await studio.read("checksum");
        await studio.click("#hitboxes");
        await studio.click("#paths");
        assert.deepEqual(await alphas(), [false, true], "no glow, and a path");
        assert.equal(await studio.read("checksum"), checksum);
    });

    test("in a crowd, a large shot stays large and a harmless one faint", async () => {
        await studio.seek(2);
        await studio.click("#hitboxes");
        await studio.write(`pattern main { at (0, 100), ring 6500, offset 60 { fire at speed 0 }
            radius 30, at (-150, -200) { fire at speed 0 }, at (150, -200) { fire at speed 0 { harmless } } }`);
        const [harmful, harmless] = [(await studio.colourAt(-130, -200))[3], (await studio.colourAt(170, -200))[3]];
        assert.ok(harmful > 150 && harmless > 0 && harmless < harmful - 50, `${harmful} ${harmless}`);
    });

    test("each shot that hits or grazes counts once, and going back takes it back", async () => {
        await studio.write(`pattern main {
            at (0, 200) { fire }, at (15, 100) { fire }, at (60, 100) { fire }
            wait 150, at (0, 0) { fire at speed 0 { beam 400 } } }`);
        assert.deepEqual(await score(), [0, 0], "nobody was flying");
        await studio.press("Escape");
        await studio.click("#restart");
        for (const [tick, expected] of [
            [50, [1, 1]],
            [200, [2, 3]],
            [130, [1, 2]],
            [5, [0, 0]],
        ]) {
            await studio.seek(tick);
            assert.deepEqual(await score(), expected, `tick ${tick}`);
        }
        await studio.flyTo(0.1, 0.9);
        await studio.seek(200);
        assert.deepEqual(await score(), [0, 0], "it dodged");
    });

    test("keys fly the ship, slowly with Shift, and step", async () => {
        await studio.page.focus("#field");
        for (const key of ["ArrowUp", ".", "Shift+ArrowLeft", ".", ".", ","]) await studio.press(key);
        assert.equal(await studio.read("tick"), "302");
        assert.deepEqual((await studio.moves()).slice(1), [
            [300, 0, 256],
            [301, -2, 256],
        ]);

        await studio.page.keyboard.down("d");
        await studio.press(" ");
        await studio.reach(315);
        await studio.page.keyboard.up("d");
        const [[tick, x], [nextTick, nextX]] = (await studio.moves()).slice(5);
        assert.deepEqual([nextTick - tick, nextX - x], [1, 4]);
    });

    test("seeking comes back to the same bits, until a new move changes what follows", async () => {
        await studio.flyTo(0.2, 0.2);
        await studio.seek(431);
        const checksum = await studio.read("checksum");
        await studio.click("#back");
        assert.notEqual(await studio.read("checksum"), checksum);
        await studio.seek(17);
        await studio.seek(431);
        assert.equal(await studio.read("checksum"), checksum);
        await studio.seek(350);
        await studio.flyTo(0.8, 0.3);
        await studio.seek(431);
        assert.notEqual(await studio.read("checksum"), checksum);
    });

    test("a pattern that is over says so, and plays again", async () => {
        await studio.write("pattern main { fire at speed 9 }");
        assert.match(await studio.read("status"), /over/);
        await studio.click("#play");
        await studio.untilReads("live", "1");
    });

    test("a pattern that asks for too much is held to the limits, and says which", async () => {
        await studio.seek(3);
        const forever = "<repeat><times>2000000000</times><action/></repeat>";
        for (const [text, warning] of [
            ["pattern main {\n repeat 2000000 { let a = 1 } }", /stopped at line 2/],
            ['{"fire": {"rate": {"charge": 4294967295}, "speed": 999999}}', /at most 65,536 shots/],
            ['{"fire": {"pattern": {"Ring": {"count": 65536}}, "speed": 1}}', /pool is full/],
            [`<bulletml><action label="top">${forever}</action></bulletml>`, /loops or fires without a wait/],
        ]) {
            await studio.write(text);
            assert.match(await studio.read("warning"), warning);
        }
    });

    test("the page carries the licences of what it is made of", async () => {
        await studio.click("#about");
        const notices = await studio.page.$eval("dialog[open] pre", (pre) => pre.textContent);
        for (const name of ["pugixml", "nlohmann/json", "@codemirror/view", "@lezer/common", "style-mod"])
            assert.match(
                notices,
                new RegExp(`${name}:?\\s+(MIT License\\s+)?Copyright[^]*?Permission is hereby granted`),
            );
    });
}
