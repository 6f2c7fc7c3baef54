// The README's ten lines, through each bundler with no configuration.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { palette } from "salvo";
import { blocks, project, serve, visit, write } from "./project.js";

const [lines] = blocks("js", "README.md");
const [spirals] = blocks("salvo", "README.md");

const pageFor = (script) =>
    `<!doctype html><link rel="icon" href="data:,"><canvas width="480" height="640"></canvas>${script}`;

function writeGame() {
    write("index.html", pageFor('<script type="module" src="/src/index.js"></script>'));
    write("src/index.js", lines);
    write("public/spirals.salvo", spirals);
}

function draws({ page, safely }, look) {
    const hasColor = ([red, green, blue]) => {
        const { data } = document.querySelector("canvas").getContext("2d").getImageData(0, 0, 480, 640);
        const near = (at, wanted) => Math.abs(data[at] - wanted) < 12;
        let count = 0;
        for (let at = 0; at < data.length; at += 4) count += near(at, red) && near(at + 1, green) && near(at + 2, blue);
        return count > 50;
    };
    return safely(page.waitForFunction(hasColor, palette.get(look), { polling: 100 }));
}

async function plays(t, address) {
    const game = await visit(t, address);
    await draws(game, "violet");
    const modules = game.requests.filter((url) => /\.wasm|base64/.test(url) && !url.startsWith("data:"));
    assert.equal(modules.length, 1);
    assert.match(modules[0], /salvo-world|\/[\da-f]+\.wasm$/);
    return game;
}

test("the README has ten lines, which the manual repeats", () => {
    assert.ok(lines.trim().split("\n").length <= 10);
    assert.equal(blocks("js")[0], lines);
});

for (const name of ["vite7", "vite"]) {
    const settings = { root: project, configFile: false, logLevel: "error" };

    test(`${name} serves it, and a saved file reloads in the running game`, async (t) => {
        writeGame();
        const { createServer } = await import(name);
        const server = await createServer({ ...settings, server: { host: "127.0.0.1", port: 0 } });
        t.after(() => server.close());
        await server.listen();
        const game = await plays(t, server.resolvedUrls.local[0]);
        await game.page.evaluate(() => (window.sameGame = true));
        write("public/spirals.salvo", spirals.replace("violet", "mint"));
        await draws(game, "mint");
        assert.equal(await game.page.evaluate(() => window.sameGame), true);
        await game.page.close();
    });

    test(`${name} builds it`, async (t) => {
        writeGame();
        await (await import(name)).build(settings);
        await plays(t, `${await serve(t, "dist")}/index.html`);
    });
}

for (const mode of ["development", "production"])
    test(`webpack builds it for ${mode}`, async (t) => {
        writeGame();
        const { default: webpack } = await import("webpack");
        const stats = await promisify(webpack)({ context: project, mode, output: { path: join(project, mode) } });
        assert.deepEqual(stats.toJson("errors-only").errors, []);
        write(`${mode}/index.html`, pageFor('<script src="main.js"></script>'));
        write(`${mode}/spirals.salvo`, spirals);
        await plays(t, `${await serve(t, mode)}/index.html`);
    });
