// Imports, signals, values, styles and started emitters.
import assert from "node:assert/strict";
import { test } from "node:test";
import { linkTo } from "../browser.js";

export function language(studio) {
    test("an import is from the list, or else the gallery, and goes with a link", async () => {
        const main = 'import "lib/shots.salvo"\npattern main { fire ember at speed 1.6 }';
        await studio.write(main);
        assert.deepEqual([await studio.read("mistake"), await studio.read("live")], ["", "1"]);
        await studio.click("#imports button");
        assert.equal(await studio.read("file"), "shots.salvo");
        assert.match(await studio.read("status"), /no pattern to start/);
        await studio.write("shot ember { speed 0, ring 4 { fire at speed 0 } }");
        await studio.back();
        assert.deepEqual([await studio.text(), await studio.read("live")], [main, "5"]);

        const [link, checksum] = [await studio.form("Link"), await studio.read("checksum")];
        await studio.page.evaluate(() => localStorage.clear());
        await studio.follow(link);
        assert.equal(await studio.read("checksum"), checksum);
    });

    test("what is wrong in an imported file is shown at its import", async () => {
        const files = new URLSearchParams({ files: JSON.stringify({ "a.salvo": "\nshot a { sped 1 }" }) });
        await studio.follow(`${linkTo('import "shots.salvo"\nimport "a.salvo"\npattern main { fire a }')}&${files}`);
        assert.match(await studio.read("mistake"), /^in "a.salvo", line 2, column 10/);
        assert.deepEqual(await studio.texts(".cm-lintRange-error"), ['"a.salvo"']);
        await studio.write('import "constructor"');
        assert.match(await studio.read("mistake"), /there is no file "constructor"/);
    });

    test("each awaited signal has a button, and is replayed after a seek or an edit", async () => {
        const text = `pattern main { on "more" with n { ring n { fire at speed 0 } }
            wait for "rage", signal "roar" with 2.5, fire at speed 0, wait 9000 }`;
        await studio.write(text);
        assert.deepEqual(await studio.texts("#signals button"), ["more", "rage"]);
        await studio.click("#signals button:last-of-type");
        await studio.seek(310);
        await studio.enter("more, its value", 4, "");
        await studio.page.focus("#field");
        await studio.press("1");
        for (const [tick, shots] of [
            [320, "5"],
            [300, "0"],
            [305, "1"],
            [320, "5"],
        ]) {
            await studio.seek(tick);
            assert.equal(await studio.read("live"), shots, `tick ${tick}`);
        }
        assert.match(await studio.read("heard"), /roar 2.5 at 30\d/);
        assert.equal(await studio.count("#marks i"), 2);
        await studio.write(text.replace('"rage"', '"other"'));
        assert.deepEqual([await studio.read("live"), await studio.count("#marks i")], ["4", 1]);
        await studio.click("#restart");
        assert.equal(await studio.count("#marks i"), 0);
    });

    test("the values of the shots that hit are summed", async () => {
        await studio.write("value damage = 10\npattern main { fire at speed 9, fire at speed 8 { damage 2.5 } }");
        await studio.seek(0);
        await studio.seek(60);
        assert.equal(await studio.read("values"), "damage 12.5");
    });

    test("styles and started emitters are drawn", async () => {
        await studio.write(`pattern main { look "white", radius 10
            at (-150, -200) { fire at speed 0 { tint rgb(255, 0, 0), scale 3 } }
            at (0, -200) { fire at speed 0 { opacity 0 } }
            at (150, -200) { start { move by (0, 100) over 10, wait 900 } } }`);
        const [red, green, , alpha] = await studio.colourAt(-127, -200);
        assert.ok(red > 180 && green < 60 && alpha > 200, `${red} ${green} ${alpha}`);
        assert.equal((await studio.colourAt(0, -200))[3], 0);
        assert.ok((await studio.colourAt(150, -100))[3] > 100);
    });
}
