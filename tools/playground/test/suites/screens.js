// Small screens.
import assert from "node:assert/strict";
import { test } from "node:test";

export function screens(studio) {
    test("on a phone, upright or on its side, all can be read and used", async () => {
        await studio.write("pattern main {\n repeat 2000000 { let a = 1 } }");
        for (const [width, height] of [
            [320, 568],
            [430, 800],
            [568, 320],
        ]) {
            await studio.resize(width, height);
            await studio.click("#show-controls");
            const [main, field, warning] = [
                await studio.box("main"),
                await studio.box("#field"),
                await studio.box("#warning"),
            ];
            for (const part of ["#checksum", "#cost", "#live", "#hits", "#grazes", "#paths", "#warning"]) {
                const { left, right, top, bottom } = await studio.box(part);
                const isInside = left >= main.left && right <= main.right && top >= main.top && bottom <= main.bottom;
                assert.ok(isInside && right > left, `${part} at ${width}`);
            }
            assert.ok((await studio.box("#scrubber")).width > 200, `the timeline at ${width}`);
            assert.ok(warning.top >= field.bottom, `the warning at ${width}`);

            await studio.click("#show-code");
            await studio.layOut();
            const [x, y] = await studio.middle(".cm-line:nth-child(2) .token-keyword");
            for (const across of [x - 1, x]) await studio.page.mouse.move(across, y);
            await studio.page.waitForSelector(".cm-tooltip-hover .help");
            await studio.layOut();
            const help = await studio.box(".help");
            assert.ok(help.width > 200 && help.width < width, `the help is ${help.width} wide at ${width}`);
            await studio.page.mouse.move(0, 0);
            await studio.until(() => !document.querySelector(".help"));
        }
    });
}
