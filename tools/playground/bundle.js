// Makes the page one file: node bundle.js ENGINE.js PAGE.html
import { buildSync } from "esbuild";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const [engine, page] = process.argv.slice(2);
const source = (name) => fileURLToPath(new URL(`page/${name}`, import.meta.url));
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

function bundle(name) {
    return buildSync({
        entryPoints: [source(name)],
        alias: { "salvo-wasm": resolve(engine) },
        loader: { ".json": "text", ".xml": "text" },
        bundle: true,
        minify: true,
        write: false,
    }).outputFiles[0].text;
}

const script = bundle("main.ts");
const style = bundle("style.css");
const policy = [
    "default-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    "connect-src data:", // Emscripten fetches the module that it embeds
].join("; ");

const parts = {
    policy: `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    style: `<style>${style}</style>`,
    script: `<script>${script}</script>`,
};
const html = readFileSync(source("index.html"), "utf8").replace(/<!-- (\w+) -->/g, (_, name) => parts[name]);
writeFileSync(page, html);
