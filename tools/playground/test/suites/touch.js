// A phone, and fingers alone.
import assert from "node:assert/strict";
import { test } from "node:test";

export function touch(studio) {
    async function swipe([x, y], [dx, dy]) {
        const finger = await studio.page.touchscreen.touchStart(x, y);
        for (const share of [0.5, 1]) await finger.move(Math.round(x + share * dx), Math.round(y + share * dy));
        await new Promise((done) => setTimeout(done, 250)); // or it is a fling, and the next tap only stops that
        await finger.end();
        await studio.settle();
    }

    const untilArms = (count) =>
        studio.until((count) => document.querySelector('[aria-label="arms, as a number"]').value === count, count);

    test("fingers pick a preset, move a slider, undo, and push the ship without covering it", async () => {
        await studio.resize(390, 720, { hasTouch: true });
        await studio.tap("#show-gallery");
        await studio.until(() => document.body.dataset.pane === "gallery");
        await studio.tap('[data-file="spirals.salvo"]');
        await studio.untilReads("file", "spirals.salvo");
        await studio.tap("#show-controls");
        await studio.until(() => document.body.dataset.pane === "controls");

        const { x, y, width, height } = await studio.box('[aria-label="arms"]');
        await swipe([Math.round(x + (4 / 11) * width), Math.round(y + height / 2)], [(7 / 11) * width - 2, 0]);
        await untilArms("12");
        assert.match(await studio.text(), /param arms = 12 from/);
        await studio.tap("#undo");
        await untilArms("5");

        const scale = (await studio.box("#field")).width / 480;
        await swipe(await studio.spot(0.2, 0.5), [100 * scale, -60 * scale]);
        await studio.seek(301);
        const [tick, across, down] = (await studio.moves()).at(-1);
        assert.ok(tick === 300 && Math.abs(across - 100) < 4 && Math.abs(down - 200) < 4, `${across}, ${down}`);
    });
}
