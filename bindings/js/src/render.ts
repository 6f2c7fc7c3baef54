// A ready renderer for a 2D canvas. It needs no art: a shot is a glow in the colour of its look.
import { Crowd, drawGlow, Lines, type Pen } from "./brushes.js";
import { checked, describe, finite, withKeys } from "./checks.js";
import { colorOf, css, tinted, type Color } from "./colors.js";
import { SalvoError } from "./error.js";
import type { Box } from "./types.js";
import type { Batch } from "./world-types.js";
import { World } from "./world.js";

/** A class of the browser's, by its name, so that a program for Node can do without the DOM's types. */
type Dom<Name extends string> = typeof globalThis extends Record<Name, { prototype: infer T }> ? T : never;
type Context = Dom<"CanvasRenderingContext2D">;

export interface DrawOptions {
    /** How far through the last tick to draw, as `loop` gives it. The default is 1. */
    alpha?: number;
    /** Whether to draw just the part of each shot that hurts, with no glow and no style. */
    hitboxes?: boolean;
    /** Gives the colour of a look, from its tag and its name. If it gives nothing, `colorOf` does. */
    color?: (look: number, name: string) => Color | undefined;
    /** The radius at which to draw a shot that has no size. The default is 3. */
    pointRadius?: number;
}

export interface RenderOptions extends DrawOptions {
    /** The part of the world to show. By default it is the bounds or, if none were given, the canvas's own pixels. */
    area?: Box;
    /** A CSS colour, or "transparent". The default is a dark blue, on which glows show well. */
    background?: string;
}

/** Past this many shots, the round ones are flat discs. */
const crowd = 6000;
/** The pieces of line that are drawn. More would hold up the page for seconds. */
const mostLines = 50_000;
const harmlessOpacity = 0.35;
/** The width of a world that was given no bounds. */
const boundless = 16_384;

const drawKeys = ["alpha", "hitboxes", "color", "pointRadius"];
const [drawOptions, renderOptions] = [withKeys(...drawKeys), withKeys(...drawKeys, "area", "background")];

function checkWorld(world: unknown): void {
    if (!(world instanceof World))
        throw new SalvoError("handle", `world must be a salvo World, not ${describe(world)}`);
}

/** Draws the batches of one frame. */
class Painter {
    readonly lines = new Lines();
    #linesLeft = mostLines;

    constructor(
        readonly context: Context,
        readonly crowd: Crowd | null,
        readonly hitboxes: boolean,
        readonly pointRadius: number,
        readonly ownAlpha: number,
    ) {}

    paint(batch: Batch, lookColor: Color): void {
        const { context, crowd, hitboxes } = this;
        const { f32, u32, stride, offsets, length: count } = batch.shots;
        const styles = hitboxes || batch.styles.length === 0 ? null : batch.styles.f32;
        const style = batch.styles.offsets;
        const laserPens = new Map<number, Pen>();

        for (let index = 0; index < count; ++index) {
            const at = (index * stride) / 4;
            const x = f32[at + offsets.pos / 4]!;
            const y = f32[at + offsets.pos / 4 + 1]!;
            const harmless = u32[at + offsets.harmless / 4] === 1;
            let [color, opacity, scale, spin] = [lookColor, 1, 1, 0];
            if (styles) {
                const own = (index * batch.styles.stride) / 4;
                const tint = own + style.color / 4;
                color = tinted(color, styles[tint]!, styles[tint + 1]!, styles[tint + 2]!);
                opacity = Math.round(styles[tint + 3]! * 32) / 32;
                scale = Math.abs(styles[own + style.scale / 4]!);
                spin = styles[own + style.angle / 4]!;
                if (scale === 0) opacity = 0;
            }
            if (u32[at + offsets.laser / 4] === 1) {
                laserPens.set(u32[at + offsets.id / 4]!, { color, opacity, harmless, radius: scale });
                continue;
            }

            const radius = f32[at + offsets.radius / 4]! * scale;
            const length = f32[at + offsets.length / 4]! * scale;
            const wide = f32[at + offsets.half / 4]! * scale;
            const tall = f32[at + offsets.half / 4 + 1]! * scale;
            const shown = harmless ? opacity * harmlessOpacity : opacity;
            const round = radius || (hitboxes ? 0.75 : this.pointRadius * scale);
            if (length === 0 && (wide > 0 || tall > 0)) {
                context.globalAlpha = this.ownAlpha * shown;
                context.fillStyle = css(color);
                const [across, down] = [Math.max(wide + radius, 0.5), Math.max(tall + radius, 0.5)];
                context.beginPath();
                context.roundRect(x - across, y - down, 2 * across, 2 * down, radius);
                context.fill();
            } else if (length === 0 && crowd) {
                crowd.add(x, y, radius, color, shown);
            } else if (length === 0 && !hitboxes) {
                context.globalAlpha = this.ownAlpha * shown;
                drawGlow(context, x, y, round, color);
            } else {
                const heading = at + offsets.heading / 4;
                const angle = Math.atan2(f32[heading + 1]!, f32[heading]!) + spin;
                const reach = Math.max(length / 2, 0.01); // a line of no length is not drawn
                const [dx, dy] = [Math.cos(angle) * reach, Math.sin(angle) * reach];
                this.#line(
                    { color, opacity, harmless, radius: Math.max(radius, 0.75) },
                    x - dx,
                    y - dy,
                    x + dx,
                    y + dy,
                );
            }
        }
        this.#lasers(batch, laserPens);
    }

    /** Each pen is that of the shot in a slot, and its radius is how many times as wide to draw that. */
    #lasers({ lasers }: Batch, pens: Map<number, Pen>): void {
        const { f32, u32, stride, offsets } = lasers;
        for (let at = 0; at < f32.length && this.#linesLeft > 0; at += stride / 4) {
            const pen = pens.get(u32[at + offsets.id / 4]!);
            if (!pen) continue;
            const radius = Math.max(f32[at + offsets.radius / 4]! * pen.radius, 0.5);
            const [from, to] = [at + offsets.from / 4, at + offsets.to / 4];
            this.#line({ ...pen, radius }, f32[from]!, f32[from + 1]!, f32[to]!, f32[to + 1]!);
        }
    }

    #line(pen: Pen, x: number, y: number, toX: number, toY: number): void {
        if (this.#linesLeft-- > 0) this.lines.add(pen, x, y, toX, toY);
    }
}

