// Ways in which the page once lost work or misled.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { linkTo, root } from "../browser.js";
import { start } from "../run.js";

const mine = "pattern main { repeat every 9 { fan 3 over 20 { fire } } }";

export function faults(studio) {
    const playing = async () => (await studio.count('#play[aria-label="Pause"]')) === 1;

    async function assertInView(selector) {
        const { left, top, right, bottom, width } = await studio.box(selector);
        const window = studio.page.viewport();
        assert.ok(
            width > 0 && left >= 0 && top >= 0 && right <= window.width && bottom <= window.height + 0.5,
            selector,
        );
    }

    test("a preset does not cost what was written: Ctrl+Z and Back both return it", async () => {
        await studio.write(mine);
        await studio.pick("fence.salvo");
        assert.match(await studio.text(), /An odd fan/);
        await studio.press("Control+z");
        assert.equal(await studio.text(), mine);

        await studio.typeAtEnd(" # more");
        await studio.pick("whip.salvo");
        await studio.back();
        assert.equal(await studio.text(), `${mine} # more`);
    });

    test("a text with a typo survives a slider and a reload, and is what is copied", async () => {
        await studio.typeAtEnd("shot added { sped 3 }");
        const typed = `${start}shot added { sped 3 }`;
        await studio.drag("petals", 0.9);
        assert.equal(await studio.text(), typed);
        assert.equal(new URLSearchParams((await studio.form("Link")).split("#")[1]).get("text"), typed);
        assert.equal(await studio.form("C++"), "");
        assert.match(await studio.read("share-note"), /has a mistake/);

        await studio.typeAtEnd("#"); // too late for the address
        await studio.reload();
        assert.equal(await studio.text(), `${typed}#`);
        assert.match(await studio.read("mistake"), /line 3, column 14: .*"sped"/);
        assert.notEqual(await studio.read("live"), "0", "the last good pattern plays");
    });

    test("a line that cannot mean what it says is underlined, and the pattern plays", async () => {
        await studio.write("pattern main {\nif chance(30) { fire }\n}");
        assert.deepEqual([await studio.count(".cm-lintRange-warning"), await studio.read("mistake")], [1, ""]);
        assert.match(await studio.read("advice"), /^line 2: /);
        await studio.write(mine);
        assert.equal(await studio.count(".cm-lintRange-warning"), 0);
    });

    test("the reading of a weapon's timing is what the field does", async () => {
        async function assertPeriod(ticks, shots) {
            assert.equal(await studio.read("timing"), `It attacks every ${ticks} ticks.`);
            await studio.seek(30);
            const before = Number(await studio.read("live"));
            await studio.seek(30 + 5 * ticks);
            assert.equal(Number(await studio.read("live")) - before, 5 * shots);
        }
        await studio.pick("dahlia.json");
        await studio.click("#shapes :nth-child(3)");
        await studio.enter("Burst", 1);
        await studio.enter("Cost", 10);
        assert.equal(await studio.reading("Cooldown"), "14");
        await assertPeriod(24, 24);
        await studio.write('{"fire": {"rate": {"charge": 3, "cost": 60}}}');
        await assertPeriod(20, 1);
    });

    test("a drag reaches a count of 24, and a turn and a wind of 0", async () => {
        await studio.write('{"fire": {"pattern": {"Ring": {"count": 9}}}, "motion": {"turn": 7, "accel": [1, 0]}}');
        await studio.seek(0);
        await studio.resize(1000, 600); // where sliders are shortest
        for (const [label, wanted, near] of [
            ["Count", "24", 0.24],
            ["Turn", "0", 0.5],
            ["Wind", "0", 0.5],
        ]) {
            const [, y] = await studio.middle(`[aria-label="${label}"]`);
            const { x, width } = await studio.box(`[aria-label="${label}"]`);
            const readings = [];
            await studio.page.mouse.move(Math.round(x + near * width) - 14, y);
            await studio.page.mouse.down();
            for (let pixel = -14; pixel < 14 && !readings.includes(wanted); ++pixel) {
                await studio.page.mouse.move(Math.round(x + near * width) + pixel, y);
                readings.push(await studio.reading(label));
            }
            await studio.page.mouse.up();
            assert.equal(readings.at(-1), wanted, `${label}: ${readings}`);
        }
        assert.match(await studio.text(), /"count": 24}.*"turn": 0, "accel": \[0, 0\]/);
    });

    test("a mistake at the end leaves its line and the caret in view", async () => {
        for (const [width, height] of [
            [1366, 650],
            [390, 720],
        ]) {
            await studio.resize(width, height);
            if (width < 1000) await studio.click("#show-code");
            await studio.write(start + "\n".repeat(60));
            await studio.typeAtEnd("?");
            assert.match(await studio.read("mistake"), /^line 63/);
            await studio.until(() => {
                const box = (selector) => document.querySelector(selector).getBoundingClientRect();
                const inside = ({ top, bottom }) => top >= box("#editor").top && bottom <= box("#mistake").top;
                return inside(box(".cm-cursor")) && inside(box(".cm-activeLine"));
            });
            await assertInView("#mistake");
        }
    });

    test("a warning belongs to its tick", async () => {
        await studio.seek(70);
        await studio.write("pattern main { wait 65, ring 17000 { fire } }");
        assert.match(await studio.read("warning"), /pool is full/);
        for (const tick of [62, 0]) {
            await studio.seek(tick);
            assert.deepEqual([await studio.read("live"), await studio.read("warning")], ["0", ""]);
        }
    });

    test("only a drag that begins on the field, with the main button, moves the ship", async () => {
        const { mouse } = studio.page;
        await mouse.move(...(await studio.middle(".cm-line")));
        await mouse.down();
        await mouse.move(...(await studio.spot(0.5, 0.3)), { steps: 4 });
        await mouse.up();
        await studio.page.evaluate(() =>
            addEventListener("contextmenu", (event) => event.preventDefault(), { once: true }),
        );
        await mouse.click(...(await studio.spot(0.2, 0.3)), { button: "right" });
        await mouse.move(...(await studio.spot(0.7, 0.6)));
        assert.deepEqual(await studio.moves(), [[0, 0, 260]]);
        await studio.seek(320);
        assert.deepEqual(await studio.moves(), [[0, 0, 260]]);
    });

    test("Space pauses after a click on a preset or any other button", async () => {
        await studio.click("#play");
        await studio.pick("fence.salvo");
        await studio.reach(310);
        await studio.press(" ");
        assert.equal(await playing(), false);
        assert.ok(Number(await studio.read("tick")) > 300);
        await studio.click("#hitboxes");
        await studio.press(" ");
        assert.equal(await playing(), true);
        assert.equal(await studio.count('#hitboxes[aria-pressed="true"]'), 1);
    });

    test("after a click on a slider and R, the arrows fly the ship", async () => {
        await studio.click('[aria-label="petals"]');
        const text = await studio.text();
        for (const key of ["r", ".", "ArrowLeft", "."]) await studio.press(key);
        assert.deepEqual([await studio.text(), (await studio.moves()).at(-1)], [text, [1, -4, 260]]);
    });

    test("hits count from wherever the bar is dragged back to", async () => {
        assert.equal(await studio.read("hits"), "0");
        await studio.seek(0);
        await studio.seek(300);
        assert.equal(await studio.read("hits"), "7");
    });

    test("a ship that is dragged through shots is hit", async () => {
        for (const text of [
            "pattern main { at (-240, 100), facing 0 { fire at speed 0 { beam 480 } } }",
            "pattern main { at (0, 100) { fire at speed 0 } }",
            '{"fire": {"speed": 0, "muzzle": 25600, "rate": {"cost": 200}}}',
        ]) {
            await studio.follow(linkTo(text));
            await studio.flyTo(0.5, 0.2);
            await studio.seek(301);
            assert.notEqual(await studio.read("hits"), "0", text);
        }
    });

    test("an edit while it plays keeps the tick and the flying", async () => {
        await studio.flyTo(0.2, 0.8);
        await studio.seek(820);
        await studio.click("#play");
        await studio.enter("petals", 5);
        assert.equal((await studio.moves()).length, 2);
        assert.ok(Number(await studio.read("tick")) >= 820);
    });

    test("the score of a pattern that has ended stays while it plays again", async () => {
        await studio.write("pattern main { fire at speed 9, wait 70 }");
        await studio.seek(0);
        await studio.seek(70);
        await studio.click("#play");
        await studio.untilReads("last-run", "1 hit, 1 graze");
        await studio.untilReads("live", "1");
        assert.equal(await studio.read("last-run"), "Last run: 1 hit, 1 graze");
    });

    test("a dense pattern says that it is catching up, and Pause stops it there", async () => {
        await studio.seek(0);
        await studio.write("pattern main { repeat every 1 { let n = 0, repeat 60000 { n = n + 1 }, fire } }");
        await studio.scrub(3600);
        await studio.untilReads("status", "Catching up to tick 3600");
        await studio.page.evaluate(() => document.querySelector("#play").click());
        await studio.until(() => document.querySelector("#play").ariaLabel === "Pause");
        await studio.click("#play");
        const tick = await studio.read("tick");
        assert.ok(Number(tick) < 3600);
        assert.deepEqual(
            [await playing(), await studio.value("#scrubber"), await studio.read("status")],
            [false, tick, ""],
        );
    });

    test("it fits a narrow phone and one on its side, and the field stays in view while adjusting", async () => {
        await studio.write('{"fire": {"speed": 99}}');
        for (const [width, height] of [
            [320, 568],
            [667, 340],
            [568, 320],
        ]) {
            await studio.resize(width, height);
            await studio.drag("Bounces", width === 667 ? 1 : 0.5);
            assert.equal(await studio.reading("Bounces"), width === 667 ? "8" : "4");
            for (const part of ["#field", "#new", "#copy-program", "#paths", "#redo", '[aria-label="Bounces"]'])
                await assertInView(part);
            assert.ok((await studio.box("#field")).width > 200);
        }
    });

    test("a Fire alone plays, and a control can give it a motion", async () => {
        const file = readFileSync(new URL("examples/patterns/spiral.json", root), "utf8");
        await studio.write(`{"fire": ${file}}`);
        const checksum = await studio.read("checksum");
        await studio.write(file);
        assert.deepEqual([await studio.read("mistake"), await studio.read("checksum")], ["", checksum]);
        await studio.enter("Arms", 7);
        assert.equal(await studio.text(), file.replace("6", "7"));
        await studio.enter("Turn", 0.5);
        assert.deepEqual(JSON.parse(await studio.text()), {
            fire: JSON.parse(file.replace("6", "7")),
            motion: { turn: 500 },
        });
    });

    test("a quote or a comment that is left open is shown where it opened", async () => {
        for (const [text, message] of [
            ['{\n"fire": {"speed: 3,\n"windup": 1}}', "line 2: this quote is never closed"],
            ["{\n/* a\n\n}", "line 2: this comment is never closed"],
            ['<bulletml>\n<!-- a\n<action label="top"/>\n</bulletml>', "line 2: this comment is never closed"],
            ["<bulletml>\n<!-- a\n<action>\n<!-- b -->\n</action></bulletml>", "line 2: this comment is never closed"],
            [
                '<bulletml>\n<action label="top>\n<wait>1</wait></action></bulletml>',
                "line 2: this quote is never closed",
            ],
        ]) {
            await studio.write(text);
            assert.equal(await studio.read("mistake"), message);
        }
        await studio.write('{"life":\n\n  x}');
        assert.match(await studio.read("mistake"), /^line 3[^<]*$/);
    });

    test("after a link in the same tab and Back, the page matches its address", async () => {
        await studio.page.evaluate(() => localStorage.clear());
        await studio.visit();
        const [first, checksum] = [await studio.text(), await studio.read("checksum")];
        await studio.follow(linkTo(mine));
        assert.equal(await studio.text(), mine);
        await studio.back();
        assert.deepEqual([await studio.text(), await studio.read("checksum")], [first, checksum]);
    });
}
