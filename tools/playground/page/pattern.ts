// What a user edits and shares.

export interface Pattern {
    /** A pattern file, a weapon's JSON, or BulletML. */
    text: string;
    /** The difficulty, in percent. */
    rank: number;
    /** What a saved file is called, without its extension. */
    name: string;
}

export const defaults = { rank: 50, name: "pattern" };

/** Each is also the extension of its files. */
export type Language = "salvo" | "json" | "xml";

export const languageNames: Record<Language, string> = { salvo: "Pattern", json: "JSON", xml: "BulletML" };

/** A text is told by how it begins. Both JSON and pattern files may first have `//` comments. */
export function languageOf(text: string): Language {
    const lines = text.split("\n").map((line) => line.trim());
    const start = lines.find((line) => line !== "" && !line.startsWith("//")) ?? "";
    if (start.startsWith("<")) return "xml";
    return /^([{["]|\/\*)/.test(start) ? "json" : "salvo";
}

export const longestText = 100_000;

export const samePattern = (a: Pattern, b: Pattern): boolean =>
    a.text === b.text && a.rank === b.rank && a.name === b.name;

/** Makes a name safe as that of a file. Many scripts need their marks, and a letter may be two code units. */
export const cleanName = (name: string): string =>
    Array.from(name.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-"))
        .slice(0, 60)
        .join("") || defaults.name;

/** The editor has only one kind of line end, and no byte-order mark. */
export const cleanText = (text: string): string => text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
