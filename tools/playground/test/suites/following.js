// Following a file's saves, from a stand-in for `npx salvo studio FILE`.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { address } from "../browser.js";

export function following(studio) {
    test("each save is shown at the same tick, and what was typed meanwhile is kept", async (context) => {
        const text = (count) => `import "lib/shots.salvo"\npattern main { ring ${count} { fire still } }\n`;
        const files = { "lib/shots.salvo": "shot still { speed 0 }" };
        let stream;
        const send = (message) => stream.write(`data: ${JSON.stringify(message)}\n\n`);
        const server = createServer(({ url }, response) => {
            response.setHeader("Content-Type", url === "/follow" ? "text/event-stream" : "text/html");
            if (url !== "/follow") return response.end(readFileSync(new URL(address)));
            stream = response;
            send({ name: "boss.salvo", text: text(3), files });
        });
        await once(server.listen(0, "127.0.0.1"), "listening");
        const tab = await studio.newTab(`http://127.0.0.1:${server.address().port}/?follow`);
        context.after(async () => {
            await tab.close();
            server.close().closeAllConnections();
            await studio.page.bringToFront();
        });

        await tab.untilReads("file", "boss.salvo");
        await tab.seek(500);
        assert.equal(await tab.read("live"), "3");
        await tab.typeAtEnd("#typed");
        send({ name: "boss.salvo", text: text(5), files });
        await tab.untilReads("live", "5");
        await tab.settle();
        assert.deepEqual([await tab.text(), await tab.read("tick")], [text(5), "500"]);
        assert.match(await tab.read("notice-text"), /kept as boss.salvo/);
        assert.doesNotMatch(await tab.form("Link"), /\?follow/);

        send({ name: 7 });
        await tab.untilReads("notice-text", "not a file");
        await tab.click("#list .name");
        assert.deepEqual([await tab.text(), await tab.read("live")], [`${text(3)}#typed`, "3"]);
    });
}
