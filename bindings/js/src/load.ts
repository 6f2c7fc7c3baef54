import { bytes, checked } from "./checks.js";
import { SalvoError } from "./error.js";
import { Salvo } from "./salvo.js";
import { Wasm } from "./wasm.js";

/** The address of `salvo.wasm`, or its bytes. */
export type Source = string | URL | Uint8Array | ArrayBuffer;

/** @internal */
export async function download(address: string | URL): Promise<Uint8Array> {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
}

/** @internal */
export async function loadWith(read: typeof download, given?: Source): Promise<Salvo> {
    // Bundlers know this form, and copy the file.
    const source = given === undefined ? new URL("./salvo.wasm", import.meta.url) : given;
    const isAddress = typeof source === "string" || source instanceof URL;
    const code = isAddress ? read(source) : checked(bytes, source, "a source that is not an address");
    try {
        return new Salvo(await Wasm.start(await WebAssembly.compile((await code) as Uint8Array<ArrayBuffer>)));
    } catch (cause) {
        const place = isAddress ? String(source).slice(0, 200) : "the given bytes";
        throw new SalvoError("module", `could not load salvo.wasm from ${place}: ${String(cause)}`, cause);
    }
}

/** Starts the library. By default it reads the `salvo.wasm` that lies beside this file. */
export function load(source?: Source): Promise<Salvo> {
    return loadWith(download, source);
}
