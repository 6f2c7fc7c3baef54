// Finds the line of a mistake. The library names one for XML and for JSON's syntax, and otherwise a path.

const tokens = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\])*"?|[{}:]/g;

/** Where the innermost key of the path is, or as much of the path as the text has. */
function offsetOf(path: string[], json: string): number {
    const open: string[] = [];
    let best = { depth: 0, offset: 0 };
    let last = { key: "", offset: 0 };
    for (const { 0: token, index } of json.matchAll(tokens)) {
        if (token === "{") open.push(last.key);
        else if (token === "}") open.pop();
        else if (token.startsWith('"')) last = { key: token.slice(1, -1).toLowerCase(), offset: index };
        else if (token === ":" && open.length >= best.depth && open.length <= path.length) {
            const here = [...open.slice(1), last.key];
            if (here.every((key, depth) => key === path[depth])) best = { depth: here.length, offset: last.offset };
        }
    }
    return best.offset;
}

export interface Mistake {
    line: number;
    message: string;
}

export function locate(message: string, text: string): Mistake {
    const named = /^line (\d+)/.exec(message);
    if (named) return { line: Number(named[1]), message };

    const fields = /^([\w.]+)(?:\[\d+\])?: /.exec(message)?.[1]?.split(".") ?? [];
    const key = /(?:^|: )unknown key "([^"]*)"/.exec(message)?.slice(1) ?? [];
    const path = [...fields, ...key].map((name) => name.toLowerCase());
    const line = path.length === 0 ? 1 : text.slice(0, offsetOf(path, text)).split("\n").length;
    return { line, message: `line ${line}: ${message}` };
}
