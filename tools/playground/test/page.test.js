// Uses the page as a person would.
import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { address, launch, newContext, pick, settle } from "./browser.js";
import { runNatively } from "./native.js";

let browser, context, page;
const complaints = [];

async function visit(url) {
    const tab = await context.newPage();
    tab.on("pageerror", (error) => complaints.push(error.message));
    tab.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    tab.on("request", (request) => /^(file|data):/.test(request.url()) || complaints.push(request.url()));
    await tab.goto(url);
    await settle(tab);
    return tab;
}

const read = (id, tab = page) => tab.locator(`#${id}`).textContent();
const text = (tab = page) => tab.getByLabel("Pattern", { exact: true }).inputValue();
const linkTo = (pattern) => `${address}#${new URLSearchParams({ text: pattern })}`;
const reach = (tick) => page.waitForFunction((least) => document.querySelector("#tick").textContent >= least, tick);

/** Does something to the page, and waits for the field to show it. */
function settling(act) {
    return async (...args) => {
        await act(...args);
        await settle(page);
    };
}
const type = settling((pattern) => page.getByLabel("Pattern", { exact: true }).fill(pattern));
const slide = settling((name, value) => page.getByRole("slider", { name, exact: true }).fill(String(value)));
const click = settling((name) => page.getByRole("button", { name, exact: true }).click());
const press = settling((key) => page.keyboard.press(key));
const aim = settling((x, y) => page.locator("#field").click({ position: { x, y } }));

async function copy(what) {
    await page.evaluate(() => navigator.clipboard.writeText(""));
    await page.getByRole("button", { name: `Copy ${what}` }).click();
    return page.evaluate(() => navigator.clipboard.readText());
}

async function assertNativeAgrees() {
    assert.equal(await read("mistake"), "");
    assert.notEqual(await read("live"), "0");
    assert.equal(runNatively(await copy("C++")), await read("checksum"));
}

/** The share of the field that shots light up, as the screen shows it. */
async function litShare() {
    const png = await page.locator("#field").screenshot();
    return page.evaluate(async (base64) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
        const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
        canvas.drawImage(image, 0, 0);
        const { data } = canvas.getImageData(0, 0, image.width, image.height);
        return data.filter((value, at) => at % 4 !== 3 && value > 128).length / data.length;
    }, png.toString("base64"));
}

before(async () => {
    browser = await launch();
    context = await newContext(browser);
    page = await visit(address);
});
beforeEach(async () => {
    await slide("Tick", 0);
    await pick(page, "galaxy");
});
afterEach(() => assert.deepEqual(complaints.splice(0), []));
after(() => browser.close());

test("every preset plays, and is drawn", async () => {
    const sums = new Set();
    const presets = await page.getByRole("navigation").getByRole("button").allTextContents();
    for (const preset of presets) {
        await pick(page, preset);
        assert.equal((await read("mistake")) + (await read("warning")), "", preset);
        assert.ok((await litShare()) > 0.003, preset);
        sums.add(await read("checksum"));
    }
    assert.equal(sums.size, 9);
    await type("{}");
    await slide("Tick", 0);
    assert.ok((await litShare()) < 0.003);
});

test("sliders and text change each other, and the shots", async () => {
    await type('{"fire": {"pattern": {"Ring": {"count": 10}}, "rate": {"cost": 50}, "speed": 16}} // a comment');
    assert.equal(await read("live"), "60");
    assert.equal(await page.getByRole("slider", { name: "Count" }).inputValue(), "10");
    await slide("Count", 25);
    assert.equal(await read("live"), "150");
    await page.getByRole("radio", { name: "Fan" }).check();
    await slide("Gravity", 2.5);
    await slide("Life", 100);
    await slide("Life", 0);
    const { fire, motion, life } = JSON.parse(await copy("JSON"));
    assert.deepEqual([fire.pattern, motion, life], [{ Fan: { count: 7, arc: 60000 } }, { accel: [0, 2.5] }, null]);
});

test("every slider writes a field that the library reads", async () => {
    await slide("Tick", 0);
    for (const shape of ["Fan", "Ring", "Crown", "Spiral"]) {
        await page.getByRole("radio", { name: shape }).check();
        const sliders = await page.locator("aside").getByRole("slider").all();
        for (const slider of shape === "Spiral" ? sliders : sliders.slice(0, 2)) {
            const [label, before] = [await slider.getAttribute("aria-label"), await slider.inputValue()];
            await slider.press(before === (await slider.getAttribute("max")) ? "ArrowLeft" : "ArrowRight");
            assert.equal(await read("mistake"), "", label);
            assert.notEqual(await slider.inputValue(), before, label);
        }
    }
});

