// Works out which words of the pattern language may come at a place, from the tokens before it. It takes any text.
import { joiners, keywords, properties, propertyRules, values } from "./glossary";
import type { Token } from "./tokens";

const list = (words: string) => words.split(" ");

const declarations = list("pattern shot param let value function import");
const repeats = list("repeat ring fan line stack polygon mirror");
/** These take a block, or after a comma another of them. */
const heads = [...repeats, ...list("aimed turned facing toward offset at flipped if on meanwhile for until")];
const onlyInShots = list("trace harmful detach hit wall velocity_x velocity_y");
const events = list("edge hit wall death near age after");
const operators = list("and or");

/** What may follow a whole value in a statement, by its first word. A word that is needed comes before any other. */
const clauses: Record<string, { needed?: string[]; optional: string[] } | undefined> = {
    ...Object.fromEntries(repeats.map((word) => [word, { optional: list("every as while") }])),
    ...Object.fromEntries(
        list("fan line stack").map((w) => [w, { needed: ["over"], optional: list("every as while") }]),
    ),
    polygon: { needed: list("radius sides"), optional: list("step every as while") },
    fire: { optional: list("at attached") },
    start: { optional: ["attached"] },
    signal: { optional: list("with within") },
    on: { optional: list("as with") },
    param: { optional: list("from step") },
};

/** The names that a file, and those that it imports, declare. */
export type Names = Record<"pattern" | "shot" | "value" | "function" | "global", string[]>;

export function namesIn(files: Token[][]): Names {
    const names: Names = { pattern: [], shot: [], value: [], function: [], global: [] };
    for (const tokens of files) {
        let depth = 0;
        for (const [index, { kind, text }] of tokens.entries()) {
            if (kind === "mark") depth = Math.max(0, depth + Number(text === "{") - Number(text === "}"));
            const [word, next] = [text.toLowerCase(), tokens[index + 1]];
            if (next?.kind !== "word" || !declarations.includes(word) || word === "import") continue;
            if (word !== "let" && word !== "param") names[word as keyof Names].push(next.text);
            else if (depth === 0) names.global.push(next.text);
        }
    }
    return names;
}

export interface Place {
    /** The statement so far. */
    statement: Token[];
    isAtTop: boolean;
    isInShot: boolean;
    isInBrackets: boolean;
    /** Whether it comes after a head and a comma. */
    isChained: boolean;
    mayBeElse: boolean;
    /** The arguments, counters and `let`s that are in reach. */
    locals: string[];
}

const wordOf = (token?: Token) => token?.text.toLowerCase() ?? "";

/** The names that a statement gives to its block. */
function namesGiven(statement: Token[]): string[] {
    const first = wordOf(statement[0]);
    const isDefinition = list("pattern shot function").includes(first);
    const end = statement.findIndex(({ text }) => text === ")");
    const gives = ({ kind }: Token, at: number) => {
        const before = wordOf(statement[at - 1]);
        if (isDefinition) return kind === "word" && at > 1 && at < end;
        return kind === "word" && (before === "as" || (before === "with" && first !== "signal"));
    };
    return statement.filter(gives).map(({ text }) => text);
}

/** `tokens` are those before the place, with no comments. */
export function placeAfter(tokens: Token[]): Place {
    const blocks = [{ isInShot: false, isOfIf: false, locals: [] as string[] }];
    let [statement, chain, brackets, mayBeElse] = [[] as Token[], [] as Token[][], 0, false];
    for (const token of tokens) {
        const { kind, text } = token;
        const [block, first] = [blocks.at(-1)!, wordOf(statement[0])];
        const goesOn = statement.length === 0 || /^([-+*/%^<>=]|.=|and|or)$/.test(wordOf(statement.at(-1)));
        if (kind === "newline" && (brackets > 0 || goesOn)) continue;
        mayBeElse = false;
        if (text === "{") {
            const isInShot = first === "shot" || first === "fire" || (block.isInShot && first !== "start");
            const all = [...chain, statement];
            const isOfIf = all.some((head) => head.slice(0, 2).map(wordOf).includes("if"));
            blocks.push({ isInShot, isOfIf, locals: all.flatMap(namesGiven) });
        } else if (text === "}") {
            mayBeElse = blocks.length > 1 && blocks.pop()!.isOfIf;
        } else if (text === "," && brackets === 0 && heads.includes(first)) {
            chain.push(statement);
            statement = [];
            continue;
        } else if (kind === "newline" || text === ";" || (text === "," && brackets === 0)) {
            if (first === "let" && statement[1] && blocks.length > 1) block.locals.push(statement[1].text);
            if (first === "wait") block.locals.push(...namesGiven(statement));
        } else {
            if (kind === "mark")
                brackets = Math.max(0, brackets + Number(/[([]/.test(text)) - Number(/[)\]]/.test(text)));
            statement.push(token);
            continue;
        }
        [statement, chain, brackets] = [[], [], 0];
    }
    return {
        statement,
        isAtTop: blocks.length === 1,
        isInShot: blocks.at(-1)!.isInShot,
        isInBrackets: brackets > 0,
        isChained: chain.length > 0,
        mayBeElse,
        locals: [...[...chain, statement].flatMap(namesGiven), ...blocks.toReversed().flatMap(({ locals }) => locals)],
    };
}

