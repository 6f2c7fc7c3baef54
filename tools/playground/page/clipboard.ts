// Buttons that copy.
import { find, write } from "./dom";

export function copyOnClick(id: string, textToCopy: () => string): void {
    const button = find(id, HTMLButtonElement);
    button.onanimationend = () => {
        button.classList.remove("done");
        write("news", "");
    };
    button.onclick = async () => {
        const text = textToCopy();
        try {
            await navigator.clipboard.writeText(text);
            button.classList.add("done");
            write("news", "Copied");
        } catch {
            // A browser may refuse, and over plain HTTP it has no clipboard at all.
            const area = find("by-hand-text", HTMLTextAreaElement);
            area.value = text;
            find("by-hand", HTMLDialogElement).showModal();
            area.select();
        }
    };
}
