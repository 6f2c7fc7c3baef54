// Writes a module as a script, for src/development.ts: node embed.js MODULE.wasm
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const module = process.argv[2];
const base64 = gzipSync(readFileSync(module)).toString("base64");
writeFileSync(module.replace(/\.wasm$/, ".base64.js"), `export default "${base64}";\n`);