/** A formula reads the names that come after it, as in `shift (0, t) during 9 as t`. `tokens` are those after the place. */
export function namesAhead(tokens: Token[]): string[] {
    const end = tokens.findIndex(({ kind, text }) => kind === "newline" || /^[{};]$/.test(text));
    const rest = end < 0 ? tokens : tokens.slice(0, end);
    return rest.filter(({ kind }, at) => kind === "word" && wordOf(rest[at - 1]) === "as").map(({ text }) => text);
}

function statementsAt({ isAtTop, isChained, isInShot, mayBeElse, locals }: Place, names: Names): string[] {
    if (isAtTop) return declarations;
    if (isChained) return heads;
    const own = [...names.pattern, ...(isInShot ? [...names.shot, ...names.value] : [])];
    const words = [...keywords.keys()].filter((word) => word === "let" || !declarations.includes(word));
    const all = [...words.filter((word) => word !== "else"), ...properties.keys()];
    return [...(mayBeElse ? ["else"] : []), ...all, ...own, ...locals, ...names.global];
}

function clausesAfter(words: string[]): string[] {
    const [first = ""] = words;
    const has = (word: string) => words.includes(word, 1);
    if (first === "param" && has("from") && !has("to")) return ["to"];
    if (first === "wait") return words[1] === "for" ? list("as with").filter((word) => !has(word)) : [];
    if (first === "trace") return words.at(-2) !== "as" ? ["as"] : has("during") ? [] : ["during"];
    if (list("move shift turn aim").includes(first) || propertyRules.get(first)?.eases) {
        if (has("during")) return has("as") ? [] : ["as"];
        return !has("over") ? list("over during") : has("ease") ? [] : ["ease"];
    }
    const { needed = [], optional = [] } = clauses[first] ?? {};
    const missing = needed.find((word) => !has(word));
    return missing ? [missing] : optional.filter((word) => !has(word));
}

function restOf({ statement, isAtTop, isInBrackets, locals }: Place, names: Names): string[] {
    const words = statement.map(wordOf);
    const [first, last] = [words[0]!, words.at(-1)!];
    const own = [...locals, ...names.global];
    const readable = [...propertyRules].filter(([, { isRead }]) => isRead).map(([word]) => word);
    const operands = [...own, ...names.function, ...values.keys(), "aim", ...readable, "not"];

    const isNewName = last === "as" || (last === "with" && first !== "signal") || declarations.includes(last);
    if (isNewName || first === "pattern" || first === "shot" || first === "import") return [];
    if (isAtTop && !words.includes("=")) return [];
    if (words.length === 1) {
        if (first === "fire") return [...names.shot, "at", "attached", ...locals];
        if (first === "start") return [...names.pattern, "attached"];
        if (first === "else") return ["if"];
        if (first === "move") return list("to by");
        if (first === "edges") return list("leave wrap bounce");
        if (first === "target") return ["parent", ...operands];
        if (first === "wait") return ["for", "until", ...operands];
        if (first === "repeat") return [...clausesAfter(words), ...operands];
        if (first === "aim" || first === "mirror") return clausesAfter(words);
        if (list("aimed flipped meanwhile vanish detach harmful signal").includes(first)) return [];
        if (first === "look" || first === "tint") return ["to", ...operands];
        if (properties.has(first)) return ["to", "by", ...operands];
        if (first !== "until" && first !== "on") return operands;
    }
    if (first === "fire" && last === "at") return ["speed"];
    if (last === "ease") return list("in out");
    if (last === "in" || last === "out") return last === "in" ? ["out"] : [];
    const waitsForEvent = first === "on" || first === "until" || (first === "wait" && /^(for|until)$/.test(words[1]!));
    if (waitsForEvent && !isInBrackets && list("on for until or").includes(last))
        return first === "on" || last === "for" ? events : [...events, ...operands];

    const { kind } = statement.at(-1)!;
    const isWhole = list("attached edge death hit wall parent leave bounce").includes(last);
    const isClause =
        (joiners.has(last) && !isWhole) ||
        (last === "speed" && words.at(-2) === "at") ||
        (last === "radius" && first === "polygon") ||
        (last === "if" && first === "else");
    if (isClause || (kind === "mark" && !/[)\]]/.test(last)))
        return isInBrackets ? [...operands, ...names.shot] : operands;
    return isInBrackets ? operators : [...clausesAfter(words), ...(isWhole && !waitsForEvent ? [] : operators)];
}

/** The words that may come next, with the likeliest first. */
export function wordsAt(place: Place, names: Names): string[] {
    const words = place.statement.length === 0 ? statementsAt(place, names) : restOf(place, names);
    const own = new Set([...place.locals, ...Object.values(names).flat()]);
    const isOfFire = wordOf(place.statement[0]) === "fire" && wordOf(place.statement.at(-1)) === "at";
    const mayBeShot = place.isInShot || isOfFire || wordOf(place.statement[0]) === "function";
    const needsShot = (word: string) => onlyInShots.includes(word) || propertyRules.get(word)?.needsShot;
    return [...new Set(words)].filter((word) => mayBeShot || own.has(word) || !needsShot(word));
}
