// A user's project, with the tarball installed outside the checkout, and a browser to look at it.
import { execFileSync, execSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { after } from "node:test";
import { read } from "./common.js";

export const project = mkdtempSync(join(tmpdir(), "salvo-"));
export const run = (command, ...words) => execFileSync(command, words, { cwd: project, encoding: "utf8" });

/** The file changes in one step, so that whatever watches it never reads half of it. */
export function write(name, text) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, "saving"), text);
    renameSync(join(project, "saving"), join(project, name));
}

write("package.json", '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", "--no-fund", process.env.SALVO_TARBALL);

let launched;
after(async () => {
    await (await launched)?.close();
    rmSync(project, { recursive: true });
});

/** The manual's blocks in one language. */
export function blocks(language, page = "docs/javascript.md") {
    const found = read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"));
    return Array.from(found, ([, code]) => code);
}

async function launch() {
    const { chromium } = await import("playwright-core");
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
        args: ["--enable-unsafe-swiftshader", "--disable-quic"], // WebGL with no GPU
    });
}

/** Opens a page. `safely` waits for a promise, unless the page has an error first. */
export async function visit(t, address) {
    const page = await (await (launched ??= launch())).newPage({ viewport: { width: 520, height: 710 } });
    page.setDefaultTimeout(180_000); // a busy machine is slow, and that is no failure
    t.after(() => page.close());
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    const failed = new Promise((_, reject) => {
        page.on("pageerror", reject);
        page.on("console", (message) => message.type() === "error" && reject(new Error(message.text())));
    });
    const safely = (promise) => Promise.race([failed, promise]);
    await safely(page.goto(address));
    return { page, requests, safely, shows: (text) => safely(page.getByText(text).waitFor()) };
}

/** Serves a folder of the project as it is, and gives its address. */
export async function serve(t, folder = "") {
    const types = { ".html": "text/html", ".js": "text/javascript" };
    const server = createServer(async ({ url }, response) => {
        const body = await readFile(join(project, folder, url)).catch(() => null);
        response.writeHead(body ? 200 : 404, { "content-type": types[extname(url)] ?? "text/plain" }).end(body);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => server.close());
    return `http://127.0.0.1:${server.address().port}`;
}
