// The list of named patterns, which must never lose what was typed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { address, linkTo } from "../browser.js";
import { start } from "../run.js";

const mine = "pattern main { repeat every 9 { fan 3 over 20 { fire } } }";
const draftKey = "salvo-playground-draft";

export function list(studio) {
    const openKept = (file) => studio.click(`#list .name[title^="${file},"]`);

    test("a text outlives the gallery, Back, Undo, a slider and a new visit", async () => {
        await studio.write(mine);
        await studio.pick("spirals.salvo");
        await studio.back();
        await studio.click("#undo");
        await studio.enter("arms", 7);
        await studio.visit();
        assert.match(await studio.text(), /arms = 7/);
        assert.deepEqual(await studio.listed(), ["spirals.salvo", "pattern.salvo"]);
        await openKept("pattern.salvo");
        assert.equal(await studio.text(), mine);
    });

    test("a pattern is renamed, deleted and brought back, and one that is pasted over stays", async () => {
        await studio.write(mine);
        await studio.click('[aria-label="Rename pattern.salvo"]');
        await studio.page.keyboard.type("my boss\n");
        assert.equal(await studio.read("file"), "my-boss.salvo");
        await studio.write(start);
        assert.deepEqual(await studio.listed(), ["my-boss.salvo", "my-boss-old.salvo"]);
        await studio.click('[aria-label="Delete my-boss-old.salvo"]');
        assert.deepEqual(await studio.listed(), ["my-boss.salvo"]);
        await studio.click("#remedy");
        await openKept("my-boss-old.salvo");
        assert.equal(await studio.text(), mine);
    });

    test("the drafts of the released studio open whole, and stay in the list", async () => {
        const draft = (text) => `{"text":${JSON.stringify(text)},"rank":83,"name":"old-é","over":""}`;
        const [shared, own] = [`${mine} # rank\nlet é = rank`, `${mine} # this tab's`];
        await studio.page.evaluate((key, value) => localStorage.setItem(key, value), draftKey, draft(shared));
        await studio.visit();
        const state = [await studio.text(), await studio.read("file"), await studio.reading("Rank")];
        assert.deepEqual(state, [shared, "old-é.salvo", "0.83"]);

        await studio.page.evaluate((key, value) => sessionStorage.setItem(key, value), draftKey, draft(own));
        await studio.page.evaluate(() => history.replaceState(null, "", location.pathname));
        await studio.reload();
        assert.equal(await studio.text(), own);
        assert.deepEqual(await studio.listed(), ["old-é-2.salvo", "old-é.salvo"]);
    });

    test("when the storage is full, the page says so and the list still has the text", async () => {
        await studio.page.evaluate(() => {
            window.setItem = Storage.prototype.setItem;
            Storage.prototype.setItem = () => {
                throw new DOMException("full", "QuotaExceededError");
            };
        });
        await studio.write(mine);
        const notice = await studio.read("notice-text");
        await studio.pick("fence.salvo");
        await openKept("pattern.salvo");
        const text = await studio.text();
        await studio.click('[aria-label="Delete pattern.salvo"]');
        await studio.page.evaluate(() => void (Storage.prototype.setItem = window.setItem));
        assert.match(notice, /storage is full/);
        assert.equal(text, mine);
    });

    test("a pattern that is changed in one tab stays as it was for another", async (context) => {
        await studio.write(mine);
        const other = await studio.newTab(address);
        context.after(() => other.close());
        await other.page.waitForSelector("#list .name");
        await other.click("#list .name");
        await other.typeAtEnd("#");
        await studio.page.bringToFront();
        await studio.untilReads("file", "pattern-2.salvo");
        await studio.press("Control+z");
        await studio.press("Control+Shift+z");
        await studio.reload();
        assert.equal(await studio.text(), mine);
        await openKept("pattern.salvo");
        assert.equal(await studio.text(), `${mine}#`);
    });

    test("random actions in two tabs lose nothing that was typed", async (context) => {
        let seed = Number(process.env.SEED ?? 1);
        const any = (items) => items[Math.floor(((seed = (seed * 48271 + 11) % 2147483647) / 7) % items.length)];
        const tabs = [{ tab: studio }, { tab: await studio.newTab(linkTo(start)) }];
        for (const one of tabs) Object.assign(one, { text: start, visits: 0 });
        context.after(async () => {
            await tabs[1].tab.close();
            await studio.page.bringToFront();
        });
        const [typed, log] = [new Set(), []];
        const marker = () => (typed.add(`#${log.length}!`), `#${log.length}!`);
        // One tab's writes reach the other a little later.
        const isStored = (all) => all.every((one) => Object.values(localStorage).join().includes(one));
        const untilAllStored = (tab) =>
            tab.until(isStored, [...typed]).catch(() => assert.fail(`something is lost after: ${log}`));
        const visiting = (act) => async (one) => {
            await act(one.tab);
            if ((await one.tab.text()) !== one.text) ++one.visits;
        };

        const actions = {
            type: ({ tab }) => tab.typeAtEnd(marker()),
            paste: ({ tab }) => tab.write(start + marker()),
            gallery: visiting((tab) => tab.pick(any(["fence.salvo", "spirals.salvo"]))),
            link: visiting((tab) => tab.follow(`${linkTo(mine)}&step=${log.length}`)),
            list: visiting(async (tab) => {
                const row = any([1, 1, 1, 2, 3]);
                if (row <= (await tab.listed()).length) await tab.click(`#list li:nth-child(${row}) .name`);
            }),
            back: (one) => one.visits > 0 && (--one.visits, one.tab.back()),
            async slider({ tab }) {
                if (await tab.count('#settings [type="range"]')) await tab.click('#settings [type="range"]');
            },
            async undo({ tab, text }) {
                await tab.press("Control+z");
                // Taking back the last typing is the one way here to ask for it to go.
                const left = await tab.text();
                if (text.startsWith(left))
                    for (const one of typed) if (text.includes(one) && !left.includes(one)) typed.delete(one);
            },
            async reload({ tab, text }) {
                await tab.reload();
                assert.equal(await tab.text(), text, log.join());
            },
            async reopen() {
                await tabs[1].tab.close();
                const tab = await studio.newTab(address);
                Object.assign(tabs[1], { tab, text: await tab.text(), visits: 0 });
            },
        };
        const often = ["type", "type", "paste", "gallery", "link", "list", "list", "back", "slider", "undo", "undo"];
        const deck = [...often, ...often, ...often, "type", "reload", "reload", "reopen"];
        while (deck.length > 0) {
            const [name] = deck.splice(deck.indexOf(any(deck)), 1);
            const one = name === "reopen" ? tabs[1] : any(tabs);
            log.push(`${name} in ${tabs.indexOf(one)}`);
            await one.tab.page.bringToFront();
            assert.equal(await one.tab.text(), one.text, `the other tab changed this one: ${log}`);
            await actions[name](one);
            one.text = await one.tab.text();
            await untilAllStored(one.tab);
        }

        await studio.page.bringToFront();
        await untilAllStored(studio);
        await studio.reload();
        const texts = await studio.page.evaluate(() =>
            [...document.querySelectorAll("#list .name")].map((button) => {
                button.click();
                [...document.querySelectorAll("#share-forms button")].find((tab) => tab.textContent === "Text").click();
                return document.querySelector("#share-text").value;
            }),
        );
        assert.ok(typed.size >= 5);
        assert.deepEqual(
            [...typed].filter((one) => !texts.join().includes(one)),
            [],
            log.join(),
        );
    });
}
