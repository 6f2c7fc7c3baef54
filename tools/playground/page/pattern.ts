// What a user edits and shares.

/** Texts, by the paths that a pattern file imports them with. */
export type Files = Record<string, string>;

export interface Pattern {
    /** A pattern file, a weapon's JSON, or BulletML. */
    text: string;
    /** The difficulty, in percent. */
    rank: number;
    /** What a saved file is called, without its extension. */
    name: string;
    /** The imports that came with it, in a link or from the disk. */
    files: Files;
}

export const defaults = { rank: 50, name: "pattern", files: {} };

/** Each is also the extension of its files. */
export type Language = "salvo" | "json" | "xml";

export const languageNames: Record<Language, string> = { salvo: "Pattern", json: "JSON", xml: "BulletML" };

/** A text is told by how it begins. Both JSON and pattern files may first have comments. */
export function languageOf(text: string): Language {
    const blank = /\s+|\/\/.*|\/\*[^]*?\*\//y;
    let start = 0;
    while (blank.test(text)) start = blank.lastIndex;
    if (text[start] === "<") return "xml";
    return /[{["]/.test(text.charAt(start)) ? "json" : "salvo";
}

export const longestText = 100_000;

export const fileOf = ({ name, text }: Pick<Pattern, "name" | "text">): string => `${name}.${languageOf(text)}`;

export const samePattern = (a: Pattern, b: Pattern): boolean =>
    a.text === b.text && a.rank === b.rank && a.name === b.name && JSON.stringify(a.files) === JSON.stringify(b.files);

/** Makes a name safe as that of a file. Many scripts need their marks, and a letter may be two code units. */
export const cleanName = (name: string, ending = ""): string =>
    (Array.from(name.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-"))
        .slice(0, 60 - ending.length)
        .join("") || defaults.name) + ending;

export const nameOfFile = (path: string): string => cleanName(path.replace(/^.*[/\\]|\.[^./\\]*$/g, ""));

/** Checks files that come from outside, and gives null if they are something else. */
export function readFiles(value: unknown = {}): Files | null {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return null;
    return Object.values(value).every((text) => typeof text === "string") ? (value as Files) : null;
}

/** The editor has only one kind of line end, and no byte-order mark. */
export const cleanText = (text: string): string => text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
