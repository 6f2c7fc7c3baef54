// Drives the built page from its file, in Chromium or Firefox, as a person would.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import puppeteer from "puppeteer-core";

export const root = new URL("../../../", import.meta.url);
export const address = new URL("build/playground.html", root).href;
export const desktop = { width: 1360, height: 850 };

/** A link of the oldest form, with only a text. */
export const linkTo = (text, home = address) => `${home}#${new URLSearchParams({ text })}`;

const onPath = (program) => execSync(`command -v ${program}`, { encoding: "utf8" }).trim();

/** A busy machine is slow, and that is no failure. */
export const timeout = 90_000;

/** A wish for less motion makes the page open paused, and so always on the same tick. */
export function launch(name) {
    const common = { timeout, defaultViewport: desktop };
    if (name === "Firefox")
        return puppeteer.launch({
            ...common,
            browser: "firefox",
            executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
            extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
        });
    const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
    return puppeteer.launch({
        ...common,
        executablePath: process.env.CHROMIUM ?? onPath("chromium"),
        args: ["--force-prefers-reduced-motion", "--disable-gpu", "--disable-quic", ...asRoot],
    });
}

const labelled = (label) => `[aria-label="${label}"]`;

/** Each action waits until the field shows what came of it. */
export class Studio {
    /** Errors, and any use of the network. */
    complaints = [];

    /** It may ask for addresses that begin with `own`. */
    async attach(page, own = address) {
        this.page = page;
        page.setDefaultTimeout(timeout);
        page.on("pageerror", (error) => this.complaints.push(error.message));
        page.on("console", (message) => message.type() === "error" && this.complaints.push(message.text()));
        page.on(
            "request",
            (request) =>
                /^(file|data|blob|about):/.test(request.url()) ||
                request.url().startsWith(own) ||
                this.complaints.push(request.url()),
        );
        return this;
    }

    async newTab(url) {
        const tab = await new Studio().attach(await this.page.browser().newPage(), new URL("/", url).href);
        await tab.page.goto(url);
        await tab.settle();
        return tab;
    }

    async close() {
        await this.page.close();
        assert.deepEqual(this.complaints, []);
    }

    until(condition, ...values) {
        return this.page.waitForFunction(condition, { polling: 10 }, ...values);
    }

    settle() {
        return this.until(() => document.querySelector("#field")?.ariaBusy === "false");
    }

    untilReads(id, part) {
        return this.until((id, part) => document.getElementById(id).textContent.includes(part), id, part);
    }

    /** The bar runs ahead while the field catches up, so both must be there. */
    reach(tick) {
        return this.until(
            (tick) =>
                document.querySelector("#scrubber").valueAsNumber >= tick &&
                document.querySelector("#field").ariaBusy === "false",
            tick,
        );
    }

    /** Stops the editor's clock for keys that must come in quick succession, however slowly they arrive. */
    async quickly(act) {
        await this.page.evaluate(() => {
            const now = Date.now();
            [window.realNow, Date.now] = [Date.now, () => now];
        });
        try {
            await act();
        } finally {
            await this.page.evaluate(() => void (Date.now = window.realNow));
        }
    }

    /** Waits until whatever the page measures in a frame has been laid out. */
    layOut() {
        return this.page.evaluate(
            () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
        );
    }

    /** Loads the page afresh. */
    async visit(url = address) {
        await this.page.goto("about:blank");
        await this.page.goto(url);
        await this.settle();
    }

    async reload() {
        await this.page.reload();
        await this.settle();
    }

    /** As if the link were pasted into the same tab. */
    follow(url) {
        return this.#navigate((url) => location.assign(url), url);
    }

    back() {
        return this.#navigate(() => history.back());
    }

    forward() {
        return this.#navigate(() => history.forward());
    }

