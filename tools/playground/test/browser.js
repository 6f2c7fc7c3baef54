// Drives the built page in Chromium, from its file.
import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

export const root = new URL("../../../", import.meta.url);
export const address = new URL("build/playground.html", root).href;

export function launch() {
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
        args: ["--enable-unsafe-swiftshader", "--disable-quic"], // WebGL with no GPU
    });
}

/** A wish for less motion makes the page open paused, and so always on the same tick. */
export async function newContext(browser, options = {}) {
    const context = await browser.newContext({
        viewport: { width: 1360, height: 850 },
        reducedMotion: "reduce",
        offline: true,
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
    });
    context.setDefaultTimeout(180_000); // a busy machine is slow, and that is no failure
    return context;
}

/** Waits until the field shows the tick that was asked for. */
export function settle(page) {
    return page.locator('#field[aria-busy="false"]').waitFor();
}

export async function pick(page, preset) {
    await page.getByRole("button", { name: preset }).click();
    await settle(page);
}
