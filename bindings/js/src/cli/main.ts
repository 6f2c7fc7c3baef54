#!/usr/bin/env node
// The command `salvo`.
import { parseArgs } from "node:util";
import { check } from "./check.js";
import { studio } from "./studio.js";

const usage = `usage: salvo check FILE...
       salvo studio [FILE] [--port PORT]

check    prints the errors and warnings of pattern files and BulletML, and exits with 1 on an error
studio   serves the studio to this machine alone. With a FILE it opens that, and follows its saves`;

function misuse(cause: string): never {
    console.error(`salvo: ${cause}\n\n${usage}`);
    process.exit(2);
}

function readArguments() {
    try {
        const options = { help: { type: "boolean", short: "h" }, port: { type: "string" } } as const;
        return parseArgs({ options, allowPositionals: true });
    } catch (error) {
        misuse((error as Error).message);
    }
}

async function run(): Promise<void> {
    const { values, positionals } = readArguments();
    const [command, ...files] = positionals;
    const { help, port } = values;
    if (help || command === "help") return console.log(usage);
    if (command === "check") {
        if (port !== undefined) misuse("check takes no --port");
        if (files.length === 0) misuse("check needs a file");
        if (!(await check(files))) process.exitCode = 1;
    } else if (command === "studio") {
        if (files.length > 1) misuse("studio takes one file");
        if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65_535))
            misuse(`--port must be a number from 0 to 65535, not "${port}"`);
        await studio(files[0], port === undefined ? undefined : Number(port));
    } else {
        misuse(command === undefined ? "which command?" : `there is no command "${command}"`);
    }
}

await run().catch((error: Error) => {
    console.error(`salvo: ${error.message}`);
    process.exit(1);
});