test("stepping and scrubbing come back to the same bits, until a new aim changes what follows", async () => {
    await aim(100, 100);
    await slide("Tick", 431);
    const sum = await read("checksum");
    await click("Step back");
    assert.equal(await read("tick"), "430");
    assert.notEqual(await read("checksum"), sum);
    await click("Step forward");
    assert.equal(await read("checksum"), sum);
    await slide("Tick", 17);
    await page.locator("#field").hover();
    await slide("Tick", 431);
    assert.equal(await read("checksum"), sum);

    await slide("Tick", 350);
    await aim(500, 200);
    await slide("Tick", 431);
    assert.notEqual(await read("checksum"), sum);
});

test("copied C++ gives the checksum of a weapon that followed the pointer and was rewound", async () => {
    await pick(page, "ricochet");
    await slide("Seek", 400);
    await slide("Spread", 3000);
    await click("Play");
    for (const x of [100, 500]) {
        await page.locator("#field").hover({ position: { x, y: 90 } });
        await click("Pause");
        const now = Number(await read("tick"));
        await click("Play");
        await reach(now + 10);
    }
    await click("Pause");
    const end = Number(await read("tick"));
    await slide("Tick", end - 5);
    await aim(30, 400);
    await slide("Tick", end + 150);
    assert.ok((await copy("C++")).match(/\{\d+, \{-?\d+, -?\d+\}\},/g).length >= 4, "each aim is in the program");
    await assertNativeAgrees();
});

test("copied C++ gives the checksum of straight shots", async () => {
    await type('{"fire": {"speed": 300, "spread": 9000}}');
    await assertNativeAgrees();
});

test("copied C++ gives the checksum with every field set, some to their extremes", async () => {
    await type(`{"life": 4294967295,
        "fire": {"pattern": {"Spiral": {"arms": 3, "step": -2147483648}}, "rate": {"charge": 7, "cost": 20}, "windup": 2,
            "burst": {"count": 2, "gap": 1, "cooldown": 3}, "speed": 200, "spread": 1, "muzzle": -900,
            "stack": {"count": 2, "step": 5}},
        "motion": {"accel": [1e-7, -0.3], "thrust": 0.1234567891, "keep": 0.999, "min_speed": -2147483648,
            "max_speed": 2147483647.9999999998, "turn": -1, "seek": 2147483647, "goal": 3, "delay": 4, "bounces": 1,
            "vel": [0.5, -2], "heading": [-2147483648, 1], "axis": [0, 0, 1]}}`);
    await assertNativeAgrees();
});

test("copied C++ gives the checksum with the rules of weapons", async () => {
    await type(`{"fire": {"speed": 900, "muzzle": 900, "swept": true, "magazine": 5, "reload": 9},
        "motion": {"seek": 500, "bounces": 3, "restitution": 0.5, "friction": 0.1, "edge": "Wrap", "drift": [9, -9],
            "drag": 1e-6, "pull": -0.5, "reach": 90000, "arrive": true, "lead": true, "attached": true}}`);
    await assertNativeAgrees();
});

test("copied C++ gives the checksum of BulletML, whose text cannot become code", async () => {
    await pick(page, "fireworks");
    await slide("Rank", 83);
    await type(`${(await text()).replace("ember", "émber")}<!-- )xml"; )xml1";\n#error escaped \\\n-->`);
    await aim(50, 60);
    await slide("Tick", 130);
    await slide("Tick", 400);
    await assertNativeAgrees();
});

test("the address holds the pattern", async () => {
    await pick(page, "lotus");
    await slide("Rank", 20);
    const link = await copy("link");
    await page.waitForURL((url) => url.href === link);
    const other = await visit(link);
    assert.equal(await text(other), await text());
    assert.equal(await read("rank-reading", other), "0.20");
    assert.equal(await read("checksum", other), await read("checksum"));
    await other.goto(link.replace("rank=20", "rank=x"));
    await other.getByText("0.50").waitFor();
    await other.close();
});

