// The colour of each shot.
import { colorOf, type Color } from "salvo";
import { BulletmlShow } from "../play/bulletml";
import { ScriptShow } from "../play/script";
import type { Show } from "../play/show";

/** To and fro, from cyan through violet to amber. */
const rainbow = Array.from({ length: 40 }, (_, step): Color => {
    const hue = 0.47 + 0.64 * Math.abs(step / 20 - 1);
    const channel = (turn: number) => Math.max(0, Math.min(Math.abs(((hue * 6 + turn) % 6) - 3) - 1, 1));
    return [Math.round(36 + 219 * channel(0)), Math.round(51 + 204 * channel(4)), Math.round(56 + 199 * channel(2))];
});

export const css = (colour: Color): string => `rgb(${colour.join(" ")})`;

/** A tag stands for a look, for a BulletML label, or for the tick in which a weapon fired the shot. */
export function colourer(show: Show): (tag: number) => Color {
    if (show instanceof ScriptShow) {
        const colours = show.world.looks.map((name, tag) => colorOf(tag, name));
        return (tag) => colours[tag] ?? colorOf(tag, "");
    }
    const turnsATag = show instanceof BulletmlShow ? 0.212 : 1 / 400;
    return (tag) => rainbow[Math.floor(tag * turnsATag * rainbow.length) % rainbow.length]!;
}
