// What a bundler's development server imports. Vite 7 and older move the package's scripts and leave the modules behind,
// so here each module is a script too, which is fetched only when it is used. tools/embed.js writes those.
import { browser, createWorldOn, loadOn, type CreateWorldOptions, type Host, type Source } from "./load.js";
import type { Salvo } from "./salvo.js";
import type { World } from "./world.js";

export * from "./index.js";

const development: Host = {
    ...browser,
    async find(name) {
        const script = await (name === "salvo.wasm" ? import("./salvo.base64.js") : import("./salvo-world.base64.js"));
        const gzipped = Uint8Array.from(atob(script.default), (letter) => letter.charCodeAt(0));
        return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    },
};

export function load(source?: Source): Promise<Salvo> {
    return loadOn(development, source);
}

export function createWorld(options?: CreateWorldOptions): Promise<World> {
    return createWorldOn(development, options);
}
