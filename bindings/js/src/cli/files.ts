// What both commands do with a designer's file.
import { pathToFileURL } from "node:url";
import { getSystemErrorMap } from "node:util";
import { SalvoError } from "../error.js";
import { ProgramFile } from "../program-file.js";
import type { World } from "../world.js";

export const fileAt = (world: World, path: string) => new ProgramFile(world.wasm.files, pathToFileURL(path));

/** Gives a file's warnings, or the mistake that stopped it. One with a `cause` means that it could not be read. */
export async function review(world: World, file: ProgramFile): Promise<string[] | SalvoError> {
    try {
        const program = await file.compile(world);
        const { warnings } = program;
        program.dispose();
        return warnings;
    } catch (error) {
        if (error instanceof SalvoError && error.code === "input") return error;
        throw error;
    }
}

export function whyUnread({ cause }: SalvoError): string {
    const { errno = 0, message } = cause as NodeJS.ErrnoException;
    return `it cannot be read: ${getSystemErrorMap().get(errno)?.[1] ?? message}`;
}

/** With no byte order mark, and with plain line ends. */
export function textOf(bytes: Uint8Array): string {
    // A TextDecoder does not choose by the mark. UTF-8 has neither of these bytes.
    const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0] ?? 0];
    return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
}
