// Keeps the pattern, mistakes and all: in the address, and as a draft in the browser's storage.
import { notify } from "../dom";
import { cleanName, cleanText, defaults, longestText, type Pattern } from "../pattern";
import { hashOf, readHash } from "./link";

type Store = "localStorage" | "sessionStorage";

/** `over` is the address that it is newer than. */
type Draft = Pattern & { over: string };

const key = "salvo-playground-draft";

function isDraft(value: unknown): value is Draft {
    const { text, name, over, rank } = (value ?? {}) as Record<string, unknown>;
    const goodRank = typeof rank === "number" && Number.isInteger(rank) && rank >= 0 && rank <= 100;
    return goodRank && [text, name, over].every((member) => typeof member === "string");
}

/** Even naming a store throws where a browser forbids it. */
function tryStore<T>(store: Store, use: (storage: Storage) => T): T | undefined {
    try {
        return use(window[store]);
    } catch {
        return undefined;
    }
}

function readDraft(store: Store): Draft | null {
    const saved = tryStore(store, (storage) => storage.getItem(key));
    if (!saved) return null;
    try {
        const draft: unknown = JSON.parse(saved);
        if (isDraft(draft)) return { ...draft, text: cleanText(draft.text), name: cleanName(draft.name) };
    } catch {
        // It is not JSON, which is damage too.
    }
    notify("Your draft was damaged. What is left of it is in the editor, or a few steps back with Undo.");
    return { text: cleanText(saved), name: "damaged-draft", rank: defaults.rank, over: "" };
}

/** Says whether the browser took it. */
function writeDraft(store: Store, pattern: Pattern): boolean {
    const draft: Draft = { ...pattern, over: location.hash };
    const write = (storage: Storage) => {
        storage.setItem(key, JSON.stringify(draft));
        return true;
    };
    return tryStore(store, write) ?? false;
}

export class Keeper {
    private timer = 0;
    private waiting: Pattern | null = null;

    /** `open` is called when the address changes to another pattern's. */
    constructor(usual: Pattern, open: (pattern: Pattern) => void) {
        addEventListener("hashchange", () => {
            this.forgetWaiting();
            const { pattern, damage } = readHash(location.hash);
            notify(damage);
            if (pattern || !damage) open(pattern ?? usual);
        });
    }

    /** What the page opens with, oldest first. So a link never costs a draft: that is one Undo away. */
    static recall(): Pattern[] {
        const { pattern, damage } = readHash(location.hash);
        const [last, newest] = [readDraft("localStorage"), readDraft("sessionStorage")];
        if (damage) notify(damage);
        const fresh = newest?.over === location.hash ? newest : null;
        return [last, pattern, fresh].filter((kept) => kept !== null);
    }

    /** The address waits for the edits to pause, since browsers limit how often it may change. The drafts do not. */
    edited(pattern: Pattern): void {
        writeDraft("sessionStorage", pattern);
        writeDraft("localStorage", pattern);
        clearTimeout(this.timer);
        this.waiting = pattern;
        this.timer = window.setTimeout(() => this.flush(), 300);
    }

    /** Gives a pattern a place of its own in the browser's history, so that Back returns to the one before. */
    visit(pattern: Pattern): void {
        this.flush();
        if (hashOf(pattern) !== location.hash) this.write("pushState", pattern);
    }

    /** Makes the address that of the pattern. */
    match(pattern: Pattern): void {
        this.write("replaceState", pattern);
    }

    private flush(): void {
        if (this.waiting) this.match(this.waiting);
    }

    private write(how: "pushState" | "replaceState", pattern: Pattern): void {
        this.forgetWaiting();
        try {
            if (pattern.text.length <= longestText) return history[how](null, "", hashOf(pattern));
        } catch {
            // The browser refused the address, so a draft stands in for it.
        }
        if (!writeDraft("sessionStorage", pattern))
            notify("This text cannot be kept over a reload. Save it as a file.");
    }

    private forgetWaiting(): void {
        clearTimeout(this.timer);
        this.waiting = null;
        tryStore("sessionStorage", (storage) => storage.removeItem(key));
    }
}
