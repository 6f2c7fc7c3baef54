// Opens and saves files.
import { find, make, notify, onPress } from "../dom";
import { cleanText, defaults, fileOf, longestText, nameOfFile, type Pattern } from "../pattern";

/** No text of the longest length takes more, in any encoding that is read. */
const mostBytes = 4 * longestText;

/** Without a mark, the zero half of the first letter shows UTF-16. XML may name an encoding of its own. */
function encodingOf(bytes: Uint8Array): string {
    const [first, second] = bytes;
    if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
    if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
    const start = String.fromCharCode(...bytes.subarray(0, 200));
    const named = /^<\?xml[^>]* encoding=["']([\w-]+)/.exec(start)?.[1];
    return named && !/^utf/i.test(named) ? named : "utf-8";
}

function decode(bytes: Uint8Array): string | null {
    // An editor may have saved it as UTF-8, whatever its XML still declares.
    const encoding = encodingOf(bytes);
    for (const guess of encoding.startsWith("utf") ? [encoding] : ["utf-8", encoding]) {
        try {
            const text = new TextDecoder(guess, { fatal: true }).decode(bytes);
            if (!text.includes("\0")) return cleanText(text);
        } catch {
            // It is not in that encoding.
        }
    }
    return null;
}

/** Gives the text, or throws an Error that says why not. */
async function textOf(file: File): Promise<string> {
    const tooLong = new Error(`it is past the limit of ${longestText.toLocaleString("en")} characters`);
    if (file.size > mostBytes) throw tooLong;
    const text = decode(new Uint8Array(await file.arrayBuffer()));
    if (text === null) throw new Error("it is not text in UTF-8 or UTF-16");
    if (text.length > longestText) throw tooLong;
    return text;
}

/** A file is saved as UTF-8, so its XML must declare no other encoding, or a game would misread its labels. */
const declaringUtf8 = (text: string) =>
    text.replace(/^(<\?xml[^>]*\sencoding\s*=\s*["'])(?!utf-8["'])[\w.-]+/i, "$1UTF-8");

export function download(name: string, text: string): void {
    const href = URL.createObjectURL(new Blob([declaringUtf8(text)], { type: "application/octet-stream" }));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Several files may be opened at once, so that one can import the others. */
export function handleFiles(current: () => Pattern, open: (patterns: Pattern[]) => void): void {
    const chooser = find("chooser", HTMLInputElement);
    const save = () => download(fileOf(current()), current().text);

    async function read(files: File[]): Promise<void> {
        const [patterns, refusals] = [[] as Pattern[], [] as string[]];
        for (const file of files) {
            try {
                patterns.push({ ...defaults, text: await textOf(file), name: nameOfFile(file.name) });
            } catch (error) {
                refusals.push(
                    `${file.name} was not opened: ${error instanceof Error ? error.message : String(error)}.`,
                );
            }
        }
        if (patterns.length > 0) open(patterns);
        if (refusals.length > 0) notify(refusals.join(" "));
    }

    onPress("open", () => chooser.click());
    onPress("save", save);
    chooser.onchange = async () => {
        await read(Array.from(chooser.files ?? []));
        chooser.value = ""; // so that the same file can be chosen again
    };
    addEventListener("keydown", (event) => {
        if (!(event.ctrlKey || event.metaKey) || (event.key !== "s" && event.key !== "o")) return;
        event.preventDefault();
        if (event.key === "s") save();
        else chooser.click();
    });
    // A browser would leave the page for a file that is dropped on it, and the editor would paste it in.
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    const onDrop = (event: DragEvent) => {
        const files = Array.from(event.dataTransfer?.files ?? []);
        if (files.length === 0) return;
        event.preventDefault();
        event.stopPropagation();
        void read(files);
    };
    addEventListener("drop", onDrop, { capture: true });
}
