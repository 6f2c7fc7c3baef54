// The user's named patterns, which all tabs share.
//
// Tabs cannot lock the storage, so no key is ever written twice. A change is stored under a new key, and only then is
// the version that it was made from removed. Two tabs that change one pattern therefore leave two patterns.
import { notify } from "../dom";
import { cleanName, fileOf, samePattern, type Pattern } from "../pattern";
import { get, keysOf, newKey, put, remove } from "./storage";

export interface Kept extends Pattern {
    key: string;
    /** When it was last changed. */
    time: number;
    /** An earlier text that had no mistake, or "". */
    good: string;
}

const prefix = "salvo-pattern:";

export class Library {
    onChange = (): void => {};

    /** What has been read, by key. */
    private readonly known = new Map<string, Kept>();
    /** The keys of those that the browser refused, which last as long as the page. */
    private readonly unsaved = new Set<string>();

    /** The newest first. */
    get all(): Kept[] {
        const keys = new Set([...keysOf("localStorage", prefix), ...this.unsaved]);
        for (const key of this.known.keys()) if (!keys.has(key)) this.known.delete(key);
        return [...keys].flatMap((key) => this.read(key) ?? []).sort((a, b) => b.time - a.time);
    }

    find(pattern: Pattern): Kept | undefined {
        return this.all.find((kept) => samePattern(kept, pattern));
    }

    /** Some systems take names that differ only in case for one file. */
    named(file: string): Kept | undefined {
        return this.all.find((kept) => fileOf(kept).toLowerCase() === file.toLowerCase());
    }

    /** Adds a pattern, perhaps in place of its earlier version. If its name is taken, it gets a number. */
    add({ text, name, rank, files }: Pattern, good = "", earlier?: Kept, time = Date.now()): Kept {
        const key = newKey(prefix);
        const kept = { text, name, rank, files, good, time, key };
        const others = this.all.filter((other) => other.key !== earlier?.key);
        const taken = new Set(others.map((other) => fileOf(other).toLowerCase()));
        for (let number = 2; taken.has(fileOf(kept).toLowerCase()); ++number)
            kept.name = cleanName(name.replace(/-\d+$/, ""), `-${number}`);

        this.known.set(key, kept);
        if (!put("localStorage", key, kept)) {
            this.unsaved.add(key);
            notify("The browser's storage is full or forbidden, so this lasts only while the page is open. Save it.");
        }
        if (earlier && (this.isSaved(kept) || !this.isSaved(earlier))) this.remove(earlier);
        else this.onChange();
        return kept;
    }

    rename(kept: Kept, name: string): Kept {
        return this.add({ ...kept, name }, kept.good, kept, kept.time);
    }

    /** Frees a pattern's name for another text, and keeps this one under a new name. */
    setAside(kept: Kept): void {
        if (this.all.some(({ key, text }) => key !== kept.key && text === kept.text)) this.remove(kept);
        else this.rename(kept, cleanName(kept.name, "-old"));
    }

    remove({ key }: Kept): void {
        this.unsaved.delete(key);
        remove("localStorage", key);
        this.onChange();
    }

    isSaved({ key }: Kept): boolean {
        return !this.unsaved.has(key);
    }

    private read(key: string): Kept | undefined {
        const stored = this.known.has(key) ? null : get("localStorage", key);
        if (stored) {
            const { time, good } = stored.members;
            const more = { time: typeof time === "number" ? time : 0, good: typeof good === "string" ? good : "" };
            this.known.set(key, { ...stored.pattern, ...more, key });
        }
        return this.known.get(key);
    }
}
