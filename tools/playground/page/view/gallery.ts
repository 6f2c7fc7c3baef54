// The patterns to start from, each with a picture that the library has just played.
import presets from "page:presets";
import type { Salvo } from "salvo";
import { find, make } from "../dom";
import { defaults, languageNames, languageOf, type Pattern } from "../pattern";
import { ship } from "../play/rules";
import { startShow } from "../play/start";
import { contextFor, drawShots } from "./shots";

const patternOf = ({ name, text }: (typeof presets)[number]): Pattern => ({ ...defaults, name, text });

export const firstPreset = patternOf(presets.find(({ name }) => name === "familiars")!);

const breathe = () => new Promise((resolve) => setTimeout(resolve));

/** It works a little at a time, so that the page answers meanwhile. */
async function paint(canvas: HTMLCanvasElement, salvo: Salvo, pattern: Pattern, tick: number): Promise<void> {
    await breathe();
    const show = startShow(salvo, pattern);
    if (typeof show === "string") throw new Error(`the preset ${pattern.name} is wrong: ${show}`);
    for (let began = performance.now(); show.notes.now < tick; show.tick(ship.start, false)) {
        if (performance.now() - began < 8) continue;
        await breathe();
        began = performance.now();
    }
    const context = contextFor(canvas, show);
    context.translate(0, -show.field.emitter.y / 2);
    drawShots(context, show, 1, false);
    show.dispose();
    canvas.ariaBusy = "false";
}

export class Gallery {
    private readonly buttons = new Map<string, HTMLButtonElement>();

    constructor(salvo: Salvo, onPick: (pattern: Pattern) => void) {
        let queue = Promise.resolve();
        for (const [language, title] of Object.entries(languageNames)) {
            const shelf = make("div", { role: "group", ariaLabel: title });
            for (const preset of presets.filter(({ text }) => languageOf(text) === language)) {
                const pattern = patternOf(preset);
                const canvas = make("canvas", { width: 192, height: 192, ariaBusy: "true", ariaHidden: "true" });
                const title = /^# (.*)|<!-- (.*) -->/m.exec(pattern.text)?.slice(1).join("") ?? "";
                const button = make("button", { title }, canvas, make("span", {}, pattern.name));
                button.dataset.file = `${pattern.name}.${language}`;
                button.onclick = () => onPick(pattern);
                shelf.append(button);
                this.buttons.set(pattern.text, button);

                const watcher = new IntersectionObserver((entries) => {
                    if (!entries.some((entry) => entry.isIntersecting)) return;
                    watcher.disconnect();
                    queue = queue.then(() => paint(canvas, salvo, pattern, preset.tick));
                });
                watcher.observe(button);
            }
            find("gallery", HTMLElement).append(make("h2", {}, language === "salvo" ? "Patterns" : title), shelf);
        }
    }

    mark(text: string): void {
        for (const [presetText, button] of this.buttons) button.ariaPressed = String(presetText === text);
    }
}
