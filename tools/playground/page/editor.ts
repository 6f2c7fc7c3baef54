// The pattern as text, with line numbers and its mistake.
import { find, write } from "./dom";
import { locate } from "./mistake";
import { excess, isBulletml } from "./pattern";

export class Editor {
    private readonly area = find("text", HTMLTextAreaElement);

    constructor(onChange: () => void) {
        this.area.oninput = onChange;
        this.area.onscroll = () => (find("lines", HTMLElement).scrollTop = this.area.scrollTop);
    }

    get text(): string {
        return this.area.value;
    }

    /** One that is too long is left out. */
    set text(text: string) {
        this.area.value = excess(text) ? "" : text;
    }

    /** Shows what the library said of the text: a mistake, or "". */
    report(message: string): void {
        const { area, text } = this;
        const mistake = message ? locate(message, text) : null;
        const lines = excess(text) ? [] : text.split("\n");
        write("lines", lines.map((_, index) => index + 1).join("\n"));
        write("language", isBulletml(text) ? "BulletML" : "JSON");
        write("mistake", mistake?.message ?? "");
        area.ariaInvalid = String(mistake !== null);
        area.style.setProperty("--line", String(mistake?.line ?? 0));
    }
}
