// What a copied program is to play again.
import type { Pattern } from "../pattern";
import type { Show } from "../play/show";
import type { Move } from "../play/timeline";

export interface Run {
    pattern: Pattern;
    show: Show;
    path: Move[];
}

/** Why a run cannot be written in some language. */
export class Unwritable extends Error {}

export const summary = ({ show }: Run): string =>
    `Plays ${show.notes.now} ticks as salvo's playground did, and prints the same checksum: ${show.checksum()}`;

/** The moves, five to a line. */
export function listMoves(path: Move[], indent: string, write: (move: Move) => string): string {
    return path.map((move, index) => `${index % 5 ? " " : `\n${indent}`}${write(move)},`).join("");
}

/** A string for each line, with its line end. `escape` must leave only printable ASCII, so that no text becomes code. */
export function quoteLines(text: string, escape: (letter: string) => string): string[] {
    const lines = text.toWellFormed().split(/(?<=\n)/);
    const spell = (letter: string) => (letter === "\n" ? "\\n" : /["\\]/.test(letter) ? `\\${letter}` : escape(letter));
    return lines.map((line) => `"${line.replace(/["\\]|[^ -~]/gu, spell)}"`);
}
