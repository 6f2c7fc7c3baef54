// Compiles pattern files and BulletML.
import { checked, file } from "./checks.js";
import { text, uint32 } from "./codecs.js";
import { SalvoError } from "./error.js";
import { Program } from "./program.js";
import { codecs } from "./structs.js";
import type { Wasm } from "./wasm.js";

/** The text of a file, or its bytes. */
export type FileText = string | Uint8Array | ArrayBuffer;

/** Gives a file that a pattern file imports, by its path from that one's folder, or undefined if there is none. */
export type Importer = (path: string) => FileText | undefined;

/** The imports that have been looked for, with undefined for one that is not there. */
type Imports = ReadonlyMap<string, Uint8Array | undefined>;

/** @internal Compiles a pattern file, or gives the paths of the imports that must first be looked for. */
export function readWith(wasm: Wasm, main: Uint8Array, imports: Imports, looks: readonly string[]): Program | string[] {
    const files = [...imports].flatMap(([path, bytes]) => (bytes ? [[path, bytes] as const] : []));
    return wasm.run((c) => {
        const { size, offsets } = codecs.file;
        const list = wasm.room(files.length * size);
        const [missing, count, out] = [wasm.room(4), wasm.room(4), wasm.room(4)];
        files.forEach(([path, bytes], index) => {
            const at = list + index * size;
            text.write(wasm, at + offsets.path!, path);
            uint32.write(wasm, at + offsets.length!, bytes.length);
            uint32.write(wasm, at + offsets.text!, wasm.putBytes(bytes));
        });
        const [length, source, names] = [main.length, wasm.putBytes(main), wasm.putAll(text, looks, "looks")];
        try {
            wasm.check(
                c.salvo_program_read_files(
                    source,
                    length,
                    list,
                    files.length,
                    names,
                    looks.length,
                    missing,
                    count,
                    out,
                ),
            );
            return new Program(wasm, uint32.read(wasm, out));
        } catch (error) {
            if (!(error instanceof SalvoError) || error.code !== "input") throw error;
            const path = (_: unknown, index: number) => text.read(wasm, uint32.read(wasm, missing) + index * text.size);
            const wanted = Array.from({ length: uint32.read(wasm, count) }, path).filter((one) => !imports.has(one));
            if (wanted.length === 0) throw error;
            return wanted;
        }
    });
}

/** @internal */
export function readProgram(wasm: Wasm, source: FileText, looks: readonly string[], load?: Importer): Program {
    const main = checked(file, source, "source");
    if (!load) {
        const size = main.length;
        const handle = wasm.ask(uint32, (c, out) =>
            c.salvo_program_read(wasm.putBytes(main), size, wasm.putAll(text, looks, "looks"), looks.length, out),
        );
        return new Program(wasm, handle);
    }
    const imports = new Map<string, Uint8Array | undefined>();
    for (;;) {
        const read = readWith(wasm, main, imports, looks);
        if (read instanceof Program) return read;
        for (const path of read) {
            const found = load(path);
            imports.set(path, found === undefined ? undefined : checked(file, found, `the file "${path}"`));
        }
    }
}

/** @internal */
export function readBulletml(wasm: Wasm, source: FileText): Program {
    if (!wasm.isWhole) throw new SalvoError("argument", "BulletML needs a world from createWorld({ bulletml: true })");
    const bytes = checked(file, source, "source");
    const size = bytes.length;
    const handle = wasm.ask(uint32, (c, out) => c.salvo_program_read_bulletml(wasm.putBytes(bytes), size, out));
    return new Program(wasm, handle);
}

/** White space, and the bytes of a byte order mark in any encoding. */
const blanks = [0, 0x09, 0x0a, 0x0d, 0x20, 0xef, 0xbb, 0xbf, 0xfe, 0xff];

/** @internal No pattern file begins with `<`. */
export const isXml = (bytes: Uint8Array) => bytes.find((byte) => !blanks.includes(byte)) === "<".charCodeAt(0);

/** @internal Compiles a file of either language. */
export function readEither(wasm: Wasm, bytes: Uint8Array, load?: Importer): Program {
    return isXml(bytes) ? readBulletml(wasm, bytes) : readProgram(wasm, bytes, [], load);
}
