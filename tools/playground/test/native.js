// Builds and runs a copied program with the machine's own compiler.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { root } from "./browser.js";

const warnings = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror"];

/** Gives what it prints. It links what its second line says to. */
export function runNatively(source) {
    const cwd = fileURLToPath(root);
    const program = "build/playground/copied";
    const libraries = source.split("\n")[1].match(/ -l\w+/g) ?? [];
    const options = ["-std=c++20", "-DNDEBUG", ...warnings, "-Iinclude", "-x", "c++", "-", "-o", program];
    execFileSync(process.env.CXX ?? "c++", [...options, ...libraries.map((name) => name.trim())], {
        cwd,
        input: source,
    });
    return execFileSync(program, { cwd, encoding: "utf8" }).trim();
}
