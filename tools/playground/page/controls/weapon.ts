// The settings of a JSON weapon. They show pixels and degrees, and write the library's units.
import { setValue } from "../edit/json";
import { px } from "../play/rules";
import { valueAt, type Json } from "../play/weapon";
import type { Setting } from "./control";
import { stopsOf, tidy } from "./stops";

/** `scale` is the library's units in one of these, and `digits` the decimals that a reading has. */
const units = {
    count: { name: "", scale: 1, digits: 0, whole: true, least: 0 },
    ticks: { name: "ticks", scale: 1, digits: 0, whole: true, least: 0 },
    degrees: { name: "°", scale: 1000, digits: 3, whole: true },
    pixels: { name: "px", scale: px, digits: 2, whole: true },
    fine: { name: "px", scale: px, digits: 4, whole: false },
    percent: { name: "%", scale: 0.01, digits: 3, whole: false },
};

type Row = [label: string, path: string, unit: keyof typeof units, least: number, most: number, step: number];

const rows: Record<string, Row[]> = {
    Volley: [
        ["Count", "fire.pattern.Fan.count", "count", 1, 64, 1],
        ["Arc", "fire.pattern.Fan.arc", "degrees", 0, 360, 1],
        ["Count", "fire.pattern.Ring.count", "count", 1, 360, 1],
        ["Arms", "fire.pattern.Spiral.arms", "count", 1, 64, 1],
        ["Spin", "fire.pattern.Spiral.step", "degrees", -45, 45, 0.1],
        ["Count", "fire.pattern.Crown.count", "count", 1, 2, 1],
        ["Tilt", "fire.pattern.Crown.tilt", "degrees", 0, 180, 1],
        ["Count", "fire.pattern.Sphere.count", "count", 1, 360, 1],
        ["Count", "fire.pattern.Cone.count", "count", 1, 64, 1],
        ["Tilt", "fire.pattern.Cone.tilt", "degrees", 0, 180, 1],
        ["Speed", "fire.speed", "pixels", -8, 8, 0.05],
        ["Spread", "fire.spread", "degrees", 0, 90, 0.5],
        ["Muzzle", "fire.muzzle", "pixels", 0, 360, 1],
        ["Stack", "fire.stack.count", "count", 1, 16, 1],
        ["Stack step", "fire.stack.step", "pixels", -1, 1, 0.02],
    ],
    Timing: [
        ["Charge", "fire.rate.charge", "count", 1, 16, 1],
        ["Cost", "fire.rate.cost", "count", 1, 90, 1],
        ["Wind-up", "fire.windup", "ticks", 0, 90, 1],
        ["Burst", "fire.burst.count", "count", 1, 32, 1],
        ["Burst gap", "fire.burst.gap", "ticks", 0, 20, 1],
        ["Cooldown", "fire.burst.cooldown", "ticks", 0, 90, 1],
        ["Magazine", "fire.magazine", "count", 0, 60, 1],
        ["Reload", "fire.reload", "ticks", 0, 180, 1],
    ],
    Motion: [
        ["Life", "life", "ticks", 0, 900, 5],
        ["Delay", "motion.delay", "ticks", 0, 120, 1],
        ["Turn", "motion.turn", "degrees", -3, 3, 0.01],
        ["Seek", "motion.seek", "degrees", 0, 6, 0.05],
        ["Thrust", "motion.thrust", "fine", -0.1, 0.1, 0.001],
        ["Keep", "motion.keep", "percent", 95, 102, 0.1],
        ["Wind", "motion.accel.0", "fine", -0.1, 0.1, 0.001],
        ["Gravity", "motion.accel.1", "fine", -0.1, 0.1, 0.001],
        ["Min speed", "motion.min_speed", "fine", -8, 8, 0.05],
        ["Max speed", "motion.max_speed", "fine", 0, 12, 0.1],
        ["Bounces", "motion.bounces", "count", 0, 8, 1],
    ],
};

/** What the library takes for a value that is left out, where that is not 0. null is no limit. */
const usual: Record<string, number | null | undefined> = {
    "fire.stack.count": 1,
    "fire.burst.count": 1,
    "motion.keep": 1,
    "motion.max_speed": null,
    life: null,
};

export const shapes = {
    Single: '"Single"',
    Fan: '{"Fan": {"count": 7, "arc": 60000}}',
    Ring: '{"Ring": {"count": 24}}',
    Spiral: '{"Spiral": {"arms": 5, "step": 11000}}',
    Crown: '{"Crown": {"count": 2, "tilt": 20000}}',
    Sphere: '{"Sphere": {"count": 24}}',
    Cone: '{"Cone": {"count": 7, "tilt": 20000}}',
};

export function shapeOf(weapon: Json): string {
    const pattern = valueAt(weapon, "fire.pattern");
    return pattern && typeof pattern === "object" ? Object.keys(pattern).join() : "Single";
}

function settingOf(text: string, weapon: Json, [label, path, kind, least, most, step]: Row): Setting {
    const unit = { least: -Infinity, ...units[kind] };
    const given = valueAt(weapon, path) ?? usual[path];
    const widest = (2 ** 31 - 1) / unit.scale;
    return {
        label,
        unit: unit.name,
        value: given === null ? null : Number((Number(given ?? 0) / unit.scale).toFixed(unit.digits)),
        stops: stopsOf(least, most, step),
        limits: [Math.max(unit.least, -widest), widest],
        change(value) {
            const number = unit.whole ? Math.round(value * unit.scale) : tidy(value * unit.scale);
            return setValue(text, path, number === 0 && usual[path] === null ? "null" : String(number));
        },
    };
}

export function weaponSettings(text: string, weapon: Json): [title: string, settings: Setting[]][] {
    const applies = ([, path]: Row) => !path.startsWith("fire.pattern") || path.includes(`.${shapeOf(weapon)}.`);
    return Object.entries(rows).map(([title, all]) => [
        title,
        all.filter(applies).map((row) => settingOf(text, weapon, row)),
    ]);
}
