// Splits a text into tokens, for colours and for finding places in it. Only the library decides what a text means.
import type { Language } from "../pattern";

export type Kind = "comment" | "string" | "number" | "word" | "tag" | "mark" | "newline";

export interface Token {
    kind: Kind;
    text: string;
    from: number;
    to: number;
}

/** A string or a comment that is left open runs as far as it can, and is still one token. */
const rules: Record<Language, Partial<Record<Kind, RegExp>>> = {
    salvo: {
        comment: /(?:#|\/\/).*|\/\*[^]*?(?:\*\/|$)/,
        string: /"[^"\n]*"?/,
        number: /\.?\d[\w.]*°?/,
        word: /[\w\u00c0-\uffff]+/,
        newline: /\n/,
        mark: /[<>=!]=|\S/,
    },
    json: {
        comment: /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
        string: /"(?:\\.|[^"\\\n])*"?/,
        number: /-?\d[\w.+-]*/,
        word: /\w+/,
        mark: /\S/,
    },
    xml: {
        comment: /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)/,
        string: /(?<==\s{0,9})(?:"[^"<]*"?|'[^'<]*'?)/,
        tag: /(?<=<[/?!]?)\w+/,
        number: /\.?\d[\d.]*/,
        word: /\$?\w+/,
        mark: /\S/,
    },
};

export function tokensOf(text: string, language: Language): Token[] {
    const kinds = Object.keys(rules[language]) as Kind[];
    const any = new RegExp(kinds.map((kind) => `(${rules[language][kind]!.source})`).join("|"), "g");
    return Array.from(text.matchAll(any), (match) => ({
        kind: kinds.find((_, index) => match[index + 1] !== undefined)!,
        text: match[0],
        from: match.index,
        to: match.index + match[0].length,
    }));
}

export const codeOf = (text: string, language: Language): Token[] =>
    tokensOf(text, language).filter(({ kind }) => kind !== "comment");

/** A part of a text, and what is to take its place. */
export interface Change {
    from: number;
    to: number;
    insert: string;
}
