/**
 * - `argument`: a value of the wrong type or out of range, or something that the pool was not made for.
 * - `handle`: an object that was disposed or is of another kind, or a list that has expired.
 * - `input`: a file or a snapshot was refused.
 * - `memory`: an allocation failed. A tick may be left half played.
 * - `module`: the WebAssembly module did not load, failed its self-test or has stopped.
 */
export type ErrorCode = "argument" | "handle" | "input" | "memory" | "module";

/** All that salvo throws. With the code `argument`, `handle` or `input`, the call has changed nothing. */
export class SalvoError extends Error {
    override readonly name = "SalvoError";
    readonly code: ErrorCode;
    /** For a mistake in a file, its line, from 1. */
    readonly line?: number;
    /** For a mistake in a pattern file, its column, from 1. */
    readonly column?: number;

    /** @internal */
    constructor(code: ErrorCode, message: string, cause?: unknown) {
        super(message, cause === undefined ? {} : { cause });
        this.code = code;
        const place = /^line (\d+)(?:, column (\d+))?:/.exec(message);
        if (place) this.line = Number(place[1]);
        if (place?.[2]) this.column = Number(place[2]);
    }
}
