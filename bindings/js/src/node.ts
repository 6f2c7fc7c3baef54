// What Node imports. It has a file of its own so that bundlers for the browser never meet node:fs.
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { browser, createWorldOn, loadOn, type CreateWorldOptions, type Host, type Source } from "./load.js";
import type { Salvo } from "./salvo.js";
import type { World } from "./world.js";

export * from "./index.js";

const node: Host = {
    ...browser,
    locate: (address) =>
        /^(https?|data|file):/i.test(String(address)) ? new URL(address) : pathToFileURL(String(address)),
    read(address, fresh) {
        const place = node.locate(address);
        return place.protocol === "file:" ? readFile(place) : browser.read(place, fresh);
    },
};

export function load(source?: Source): Promise<Salvo> {
    return loadOn(node, source);
}

export function createWorld(options?: CreateWorldOptions): Promise<World> {
    return createWorldOn(node, options);
}
