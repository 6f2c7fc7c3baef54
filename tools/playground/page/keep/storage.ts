// The browser's storage, which may be full or forbidden, and whose contents may be damaged.
import { cleanName, cleanText, defaults, readFiles, type Pattern } from "../pattern";

export type Store = "localStorage" | "sessionStorage";

/** Even naming a store throws where a browser forbids it. */
export function tryStore<T>(store: Store, use: (storage: Storage) => T): T | undefined {
    try {
        return use(window[store]);
    } catch {
        return undefined;
    }
}

/** Says whether the browser took it. */
export function put(store: Store, key: string, value: object): boolean {
    const write = (storage: Storage) => {
        storage.setItem(key, JSON.stringify(value));
        return true;
    };
    return tryStore(store, write) ?? false;
}

export function remove(store: Store, key: string): void {
    tryStore(store, (storage) => storage.removeItem(key));
}

export const keysOf = (store: Store, prefix: string): string[] =>
    tryStore(store, (storage) => Object.keys(storage).filter((key) => key.startsWith(prefix))) ?? [];

export const newKey = (prefix: string): string => prefix + crypto.getRandomValues(new Uint32Array(3)).join("-");

export interface Stored {
    pattern: Pattern;
    /** What was stored beside it. */
    members: Record<string, unknown>;
    /** If so, the pattern's text is whatever was there. */
    damaged: boolean;
}

export function get(store: Store, key: string): Stored | null {
    const saved = tryStore(store, (storage) => storage.getItem(key));
    if (!saved) return null;
    try {
        const members = JSON.parse(saved) as Record<string, unknown>;
        const { text, name, rank } = members;
        const files = readFiles(members.files);
        const goodRank = typeof rank === "number" && Number.isInteger(rank) && rank >= 0 && rank <= 100;
        if (goodRank && files && typeof text === "string" && typeof name === "string")
            return { pattern: { text: cleanText(text), name: cleanName(name), rank, files }, members, damaged: false };
    } catch {
        // It is not a JSON object, which is damage too.
    }
    return { pattern: { ...defaults, text: cleanText(saved), name: "damaged-draft" }, members: {}, damaged: true };
}
