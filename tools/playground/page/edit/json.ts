// Finds values in JSON text, and changes one while leaving the comments and the layout alone.
import { fireWords } from "./glossary";
import { codeOf, type Change, type Token } from "./tokens";

interface Node {
    from: number;
    to: number;
    /** The key that it is under, if it has one. */
    key?: Token;
    /** By key in lower case, or by index. */
    children: Map<string, Node>;
}

/** It takes any text, and makes what it can of it. */
function outline(text: string): Node {
    const top: Node = { from: 0, to: 0, children: new Map() };
    const open = [top];
    let key: Token | undefined;
    const tokens = codeOf(text, "json");
    for (const [index, token] of tokens.entries()) {
        if (token.text === ":" || token.text === ",") continue;
        if (token.text === "}" || token.text === "]") {
            if (open.length > 1) open.pop()!.to = token.to;
        } else if (tokens[index + 1]?.text === ":") {
            key = token;
        } else {
            const node: Node = { from: token.from, to: token.to, key, children: new Map() };
            const { children } = open.at(-1)!;
            children.set(key ? nameOf(key) : String(children.size), node);
            key = undefined;
            if (token.text === "{" || token.text === "[") open.push(node);
        }
    }
    return top.children.get("0") ?? top;
}

function nameOf(key: Token): string {
    const letter = (_: string, code: string) => String.fromCharCode(parseInt(code, 16));
    const name = key.text.slice(1, -1).replace(/\\u([\da-f]{4})/gi, letter);
    return name.toLowerCase();
}

/** Whether the text is a `Fire` alone, as examples/patterns/spiral.json is, and not a whole weapon. */
export function isOnlyFire(text: string): boolean {
    const keys = [...outline(text).children.keys()];
    return keys.some((key) => fireWords.has(key)) && !keys.some((key) => ["fire", "motion", "life"].includes(key));
}

/** Goes as far along a path as the text has it. */
function descend(text: string, path: string[]): { node: Node; rest: string[] } {
    let node = outline(text);
    for (const [depth, key] of path.entries()) {
        const child = node.children.get(key.toLowerCase());
        if (!child) return { node, rest: path.slice(depth) };
        node = child;
    }
    return { node, rest: [] };
}

/** The key at the end of a path, or the last one on the way to it. */
export function keyAt(text: string, path: string[]): Token | undefined {
    return descend(text, path).node.key ?? (path.length > 1 ? keyAt(text, path.slice(0, -1)) : undefined);
}

/** An index in a path is one of a vector's two. */
function nested([key, ...rest]: string[], value: string): string {
    if (key === undefined) return value;
    if (key === "0") return `[${value}, 0]`;
    return key === "1" ? `[0, ${value}]` : `{"${key}": ${nested(rest, value)}}`;
}

/** Sets the value at a weapon's path, such as "motion.accel.1", and adds whatever keys it lacks. */
export function setValue(text: string, path: string, value: string): Change[] {
    const keys = path.split(".");
    if (isOnlyFire(text)) {
        const { from, to } = outline(text);
        if (keys[0] === "fire") keys.shift();
        else
            return [
                { from, to: from, insert: '{"fire": ' },
                { from: to, to, insert: `, ${nested(keys, value).slice(1)}` },
            ];
    }
    const { node, rest } = descend(text, keys);
    if (rest.length === 0 || text[node.from] !== "{") return [{ ...spanOf(node), insert: nested(rest, value) }];

    const member = nested(rest, value).slice(1, -1);
    const last = [...node.children.values()].at(-1);
    if (!last?.key) return [{ from: node.from + 1, to: node.from + 1, insert: member }];
    const before = text.slice(text.lastIndexOf("\n", last.key.from) + 1, last.key.from);
    const gap = before.trim() === "" ? `\n${before}` : " ";
    return [{ from: last.to, to: last.to, insert: `,${gap}${member}` }];
}

const spanOf = ({ from, to }: Node) => ({ from, to });
