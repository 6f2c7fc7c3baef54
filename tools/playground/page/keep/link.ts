// A pattern as the part of an address after the #, which a browser sends to no server.
import { cleanName, cleanText, defaults, type Pattern } from "../pattern";

/** The size comes first, so that a link that is cut short can tell. Old links have only `text` and `rank`. */
export function hashOf({ text, rank, name }: Pattern): string {
    return `#${new URLSearchParams({ size: String(text.length), name, rank: String(rank), text })}`;
}

export function linkTo(pattern: Pattern): string {
    return new URL(hashOf(pattern), location.href).href;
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
    const pattern = { text: cleanText(text), rank: goodRank ? Number(rank) : defaults.rank, name };
    let damage = "";
    if (rank !== null && !goodRank) damage = "This link's rank is damaged, so the usual one is used.";
    if (!isWellEncoded(hash)) damage = "This link is damaged, so some of its letters may be wrong.";
    if (Number(size) > text.length)
        damage = `This link was cut short: it has ${text.length} of its ${Number(size)} characters.`;
    return { pattern, damage };
}
