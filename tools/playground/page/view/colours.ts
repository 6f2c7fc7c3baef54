// The colour of each shot.
import { BulletmlShow } from "../play/bulletml";
import { ScriptShow } from "../play/script";
import type { Show } from "../play/show";

export type Colour = readonly [red: number, green: number, blue: number];

/** The looks of the gallery, as tools/preview draws them. */
export const palette = new Map<string, Colour>([
    ["amber", [255, 167, 51]],
    ["rose", [255, 61, 139]],
    ["sky", [34, 200, 255]],
    ["violet", [138, 107, 255]],
    ["gold", [255, 225, 77]],
    ["red", [255, 85, 68]],
    ["mint", [77, 255, 176]],
    ["white", [223, 230, 255]],
]);
const spares = [...palette.values()].slice(0, 6);

/** To and fro, from cyan through violet to amber. */
const rainbow = Array.from({ length: 40 }, (_, step): Colour => {
    const hue = 0.47 + 0.64 * Math.abs(step / 20 - 1);
    const channel = (turn: number) => Math.max(0, Math.min(Math.abs(((hue * 6 + turn) % 6) - 3) - 1, 1));
    return [Math.round(36 + 219 * channel(0)), Math.round(51 + 204 * channel(4)), Math.round(56 + 199 * channel(2))];
});

export const css = (colour: Colour, alpha = 1): string => `rgb(${colour.join(" ")} / ${alpha})`;

/** A tag stands for a look, for a BulletML label, or for the tick in which a weapon fired the shot. */
export function colourer(show: Show): (tag: number) => Colour {
    if (show instanceof ScriptShow) {
        const colours = show.looks.map((look, tag) => palette.get(look.toLowerCase()) ?? spares[tag % spares.length]!);
        return (tag) => colours[tag] ?? spares[0]!;
    }
    const turnsATag = show instanceof BulletmlShow ? 0.212 : 1 / 400;
    return (tag) => rainbow[Math.floor(tag * turnsATag * rainbow.length) % rainbow.length]!;
}
