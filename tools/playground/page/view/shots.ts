// Draws shots, beams and trails. The context's units are the field's pixels.
import { boxOf, margin, px } from "../play/rules";
import { ScriptShow } from "../play/script";
import type { Show } from "../play/show";
import { colourer, css, type Colour } from "./colours";

type Context = CanvasRenderingContext2D;

/** Past this many, shots are specks: a canvas is slow at so many images, and they would be one blur. */
const crowd = 6000;

/** The pieces of trail that are drawn. More would hold up the page for seconds. */
const mostSegments = 50_000;

/** JSON and BulletML have points for shots, which are drawn with this radius. */
const pointRadius = 3.2;

/** A glow reaches this many radii. */
const glowReach = 2.2;

const glows = new Map<Colour, HTMLCanvasElement>();

function glowOf(colour: Colour): HTMLCanvasElement {
    let canvas = glows.get(colour);
    if (canvas) return canvas;
    const half = 32;
    canvas = Object.assign(document.createElement("canvas"), { width: 2 * half, height: 2 * half });
    const context = canvas.getContext("2d")!;
    const light = context.createRadialGradient(half, half, 0, half, half, half);
    light.addColorStop(0.4 / glowReach, "white");
    light.addColorStop(0.72 / glowReach, css(colour));
    light.addColorStop(0.96 / glowReach, css(colour));
    light.addColorStop(1.1 / glowReach, css(colour, 0.3));
    light.addColorStop(1.6 / glowReach, css(colour, 0.08));
    light.addColorStop(1, css(colour, 0));
    context.fillStyle = light;
    context.fillRect(0, 0, 2 * half, 2 * half);
    glows.set(colour, canvas);
    return canvas;
}

/** Says whether the shot in a slot of the pool can hurt. */
function harmTest(show: Show): (slot: number) => boolean {
    if (!(show instanceof ScriptShow)) return () => true;
    const { u32, stride, offsets } = show.pool.within({
        pos: { x: 0, y: 0 },
        half: boxOf(show.field.half, margin).max,
        layers: 1,
    });
    const harmful = new Uint8Array(show.field.capacity);
    for (let at = offsets.id / 4; at < u32.length; at += stride / 4) harmful[u32[at]!] = 1;
    return (slot) => harmful[slot] === 1;
}

/** Lines of one look and width, which share a path so that their joints do not show. */
interface Bundle {
    path: Path2D;
    colour: Colour;
    radius: number;
    harmful: boolean;
}

class Lines {
    private readonly bundles = new Map<string, Bundle>();

    pathFor(colour: Colour, radius: number, harmful: boolean): Path2D {
        const key = `${colour.join()} ${radius} ${harmful}`;
        if (!this.bundles.has(key)) this.bundles.set(key, { path: new Path2D(), colour, radius, harmful });
        return this.bundles.get(key)!.path;
    }

    draw(context: Context, hitboxes: boolean): void {
        context.lineCap = context.lineJoin = "round";
        for (const { path, colour, radius, harmful } of this.bundles.values()) {
            const stroke = (style: string, width: number) => {
                context.strokeStyle = style;
                context.lineWidth = width;
                context.stroke(path);
            };
            if (!harmful) {
                stroke(css(colour, 0.4), Math.max(2 * radius, 1.2));
            } else if (hitboxes) {
                stroke("white", Math.max(2 * radius, 1));
                if (radius > 1) stroke(css(colour), 2 * radius - 1.5);
            } else {
                stroke(css(colour, 0.16), 3.6 * radius);
                stroke(css(colour), 2 * radius);
                stroke("#fffd", 0.8 * radius);
            }
        }
    }
}

/** Adds the beams and the trails. It gives the slots that have one. */
function addLasers(lines: Lines, show: Show, alpha: number, hurts: (slot: number) => boolean): Set<number> {
    const colourOf = colourer(show);
    const slots = new Set<number>();
    const { f32, u32, stride, offsets } = show.pool.drawLasers({ alpha, scale: 1 / px });
    for (let at = 0; at < Math.min(f32.length, (mostSegments * stride) / 4); at += stride / 4) {
        const [from, to] = [at + offsets.from / 4, at + offsets.to / 4];
        const [radius, slot] = [f32[at + offsets.radius / 4]!, u32[at + offsets.id / 4]!];
        const path = lines.pathFor(colourOf(u32[at + offsets.tag / 4]!), radius, radius > 0 && hurts(slot));
        path.moveTo(f32[from]!, f32[from + 1]!);
        path.lineTo(f32[to]!, f32[to + 1]!);
        slots.add(slot);
    }
    return slots;
}

