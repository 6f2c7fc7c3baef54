// A button for each signal that a pattern waits for, and what has been sent each way.
import { find, make, write } from "../dom";
import { codeOf } from "../edit/tokens";
import type { Cue } from "../play/show";
import { lastTick } from "../play/timeline";
import { tidy } from "./stops";

/** By name in lower case, each signal that these texts wait for, and whether any reads its value. */
function awaitedIn(texts: string[]): Map<string, boolean> {
    const awaited = new Map<string, boolean>();
    for (const text of texts) {
        const words = codeOf(text, "salvo").flatMap(({ kind, text }) => (kind === "newline" ? [] : text.toLowerCase()));
        for (const [at, word] of words.entries()) {
            if (!word.startsWith('"') || !/^(on|for|until|or)$/.test(words[at - 1] ?? "")) continue;
            const [name, next] = [word.slice(1, -1), words[at + (words[at + 1] === "as" ? 3 : 1)]];
            awaited.set(name, awaited.get(name) === true || next === "with");
        }
    }
    return awaited;
}

/** A value is one that every export can write as it is. */
const valueOf = (box?: HTMLInputElement) =>
    Number(Math.max(-1e9, Math.min(box?.valueAsNumber || 0, 1e9)).toFixed(4)) || 0;

export class Signals {
    private readonly element = find("signals", HTMLElement);
    private layout = "";
    private marked = "";

    constructor(private readonly send: (name: string, value: number) => void) {}

    /** `names` are all the program's signals, and `texts` its files. */
    offer(names: string[], texts: string[]): void {
        const awaited = awaitedIn(names.length > 0 ? texts : []);
        const offered = names.filter((name) => awaited.has(name.toLowerCase()));
        const layout = JSON.stringify(offered.map((name) => [name, awaited.get(name.toLowerCase())]));
        find("signal-row", HTMLElement).hidden = names.length === 0;
        if (layout === this.layout) return;
        this.layout = layout;
        this.element.replaceChildren(
            ...offered.flatMap((name, index) => {
                const settings = { type: "number", step: "any", value: "1", ariaLabel: `${name}, its value` };
                const box = awaited.get(name.toLowerCase()) ? [make("input", settings)] : [];
                const title = `Send this signal${index < 9 ? ` (${index + 1})` : ""}`;
                return [make("button", { title, onclick: () => this.send(name, valueOf(box[0])) }, name), ...box];
            }),
        );
    }

    press(index: number): void {
        this.element.querySelectorAll("button")[index]?.click();
    }

    /** Marks on the timeline what the player has sent, and lists what the pattern has. */
    show(sent: Cue[], heard: Cue[]): void {
        const told = heard.map(({ tick, name, value }) => `${name}${value ? ` ${tidy(value)}` : ""} at ${tick}`);
        write("heard", told.length > 0 ? `It sent ${told.join(", ")}` : "It has sent none.");
        const ticks = sent.map(({ tick }) => tick);
        if (ticks.join() === this.marked) return;
        this.marked = ticks.join();
        const marks = ticks.map((tick) => {
            const mark = make("i", {});
            mark.style.left = `${(100 * tick) / lastTick}%`;
            return mark;
        });
        find("marks", HTMLElement).replaceChildren(...marks);
    }
}
