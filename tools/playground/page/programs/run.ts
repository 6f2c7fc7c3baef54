// What a copied program is to play again.
import type { Pattern } from "../pattern";
import type { ScriptShow } from "../play/script";
import type { Cue, Show } from "../play/show";
import type { Move } from "../play/timeline";

export interface Run {
    pattern: Pattern;
    show: Show;
    path: Move[];
    cues: Cue[];
}

/** Why a run cannot be written in some language. */
export class Unwritable extends Error {}

export function entryOf({ entry }: ScriptShow): string {
    if (entry === undefined) throw new Unwritable("This file has no pattern to start, so there is nothing to play.");
    return entry;
}

export const summary = ({ show }: Run): string =>
    `Plays ${show.notes.now} ticks as salvo's playground did, and prints the same checksum: ${show.checksum()}`;

/** The moves, five to a line. */
export function listMoves(path: Move[], indent: string, write: (move: Move) => string): string {
    return path.map((move, index) => `${index % 5 ? " " : `\n${indent}`}${write(move)},`).join("");
}

/** `escape` must leave only printable ASCII, so that no text becomes code. */
export function quote(text: string, escape: (letter: string) => string): string {
    const spell = (letter: string) => (letter === "\n" ? "\\n" : /["\\]/.test(letter) ? `\\${letter}` : escape(letter));
    return `"${text.toWellFormed().replace(/["\\]|[^ -~]/gu, spell)}"`;
}

/** Each with its line end. */
export const linesOf = (text: string): string[] => text.split(/(?<=\n)/);