let specks: { image: ImageData; canvas: HTMLCanvasElement } | undefined;

function drawCrowd(context: Context, show: Show, alpha: number): void {
    const { half } = show.field;
    const [width, height] = [2 * half.x, 2 * half.y];
    if (specks?.image.width !== width) {
        const canvas = Object.assign(document.createElement("canvas"), { width, height });
        specks = { image: new ImageData(width, height), canvas };
    }
    const { data } = specks.image;
    data.fill(0);
    const colourOf = colourer(show);
    const { f32, u32, stride, offsets } = show.pool.draw({ alpha, scale: 1 / px });
    const square = [0, 4, 4 * width, 4 * width + 4];
    for (let at = 0; at < f32.length; at += stride / 4) {
        const x = Math.floor(f32[at]! + half.x);
        const y = Math.floor(f32[at + 1]! + half.y);
        if (x < 0 || y < 0 || x >= width - 1 || y >= height - 1) continue;
        const colour = colourOf(u32[at + offsets.tag / 4]!);
        for (const corner of square) {
            const pixel = 4 * (y * width + x) + corner;
            data[pixel] = colour[0];
            data[pixel + 1] = colour[1];
            data[pixel + 2] = colour[2];
            data[pixel + 3]! += 170;
        }
    }
    specks.canvas.getContext("2d")!.putImageData(specks.image, 0, 0);
    context.drawImage(specks.canvas, -half.x, -half.y);
}

/** `alpha` is how far through the last tick to draw. With `hitboxes`, a shot is drawn as just the part that hurts. */
export function drawShots(context: Context, show: Show, alpha: number, hitboxes: boolean): void {
    const hurts = harmTest(show);
    const lines = new Lines();
    const lasers = addLasers(lines, show, alpha, hurts);
    if (show.pool.size > crowd) {
        lines.draw(context, hitboxes);
        return drawCrowd(context, show, alpha);
    }

    const colourOf = colourer(show);
    const view = { alpha, scale: 1 / px };
    const [sprites, details] = [show.pool.draw(view), show.pool.drawDetails(view)];
    const [{ f32, u32, offsets }, { f32: sizes, u32: ids, offsets: more }] = [sprites, details];
    const usualRadius = show instanceof ScriptShow ? 1 : pointRadius * Math.min(1, Math.sqrt(2000 / sprites.length));
    for (let index = 0; index < sprites.length; ++index) {
        const [at, detail] = [(index * sprites.stride) / 4, (index * details.stride) / 4];
        const slot = ids[detail + more.id / 4]!;
        if (lasers.has(slot)) continue;
        const [x, y, colour] = [f32[at]!, f32[at + 1]!, colourOf(u32[at + offsets.tag / 4]!)];
        const [radius, length] = [sizes[detail + more.radius / 4]!, sizes[detail + more.length / 4]!];
        if (length > 0 || hitboxes) {
            const heading = at + offsets.heading / 4;
            const reach = Math.max(length / 2, 0.01); // a line of no length is not drawn
            const [dx, dy] = [f32[heading]! * reach, f32[heading + 1]! * reach];
            const path = lines.pathFor(colour, Math.max(radius, 0.75), hurts(slot));
            path.moveTo(x - dx, y - dy);
            path.lineTo(x + dx, y + dy);
        } else {
            const reach = glowReach * (radius || usualRadius);
            context.globalAlpha = hurts(slot) ? 1 : 0.35;
            context.drawImage(glowOf(colour), x - reach, y - reach, 2 * reach, 2 * reach);
        }
    }
    context.globalAlpha = 1;
    lines.draw(context, hitboxes);
}

/** Clears a canvas, and gives its context with the whole field fitted to its width. */
export function contextFor(canvas: HTMLCanvasElement, show: Show): Context {
    const context = canvas.getContext("2d")!;
    const scale = canvas.width / (2 * show.field.half.x);
    context.resetTransform();
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
    return context;
}
