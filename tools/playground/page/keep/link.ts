// A pattern as the part of an address after the #, which a browser sends to no server.
import { cleanName, cleanText, defaults, readFiles, type Files, type Pattern } from "../pattern";

/** The size comes first, so that a link that is cut short can tell. Old links have only `text` and `rank`. */
export function hashOf({ text, rank, name, files }: Pattern): string {
    const imports: Files = Object.keys(files).length > 0 ? { files: JSON.stringify(files) } : {};
    return `#${new URLSearchParams({ size: String(text.length), name, rank: String(rank), ...imports, text })}`;
}

/** It leaves out `?follow`, which would put another text in this one's place. */
export const linkTo = (pattern: Pattern): string => location.href.replace(/[?#].*/s, "") + hashOf(pattern);

function filesOf(json: string | null): Files | null {
    try {
        return readFiles(JSON.parse(json ?? "{}"));
    } catch {
        return null;
    }
}

function isWellEncoded(hash: string): boolean {
    try {
        decodeURIComponent(hash);
        return true;
    } catch {
        return false;
    }
}

/** Gives as much of the pattern as there is, and says what is wrong with the link, if anything is. */
export function readHash(hash: string): { pattern: Pattern | null; damage: string } {
    const fields = new URLSearchParams(hash.slice(1));
    const [text, rank, size] = [fields.get("text"), fields.get("rank"), fields.get("size")];
    if (text === null) return { pattern: null, damage: hash.length > 1 ? "This link holds no pattern." : "" };

    const goodRank = /^(\d\d?|100)$/.test(rank ?? "");
    const name = cleanName(fields.get("name") ?? "");
    const files = filesOf(fields.get("files"));
    const pattern = { text: cleanText(text), rank: goodRank ? Number(rank) : defaults.rank, name, files: files ?? {} };
    let damage = files ? "" : "The files that this link imports are damaged, so they are left out.";
    if (rank !== null && !goodRank) damage = "This link's rank is damaged, so the usual one is used.";
    if (!isWellEncoded(hash)) damage = "This link is damaged, so some of its letters may be wrong.";
    if (Number(size) > text.length)
        damage = `This link was cut short: it has ${text.length} of its ${Number(size)} characters.`;
    return { pattern, damage };
}
