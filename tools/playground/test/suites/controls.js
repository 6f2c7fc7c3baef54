// The sliders and their boxes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { start } from "../run.js";

export function controls(studio) {
    /** Moves a slider through all its stops, and gives the readings. */
    const stopsOf = (label) =>
        studio.page.evaluate((label) => {
            const slider = document.querySelector(`[aria-label="${label}"]`);
            return Array.from({ length: Number(slider.max) + 1 }, (_, index) => {
                slider.value = index;
                slider.dispatchEvent(new Event("input"));
                return Number(slider.parentElement.querySelector('[type="number"]').value);
            });
        }, label);

    test("a param has a slider, a unit and a box, and they change only its number", async () => {
        assert.equal(await studio.page.$eval(".control small", (unit) => unit.textContent), "petals");
        await studio.seek(1);
        await studio.drag("petals", 1);
        assert.deepEqual([await studio.text(), await studio.read("live")], [start.replace("12", "48"), "48"]);
        await studio.enter("petals", 7.25);
        assert.equal(await studio.text(), start.replace("12", "7.25"));
        await studio.enter("petals", -5);
        assert.deepEqual([await studio.text(), await studio.reading("petals")], [start.replace("12", "3"), "3"]);
    });

    test("a param is found however it is written", async () => {
        const text = (a, b, c) =>
            `# param a = 9\nPARAM A=${a} FROM -9 TO 9;param b = ${b} "px"; param c = ${c}\npattern main { fire }`;
        await studio.write(text("-(1 + 2) * 2", "max(1,\n 2)", ".5"));
        await studio.enter("A", 4);
        await studio.enter("b", -100);
        await studio.enter("c", 0.0000001);
        assert.deepEqual([await studio.text(), await studio.read("mistake")], [text(4, -100, "0.0000001"), ""]);
    });

    test("stops are round, keep to a given step, and include 0", async () => {
        await studio.seek(0);
        await studio.write(`param odd = 7 from 1 to 9 step 2\nparam tenths = 0.1 from -0.3 to 0.2 step 0.1
            param thirds = 0 from -1 / 3 to 1 / 3 step 0.25\nparam wide = 1 from -7 to 5000\npattern main { fire }`);
        assert.deepEqual(await stopsOf("odd"), [1, 3, 5, 7, 9]);
        assert.deepEqual(await stopsOf("tenths"), [-0.3, -0.2, -0.1, 0, 0.1, 0.2]);
        assert.deepEqual(await stopsOf("thirds"), [-0.3333, -0.0833, 0, 0.1667, 0.3333]);
        const wide = await stopsOf("wide");
        assert.ok(
            wide.length <= 110 && [-7, 0, 1, 10, 100, 1000, 5000].every((stop) => wide.includes(stop)),
            String(wide),
        );
        assert.equal(await studio.read("mistake"), "");
    });

    test("a drag reaches the usual angles, and can come back to the value in the text", async () => {
        await studio.seek(0);
        await studio.write(`param turn = 0 from 0 to 360\nparam both = 0 from -360 to 360
            param a = 1.5 from 1 to 4\npattern main { fire }`);
        for (const [label, wanted] of [
            ["turn", [1, 45, 135, 315]],
            ["both", [-135, -45, 1, 30]],
            ["a", [1.5, 2.25, 4]],
            ["a", [1.5]],
        ]) {
            const stops = await stopsOf(label);
            assert.ok(stops.length <= 110 && wanted.every((stop) => stops.includes(stop)), `${label}: ${stops}`);
        }
    });

    test("a weapon's controls keep the comments and the layout", async () => {
        const text = (count, more) =>
            `{ // mine\n  "Fire": {"pattern": {"Ring": {"count": ${count} /* ten */}}, "rate": {"cost": 50}}${more},\n}`;
        await studio.write(text(10, ""));
        assert.equal(await studio.read("live"), "60");
        await studio.enter("Count", 25);
        assert.deepEqual([await studio.text(), await studio.read("live")], [text(25, ""), "150"]);
        await studio.enter("Gravity", 0.01);
        await studio.enter("Life", 100);
        await studio.enter("Life", 0);
        assert.equal(await studio.text(), text(25, ',\n  "motion": {"accel": [0, 2.56]},\n  "life": null'));
    });

    test("every slider of a weapon writes a value that the library reads back", async () => {
        await studio.seek(0);
        await studio.write("{}");
        const moved = await studio.page.evaluate(() =>
            [...document.querySelectorAll("#shapes button")].flatMap((shape) => {
                shape.click();
                const sliders = [...document.querySelectorAll('#settings [type="range"]')];
                return sliders.slice(0, shape.textContent === "Single" ? undefined : 2).map((slider) => {
                    const wanted = String(slider.value === slider.max ? slider.value - 1 : Number(slider.value) + 1);
                    slider.value = wanted;
                    slider.dispatchEvent(new Event("input"));
                    return [slider.ariaLabel, slider.value === wanted, document.querySelector("#mistake").textContent];
                });
            }),
        );
        assert.ok(moved.length > 30);
        assert.deepEqual(
            moved.filter(([, readBack, mistake]) => !readBack || mistake),
            [],
        );
    });
}
