// The pattern in the page's address, after the #, which a browser sends to no server.
import { defaultRank, isBulletml, type Pattern } from "./pattern";

export function linkTo({ text, rank }: Pattern): string {
    const url = new URL(location.href);
    url.hash = new URLSearchParams(isBulletml(text) ? { rank: String(rank), text } : { text }).toString();
    return url.href;
}

export function linkedPattern(): Pattern | null {
    const fields = new URLSearchParams(location.hash.slice(1));
    const text = fields.get("text");
    const rank = fields.get("rank") ?? "";
    return text === null ? null : { text, rank: /^(\d\d?|100)$/.test(rank) ? Number(rank) : defaultRank };
}

let pending = 0;
addEventListener("hashchange", () => clearTimeout(pending));

/** Waits for the edits to pause, since browsers limit how often an address may change. */
export function putInAddress(pattern: Pattern): void {
    clearTimeout(pending);
    pending = setTimeout(() => history.replaceState(null, "", linkTo(pattern)), 200);
}
