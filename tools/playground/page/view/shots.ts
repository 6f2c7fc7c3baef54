// Draws a show's shots with the package's renderer. The context's units are the field's pixels.
import { drawShots } from "salvo";
import { Crowd, drawGlow } from "../../../../bindings/js/src/brushes.js";
import { ScriptShow } from "../play/script";
import type { Show } from "../play/show";
import { colourer } from "./colours";

type Context = CanvasRenderingContext2D;

/** Past this many, a canvas is too slow at glows. */
const mostGlows = 6000;

/** JSON and BulletML have points for shots, which are drawn with this radius. */
const pointRadius = 3.2;

/** The renderer takes only a World, so a pool's shots are drawn with its brushes. */
function drawPoints(context: Context, show: Show, alpha: number, hitboxes: boolean): void {
    const colourOf = colourer(show);
    const { f32, u32, stride, offsets, length } = show.sprites(alpha);
    const crowd = hitboxes || length > mostGlows ? new Crowd(context) : null;
    const radius = pointRadius * Math.min(1, Math.sqrt(2000 / length));
    for (let at = 0; at < f32.length; at += stride / 4) {
        const colour = colourOf(u32[at + offsets.tag / 4]!);
        if (crowd) crowd.add(f32[at]!, f32[at + 1]!, 0, colour, 1);
        else drawGlow(context, f32[at]!, f32[at + 1]!, radius, colour);
    }
    crowd?.draw();
}

/** `alpha` is how far through the last tick to draw. With `hitboxes`, a shot is drawn as just the part that hurts. */
export function drawShow(context: Context, show: Show, alpha: number, hitboxes: boolean): void {
    if (show instanceof ScriptShow) drawShots(context, show.world, { alpha, hitboxes, pointRadius: 1 });
    else drawPoints(context, show, alpha, hitboxes);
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
