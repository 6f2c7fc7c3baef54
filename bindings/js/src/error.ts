/**
 * - `argument`: a value of the wrong type or out of range, or something that the pool was not made for.
 * - `handle`: an object that was disposed or is of another kind, or a list that has expired.
 * - `input`: a file or a snapshot was refused.
 * - `memory`: an allocation failed. A tick may be left half played.
 * - `module`: the WebAssembly module did not load, failed its self-test or has stopped.
 */
export type ErrorCode = "argument" | "handle" | "input" | "memory" | "module";

/** @internal Splits an error or a warning of the library's into its place, as far as it has one, and its cause. */
export function placeOf(message: string): { file?: string; line?: number; column?: number; cause: string } {
    const [head, file, line, column] = /^(?:in "(.*?)", )?(?:line (\d+)(?:, column (\d+))?: ?)?/.exec(message)!;
    const number = (digits?: string) => (digits === undefined ? undefined : Number(digits));
    return { file, line: number(line), column: number(column), cause: message.slice(head.length) };
}

/** All that salvo throws. With the code `argument`, `handle` or `input`, the call has changed nothing. */
export class SalvoError extends Error {
    override readonly name = "SalvoError";
    readonly code: ErrorCode;
    /** For a mistake in an imported file, its path from the folder of the file that was read. */
    readonly file?: string;
    /** For a mistake in a file, its line, from 1. */
    readonly line?: number;
    /** For a mistake in a pattern file, its column, from 1. */
    readonly column?: number;

    /** @internal */
    constructor(code: ErrorCode, message: string, cause?: unknown) {
        super(message, cause === undefined ? {} : { cause });
        this.code = code;
        const place = placeOf(message);
        if (place.file !== undefined) this.file = place.file;
        if (place.line !== undefined) this.line = place.line;
        if (place.column !== undefined) this.column = place.column;
    }
}