    async #navigate(go, ...values) {
        await this.page.evaluate(() => {
            window.arrived = false;
            addEventListener("popstate", () => (window.arrived = true), { once: true });
        });
        await this.page.evaluate(go, ...values);
        await this.until(() => window.arrived);
        await this.settle();
    }

    read(id) {
        return this.page.evaluate((id) => document.getElementById(id).textContent, id);
    }

    value(selector) {
        return this.page.evaluate((selector) => document.querySelector(selector).value, selector);
    }

    /** The editor draws only the lines in view, so this takes them from the Text form of Export. */
    text() {
        return this.form("Text");
    }

    form(name) {
        return this.page.evaluate((name) => {
            [...document.querySelectorAll("#share-forms button")].find((tab) => tab.textContent === name).click();
            return document.querySelector("#share-text").value;
        }, name);
    }

    texts(selector) {
        return this.page.evaluate(
            (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent),
            selector,
        );
    }

    /** The names of the user's patterns. */
    listed() {
        return this.texts("#list .name");
    }

    count(selector) {
        return this.page.evaluate((selector) => document.querySelectorAll(selector).length, selector);
    }

    box(selector) {
        return this.page.evaluate(
            (selector) => document.querySelector(selector).getBoundingClientRect().toJSON(),
            selector,
        );
    }

    /** The middle of an element, once it is scrolled into view. */
    middle(selector) {
        return this.page.evaluate((selector) => {
            const element = document.querySelector(selector);
            element.scrollIntoView({ block: "center" });
            const { x, y, width, height } = element.getBoundingClientRect();
            return [Math.round(x + width / 2), Math.round(y + height / 2)];
        }, selector);
    }

    async click(selector) {
        await this.page.mouse.click(...(await this.middle(selector)));
        await this.settle();
    }

    async tap(selector) {
        await this.page.touchscreen.tap(...(await this.middle(selector)));
        await this.settle();
    }

    pick(file) {
        return this.click(`[data-file="${file}"]`);
    }

    /** Such as "Control+z". */
    async press(chord) {
        const keys = chord.split("+");
        for (const key of keys) await this.page.keyboard.down(key);
        for (const key of keys.reverse()) await this.page.keyboard.up(key);
        await this.settle();
    }

    /** Pastes over the whole text. */
    async write(text) {
        await this.page.evaluate((text) => {
            const content = document.querySelector(".cm-content");
            content.focus();
            content.dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: true, bubbles: true }));
            // Firefox drops the data of an event that a script makes.
            const clipboardData = { getData: () => text };
            content.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
        }, text);
        await this.settle();
    }

    async typeAtEnd(text) {
        await this.page.focus(".cm-content");
        await this.press("Control+End");
        await this.page.keyboard.type(text);
        await this.settle();
    }

    reading(label) {
        return this.value(labelled(`${label}, as a number`));
    }

    /** Types a number into a control. */
    async enter(label, number, ending = ", as a number") {
        await this.page.focus(labelled(label + ending));
        await this.press("Control+a");
        await this.page.keyboard.type(String(number));
        await this.press("Enter");
    }

    /** Drags a slider through these shares of its length. */
    async drag(label, ...shares) {
        const [, y] = await this.middle(labelled(label));
        const { x, width } = await this.box(labelled(label));
        for (const [index, share] of shares.entries()) {
            await this.page.mouse.move(Math.round(x + 1 + share * (width - 2)), y);
            if (index === 0) await this.page.mouse.down();
        }
        await this.page.mouse.up();
        await this.settle();
    }

    /** It does not wait. */
    scrub(tick) {
        return this.page.evaluate((tick) => {
            const scrubber = document.querySelector("#scrubber");
            scrubber.value = tick;
            scrubber.dispatchEvent(new Event("input"));
        }, tick);
    }

    async seek(tick) {
        await this.scrub(tick);
        await this.settle();
    }

    /** The place on the screen that is at these shares of the field's sides. */
    async spot(across, down) {
        const { x, y, width, height } = await this.box("#field");
        return [Math.round(x + across * width), Math.round(y + down * height)];
    }

    async flyTo(across, down) {
        await this.page.mouse.click(...(await this.spot(across, down)));
        await this.settle();
    }

    /** The ship's moves so far, as [tick, x, y]. It pauses. */
    async moves() {
        const moves = (await this.form("C++")).matchAll(/\{(\d+), \{(-?\d+), (-?\d+)\}\},/g);
        await this.settle();
        return [...moves].map((move) => move.slice(1).map(Number));
    }

    /** The red, green, blue and alpha of the field at a pixel of a pattern file's. */
    colourAt(x, y) {
        return this.page.evaluate(
            (x, y) => {
                const canvas = document.querySelector("#shots");
                const scale = canvas.width / 480;
                return [...canvas.getContext("2d").getImageData((x + 240) * scale, (y + 320) * scale, 1, 1).data];
            },
            x,
            y,
        );
    }

    /** The share of a canvas that is lit. */
    litShare(selector) {
        return this.page.evaluate((selector) => {
            const canvas = document.querySelector(selector);
            const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            let lit = 0;
            for (let at = 3; at < data.length; at += 4) lit += data[at] > 100;
            return (4 * lit) / data.length;
        }, selector);
    }

    async resize(width, height, more = {}) {
        await this.page.setViewport({ width, height, ...more });
        await this.layOut();
        await this.settle();
    }
}
