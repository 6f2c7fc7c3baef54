// What Node imports. It has a file of its own so that bundlers for the browser never meet node:fs.
import { readFile } from "node:fs/promises";
import { download, loadWith, type Source } from "./load.js";
import type { Salvo } from "./salvo.js";

export * from "./index.js";

function read(address: string | URL): Promise<Uint8Array> {
    if (/^(https?|data):/i.test(String(address))) return download(address);
    return readFile(/^file:/i.test(String(address)) ? new URL(address) : address);
}

export function load(source?: Source): Promise<Salvo> {
    return loadWith(read, source);
}
