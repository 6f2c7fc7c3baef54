// Follows the saves of a file, when `npx salvo studio FILE` serves the page.
import { notify } from "../dom";
import { cleanText, defaults, nameOfFile, readFiles, type Pattern } from "../pattern";

function patternOf(message: string): Pattern | null {
    try {
        const { name, text, files: given } = JSON.parse(message) as Record<string, unknown>;
        const files = readFiles(given);
        if (typeof name !== "string" || typeof text !== "string" || !files) return null;
        return { ...defaults, name: nameOfFile(name), text: cleanText(text), files };
    } catch {
        return null;
    }
}

export function follow(onSave: (pattern: Pattern) => void): void {
    if (!new URLSearchParams(location.search).has("follow")) return;
    if (location.protocol === "file:") return notify("To follow a file's saves, run: npx salvo studio FILE");
    const source = new EventSource("/follow");
    let [last, isLost] = ["", false];
    source.onmessage = ({ data }: MessageEvent<string>) => {
        if (isLost) notify("");
        isLost = false;
        // A connection that comes back repeats the last save, which must not interrupt any typing.
        if (data === last) return;
        last = data;
        const pattern = patternOf(data);
        if (pattern) onSave(pattern);
        else notify("salvo studio sent something that is not a file.");
    };
    source.onerror = () => {
        if (!isLost) notify("salvo studio does not answer, so the file's saves are not followed.");
        isLost = true;
    };
}
