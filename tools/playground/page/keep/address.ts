// Keeps a tab's pattern, so that a reload, Back and Forward return to it.
//
// The address alone will not do. It lags behind the typing, and a reload takes it as it is when the reload begins,
// though the page runs on for a while. So each entry of the tab's history has a key in the tab's own storage, which is
// the entry's `history.state`. Every change is stored there at once. The address is read only if nothing is.
import { notify } from "../dom";
import { longestText, type Pattern } from "../pattern";
import { hashOf, readHash } from "./link";
import { get, keysOf, newKey, put, remove, tryStore } from "./storage";

const prefix = "salvo-entry:";

/** A link that has only just been followed has none. */
function entryKey(): string | undefined {
    const state: unknown = history.state;
    return typeof state === "string" && state.startsWith(prefix) ? state : undefined;
}

function change(how: "pushState" | "replaceState", key: string, hash?: string): void {
    try {
        history[how](key, "", hash);
    } catch {
        // The browser refused, so the address stays behind.
    }
}

/** This has the key of the last entry that had the present address. An address is long, so it is named by a digest. */
function addressKey(): string {
    let digest = 0;
    for (const letter of location.hash) digest = (Math.imul(digest, 16777619) ^ letter.charCodeAt(0)) >>> 0;
    return `${prefix}at-${digest}`;
}

function store(pattern: Pattern): void {
    if (!entryKey()) change("replaceState", newKey(prefix));
    const key = entryKey();
    if (!key) return;
    const write = (storage: Storage) => {
        storage.setItem(addressKey(), key);
        return put("sessionStorage", key, pattern);
    };
    if (tryStore("sessionStorage", write)) return;
    // The storage is full, so the other entries make do with their addresses.
    for (const old of keysOf("sessionStorage", prefix)) remove("sessionStorage", old);
    tryStore("sessionStorage", write);
}

/** Chromium drops an entry's state if its address changes during a reload, so the address must lead back to it. */
export function regainEntry(): void {
    const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (entryKey() || load?.type !== "reload") return;
    const key = tryStore("sessionStorage", (storage) => storage.getItem(addressKey()));
    if (key) change("replaceState", key);
}

/** The pattern of the entry that the tab is at, and what is wrong with its link, if anything is. */
export function readEntry(): ReturnType<typeof readHash> {
    const key = entryKey();
    const stored = key && get("sessionStorage", key);
    return stored && !stored.damaged ? { pattern: stored.pattern, damage: "" } : readHash(location.hash);
}

export class Address {
    private timer = 0;
    private waiting: Pattern | null = null;

    /** The editor is given the pattern of each entry that the tab goes to. */
    constructor(usual: Pattern, editor: { readonly pattern: Pattern; open(pattern: Pattern): void }) {
        // Unlike hashchange, this comes with the move itself, so nothing meant for one entry is written to the next.
        addEventListener("popstate", () => {
            this.forgetWaiting();
            const { pattern, damage } = readEntry();
            notify(damage);
            if (pattern || !damage) editor.open(pattern ?? usual);
            else store(editor.pattern);
        });
    }

    /** The address waits for the edits to pause, since browsers limit how often it may change. */
    edited(pattern: Pattern): void {
        store(pattern);
        clearTimeout(this.timer);
        this.waiting = pattern;
        this.timer = window.setTimeout(() => this.match(pattern), 300);
    }

    /** Gives a pattern a place of its own in the browser's history, so that Back returns to the one before. */
    visit(pattern: Pattern): void {
        if (this.waiting) this.match(this.waiting);
        this.write("pushState", newKey(prefix), pattern);
    }

    match(pattern: Pattern): void {
        this.write("replaceState", entryKey() ?? newKey(prefix), pattern);
    }

    private write(how: "pushState" | "replaceState", key: string, pattern: Pattern): void {
        this.forgetWaiting();
        const hash = pattern.text.length <= longestText ? hashOf(pattern) : undefined;
        if (hash !== location.hash) change(how, key, hash);
        store(pattern);
    }

    private forgetWaiting(): void {
        clearTimeout(this.timer);
        this.waiting = null;
    }
}