/** Draws a world's shots, beams and trails over what is there. The context's units must be the world's pixels. */
export function drawShots(context: Context, world: World, options: DrawOptions = {}): void {
    checkWorld(world);
    checked(drawOptions, options, "options");
    if (typeof context?.drawImage !== "function")
        throw new SalvoError("argument", `context must be that of a 2D canvas, not ${describe(context)}`);
    const { alpha, hitboxes = false, color, pointRadius = 3 } = options;
    checked(finite, pointRadius, "options.pointRadius");

    const batches = world.drawBatches({ alpha });
    const colors = batches.map(({ look, name }) => color?.(look, name) ?? colorOf(look, name));
    const discs = world.size > crowd ? new Crowd(context) : null;
    const painter = new Painter(context, discs, hitboxes, pointRadius, context.globalAlpha);
    context.save();
    try {
        batches.forEach((batch, index) => painter.paint(batch, colors[index]!));
        painter.lines.draw(context, hitboxes, painter.ownAlpha);
    } finally {
        context.restore();
    }
    discs?.draw();
}

/**
 * Clears a canvas, fits the world to it, and draws its shots. It gives the context, in the world's pixels and with
 * white for its colour, on which to draw the rest of the game.
 */
export function render(
    canvas: Dom<"HTMLCanvasElement"> | Dom<"OffscreenCanvas">,
    world: World,
    options: RenderOptions = {},
): Context {
    checkWorld(world);
    checked(renderOptions, options, "options");
    const context = (typeof canvas?.getContext === "function" && canvas.getContext("2d")) as Context | null | false;
    if (!context)
        throw new SalvoError("argument", `canvas must be a canvas that can draw in 2D, not ${describe(canvas)}`);
    const { area, background = "#0d1022", ...rest } = options;
    const { width, height } = canvas;

    let box = area ?? world.bounds;
    if (!area && box.max.x - box.min.x === boundless) box = { min: { x: 0, y: 0 }, max: { x: width, y: height } };
    const [wide, tall] = [box.max?.x - box.min?.x, box.max?.y - box.min?.y];
    if (area && !(wide > 0 && tall > 0)) throw new SalvoError("argument", "options.area must have a min below its max");
    const zoom = Math.min(width / wide, height / tall);

    context.resetTransform();
    context.globalAlpha = 1;
    context.clearRect(0, 0, width, height);
    context.fillStyle = background;
    context.fillRect(0, 0, width, height);
    context.setTransform(zoom, 0, 0, zoom, (width - zoom * wide) / 2, (height - zoom * tall) / 2);
    context.translate(-box.min.x, -box.min.y);
    drawShots(context, world, rest);
    context.fillStyle = context.strokeStyle = "white";
    return context;
}
