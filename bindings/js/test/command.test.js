// `npx salvo`, from the installed tarball.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { path, until } from "./common.js";
import { project, run, write } from "./project.js";

const command = join(project, "node_modules/.bin/salvo");
const studioPage = "node_modules/salvo/dist/studio.html";

function salvo(...words) {
    const { status, stdout, stderr } = spawnSync(command, words, { cwd: project, encoding: "utf8", timeout: 60_000 });
    return [status, stdout + stderr];
}

async function startStudio(t, ...words) {
    write(studioPage, "<!doctype html>the studio"); // the real one is there only after ./dev playground
    const child = spawn(command, ["studio", "--port", "0", ...words], {
        cwd: project,
        stdio: ["ignore", "pipe", "inherit"],
    });
    t.after(() => child.kill());
    return /http:\S+/.exec(await once(child.stdout, "data"))[0];
}

async function ask(address, path, headers = {}) {
    const { hostname, port } = new URL(address);
    const [response] = await once(get({ hostname, port, path, headers, agent: false }), "response");
    return response.setEncoding("utf8").on("error", () => {});
}

test("check is silent on good files of both languages", () => {
    const files = ["star.salvo", "fireworks.xml"].map((name) => path(`examples/patterns/${name}`));
    assert.equal(run("npx", "--offline", "salvo", "check", ...files), "");
});

test("check gives the place of each error and warning, in imports too", () => {
    write("foes/boss.salvo", '\uFEFFimport "lib/shots.salvo"\r\npattern main { volley }\r\n');
    write("foes/lib/shots.salvo", "pattern volley {\r\n  fier\r\n}");
    write("lost.salvo", '\nimport "nowhere.salvo"');
    const [status, text] = salvo("check", "foes/boss.salvo", "lost.salvo", "none.salvo", "foes");
    const lines = text.trim().split("\n");
    assert.deepEqual([status, lines.length], [1, 4]);
    assert.match(lines[0], /^foes\/lib\/shots\.salvo:2:3: error: .*fier/);
    assert.match(lines[1], /^lost\.salvo:2:8: error: there is no file "nowhere\.salvo"/);
    assert.match(lines[2], /^none\.salvo:1:1: error: it cannot be read: no such file/);
    assert.match(lines[3], /^foes:1:1: error: it cannot be read: .*directory/);

    write("foes/lib/shots.salvo", "pattern volley {\n  ring -5 { fire }\n}");
    const [passed, warning] = salvo("check", "foes/boss.salvo");
    assert.equal(passed, 0);
    assert.match(warning, /^foes\/lib\/shots\.salvo:2:3: warning: /);
});

test("a command that makes no sense says why", () => {
    for (const [words, cause] of [
        [["chek"], /no command "chek"/],
        [["check"], /needs a file/],
        [["studio", "--port", "x"], /--port must be a number/],
    ]) {
        const [status, text] = salvo(...words);
        assert.equal(status, 2);
        assert.match(text, cause);
    }
    write(studioPage, "");
    assert.deepEqual(salvo("studio", "none.salvo"), [
        1,
        "salvo: none.salvo: it cannot be read: no such file or directory\n",
    ]);
    rmSync(join(project, studioPage));
    assert.match(salvo("studio")[1], /packed without the studio/);
});

test("studio serves one page, to its own address alone", async (t) => {
    const address = await startStudio(t);
    assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/$/);
    assert.equal((await (await ask(address, "/")).toArray()).join(""), "<!doctype html>the studio");
    for (const place of ["/follow", "/package.json", "/../package.json"])
        assert.equal((await ask(address, place)).resume().statusCode, 404);
    for (const host of [`example.test:${new URL(address).port}`, "127.0.0.1:1"])
        assert.equal((await ask(address, "/", { host })).resume().statusCode, 403);
    assert.match(salvo("studio", "--port", new URL(address).port)[1], /is in use/);
});

test("studio sends a file and its imports at once, and after each save", async (t) => {
    const text = 'import "lib/shots.salvo"\npattern main { volley } # </script> é\n';
    write("follow/boss.salvo", `\uFEFF${text.replaceAll("\n", "\r\n")}`);
    write("follow/lib/shots.salvo", "pattern volley { fire }");
    const address = await startStudio(t, "follow/boss.salvo");
    assert.match(address, /\/\?follow$/);
    const stream = await ask(address, "/follow");
    assert.equal(stream.headers["content-type"], "text/event-stream");
    let heard = "";
    stream.on("data", (more) => (heard += more));
    async function next() {
        await until(() => heard.endsWith("\n\n"));
        const message = JSON.parse(heard.replace("data: ", ""));
        heard = "";
        return message;
    }
    function save(name, text) {
        write(`follow/${name}`, text);
        return next();
    }

    assert.deepEqual(await next(), {
        name: "boss.salvo",
        text,
        files: { "lib/shots.salvo": "pattern volley { fire }" },
    });
    const broken = 'import "../new.salvo"\npattern volley { fier }';
    assert.deepEqual((await save("lib/shots.salvo", broken)).files, { "lib/shots.salvo": broken });
    assert.deepEqual((await save("new.salvo", "# new")).files, { "lib/shots.salvo": broken, "new.salvo": "# new" });
    assert.deepEqual(await save("boss.salvo", "pattern {"), { name: "boss.salvo", text: "pattern {", files: {} });
});
