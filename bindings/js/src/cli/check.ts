// `salvo check`: prints each error and warning as compilers do, so that an editor can jump to it.
import { dirname, isAbsolute, join } from "node:path";
import { placeOf, SalvoError } from "../error.js";
import { createWorld } from "../node.js";
import type { ProgramFile } from "../program-file.js";
import { fileAt, review, textOf, whyUnread } from "./files.js";

/** The library gives a warning only a line, so its column is where that line's text begins. */
function describe(path: string, source: ProgramFile, level: string, message: string): string {
    const { file, line = 1, column, cause } = placeOf(message);
    const bytes = file === undefined ? source.main : source.imports.get(file);
    const indent = bytes ? (textOf(bytes).split("\n")[line - 1]?.search(/\S/) ?? 0) : 0;
    const name = file === undefined ? path : isAbsolute(file) ? file : join(dirname(path), file);
    return `${name}:${line}:${column ?? Math.max(indent, 0) + 1}: ${level}: ${cause}`;
}

/** Says whether no file has an error. */
export async function check(paths: string[]): Promise<boolean> {
    const world = await createWorld({ bulletml: true, capacity: 1 });
    const lines = new Set<string>(); // several files may import the same one
    let passed = true;
    for (const path of paths) {
        const file = fileAt(world, path);
        const found = await review(world, file);
        if (!(found instanceof SalvoError)) {
            for (const warning of found) lines.add(describe(path, file, "warning", warning));
            continue;
        }
        passed = false;
        const isJson = /\.json$/i.test(path);
        const cause = found.cause ? whyUnread(found) : isJson ? "check reads pattern files and BulletML, not JSON" : "";
        lines.add(cause ? `${path}:1:1: error: ${cause}` : describe(path, file, "error", found.message));
    }
    for (const line of lines) console.log(line);
    return passed;
}
