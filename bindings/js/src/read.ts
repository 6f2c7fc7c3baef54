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

/** Why a pattern file was refused, and the imports that it lacked. */
interface Unread {
    error: SalvoError;
    missing: string[];
}

function readWith(
    wasm: Wasm,
    main: Uint8Array,
    files: Map<string, Uint8Array>,
    looks: readonly string[],
): Program | Unread {
    return wasm.run((c) => {
        const { size, offsets } = codecs.file;
        const list = wasm.room(files.size * size);
        const [missing, count, out] = [wasm.room(4), wasm.room(4), wasm.room(4)];
        [...files].forEach(([path, bytes], index) => {
            const at = list + index * size;
            text.write(wasm, at + offsets.path!, path);
            uint32.write(wasm, at + offsets.length!, bytes.length);
            uint32.write(wasm, at + offsets.text!, wasm.putBytes(bytes));
        });
        const [length, source, names] = [main.length, wasm.putBytes(main), wasm.putAll(text, looks, "looks")];
        try {
            wasm.check(
                c.salvo_program_read_files(source, length, list, files.size, names, looks.length, missing, count, out),
            );
            return new Program(wasm, uint32.read(wasm, out));
        } catch (error) {
            if (!(error instanceof SalvoError) || error.code !== "input") throw error;
            const path = (_: unknown, index: number) => text.read(wasm, uint32.read(wasm, missing) + index * text.size);
            return { error, missing: Array.from({ length: uint32.read(wasm, count) }, path) };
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
    const files = new Map<string, Uint8Array>();
    for (;;) {
        const read = readWith(wasm, main, files, looks);
        if (read instanceof Program) return read;
        const before = files.size;
        for (const path of read.missing) {
            const found = load(path);
            if (found !== undefined) files.set(path, checked(file, found, `the file "${path}"`));
        }
        if (files.size === before) throw read.error;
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

/** @internal Compiles a file of either language. No pattern file begins with `<`. */
export function readEither(wasm: Wasm, bytes: Uint8Array, load?: Importer): Program {
    const isXml = bytes.find((byte) => !blanks.includes(byte)) === "<".charCodeAt(0);
    return isXml ? readBulletml(wasm, bytes) : readProgram(wasm, bytes, [], load);
}
