// Runs copied programs as their users would. Each gives what the program prints.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { root } from "./browser.js";

const fromRoot = (path) => resolve(fileURLToPath(root), path);

async function inFolder(files, work) {
    const cwd = mkdtempSync(fromRoot("build/playground/copied-"));
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    const env = { ...process.env, XDG_CONFIG_HOME: cwd, XDG_DATA_HOME: cwd, XDG_CACHE_HOME: cwd };
    const run = async (program, ...words) =>
        (await promisify(execFile)(program, words, { cwd, env, timeout: 300_000 })).stdout.trim();
    try {
        return await work(run, cwd);
    } finally {
        rmSync(cwd, { recursive: true });
    }
}

/** The file that the command on a program's second line names. */
const fileIn = (source) => /\.\/(\S+\.(cpp|mjs))/.exec(source.split("\n")[1])[1];

/** It links what its second line says to, and the library that is already compiled. */
export function runCpp(source) {
    const options = [
        "-std=c++20",
        "-Wall",
        "-Wextra",
        "-Wconversion",
        "-Wshadow",
        "-Werror",
        "-DSALVO_SEPARATE_COMPILATION",
    ];
    const libraries = [fromRoot(process.env.SALVO_LIBRARY), ...(source.split("\n")[1].match(/-l\w+/g) ?? [])];
    return inFolder({ [fileIn(source)]: source }, async (run) => {
        await run(process.env.CXX ?? "c++", ...options, "-I", fromRoot("include"), fileIn(source), ...libraries);
        return run("./a.out");
    });
}

export function runJavaScript(source) {
    return inFolder({ [fileIn(source)]: source }, (run, folder) => {
        mkdirSync(join(folder, "node_modules"));
        symlinkSync(fromRoot("build/js/package"), join(folder, "node_modules/salvo"));
        return run(process.execPath, fileIn(source));
    });
}

const scene = `[gd_scene format=3]
[ext_resource type="Script" path="res://pattern.gd" id="1"]
[node name="Main" type="Node2D"]
script = ExtResource("1")
`;

export function runGodot(source, frames) {
    return inFolder(
        { "pattern.gd": source, "main.tscn": scene, "project.godot": "config_version=5\n" },
        async (run, folder) => {
            cpSync(fromRoot("bindings/godot/addons"), join(folder, "addons"), { recursive: true });
            cpSync(fromRoot(process.env.SALVO_GODOT_LIBRARY), join(folder, "addons/salvo/bin/salvo.linux.x86_64.so"));
            // Godot 4.6 crashes as it quits if it has only just found an extension, so it is told beforehand.
            mkdirSync(join(folder, ".godot"));
            writeFileSync(join(folder, ".godot/extension_list.cfg"), "res://addons/salvo/salvo.gdextension\n");
            const godot = (...words) => run(process.env.SALVO_GODOT, "--no-header", "--headless", ...words);
            await godot("--import");
            return godot("--fixed-fps", "60", "--quit-after", String(frames), "main.tscn");
        },
    );
}
