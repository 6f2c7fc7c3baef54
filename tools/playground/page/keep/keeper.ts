// Keeps the pattern that is in the editor, mistakes and all. Its first edit puts it in the list, and each later one
// replaces only the version that it was made from.
import { notify } from "../dom";
import { fileOf, type Pattern } from "../pattern";
import { Address, readEntry, regainEntry } from "./address";
import type { Kept, Library } from "./library";
import { get, put, remove } from "./storage";

/** In a tab's own storage, the last pattern that it played. */
const playedKey = "salvo-playground-played";
/** Where earlier versions kept their drafts. */
const draftKey = "salvo-playground-draft";

interface Holder {
    readonly pattern: Pattern;
    open(pattern: Pattern): void;
    rename(name: string): void;
}

/** Earlier versions kept one draft for all tabs. It moves to the list. */
function takeOldDraft(library: Library): void {
    const draft = get("localStorage", draftKey);
    if (!draft) return;
    if (draft.damaged) notify("Your draft was damaged. What is left of it is among your patterns.");
    const kept = library.find(draft.pattern) ?? library.add(draft.pattern);
    if (library.isSaved(kept)) remove("localStorage", draftKey);
}

/** They also kept a tab's own text, if it was newer than the address in its `over`. That moves to the list too. */
function takeOldTabDraft(library: Library): Pattern | undefined {
    const draft = get("sessionStorage", draftKey);
    remove("sessionStorage", draftKey);
    if (draft?.members.over !== location.hash) return undefined;
    return library.all.find(({ text }) => text === draft.pattern.text) ?? library.add(draft.pattern);
}

/** What the page opens with: what this tab had, or its link, or else the newest of the list. */
export function recall(library: Library): Pattern | undefined {
    takeOldDraft(library);
    regainEntry();
    const { pattern, damage } = readEntry();
    if (damage) notify(damage);
    return takeOldTabDraft(library) ?? pattern ?? library.all[0];
}

export class Keeper {
    /** The editor's pattern, if it is in the list. */
    kept: Kept | undefined;
    private good = "";
    private readonly address: Address;

    constructor(
        private readonly library: Library,
        private readonly editor: Holder,
        usual: Pattern,
    ) {
        this.address = new Address(usual, editor);
        addEventListener("pagehide", () => this.hold());
        addEventListener("storage", () => {
            if (this.hold()) this.takeName();
            library.onChange();
        });
    }

    /** What to play if the text has a mistake when it is opened. */
    get lastGood(): Pattern | undefined {
        return this.good ? { ...this.editor.pattern, text: this.good } : undefined;
    }

    static get lastPlayed(): Pattern | undefined {
        return get("sessionStorage", playedKey)?.pattern;
    }

    played(pattern: Pattern): void {
        this.good = pattern.text;
        put("sessionStorage", playedKey, pattern);
    }

    /** Opens a pattern so that Back returns to this one. */
    visit(pattern: Pattern): void {
        this.address.visit(pattern);
        this.editor.open(pattern);
    }

    /** Call it when the editor has changed to another pattern. */
    opened(): void {
        this.hold();
        this.kept = this.library.find(this.editor.pattern);
        this.good = this.kept?.good ?? "";
        this.address.match(this.editor.pattern);
    }

    /** An edit that has `wiped` most of the text leaves that in the list too. */
    edited(wiped: boolean): void {
        if (wiped && this.kept) this.library.setAside(this.kept);
        this.kept = this.library.add(this.editor.pattern, this.good, this.kept);
        this.takeName();
    }

    /** Puts a file in the list under its own name, which is the one that other files import it by. */
    addFile(pattern: Pattern): void {
        if (this.library.find(pattern)) return;
        const namesake = this.library.named(fileOf(pattern));
        if (namesake) this.library.setAside(namesake);
        this.library.add(pattern);
    }

    rename(kept: Kept, name: string): void {
        const renamed = this.library.rename(kept, name);
        if (kept.key !== this.kept?.key) return;
        this.kept = renamed;
        this.takeName();
    }

    remove(kept: Kept): void {
        if (kept.key === this.kept?.key) this.kept = undefined;
        this.library.remove(kept);
    }

    /** If another tab has changed this tab's pattern, this one's version goes back in the list. Says whether it had. */
    private hold(): boolean {
        const { kept, library } = this;
        if (!kept || library.all.some(({ key }) => key === kept.key)) return false;
        this.kept = library.all.find(({ text }) => text === kept.text) ?? library.add(kept, kept.good, kept, kept.time);
        return true;
    }

    private takeName(): void {
        this.editor.rename(this.kept!.name);
        this.address.edited(this.editor.pattern);
    }
}
