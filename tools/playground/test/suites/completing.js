// Completion, and the keys that it shares with the editor.
import assert from "node:assert/strict";
import { test } from "node:test";
import { start } from "../run.js";

export function completing(studio) {
    const chosen = (word) =>
        studio.until(
            (word) => document.querySelector("li[aria-selected] .cm-completionLabel")?.textContent === word,
            word,
        );

    async function offered(text, wordsBack = 0) {
        await studio.press("Escape");
        await studio.write(text);
        for (let word = 0; word < wordsBack; ++word) await studio.press("Control+ArrowLeft");
        await studio.press("Control+ ");
        await studio.page.waitForSelector(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)");
        return studio.texts(".cm-completionLabel");
    }

    test("it offers only what is legal there", async () => {
        for (const [text, words] of [
            ["pa", ["pattern", "param"]],
            ["pattern main { ri", ["ring"]],
            ["pattern main { turned ri", ["right"]],
            ["pattern main { aimed, f", ["fan", "facing", "flipped", "for"]],
            ["pattern main { fan 3 o", ["over", "or"]],
            ["pattern main { h", ["heading"]],
            ["pattern main { fire { har", ["harmful", "harmless"]],
            ["shot seed {}\npattern side { fire s", ["seed"]],
            ["shot seed {}\npattern side { start s", ["side"]],
            ["shot a { speed to 0 over 9 e", ["ease"]],
            ["shot a { on h", ["hit"]],
            ["pattern a(zoom) { ring 3 as zed { let zip = 1 }, repeat as zig { wait z", ["zig", "zoom"]],
            ['pattern a { signal "rage", wait for "', ["rage"]],
            ['import "sho', ["shots.salvo"]],
        ])
            assert.deepEqual(await offered(text), words, text);
        assert.ok((await offered("shot a { speed to during 9 as zed", 4)).includes("zed"));
    });

    test("it finds a word by what it does", async () => {
        const [slow, stop] = [await offered("shot a { slow"), await offered("shot a { stop")];
        assert.equal(slow[0], "speed");
        assert.ok(
            ["speed", "drag", "keep"].every((word) => slow.includes(word)),
            String(slow),
        );
        assert.ok(
            ["speed", "vanish", "until"].every((word) => stop.includes(word)),
            String(stop),
        );
    });

    test("Tab and Enter take the chosen word; otherwise they indent, and make a new line", async () => {
        await studio.typeAtEnd("shot a {\n");
        for (const [typed, word, key] of [
            ["restit", "restitution", "Tab"],
            [" pet", "petals", "Enter"],
            [', look "vi', "violet", "Enter"],
            ['", fire', "fire", "Enter"],
        ]) {
            await studio.page.keyboard.type(typed);
            await chosen(word);
            await studio.press(key);
        }
        await studio.press("Tab");
        await studio.page.keyboard.type("#");
        assert.equal(await studio.text(), `${start}shot a {\n  restitution petals, look "violet", fire\n    #\n}`);

        await studio.quickly(async () => {
            await studio.press("Escape");
            await studio.press("Tab");
        });
        assert.equal(await studio.count(".cm-content:focus"), 0, "Escape and Tab leave the editor");
    });

    test("New puts the caret in the editor", async () => {
        await studio.click("#new");
        await studio.page.keyboard.type("#here");
        assert.match(await studio.text(), /^param[^]*\}\n#here$/);
    });
}
