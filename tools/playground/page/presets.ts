// The patterns to start from, each with a picture that the library has just played.
import fireworks from "../../../examples/patterns/fireworks.xml";
import loom from "../../../examples/patterns/loom.xml";
import lotus from "../../../examples/patterns/lotus.xml";
import dahlia from "../presets/dahlia.json";
import fountain from "../presets/fountain.json";
import galaxy from "../presets/galaxy.json";
import ricochet from "../presets/ricochet.json";
import storm from "../presets/storm.json";
import swarm from "../presets/swarm.json";
import { find, make } from "./dom";
import type { Engine } from "./engine";
import { defaultRank, isBulletml, type Pattern } from "./pattern";
import type { Renderer } from "./renderer";
import { openingAim, openingTick } from "./timeline";
import { print, type Weapon } from "./weapon";

function preset(file: string): Pattern {
    return { text: isBulletml(file) ? file : print(JSON.parse(file) as Weapon), rank: defaultRank };
}

export const firstPreset = preset(galaxy);
const files = { galaxy, dahlia, swarm, fountain, ricochet, storm, lotus, fireworks, loom };

function picture(pattern: Pattern, engine: Engine, renderer: Renderer): HTMLCanvasElement {
    const pixels = 128;
    const mistake = engine.load(pattern);
    if (mistake) throw new Error(`a preset is wrong: ${mistake}`);
    while (engine.now < openingTick) engine.tick(openingAim);
    renderer.draw(engine.sprites(1), isBulletml(pattern.text) ? "labels" : "births", 2 * pixels);
    const canvas = make("canvas", { width: pixels, height: pixels });
    canvas.getContext("2d")?.drawImage(renderer.canvas, 0, 0, pixels, pixels);
    return canvas;
}

export class Presets {
    private readonly buttons = new Map<string, HTMLButtonElement>();

    /** It plays each one, so make it before loading the pattern to show. */
    constructor(engine: Engine, renderer: Renderer, onPick: (pattern: Pattern) => void) {
        for (const [name, file] of Object.entries(files)) {
            const pattern = preset(file);
            const caption = make("span", {}, name, " ", make("small", {}, isBulletml(file) ? "BulletML" : "Fire"));
            const button = make("button", {}, picture(pattern, engine, renderer), caption);
            button.onclick = () => onPick(pattern);
            this.buttons.set(pattern.text, button);
        }
        find("presets", HTMLElement).append(...this.buttons.values());
    }

    mark(playing: Pattern): void {
        for (const [text, button] of this.buttons) button.ariaPressed = String(text === playing.text);
    }
}
