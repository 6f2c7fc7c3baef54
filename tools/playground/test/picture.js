// Takes the manual's screenshot: node picture.js PICTURE.jpg
import { address, launch, newContext, settle } from "./browser.js";

const browser = await launch();
const page = await (await newContext(browser)).newPage();
await page.goto(address);
await settle(page);
await page.screenshot({ path: process.argv[2], quality: 60 });
await browser.close();
