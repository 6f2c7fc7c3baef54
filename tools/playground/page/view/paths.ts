// Where shots have been. Each tick's moves are drawn once, on the newer of two sheets, while the older one fades.
import type { Color } from "salvo";
import type { Show } from "../play/show";
import { colourer, css } from "./colours";
import { contextFor } from "./shots";

const ticksASheet = 75;

/** The most ticks back that a path reaches. */
export const pathTicks = 2 * ticksASheet;

/** A crowd's paths would cover the field, so only some are drawn. */
const mostPaths = 3000;

const sharpness = 1.5;

export class Paths {
    private sheets: { number: number; context: CanvasRenderingContext2D }[] = [];

    clear(): void {
        this.sheets = [];
    }

    /** Adds the tick that has just been played. */
    trace(show: Show): void {
        const context = this.sheetFor(show);
        const colourOf = colourer(show);
        const before = show.sprites(0).f32.slice();
        const { f32, u32, stride, offsets } = show.sprites(1);
        const paths = new Map<Color, Path2D>();
        for (let at = 0; at < Math.min(f32.length, (mostPaths * stride) / 4); at += stride / 4) {
            const colour = colourOf(u32[at + offsets.tag / 4]!);
            if (!paths.has(colour)) paths.set(colour, new Path2D());
            paths.get(colour)!.moveTo(before[at]!, before[at + 1]!);
            paths.get(colour)!.lineTo(f32[at]!, f32[at + 1]!);
        }
        for (const [colour, path] of paths) {
            context.strokeStyle = css(colour);
            context.stroke(path);
        }
    }

    draw(context: CanvasRenderingContext2D, show: Show): void {
        const { half } = show.field;
        for (const sheet of this.sheets) {
            context.globalAlpha = 0.5 * Math.max(0, Math.min(1, sheet.number + 2 - show.notes.now / ticksASheet));
            context.drawImage(sheet.context.canvas, -half.x, -half.y, 2 * half.x, 2 * half.y);
        }
        context.globalAlpha = 1;
    }

    private sheetFor(show: Show): CanvasRenderingContext2D {
        const number = Math.floor(show.notes.now / ticksASheet);
        if (this.sheets.at(-1)?.number !== number) {
            const { half } = show.field;
            const size = { width: 2 * sharpness * half.x, height: 2 * sharpness * half.y };
            const context = contextFor(Object.assign(document.createElement("canvas"), size), show);
            context.lineWidth = 0.8;
            this.sheets = [...this.sheets.filter((sheet) => sheet.number === number - 1), { number, context }];
        }
        return this.sheets.at(-1)!.context;
    }
}
