// Finds, compiles and starts the two modules. salvo-world.wasm has a 2D world of pattern files, and salvo.wasm has all.
import { bytes, checked, flag, plain } from "./checks.js";
import { SalvoError } from "./error.js";
import { Salvo } from "./salvo.js";
import { Wasm, type Files } from "./wasm.js";
import type { WorldOptions } from "./world-types.js";
import { World } from "./world.js";

/** The address of a module, or its bytes. */
export type Source = string | URL | Uint8Array | ArrayBuffer;

/** A world's options, and those that choose its module. */
export interface CreateWorldOptions extends WorldOptions {
    /** Whether it is to play BulletML. That loads the whole module, as 3D does. */
    bulletml?: boolean;
    /** `salvo-world.wasm` or `salvo.wasm`, for a bundler that does not find them by itself. */
    module?: Source;
}

/** @internal */
export type ModuleName = "salvo.wasm" | "salvo-world.wasm";

/** @internal What differs between Node, a browser and a development server. */
export interface Host extends Files {
    find(name: ModuleName): Source | Promise<Source>;
}

/** @internal */
export const browser: Host = {
    // Bundlers know this form, and copy the files.
    find: (name) =>
        name === "salvo.wasm"
            ? new URL("./salvo.wasm", import.meta.url)
            : new URL("./salvo-world.wasm", import.meta.url),
    locate: (address) => new URL(address, globalThis.document?.baseURI ?? globalThis.location?.href),
    async read(address, fresh) {
        const response = await fetch(address, { cache: fresh ? "no-cache" : "default" });
        if (!response.ok) throw new Error(`the server answered ${response.status}`);
        const body = new Uint8Array(await response.arrayBuffer());
        if (/^\s*<(!doctype )?html\b/i.test(new TextDecoder().decode(body.subarray(0, 64))))
            throw new Error("the server answered with a web page, as some do for a file that is not there");
        return body;
    },
};

/** A module with one function, which has a local of the type v128. */
const simdProbe = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

function checkSupport(): void {
    if (typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(simdProbe))) return;
    const lack = typeof WebAssembly === "object" ? "WebAssembly's SIMD" : "WebAssembly";
    const needs = "salvo needs Chrome 91, Firefox 89, Safari 16.4 or later, with WebAssembly and its SIMD turned on";
    throw new SalvoError("module", `this browser lacks ${lack}. ${needs}`);
}

const isAddress = (source: unknown) => typeof source === "string" || source instanceof URL;

async function start(host: Host, name: ModuleName, given?: Source): Promise<Wasm> {
    if (given !== undefined && !isAddress(given)) checked(bytes, given, "a source that is not an address");
    checkSupport();
    let place = given === undefined ? "the package" : "the given bytes";
    try {
        const source = given ?? (await host.find(name));
        if (isAddress(source)) place = String(source).slice(0, 200);
        const code = isAddress(source) ? await host.read(source) : source;
        const wasm = await Wasm.start(await WebAssembly.compile(code as Uint8Array<ArrayBuffer>), host);
        if (name === "salvo.wasm" && !wasm.isWhole)
            throw new Error("that is salvo-world.wasm, which has only a 2D world");
        return wasm;
    } catch (cause) {
        throw new SalvoError("module", `could not load ${name} from ${place}: ${String(cause)}`, cause);
    }
}

/** The modules that worlds share, so that each is loaded once and programs can pass between its worlds. */
const shared = new Map<string, Promise<Wasm>>();
const sharedByBytes = new WeakMap<object, Promise<Wasm>>();

async function share(host: Host, name: ModuleName, given?: Source): Promise<Wasm> {
    const byBytes = given !== undefined && !isAddress(given);
    if (byBytes) checked(bytes, given, "options.module");
    const known = (byBytes ? sharedByBytes : shared) as Map<unknown, Promise<Wasm>>;
    const key = byBytes ? given : String(given ?? name);
    const usable = (wasm: Wasm) => !wasm.stopped && (wasm.isWhole || name !== "salvo.wasm");
    const afresh = () => start(host, name, given);
    const started = known.get(key)?.then((wasm) => (usable(wasm) ? wasm : afresh()), afresh) ?? afresh();
    known.set(key, started);
    return started;
}

/** @internal */
export async function loadOn(host: Host, source?: Source): Promise<Salvo> {
    return new Salvo(await start(host, "salvo.wasm", source));
}

/** @internal */
export async function createWorldOn(host: Host, options: CreateWorldOptions = {}): Promise<World> {
    checked(plain, options, "options");
    const { bulletml = false, module, ...settings } = options;
    const needsAll = checked(flag, bulletml, "options.bulletml") || settings.dimensions === 3;
    return World.create(await share(host, needsAll ? "salvo.wasm" : "salvo-world.wasm", module), settings);
}

/** Starts the whole library. By default it reads the `salvo.wasm` that lies beside this file. */
export function load(source?: Source): Promise<Salvo> {
    return loadOn(browser, source);
}

/** Makes a world, and first loads the smallest module that can play it. Most games start here. */
export function createWorld(options?: CreateWorldOptions): Promise<World> {
    return createWorldOn(browser, options);
}
