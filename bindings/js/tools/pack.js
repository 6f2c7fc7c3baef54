// Gathers what the tarball holds: node pack.js VERSION PUGIXML.cpp EMSCRIPTEN_ROOT STUDIO.html FOLDER
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [version, pugixml, emscripten, studio, folder] = process.argv.slice(2);
const source = (path) => new URL(`../${path}`, import.meta.url);

rmSync(folder, { recursive: true, force: true });
cpSync(source("dist"), join(folder, "dist"), { recursive: true });
cpSync(source("../../LICENSE"), join(folder, "LICENSE"));
if (existsSync(studio)) cpSync(studio, join(folder, "dist/studio.html"));

// The manual's other pages are not in the package, so a link to one becomes its path.
const manual = readFileSync(source("../../docs/javascript.md"), "utf8");
const readme = manual.replace(/\[([^\]]+)\]\(([\w-]+\.md)(?:#[\w-]+)?\)/g, "$1 (`docs/$2`)");
writeFileSync(join(folder, "README.md"), `${readme}\nPaths that begin with \`docs/\` are in salvo's source.\n`);

const manifest = JSON.parse(readFileSync(source("package.json"), "utf8"));
for (const key of ["devDependencies", "scripts", "prettier"]) delete manifest[key];
writeFileSync(join(folder, "package.json"), `${JSON.stringify({ ...manifest, version }, null, 4)}\n`);

const notice = /\/\*\*\s+( \* Copyright[^]*?)\*\/\s*$/.exec(readFileSync(pugixml, "utf8"))?.[1];
if (!notice?.includes("Permission is hereby granted")) throw new Error(`${pugixml} does not end with its licence`);
const notices = {
    "salvo.wasm contains pugixml": notice.replace(/^ \*? ?/gm, ""),
    "salvo.wasm and salvo-world.wasm contain parts of musl, the C library": readFileSync(
        join(emscripten, "system/lib/libc/musl/COPYRIGHT"),
        "utf8",
    ),
};
const sections = Object.entries(notices).map(([name, text]) => `${name}:\n\n${text}`);
writeFileSync(join(folder, "NOTICE"), sections.join("\n\n"));
