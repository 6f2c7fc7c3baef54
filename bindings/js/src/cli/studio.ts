// `salvo studio`: serves the studio's one page to this machine, and tells that page of each save of a file.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { basename } from "node:path";
import { SalvoError } from "../error.js";
import { createWorld } from "../node.js";
import { fileAt, review, textOf, whyUnread } from "./files.js";

/** A browser keeps the studio's patterns by its address, so the port must be the same from day to day. */
const usualPort = 7258;
const sparePorts = 20;

/** Gives a function that takes a page's request, and sends it the file now and after each save. */
async function follow(path: string): Promise<(response: ServerResponse) => void> {
    const world = await createWorld({ bulletml: true, capacity: 1 });
    const file = fileAt(world, path);
    const pages = new Set<ServerResponse>();
    let message = "";

    // Compiling finds the imports. A mistake is the page's to show.
    async function update(): Promise<SalvoError | undefined> {
        const found = await review(world, file);
        if (found instanceof SalvoError && found.cause) return found;
        const imports = [...file.imports].flatMap(([name, bytes]) => (bytes ? [[name, textOf(bytes)] as const] : []));
        const saved = { name: basename(path), text: textOf(file.main), files: Object.fromEntries(imports) };
        message = `data: ${JSON.stringify(saved)}\n\n`;
        for (const page of pages) page.write(message);
    }

    const unread = await update();
    if (unread) throw new Error(`${path}: ${whyUnread(unread)}`);
    void file.watch(
        () => true,
        async () => void (await update()),
    );
    return (response) => {
        response.writeHead(200, { "content-type": "text/event-stream" }).write(message);
        pages.add(response.on("close", () => pages.delete(response)));
    };
}

async function listen(server: Server, given: number | undefined): Promise<number> {
    for (let port = given ?? usualPort; ; ++port) {
        try {
            await once(server.listen(port, "127.0.0.1"), "listening");
            return (server.address() as AddressInfo).port;
        } catch (error) {
            if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
            if (given !== undefined || port === usualPort + sparePorts)
                throw new Error(`port ${port} is in use. Choose another with --port`, { cause: error });
        }
    }
}

/** The address has been printed, so it does no harm if this fails. */
function openBrowser(address: string): void {
    const openers: Record<string, string[]> = { darwin: ["open"], win32: ["cmd", "/c", "start", ""] };
    const [command, ...words] = openers[process.platform] ?? ["xdg-open"];
    spawn(command!, [...words, address], { stdio: "ignore", detached: true })
        .on("error", () => {})
        .unref();
}

export async function studio(path: string | undefined, wantedPort: number | undefined): Promise<void> {
    const page = await readFile(new URL("../studio.html", import.meta.url)).catch((cause: unknown) => {
        throw new Error("this package was packed without the studio. Run ./dev playground, and then ./dev js", {
            cause,
        });
    });
    const addPage = path === undefined ? undefined : await follow(path);

    const server = createServer(({ method, url = "", headers, socket }, response) => {
        const refuse = (status: number, text: string) =>
            response.writeHead(status, { "content-type": "text/plain" }).end(`${text}\n`);
        response.setHeader("cache-control", "no-store");
        // Another site can point a name of its own at this machine, and would then be let in to read the file.
        const [, name = "", port = "80"] = /^([^:]*)(?::(\d+))?$/.exec(headers.host ?? "") ?? [];
        const isOwn = ["127.0.0.1", "localhost"].includes(name.toLowerCase()) && Number(port) === socket.localPort;
        const [place] = url.split("?");
        if (!isOwn) refuse(403, "Use the address that salvo printed.");
        else if (method !== "GET") refuse(405, "Only GET is served.");
        else if (place === "/") response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page);
        else if (place === "/follow" && addPage) addPage(response);
        else refuse(404, "There is nothing here.");
    });

    const address = `http://127.0.0.1:${await listen(server, wantedPort)}/${addPage ? "?follow" : ""}`;
    console.log(`Press Ctrl+C to stop. The studio is at ${address}`);
    if (process.stdout.isTTY) openBrowser(address);
}
