// The editor.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { linkTo, root } from "../browser.js";
import { start } from "../run.js";

export function editing(studio) {
    const texts = (selector) => studio.texts(selector);

    test("it colours each kind of word", async () => {
        assert.deepEqual(await texts(".token-keyword"), ["param", "pattern", "repeat", "aimed", "ring", "fire"]);
        assert.deepEqual(await texts(".token-comment"), ["# a comment"]);
        assert.deepEqual(await texts(".token-number"), ["12", "3", "48", "20"]);
    });

    test("a missing brace is marked on the line that it belongs on", async () => {
        const text = `pattern main {
  repeat every 9 {
    ring 3 { fire { speed 1 } }
    if 1 {
      fire
    }
    wait 1
  }
}

shot a { speed 1 }`;
        for (const { index } of text.matchAll(/[{}]/g)) {
            await studio.write(text.slice(0, index) + text.slice(index + 1));
            const marked = await studio.page.$$eval(".cm-line", (lines) =>
                lines.map((line) => line.querySelector(".cm-lintRange-error, .cm-lintPoint-error") !== null),
            );
            const line = text.slice(0, index).split("\n").length;
            assert.ok(marked[line - 1], `line ${line}: ${await studio.read("mistake")}`);
        }
    });

    test("a pattern file may begin with any comment", async () => {
        await studio.write(`/* mine */ // too\n${start}`);
        assert.deepEqual([await studio.read("language"), await studio.read("mistake")], ["Pattern", ""]);
    });

    test("it explains a word on hover", async () => {
        const [x, y] = await studio.middle(".cm-line:nth-child(2) .token-joiner");
        await studio.page.mouse.move(x, y, { steps: 2 });
        await studio.page.waitForSelector(".help");
        assert.match((await texts(".help"))[0], /^every 8Waits that many ticks/);
    });

    test("every word of the pattern language is known to it", async () => {
        const header = readFileSync(new URL("include/salvo/detail/script/words.hpp", root), "utf8");
        const table = readFileSync(new URL("include/salvo/detail/fields/table.hpp", root), "utf8");
        const words = [
            ...header.replace(/ForeignWord \w+\[\] = [^]*?\};/g, "").matchAll(/\{"(\w+)"/g),
            ...table.matchAll(/^ +WORD\(\d+, (\w+)/gm),
        ].map(([, word]) => word);
        assert.ok(words.length > 120);
        await studio.write(words.join(", "));
        const known = await texts(".token-keyword, .token-joiner, .token-property, .token-value");
        assert.deepEqual(known, words);
    });

    test("a mistake is underlined where it is, and the last good pattern plays on", async () => {
        const checksum = await studio.read("checksum");
        for (const [text, underlined, message] of [
            ['pattern main {\n  look "é🌸", fier\n}', "fier", /^line 2, column 14: .*"fire"/],
            [
                '{\n"fire": {\n// "sped": 1\n"sped": 3}}',
                '"sped"',
                /^line 4: fire: unknown key "sped"; did you mean "speed"/,
            ],
            ['{"fire": {"stack": {"count": 1}, "Burst": {"Count": -1}}}', '"Count"', /^line 1: fire.burst.count: /],
            ['{"fire": {\n"speed": 3 /* é */ "windup": 1}}', '"windup"', /^line 2, .*comma missing/],
            [
                '<bulletml>\n<action label="top">\n  <wiat/>\n</action></bulletml>',
                "<wiat/>",
                /^line 3: unknown element/,
            ],
        ]) {
            await studio.write(text);
            assert.match(await studio.read("mistake"), message);
            assert.equal((await texts(".cm-lintRange-error")).join(""), underlined);
            assert.equal(await studio.read("checksum"), checksum);
        }
        await studio.write(start);
        assert.deepEqual([await studio.read("mistake"), await texts(".cm-lintRange-error")], ["", []]);
    });

    test("typing, a whole drag, the rank and a preset are each one step of one history", async () => {
        const state = async () => [await studio.text(), await studio.read("file"), await studio.read("checksum")];
        const states = [await state()];
        for (const act of [
            () => studio.quickly(() => studio.typeAtEnd("#typed")),
            () => studio.drag("petals", 0.3, 0.5, 0.7, 1),
            () => studio.pick("fence.salvo"),
            () => studio.drag("Rank", 0.6, 0.8, 1),
        ]) {
            await act();
            states.push(await state());
        }
        assert.equal(new Set(states.map(String)).size, 5);
        for (const expected of states.toReversed().slice(1)) {
            await studio.press("Control+z");
            assert.deepEqual(await state(), expected);
        }
        for (const expected of states.slice(1)) {
            await studio.click("#redo");
            assert.deepEqual(await state(), expected);
        }
    });

    test("what a link carries stays text", async () => {
        const markup = "<img src=x onerror=alert(1)></textarea></script><b>";
        for (const text of [`{"${markup}": 1}`, `param a = 1 "${markup}"\npattern main { look "${markup}", fire }`]) {
            await studio.follow(`${linkTo(text)}&${new URLSearchParams({ name: `../${markup}` })}`);
            assert.equal(await studio.text(), text);
            assert.equal(await studio.count("img:not(.cm-widgetBuffer), b"), 0);
        }
        assert.deepEqual(await texts(".control small"), [markup]);
        assert.match(await studio.read("file"), /^[\w-]+\.salvo$/);
    });
}
