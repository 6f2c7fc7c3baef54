// Finds the imports of a text from its tokens, so also while it has a mistake.
import type { Finder, Import } from "../keep/imports";
import { languageOf, longestText } from "../pattern";
import { codeOf, type Change, type Token } from "./tokens";

/** The path of a file that is named from another, as the library works it out. */
function pathFrom(importer: string, name: string): string {
    const parts = name.startsWith("/") ? [""] : importer.split("/").slice(0, -1);
    for (const part of name.split(/[/\\]/)) {
        if (part === ".." && !["", ".."].includes(parts.at(-1) ?? "")) parts.pop();
        else if (part !== "" && part !== ".") parts.push(part);
    }
    return parts.join("/");
}

/** Each `import`, from that word to the end of its name. */
function statementsIn(tokens: Token[], importer: string): { from: number; to: number; path: string }[] {
    return tokens.flatMap(({ text, from }, at) => {
        const name = tokens[at + 1];
        const isImport = text.toLowerCase() === "import" && name?.kind === "string";
        return isImport ? { from, to: name.to, path: pathFrom(importer, name.text.slice(1, -1)) } : [];
    });
}

/** All that a text imports and that can be found, with what those import. */
export function importsOf(text: string, finder: Finder): Import[] {
    if (text.length > longestText || languageOf(text) !== "salvo") return [];
    const files = new Map<string, Import>();
    const add = (text: string, importer: string) => {
        for (const { path } of statementsIn(codeOf(text, "salvo"), importer)) {
            // A file that imports itself from a folder has a new path each time.
            const found = files.has(path) || files.size >= 100 ? undefined : finder(path);
            if (found) files.set(path, found);
        }
    };
    add(text, "");
    for (const file of files.values()) add(file.text, file.path);
    return [...files.values()];
}

/** The `pattern main`, with its block. */
function mainIn(tokens: Token[]): Change[] {
    const first = tokens.findIndex(({ text }, at) => /^pattern main$/i.test(`${text} ${tokens[at + 1]?.text}`));
    let depth = 0;
    const isLast = ({ text }: Token) => (depth += Number(text === "{") - Number(text === "}")) === 0 && text === "}";
    return first < 0 ? [] : [{ from: tokens[first]!.from, to: tokens.slice(first).find(isLast)!.to, insert: "" }];
}

/** One text that means the same as one with no mistake and its imports. Each file is once where it is first named. */
export function withImportsInside(main: string, files: Map<string, string>): string {
    const left = new Map(files);
    function expand(text: string, importer: string): string {
        const tokens = codeOf(text, "salvo");
        const changes = statementsIn(tokens, importer).map(({ from, to, path }) => {
            const file = left.get(path);
            return { from, to, insert: left.delete(path) ? `\n${expand(file!.replace(/^\ufeff/, ""), path)}\n` : "" };
        });
        return [...changes, ...(importer ? mainIn(tokens) : [])]
            .sort((a, b) => b.from - a.from)
            .reduce((whole, { from, to, insert }) => whole.slice(0, from) + insert + whole.slice(to), text);
    }
    return expand(main, "");
}
