// The tarball, installed outside the checkout, and used from Node, TypeScript and Chromium as the manual says.
import { build } from "esbuild";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { serveExample } from "../tools/serve.js";
import { path, read, until } from "./common.js";
import { blocks, project, run, serve, visit, write } from "./project.js";

const installed = (name) => readFileSync(join(project, "node_modules/salvo", name), "utf8");

test("it has the library's version, its licences and no dependency", () => {
    const { version, dependencies } = JSON.parse(installed("package.json"));
    write("version.js", 'import { load } from "salvo"; console.log((await load()).version);');
    assert.deepEqual([run(process.execPath, "version.js").trim(), dependencies], [version, undefined]);
    assert.equal(installed("LICENSE"), read("LICENSE"));
    assert.match(installed("NOTICE"), /pugixml[^]*Copyright[^]*Permission[^]*musl[^]*Permission/);
});

test("the small module has not grown", () => {
    const { length } = gzipSync(readFileSync(join(project, "node_modules/salvo/dist/salvo-world.wasm")), { level: 9 });
    assert.ok(length < 335_000, `it is ${length} bytes gzipped`);
});

test("its README links to nothing that the package lacks", () => {
    assert.doesNotMatch(installed("README.md"), /\]\((?!https:|#)/);
    assert.match(installed("README.md"), /Shots \(`docs\/shots\.md`\)/);
});

test("the manual's code passes the least TypeScript, strictly, and runs in Node", () => {
    // The blocks are one program. The lines after them must each be a type error, or the compiler objects.
    const code = blocks("ts");
    assert.ok(code.length >= 4);
    const mistakes = [
        "pool.spawn({ raduis: 1 })",
        'scene.setKind(1, "wal")',
        "pool.collide(pool)",
        "pool.handle",
        'pool.despawn(player.start("main"))',
        "player.stop(pool.spawn({})!)",
        "player.tick(pool, rng)",
        "pool.draw()[0]",
        'world.remove(world.play(stage, "main", hero))',
        'world.signal("rage", world.play(stage, "main", hero))',
        'world.watch(world.play(stage, "main", hero), {})',
        "world.addHeightMap({ heights: [] })",
        "world.setMaterial(1, { resistence: 1 })",
        "world.unpack(world.pack(world.fired()[0]!))",
    ];
    const never = mistakes.map((mistake) => `// @ts-expect-error\nvoid (() => ${mistake});\n`);
    write("manual.ts", ['import assert from "node:assert/strict";', ...code, ...never].join("\n"));
    const types = path("bindings/js/node_modules/@types");
    const options = ["--strict", "--module", "nodenext", "--target", "es2022", "--lib", "es2022", "--typeRoots", types];
    run(
        process.execPath,
        path("bindings/js/node_modules/typescript-least/bin/tsc"),
        ...options,
        "--types",
        "node",
        "manual.ts",
    );
    run(process.execPath, "manual.js");
});

test("the manual's page loads it with no bundler", async (t) => {
    write("index.html", `<!doctype html><link rel="icon" href="data:,"><body>${blocks("html")[0]}`);
    const { shows } = await visit(t, `${await serve(t)}/index.html`);
    await shows(/passes: true/);
});

test("the manual's bundle works as one file, with no eval and no network", async (t) => {
    write("embedded.js", `${blocks("js")[1]}document.body.append("size " + (world.size + salvo.createPool().size));`);
    const { outputFiles } = await build({
        entryPoints: [join(project, "embedded.js")],
        loader: { ".wasm": "binary" },
        bundle: true,
        minify: true,
        format: "esm",
        write: false,
    });
    const policy = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'";
    const head = `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}">`;
    write("one.html", `${head}<body><script type="module">${outputFiles[0].text}</script>`);
    const { shows } = await visit(t, pathToFileURL(join(project, "one.html")).href);
    await shows("size 0");
});

test("the renderer shows styles, beams and true sizes, in a crowd too", async (t) => {
    write("blank.html", '<!doctype html><link rel="icon" href="data:,">');
    const { page } = await visit(t, `${await serve(t)}/blank.html`);
    const [few, hitboxes, crowd] = await page.evaluate(async () => {
        const { createWorld, render } = await import("./node_modules/salvo/dist/index.js");
        const world = await createWorld({ width: 200, height: 200, looks: ["sky"] });
        const text = "pattern main { fire { speed 0, radius 10, tint rgb(255, 0, 0), scale 2 } }";
        world.play(world.readProgram(text), "main", { x: 150, y: 50 });
        world.spawn({ pos: { x: 50, y: 50 }, radius: 20 });
        world.spawn({ pos: { x: 50, y: 120 }, radius: 20, layers: 0 });
        world.spawn({ pos: { x: 0, y: 180 }, beam: true, length: 200, radius: 6 }, { heading: { x: 1, y: 0 } });
        world.tick();
        const canvas = new OffscreenCanvas(400, 400);
        function sample(hitboxes) {
            const context = render(canvas, world, { hitboxes, background: "transparent" });
            const at = (x, y) => [...context.getImageData(2 * x, 2 * y, 1, 1).data];
            return { large: at(66, 50), harmless: at(66, 120), styled: at(166, 50), beam: at(100, 184) };
        }
        const samples = [sample(false), sample(true)];
        for (let i = 0; i < 7000; ++i) world.spawn({ pos: { x: 5, y: 5 } });
        return [...samples, sample(true)];
    });
    const [sky, red] = [
        [34, 200, 255, 255],
        [255, 0, 0, 255],
    ];
    for (const { large, harmless, beam } of [few, hitboxes, crowd]) {
        assert.deepEqual([large, beam], [sky, sky]);
        assert.ok(harmless[3] > 50 && harmless[3] < 128, `a harmless shot is faint: ${harmless}`);
    }
    assert.deepEqual([few.styled, hitboxes.styled[3], crowd.styled[3]], [red, 0, 0]);
});

test("the PixiJS example draws each look, and its ship is struck", async (t) => {
    const { address, stop } = await serveExample();
    t.after(stop);
    const { page, shows } = await visit(t, address);
    await shows(/\d{3} shots, [1-9]\d* hits/);
    await page.locator("canvas").hover({ position: { x: 100, y: 560 } });
    async function pixelsOfEachLook() {
        const picture = await page.screenshot({ path: path("build/js/example.png") });
        return page.evaluate(async (base64) => {
            const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
            const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
            canvas.drawImage(image, 0, 0);
            const colors = new Uint32Array(canvas.getImageData(0, 0, image.width, image.height).data.buffer);
            const looks = [0xffffc822, 0xffff6b8a, 0xff8b3dff, 0xff4ad8ff];
            return looks.map((abgr) => colors.filter((color) => color === abgr).length);
        }, picture.toString("base64"));
    }
    // The game plays on, so no one moment is sure to have them all in view.
    await until(async () => Math.min(...(await pixelsOfEachLook())) > 200);
});
