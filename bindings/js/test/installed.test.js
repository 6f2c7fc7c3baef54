// The tarball, installed outside the checkout, and used from Node, TypeScript and Chromium as the manual says.
import { build } from "esbuild";
import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { serveExample } from "../tools/serve.js";
import { path, read } from "./common.js";

const project = mkdtempSync(join(tmpdir(), "salvo-"));
const write = (name, text) => writeFileSync(join(project, name), text);
const installed = (name) => readFileSync(join(project, "node_modules/salvo", name), "utf8");
const run = (command, ...words) => execFileSync(command, words, { cwd: project, encoding: "utf8" });
let browser;

/** The manual's blocks in one language. */
function blocks(language, page = "docs/javascript.md") {
    const found = read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"));
    return Array.from(found, ([, code]) => code);
}

async function visit(t, address) {
    const page = await browser.newPage({ viewport: { width: 520, height: 710 } });
    page.setDefaultTimeout(180_000); // a busy machine is slow, and that is no failure
    t.after(() => page.close());
    const failed = new Promise((_, reject) => {
        page.on("pageerror", reject);
        page.on("console", (message) => message.type() === "error" && reject(new Error(message.text())));
    });
    const shows = (text) => Promise.race([failed, page.getByText(text).waitFor()]);
    await Promise.race([failed, page.goto(address)]);
    return { page, shows };
}

before(async () => {
    write("package.json", '{ "type": "module" }');
    run("npm", "install", "--offline", "--no-audit", "--no-fund", process.env.SALVO_TARBALL);
    browser = await chromium.launch({
        executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
        args: ["--enable-unsafe-swiftshader", "--disable-quic"], // WebGL with no GPU
    });
});

after(async () => {
    await browser?.close();
    rmSync(project, { recursive: true });
});

test("it has the library's version, its licences and no dependency", () => {
    const { version, dependencies } = JSON.parse(installed("package.json"));
    write("version.js", 'import { load } from "salvo"; console.log((await load()).version);');
    assert.deepEqual([run(process.execPath, "version.js").trim(), dependencies], [version, undefined]);
    assert.equal(installed("LICENSE"), read("LICENSE"));
    assert.match(installed("NOTICE"), /pugixml[^]*Copyright[^]*Permission[^]*musl[^]*Permission/);
});

test("its README links to nothing that the package lacks", () => {
    assert.doesNotMatch(installed("README.md"), /\]\((?!https:|#)/);
    assert.match(installed("README.md"), /Shots \(`docs\/shots\.md`\)/);
});

test("the README's program plays its pattern file", () => {
    write("spirals.salvo", blocks("salvo", "README.md")[0]);
    write("readme.js", `${blocks("js", "README.md")[0]}\nconsole.log(shots.size);`);
    assert.ok(Number(run(process.execPath, "readme.js").trim().split("\n").at(-1)) > 100);
});

test("the manual's code passes strict TypeScript, and runs in Node", () => {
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
    ];
    const never = mistakes.map((mistake) => `// @ts-expect-error\nvoid (() => ${mistake});\n`);
    write("manual.ts", ['import assert from "node:assert/strict";', ...code, ...never].join("\n"));
    const types = path("bindings/js/node_modules/@types");
    const options = ["--strict", "--module", "nodenext", "--target", "es2022", "--lib", "es2022", "--typeRoots", types];
    run(path("bindings/js/node_modules/.bin/tsc"), ...options, "--types", "node", "manual.ts");
    run(process.execPath, "manual.js");
});

test("the manual's page loads it with no bundler", async (t) => {
    write("index.html", `<!doctype html><link rel="icon" href="data:,"><body>${blocks("html")[0]}`);
    const types = { ".html": "text/html", ".js": "text/javascript" };
    const server = createServer(async ({ url }, response) => {
        const body = await readFile(join(project, url)).catch(() => null);
        response.writeHead(body ? 200 : 404, { "content-type": types[extname(url)] ?? "text/plain" }).end(body);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => server.close());
    const { shows } = await visit(t, `http://127.0.0.1:${server.address().port}/index.html`);
    await shows(/passes: true/);
});

test("the manual's bundle works as one file, with no eval and no network", async (t) => {
    write("embedded.js", `${blocks("js")[0]}document.body.append("size " + salvo.createPool().size);`);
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

test("the PixiJS example draws each look, and its ship is struck", async (t) => {
    const { address, stop } = await serveExample();
    t.after(stop);
    const { page, shows } = await visit(t, address);
    await shows(/\d{3} shots, [1-9]\d* hits/);
    await page.locator("canvas").hover({ position: { x: 100, y: 560 } });
    await page.evaluate(() => new Promise((done) => setTimeout(() => requestAnimationFrame(done), 100)));
    const picture = await page.screenshot({ path: path("build/js/example.png") });
    const pixels = await page.evaluate(async (base64) => {
        const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
        const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
        canvas.drawImage(image, 0, 0);
        const { data } = canvas.getImageData(0, 0, image.width, image.height);
        const colors = new Uint32Array(data.buffer);
        return [0xffffc822, 0xffff6b8a, 0xff8b3dff, 0xff4ad8ff].map((abgr) => colors.filter((c) => c === abgr).length);
    }, picture.toString("base64"));
    assert.ok(Math.min(...pixels) > 200, `pixels of each look: ${pixels}`);
});
