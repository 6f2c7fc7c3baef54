// Gathers what the tarball holds: node pack.js VERSION PUGIXML.cpp EMSCRIPTEN_ROOT FOLDER
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [version, pugixml, emscripten, folder] = process.argv.slice(2);
const source = (path) => new URL(`../${path}`, import.meta.url);

rmSync(folder, { recursive: true, force: true });
cpSync(source("dist"), join(folder, "dist"), { recursive: true });
cpSync(source("../../LICENSE"), join(folder, "LICENSE"));
cpSync(source("../../docs/javascript.md"), join(folder, "README.md"));

const manifest = JSON.parse(readFileSync(source("package.json"), "utf8"));
for (const key of ["devDependencies", "scripts", "prettier"]) delete manifest[key];
writeFileSync(join(folder, "package.json"), `${JSON.stringify({ ...manifest, version }, null, 4)}\n`);

const notice = /\/\*\*\s+( \* Copyright[^]*?)\*\/\s*$/.exec(readFileSync(pugixml, "utf8"))?.[1];
if (!notice?.includes("Permission is hereby granted")) throw new Error(`${pugixml} does not end with its licence`);
const notices = {
    pugixml: notice.replace(/^ \*? ?/gm, ""),
    "parts of musl, the C library": readFileSync(join(emscripten, "system/lib/libc/musl/COPYRIGHT"), "utf8"),
};
const sections = Object.entries(notices).map(([name, text]) => `salvo.wasm contains ${name}:\n\n${text}`);
writeFileSync(join(folder, "NOTICE"), sections.join("\n\n"));