test("a mistake shows its message and line, and the last good pattern plays on", async () => {
    const [good, sum] = [await text(), await read("checksum")];
    for (const [pattern, message] of [
        ['{\n"fire": {\n"speed": 3\n"windup": 1}}', /^line 4, .*comma missing/],
        ['{\n"fire": {\n// "sped": 1\n"sped": 3}}', /^line 4: fire: unknown key "sped"; did you mean "speed"/],
        ['{"fire": {"stack": {"count": 1},\n"Burst": {\n"count": -1},\n"speed": 1}}', /^line 3: fire.burst.count: /],
        ['{"motion": {\n"accel": [0, true]}}', /^line 2: motion.accel\[1\]: /],
        ['{\n\n"lfie": 3}', /^line 3: unknown key "lfie"/],
        ['<bulletml>\n<action label="top">\n<wiat/></action></bulletml>', /^line 3: unknown element "wiat"/],
        ["", /^line 1: the text holds no JSON/],
    ]) {
        await type(pattern);
        assert.match(await read("mistake"), message);
        assert.equal(await read("checksum"), sum);
    }
    assert.equal(await copy("JSON"), good);
    await click("Play");
    await reach(320);
    await type(good);
    assert.equal(await read("mistake"), "");
});

test("what a link carries stays text", async () => {
    const markup = '{"<img src=x onerror=alert(1)>": "</textarea></script><b>"}';
    await page.goto(linkTo(markup));
    await page.getByText('unknown key "<img src=x').waitFor();
    assert.equal(await text(), markup);
    assert.equal(await page.locator("img, b").count(), 0);

    await page.goto(linkTo("x".repeat(500_000)));
    await page.getByText("limit of 100,000 characters").waitFor();
    await page.goto(linkTo("\n".repeat(90_000)));
    await page.getByText("limit of 5,000 lines").waitFor();
    assert.equal(await text(), "");
    await page.goto(`${address}#text=%7B%7D%00%ff%`);
    await page.getByText("a zero byte is not JSON").waitFor();
});

test("a pattern that asks for too much is held to the limits, and the page still answers", async () => {
    const forever = (body) => `<repeat><times>2000000000</times><action>${body}</action></repeat>`;
    const top = (body) => `<bulletml><action label="top">${body}</action></bulletml>`;
    const split = '<fire><bulletRef label="b"/></fire>'.repeat(2);
    for (const [pattern, warning] of [
        ['{"fire": {"rate": {"charge": 4294967295}}, "motion": {"seek": 9, "bounces": 9}}', /at most 65,536 shots/],
        ['{"fire": {"pattern": {"Ring": {"count": 65536}}, "speed": 1}}', /pool is full/],
        [top(forever("")), /loops or fires without a wait/],
        [top(forever("<fire><bullet/></fire>")), /loops or fires without a wait/],
        [top(split).replace("</b", `<bullet label="b"><action><wait>1</wait>${split}</action></bullet></b`), /is full/],
    ]) {
        await page.getByLabel("Pattern", { exact: true }).fill(pattern);
        await page.getByRole("slider", { name: "Tick" }).fill("3600");
        await page.locator("#warning", { hasText: warning }).waitFor();
        await slide("Tick", 0);
        await pick(page, "galaxy");
        assert.equal(await read("warning"), "");
    }
});

test("it works by keyboard", async () => {
    await page.getByRole("button", { name: "loom" }).focus();
    await press("Enter");
    assert.equal(await read("language"), "BulletML");
    await press("Tab");
    const sight = () => page.locator("#sight").getAttribute("style");
    const before = await sight();
    await press("ArrowUp");
    assert.notEqual(await sight(), before);
    for (const key of "..,.") await press(key);
    assert.equal(await read("tick"), "302");
    await press("Space");
    await reach(310);
    await press("Space");
    assert.ok(await page.getByRole("button", { name: "Play" }).isVisible());
});

test("with no clipboard, it shows the text to copy", async () => {
    await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
    await click("Copy JSON");
    assert.equal(await page.getByRole("dialog").getByRole("textbox").inputValue(), await text());
    await click("Close");
    await page.evaluate(() => delete navigator.clipboard.writeText);
});

test("it fits a narrow screen", async () => {
    await page.setViewportSize({ width: 320, height: 640 });
    await settle(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    await page.getByRole("slider", { name: "Bounces" }).click();
    assert.match(await text(), /"bounces": 4/);
    const { y, width, height } = await page.locator("#field").boundingBox();
    assert.ok(y >= 0 && width > 250 && width === height, "the field is still in view");
});
