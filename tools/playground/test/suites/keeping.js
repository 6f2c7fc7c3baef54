// Files, links and drafts.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { address, linkTo, timeout } from "../browser.js";
import { start } from "../run.js";

export function keeping(studio) {
    const folder = mkdtempSync(join(tmpdir(), "salvo-"));
    after(() => rmSync(folder, { recursive: true }));

    async function open(name, bytes) {
        writeFileSync(join(folder, name), bytes);
        const [chooser] = await Promise.all([studio.page.waitForFileChooser(), studio.click("#open")]);
        await chooser.accept([join(folder, name)]);
        await studio.until((name) => document.body.textContent.includes(name), name);
        await studio.settle();
    }

    /** Presses Save, and gives the text of the file of that name. */
    async function save(name) {
        const session = await studio.page.createCDPSession();
        const downloadPath = join(folder, "saved");
        await session.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath, eventsEnabled: true });
        const ended = new Promise((done) =>
            session.on("Browser.downloadProgress", ({ state }) => state !== "inProgress" && done(state)),
        );
        await studio.click("#save");
        assert.equal(await Promise.race([ended, sleep(timeout, "it never ended", { ref: false })]), "completed");
        return readFileSync(join(downloadPath, name), "utf8");
    }

    test("a file opens with any line ends and in UTF-8 or UTF-16, and is saved under its name", async () => {
        const text = "# café\npattern main { repeat every 5 { fire } }\n";
        const windows = `\ufeff${text.replaceAll("\n", "\r\n")}`;
        for (const [name, bytes] of [
            ["marked.salvo", windows],
            ["little.salvo", Buffer.from(windows, "utf16le")],
            ["big.salvo", Buffer.from(text, "utf16le").swap16()],
        ]) {
            await open(name, bytes);
            assert.deepEqual([await studio.text(), await studio.read("mistake")], [text, ""], name);
        }
        const xml = '<?xml version="1.0" encoding="ISO-8859-1"?><bulletml><action label="topé"/></bulletml>';
        await open("latin.xml", Buffer.from(xml, "latin1"));
        assert.equal(await studio.text(), xml);

        await studio.write(`${text}typo`);
        assert.equal(await save("latin.salvo"), `${text}typo`);
    });

    test("a file opens at the usual rank, and a rank that is not the usual one has its control", async () => {
        const checksum = await studio.read("checksum");
        await studio.follow(`${linkTo(start)}&rank=90`);
        assert.equal(await studio.reading("Rank"), "0.9");
        await open("plain.salvo", start);
        assert.deepEqual([await studio.read("checksum"), await studio.count('[aria-label="Rank"]')], [checksum, 0]);
        await studio.write('import "shots.salvo"\npattern main { fire needle("gold") }');
        assert.equal(await studio.reading("Rank"), "0.5");
    });

    test("saved XML declares the encoding that it has", async () => {
        const xml = (name) => `<?xml version="1.0" encoding="${name}"?><bulletml><action label="topé"/></bulletml>`;
        await open("declared.xml", Buffer.from(xml("ISO-8859-1"), "latin1"));
        assert.equal(await save("declared.xml"), xml("UTF-8"));
    });

    test("a name keeps its marks, and is cut between letters", async () => {
        for (const [name, kept] of [
            ["गोली", "गोली"],
            ["cafe\u0301", "cafe\u0301"],
            [`a${"𠮷".repeat(70)}`, `a${"𠮷".repeat(59)}`],
        ]) {
            await studio.follow(`${address}#${new URLSearchParams({ name, text: start })}`);
            assert.equal(await studio.read("file"), `${kept}.salvo`);
        }
    });

    test("a file that is huge or is not text is refused, and costs nothing", async () => {
        for (const [name, bytes, message] of [
            ["huge.salvo", "#".repeat(5_000_000), /huge.salvo was not opened: .*limit of 100,000 characters/],
            ["picture.png", Buffer.from([0x89, 0x50, 0, 0, 0xff]), /not text in UTF-8 or UTF-16/],
        ]) {
            await open(name, bytes);
            assert.match(await studio.read("notice-text"), message);
            assert.equal(await studio.text(), start);
        }
    });

    test("a dropped file opens", async () => {
        await studio.page.evaluate(() => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(['{"life": 3}'], "dropped.json"));
            document.querySelector(".cm-content").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        });
        await studio.untilReads("file", "dropped.json");
        assert.equal(await studio.text(), '{"life": 3}');
    });

    test("a copied link opens the same text, rank and bits, and with no clipboard it is shown", async () => {
        await studio.pick("fence.salvo");
        await studio.enter("Rank", 0.2);
        const state = async () => [await studio.text(), await studio.reading("Rank"), await studio.read("checksum")];
        const before = await state();
        await studio.page
            .browserContext()
            .setPermission("*", { permission: { name: "clipboard-read" }, state: "granted" });
        // The news is shown only for a moment, so the page itself watches for it.
        await studio.page.evaluate(() => {
            const news = document.querySelector("#news");
            new MutationObserver(() => (window.firstNews ||= news.textContent)).observe(news, { childList: true });
        });
        await studio.click("#copy-link");
        await studio.until(() => window.firstNews === "Copied");
        const link = await studio.page.evaluate(() => navigator.clipboard.readText());
        await studio.until((link) => location.href === link, link);

        await studio.page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
        await studio.click("#copy-link");
        assert.equal(await studio.value("dialog[open] textarea"), link);
        await studio.page.evaluate(() => localStorage.clear());
        await studio.visit(link);
        assert.deepEqual(await state(), before);
    });

    test("a damaged link says so, and shows what it has", async () => {
        const link = await studio.form("Link");
        for (const [url, message, text] of [
            [`${address}#nothing`, /holds no pattern/, start],
            [link.slice(0, link.indexOf("+from")), /cut short: it has 17 of its \d+ characters/, "param petals = 12"],
            [`${address}#text=%7B%7D%ff%`, /is damaged/, "{}\ufffd%"],
            [`${linkTo("{}")}&rank=x`, /rank is damaged/, "{}"],
        ]) {
            await studio.follow(url);
            assert.match(await studio.read("notice-text"), message);
            assert.equal(await studio.text(), text);
        }
    });

    test("a text that is too long is kept, though it does not play", async () => {
        const long = `${start}${"# padding\n".repeat(11_000)}`;
        await studio.write(long);
        assert.match(await studio.read("mistake"), /limit of 100,000 characters/);
        await studio.reload();
        assert.ok((await studio.text()) === long);
    });

    test("a draft comes back in a new visit, and is in the list beside a link", async () => {
        await studio.write("my draft {");
        await studio.visit();
        assert.equal(await studio.text(), "my draft {");
        await studio.visit(linkTo(start));
        assert.equal(await studio.text(), start);
        await studio.click("#list .name");
        assert.equal(await studio.text(), "my draft {");
    });

    test("a damaged draft says so, and what is left of it is shown", async () => {
        await studio.page.evaluate(() => localStorage.setItem("salvo-playground-draft", '{"text": "my dra'));
        await studio.visit();
        assert.match(await studio.read("notice-text"), /draft was damaged/);
        assert.equal(await studio.text(), '{"text": "my dra');
    });
}
