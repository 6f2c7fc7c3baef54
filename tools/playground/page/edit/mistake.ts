// Finds where a mistake is. The library gives a line, and for some a column or a path.
import { languageOf, longestText } from "../pattern";
import { keyAt } from "./json";
import { codeOf, tokensOf, type Token } from "./tokens";

export interface Mistake {
    from: number;
    to: number;
    message: string;
}

/** The parsers of JSON and XML notice an open quote or comment only further on, and say so in their own terms. */
function leftOpen({ kind, text }: Token): string | undefined {
    if (kind === "string") return /^(["'])(?:\\.|[^\\]|\\(?=.$))*\1$/s.test(text) ? undefined : "quote";
    if (text.startsWith("<!--")) return text.endsWith("-->") && !text.includes("<!--", 4) ? undefined : "comment";
    if (text.startsWith("<![")) return text.endsWith("]]>") ? undefined : "CDATA section";
    return text.startsWith("/*") && !text.slice(2).endsWith("*/") ? "comment" : undefined;
}

/** What is wrong in another file is shown at the import that names it, or else at the first. */
function importOf(path: string, text: string): Token | undefined {
    const isName = ({ kind }: Token, at: number, all: Token[]) =>
        kind === "string" && /^import$/i.test(all[at - 1]?.text ?? "");
    const names = codeOf(text, "salvo").filter(isName);
    return names.find((name) => name.text.endsWith(`${path}"`)) ?? names[0];
}

/** The library points at a brace that has lost its partner. This finds where that was, if it was on another line. */
export function missingBrace({ from, message }: Mistake, text: string): Mistake[] {
    if (!message.startsWith("line")) return [];
    const lines = text.split("\n");
    const own = text.slice(0, from).split("\n").length - 1;
    const isCode = (line: string) => /^\s*(?!#|\/\/)\S/.test(line);
    const endOf = (index: number) => {
        const at = lines.slice(0, index + 1).join("\n").length;
        return index === own || index < 0 ? [] : [{ from: at, to: at, message }];
    };
    const before = /its \} belongs before line (\d+)/.exec(message)?.[1];
    if (before) {
        const last = lines.slice(0, Number(before) - 1).findLastIndex(isCode);
        return endOf(last !== own && lines[last + 1]?.trim() === "" ? last + 1 : last);
    }
    if (!/this \} (has no \{|closes nothing)/.test(message) || !/^\s*\}/.test(lines[own]!)) return [];
    const indent = lines[own]!.search(/\S/);
    return endOf(lines.slice(0, own).findLastIndex((line) => isCode(line) && line.search(/\S/) <= indent));
}

export function locate(message: string, text: string): Mistake {
    if (text.length > longestText) return { from: 0, to: 0, message };
    const language = languageOf(text);
    const tokens = tokensOf(text, language);
    const lines = text.split("\n");
    const lineOf = (at: number) => text.slice(0, at).split("\n").length;

    const path = /^in "(.*?)", line /.exec(message)?.[1];
    const name = path === undefined ? undefined : importOf(path, text);
    if (name) return { from: name.from, to: name.to, message };

    const open = language === "salvo" ? undefined : tokens.find(leftOpen);
    if (open) {
        const to = open.from + open.text.split("\n")[0]!.length;
        return { from: open.from, to, message: `line ${lineOf(open.from)}: this ${leftOpen(open)} is never closed` };
    }

    const [, line, column, cause = message] = /^line (\d+)(?:, column (\d+))?: (.*)/s.exec(message) ?? [];
    if (language === "json" && !column) {
        const keys = /^([\w.]+)(?:\[\d+\])?: /.exec(cause)?.[1]?.split(".") ?? [];
        const key = keyAt(text, [...keys, ...(/unknown key "([^"]*)"/.exec(cause)?.slice(1) ?? [])]);
        if (key) return { from: key.from, to: key.to, message: `line ${lineOf(key.from)}: ${cause}` };
    }

    const index = Math.min(Number(line ?? 1), lines.length) - 1;
    const start = lines.slice(0, index).reduce((sum, { length }) => sum + length + 1, 0);
    const whole = lines[index]!;
    // What nlohmann/json last read can span lines, which it spells as <U+000A>.
    const plain = message.replace(/; last read: '.*<U\+.*'/s, "");
    if (!column) return { from: start + whole.search(/\S|$/), to: start + whole.length, message: plain };

    // A pattern file's columns count characters, and JSON's count bytes.
    const size = (letter: string) => (language === "json" ? new TextEncoder().encode(letter).length : 1);
    let [at, left] = [start, Number(column) - 1];
    for (const letter of whole) if ((left -= size(letter)) >= 0) at += letter.length;
    const token = tokens.find(({ kind, from, to }) => kind !== "newline" && from <= at && at < to);
    return { from: token?.from ?? at, to: token?.to ?? at, message: plain };
}
