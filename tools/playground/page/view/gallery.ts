// The patterns to start from, each with a picture that the library has just played.
import presets from "page:presets";
import type { Salvo } from "salvo";
import { find, make } from "../dom";
import { inGallery } from "../keep/imports";
import { defaults, fileOf, type Pattern } from "../pattern";
import { ship } from "../play/rules";
import { startShow } from "../play/start";
import { contextFor, drawShow } from "./shots";

const patternOf = ({ name, text }: (typeof presets)[number]): Pattern => ({ ...defaults, name, text });

export const firstPreset = patternOf(presets.find(({ name }) => name === "familiars")!);

const breathe = () => new Promise((resolve) => setTimeout(resolve));

/** It works a little at a time, so that the page answers meanwhile. */
async function paint(canvas: HTMLCanvasElement, salvo: Salvo, pattern: Pattern, tick: number): Promise<void> {
    await breathe();
    const show = startShow(salvo, pattern, inGallery);
    if (typeof show === "string") throw new Error(`the preset ${pattern.name} is wrong: ${show}`);
    const input = { from: ship.start, to: ship.start, cues: [], isScored: false };
    for (let began = performance.now(); show.notes.now < tick; show.tick(input)) {
        if (performance.now() - began < 8) continue;
        await breathe();
        began = performance.now();
    }
    const context = contextFor(canvas, show);
    context.translate(0, -show.field.emitter.y / 2);
    drawShow(context, show, 1, false);
    show.dispose();
    canvas.ariaBusy = "false";
}

export class Gallery {
    private readonly buttons = new Map<string, HTMLButtonElement>();

    constructor(salvo: Salvo, onPick: (pattern: Pattern) => void) {
        let queue = Promise.resolve();
        for (const title of new Set(presets.map(({ shelf }) => shelf))) {
            const shelf = make("div", { role: "group", ariaLabel: title });
            for (const preset of presets) {
                const { tick } = preset;
                if (preset.shelf !== title || tick === undefined) continue;
                const pattern = patternOf(preset);
                const canvas = make("canvas", { width: 192, height: 192, ariaBusy: "true", ariaHidden: "true" });
                const about = /^# (.*)|<!-- (.*) -->/m.exec(pattern.text)?.slice(1).join("") ?? "";
                const button = make("button", { title: about }, canvas, make("span", {}, pattern.name));
                button.dataset.file = fileOf(pattern);
                button.onclick = () => onPick(pattern);
                shelf.append(button);
                this.buttons.set(pattern.text, button);

                const watcher = new IntersectionObserver((entries) => {
                    if (!entries.some((entry) => entry.isIntersecting)) return;
                    watcher.disconnect();
                    queue = queue.then(() => paint(canvas, salvo, pattern, tick));
                });
                watcher.observe(button);
            }
            find("gallery", HTMLElement).append(make("h2", {}, title), shelf);
        }
    }

    mark(text: string): void {
        for (const [presetText, button] of this.buttons) button.ariaPressed = String(presetText === text);
    }
}
