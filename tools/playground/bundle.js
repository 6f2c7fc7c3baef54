// Makes the page one file: node bundle.js MODULE.wasm PAGE.html
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, parse, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const [wasm, page] = process.argv.slice(2);
const home = fileURLToPath(new URL(".", import.meta.url));
const read = (path) => readFileSync(resolve(home, path), "utf8");

/** The manual's gallery, in its order and at its ticks, and then the stage, the JSON and the BulletML. */
function presets() {
    const examples = "../../examples/patterns";
    const gallery = [...read("../gallery/scripts.hpp").matchAll(/\{"(\w+)", (\d+)\}/g)];
    const stage = { stage: 560, boss: 420, weapons: 60, shots: undefined };
    const others = (shelf, folder, extension) =>
        readdirSync(join(home, folder))
            .filter((file) => file.endsWith(extension))
            .map((file) => [shelf, `${folder}/${file}`, 240]);
    return [
        ...gallery.map(([, name, tick]) => ["Gallery", `${examples}/${name}.salvo`, Number(tick)]),
        ...Object.entries(stage).map(([name, tick]) => ["A stage", `${examples}/stage/${name}.salvo`, tick]),
        ...others("JSON", "presets", ".json"),
        ...others("BulletML", examples, ".xml"),
    ].map(([shelf, path, tick]) => ({
        name: parse(path).name,
        text: read(path).replaceAll("\r\n", "\n"),
        shelf,
        tick,
    }));
}

/** The pattern language's properties, from the library's table of fields. */
function properties() {
    const table = read("../../include/salvo/detail/fields/table.hpp");
    const firstUnread = Number(/WORD\((\d+), velocity,/.exec(table)[1]); // as `is_late` in the library
    return [...table.matchAll(/^ +WORD\((.*)/gm)].map(([line, columns]) => {
        const found = /^(\d+), (\w+),[^"]* (\w+), (\w+), ("(?:\\.|[^"\\])*"), (".*")\)/.exec(columns);
        if (!found) throw new Error(`a WORD in the table of fields must be on one line: ${line}`);
        const [, id, word, holder, change, example, help] = found;
        return {
            word,
            example: `${word} ${JSON.parse(example)}`.trim(),
            help: JSON.parse(help),
            needsShot: holder !== "body" && word !== "orbit",
            eases: change === "eases",
            isRead: Number(id) < firstUnread,
        };
    });
}

const supplied = {
    name: "supplied",
    setup(bundler) {
        bundler.onResolve({ filter: /^page:/ }, ({ path }) => ({ path, namespace: "page" }));
        bundler.onLoad({ filter: /wasm/, namespace: "page" }, () => ({
            contents: readFileSync(wasm),
            loader: "binary",
        }));
        bundler.onLoad({ filter: /presets/, namespace: "page" }, () => ({
            contents: JSON.stringify(presets()),
            loader: "json",
        }));
        bundler.onLoad({ filter: /properties/, namespace: "page" }, () => ({
            contents: JSON.stringify(properties()),
            loader: "json",
        }));
    },
};

async function bundle(name) {
    const { outputFiles, metafile } = await build({
        absWorkingDir: home,
        entryPoints: [`page/${name}`],
        plugins: [supplied],
        format: "esm",
        target: "es2022",
        bundle: true,
        minify: true,
        metafile: true,
        write: false,
    });
    return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
}

/** The notice of each library that is in the script or the module. It throws if one cannot be found. */
function licences(inputs) {
    const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
    const packages = [...folders].sort().map((folder) => {
        const file = readdirSync(join(home, folder)).find((name) => /^licen[cs]e/i.test(name));
        if (!file) throw new Error(`${folder} has no licence file`);
        return `${folder.replace(/.*node_modules\//, "")}\n\n${read(join(folder, file))}`;
    });

    // nlohmann/json's headers name their authors and the MIT licence, whose terms salvo's own has.
    const own = read("../../LICENSE");
    const header = read(resolve(dirname(wasm), "include/nlohmann/json.hpp"));
    const author = /SPDX-FileCopyrightText: (.*)\n\/\/ SPDX-License-Identifier: MIT/.exec(header)[1];
    const json = `nlohmann/json\n\nCopyright (c) ${author}\n\n${own.slice(own.indexOf("Permission is"))}`;
    const all = [`salvo\n\n${own}`, read("../../build/js/package/NOTICE"), json, ...packages];
    return all.map((notice) => notice.trim()).join(`\n\n${"-".repeat(40)}\n\n`);
}

const [script, style] = await Promise.all([bundle("main.ts"), bundle("style/index.css")]);
// It is only ever in a string or a regular expression. As it is, it could hide the end of the script from a browser.
const code = script.text.replaceAll("<!--", "\\x3c!--");
const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(code).digest("base64")}' 'wasm-unsafe-eval'`,
    "style-src 'unsafe-inline'", // CodeMirror writes styles of its own
    "img-src data:",
    "connect-src 'self'", // for the saves of a file that it follows
].join("; ");

const parts = {
    policy: `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    style: `<style>${style.text}</style>`,
    script: `<script type="module">${code}</script>`,
    licences: `<pre>${licences(script.inputs).replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>`,
};
writeFileSync(
    page,
    read("page/index.html").replace(/<!-- (\w+) -->/g, (_, name) => parts[name]),
);
