// Runs suites in one tab of one browser. Each test begins paused, at a desktop's size, on `start` at tick 300,
// with an empty list.
import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, describe } from "node:test";
import { desktop, launch, linkTo, Studio } from "./browser.js";

export const start = `param petals = 12 from 3 to 48 "petals"  # a comment
pattern main { repeat every 20 { aimed, ring petals { fire } } }
`;

export function runIn(name, suites) {
    describe(name, () => {
        const studio = new Studio();
        let browser;
        before(async () => {
            browser = await launch(name);
            await studio.attach(await browser.newPage());
            await studio.visit(linkTo(start));
        });
        after(() => browser.close());

        for (const suite of suites)
            describe(suite.name, () => {
                beforeEach(async () => {
                    const { width, height } = studio.page.viewport();
                    if (width !== desktop.width || height !== desktop.height)
                        await studio.resize(desktop.width, desktop.height);
                    await studio.page.evaluate(() => {
                        document.querySelector("dialog[open]")?.close();
                        const on = '#play[aria-label="Pause"], .transport [aria-pressed="true"], #show-controls';
                        for (const button of document.querySelectorAll(on)) button.click();
                        document.querySelector('#list [aria-pressed="true"] ~ [title="Delete"]')?.click();
                        localStorage.clear();
                    });
                    await studio.follow(`${linkTo(start)}&test=${Date.now()}`);
                });
                afterEach(() => assert.deepEqual(studio.complaints.splice(0), []));
                suite(studio);
            });
    });
}
