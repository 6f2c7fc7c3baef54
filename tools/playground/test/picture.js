// Takes the manual's screenshot: node picture.js PICTURE.jpg
import { launch, Studio } from "./browser.js";

const browser = await launch("Chromium");
const studio = await new Studio().attach(await browser.newPage());
await studio.visit();
await studio.pick("spirals.salvo");
await studio.enter("arms", 7);
await studio.pick("familiars.salvo");
await studio.middle("#list");
await studio.until(() =>
    [...document.querySelectorAll('#gallery [aria-busy="true"]')].every(
        (picture) => picture.getBoundingClientRect().top > innerHeight,
    ),
);
await studio.page.mouse.move(...(await studio.middle(".cm-line:nth-child(11) .token-property ~ .token-property")));
await studio.page.waitForSelector(".help");
await studio.page.screenshot({ path: process.argv[2], quality: 60 });
await browser.close();
