// Keeps a tab's pattern in its address, so that a reload and Back return to it.
import { notify } from "../dom";
import { longestText, type Pattern } from "../pattern";
import { hashOf, readHash } from "./link";
import { get, put, tryStore } from "./storage";

/** In a tab's own storage, this has a text that is newer than the address in its `over`. */
export const draftKey = "salvo-playground-draft";

export class Address {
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

    /** What was typed in this tab too late for its address. */
    static draft(): Pattern | undefined {
        const draft = get("sessionStorage", draftKey);
        return draft?.members.over === location.hash ? draft.pattern : undefined;
    }

    /** The address waits for the edits to pause, since browsers limit how often it may change. */
    edited(pattern: Pattern): void {
        this.writeDraft(pattern);
        clearTimeout(this.timer);
        this.waiting = pattern;
        this.timer = window.setTimeout(() => this.match(pattern), 300);
    }

    /** Gives a pattern a place of its own in the browser's history, so that Back returns to the one before. */
    visit(pattern: Pattern): void {
        if (this.waiting) this.match(this.waiting);
        this.write("pushState", pattern);
    }

    match(pattern: Pattern): void {
        this.write("replaceState", pattern);
    }

    private write(how: "pushState" | "replaceState", pattern: Pattern): void {
        this.forgetWaiting();
        if (hashOf(pattern) === location.hash) return;
        try {
            if (pattern.text.length <= longestText) return history[how](null, "", hashOf(pattern));
        } catch {
            // The browser refused the address, so a draft stands in for it.
        }
        this.writeDraft(pattern);
    }

    private writeDraft(pattern: Pattern): void {
        put("sessionStorage", draftKey, { ...pattern, over: location.hash });
    }

    private forgetWaiting(): void {
        clearTimeout(this.timer);
        this.waiting = null;
        tryStore("sessionStorage", (storage) => storage.removeItem(draftKey));
    }
}
