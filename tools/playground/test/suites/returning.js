// A reload, Back and Forward return to what the tab had, whenever the page gets round to changing its address.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { address, linkTo } from "../browser.js";
import { start } from "../run.js";

const other = "pattern main { fire }";

export function returning(studio) {
    /** Opens a tab whose timers that change the address run only when it calls `runTimers`, and types in it. */
    async function typedInTab(context, home = address) {
        const tab = await studio.newTab(linkTo(other, home));
        context.after(async () => {
            await tab.close();
            await studio.page.bringToFront();
        });
        await tab.follow(linkTo(start, home));
        await tab.page.evaluate(() => {
            const [set, clear, held] = [setTimeout, clearTimeout, new Map()];
            window.setTimeout = (act, ms, ...values) => {
                if (ms !== 300) return set(act, ms, ...values);
                const id = set(() => {});
                held.set(id, act);
                return id;
            };
            window.clearTimeout = (id) => held.delete(id) || clear(id);
            window.runTimers = () => held.forEach((act, id) => held.delete(id) && act());
        });
        await tab.typeAtEnd("#typed");
        assert.doesNotMatch(await tab.page.evaluate(() => location.hash), /typed/, "the address is held back");
        return tab;
    }

    test("a slow reload has the last typing, though the address changes while it waits", async (context) => {
        let beforeAnswer = () => {};
        const server = createServer(async (_, response) => {
            await beforeAnswer();
            response.setHeader("Content-Type", "text/html").end(readFileSync(new URL(address)));
        });
        await once(server.listen(0, "127.0.0.1"), "listening");
        context.after(() => server.close().closeAllConnections());
        const home = `http://127.0.0.1:${server.address().port}/`;

        // A tab that is loading cannot be driven, so another one passes the word.
        const messenger = await studio.newTab(home);
        context.after(() => messenger.close());
        const tab = await typedInTab(context, home);
        await tab.page.evaluate(() => {
            window.channel = new BroadcastChannel("timers");
            window.channel.onmessage = () => {
                window.runTimers();
                window.channel.postMessage("done");
            };
        });
        beforeAnswer = () =>
            messenger.page.evaluate(async () => {
                window.channel = new BroadcastChannel("timers");
                window.channel.postMessage("run");
                await new Promise((done) => (window.channel.onmessage = done));
            });
        await tab.reload();
        assert.equal(await tab.text(), `${start}#typed`);

        beforeAnswer = () => {};
        await tab.visit(linkTo(start, home));
        await tab.reload();
        assert.equal(await tab.text(), start, "a link to the earlier text is still that text");
    });

    test("a reload has the last typing, though the address changes as the page goes", async (context) => {
        const tab = await typedInTab(context);
        await tab.page.evaluate(() => addEventListener("pagehide", () => window.runTimers()));
        await tab.reload();
        assert.equal(await tab.text(), `${start}#typed`);
        assert.deepEqual(await tab.listed(), ["pattern.salvo"]);
    });

    test("Back and Forward have the last typing, though the address never had it", async (context) => {
        const tab = await typedInTab(context);
        await tab.back();
        assert.equal(await tab.text(), other);
        await tab.forward();
        assert.equal(await tab.text(), `${start}#typed`);
    });

    test("a link opens, though the address was about to change", async (context) => {
        const tab = await typedInTab(context);
        await tab.page.evaluate(() => addEventListener("popstate", () => window.runTimers()));
        await tab.follow(linkTo(other));
        assert.equal(await tab.text(), other);
        await tab.back();
        assert.equal(await tab.text(), `${start}#typed`);
    });

    test("a reload after a link with no pattern has the tab's text, and adds nothing to the list", async () => {
        await studio.follow(`${address}#nothing`);
        await studio.reload();
        assert.deepEqual([await studio.text(), await studio.listed()], [start, []]);
    });

    test("a reload has the last typing when the tab's storage has filled up", async (context) => {
        const tab = await typedInTab(context);
        await tab.page.evaluate(() => {
            for (let size = 2 ** 22, count = 0; size >= 1; ++count)
                try {
                    sessionStorage.setItem(`salvo-entry:${count}`, "x".repeat(size));
                } catch {
                    size /= 2;
                }
        });
        const more = "#".repeat(40);
        await tab.typeAtEnd(more);
        await tab.reload();
        assert.equal(await tab.text(), `${start}#typed${more}`);
    });
}
