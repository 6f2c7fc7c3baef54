// The colour of each look, for the ready renderer.

/** Each is from 0 to 255. */
export type Color = readonly [red: number, green: number, blue: number];

/** The looks that the renderer knows by name. They are those of the manual's gallery. */
export const palette: ReadonlyMap<string, Color> = new Map<string, Color>([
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

/** The colour of a look: that of its name in the palette, or else one of the first six, by its tag. */
export function colorOf(look: number, name: string): Color {
    return palette.get(name.toLowerCase()) ?? spares[look % spares.length]!;
}

/** @internal */
export const css = (color: Color, alpha = 1): string => `rgb(${color.join(" ")} / ${alpha})`;

/**
 * @internal The white in a tint keeps the look's colour, and the rest replaces it. A product would turn an amber shot
 * with a blue tint black. The tint is taken in 16 steps, so that a fade needs few glows.
 */
export function tinted(color: Color, red: number, green: number, blue: number): Color {
    const white = Math.min(red, green, blue);
    if (white >= 1) return color;
    const step = (share: number) => Math.round(share * 15) / 15;
    const mix = (own: number, tint: number) => Math.round(own * step(white) + 255 * (step(tint) - step(white)));
    return [mix(color[0], red), mix(color[1], green), mix(color[2], blue)];
}
