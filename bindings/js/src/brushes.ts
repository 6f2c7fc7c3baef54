// The three ways in which the renderer puts a shot on a canvas: as a glow, as a line, or among a crowd of flat discs.
import { css, type Color } from "./colors.js";

type Context = CanvasRenderingContext2D;

/** A glow reaches this many radii. */
const glowReach = 2.2;
const mostGlows = 1024;
const glows = new Map<number, CanvasImageSource>();

const packed = (color: Color) => color[0] | (color[1] << 8) | (color[2] << 16);

function spareContext(width: number, height: number): Context {
    const canvas =
        typeof document === "object"
            ? Object.assign(document.createElement("canvas"), { width, height })
            : new OffscreenCanvas(width, height);
    return canvas.getContext("2d") as Context;
}

function glowOf(color: Color): CanvasImageSource {
    const known = glows.get(packed(color));
    if (known) return known;
    const half = 32;
    const context = spareContext(2 * half, 2 * half);
    const light = context.createRadialGradient(half, half, 0, half, half, half);
    light.addColorStop(0.4 / glowReach, "white");
    light.addColorStop(0.72 / glowReach, css(color));
    light.addColorStop(0.96 / glowReach, css(color));
    light.addColorStop(1.1 / glowReach, css(color, 0.3));
    light.addColorStop(1.6 / glowReach, css(color, 0.08));
    light.addColorStop(1, css(color, 0));
    context.fillStyle = light;
    context.fillRect(0, 0, 2 * half, 2 * half);
    if (glows.size === mostGlows) glows.clear();
    glows.set(packed(color), context.canvas);
    return context.canvas;
}

export function drawGlow(context: Context, x: number, y: number, radius: number, color: Color): void {
    const reach = glowReach * radius;
    context.drawImage(glowOf(color), x - reach, y - reach, 2 * reach, 2 * reach);
}

/** How a line is drawn. */
export interface Pen {
    color: Color;
    radius: number;
    opacity: number;
    harmless: boolean;
}

/** Lines that look alike share a path, so that their joints do not show. */
export class Lines {
    readonly #bundles = new Map<string, Pen & { path: Path2D }>();

    add(pen: Pen, x: number, y: number, toX: number, toY: number): void {
        const key = `${packed(pen.color)} ${pen.radius} ${pen.opacity} ${pen.harmless}`;
        let bundle = this.#bundles.get(key);
        if (!bundle) this.#bundles.set(key, (bundle = { ...pen, path: new Path2D() }));
        bundle.path.moveTo(x, y);
        bundle.path.lineTo(toX, toY);
    }

    draw(context: Context, hitboxes: boolean, ownAlpha: number): void {
        context.lineCap = context.lineJoin = "round";
        for (const { path, color, radius, opacity, harmless } of this.#bundles.values()) {
            const stroke = (style: string, width: number) => {
                context.strokeStyle = style;
                context.lineWidth = width;
                context.stroke(path);
            };
            context.globalAlpha = ownAlpha * opacity;
            if (harmless) {
                stroke(css(color, 0.4), Math.max(2 * radius, 1.2));
            } else if (hitboxes) {
                stroke("white", Math.max(2 * radius, 1));
                if (radius > 1) stroke(css(color), 2 * radius - 1.5);
            } else {
                stroke(css(color, 0.16), 3.6 * radius);
                stroke(css(color), 2 * radius);
                stroke("#fffd", 0.8 * radius);
            }
        }
    }
}

let layer: { context: Context; image: ImageData } | undefined;

/** Flat discs, written straight into one image. A canvas is slow at thousands of images, and they would be one blur. */
export class Crowd {
    readonly #target: Context;
    readonly #pixels: Uint32Array;
    readonly #width: number;
    readonly #height: number;
    /** The canvas's pixels in one of the image's, which is no finer than the world's. */
    readonly #cell: number;
    /** From the world's pixels to the image's. */
    readonly #place: Record<"a" | "b" | "c" | "d" | "e" | "f" | "zoom", number>;

    constructor(target: Context) {
        const { a, b, c, d, e, f } = target.getTransform();
        const zoom = Math.hypot(a, b);
        const cell = Math.max(zoom, 1);
        const [width, height] = [
            Math.ceil(target.canvas.width / cell) || 1,
            Math.ceil(target.canvas.height / cell) || 1,
        ];
        if (layer?.image.width !== width || layer.image.height !== height)
            layer = { context: spareContext(width, height), image: new ImageData(width, height) };
        this.#target = target;
        this.#pixels = new Uint32Array(layer.image.data.buffer).fill(0);
        this.#width = width;
        this.#height = height;
        this.#cell = cell;
        this.#place = {
            a: a / cell,
            b: b / cell,
            c: c / cell,
            d: d / cell,
            e: e / cell,
            f: f / cell,
            zoom: zoom / cell,
        };
    }

    add(x: number, y: number, radius: number, color: Color, opacity: number): void {
        const { a, b, c, d, e, f, zoom } = this.#place;
        const pixels = this.#pixels;
        const width = this.#width;
        const across = a * x + c * y + e;
        const down = b * x + d * y + f;
        const reach = Math.max(radius * zoom, 1);
        const alpha = Math.round(255 * opacity);
        const ink = packed(color) | (alpha << 24);
        const bottom = Math.min(Math.round(down + reach), this.#height);
        for (let row = Math.max(Math.round(down - reach), 0); row < bottom; ++row) {
            const rise = row + 0.5 - down;
            const half = Math.sqrt(Math.max(reach * reach - rise * rise, 0));
            const end = row * width + Math.min(Math.round(across + half), width);
            for (let at = row * width + Math.max(Math.round(across - half), 0); at < end; ++at)
                if (pixels[at]! >>> 24 <= alpha) pixels[at] = ink; // a faint shot must not hide one that hurts
        }
    }

    draw(): void {
        const [target, { context, image }] = [this.#target, layer!];
        context.putImageData(image, 0, 0);
        target.save();
        target.setTransform(this.#cell, 0, 0, this.#cell, 0, 0);
        target.drawImage(context.canvas, 0, 0);
        target.restore();
    }
}
