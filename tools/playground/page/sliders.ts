// The controls for a Fire and a Motion. They show pixels and degrees, and write the library's units.
import { find, make, slide } from "./dom";
import { unitsAPixel as px } from "./pattern";
import { get, set, shapeOf, type Json, type Weapon } from "./weapon";

interface Slider {
    label: string;
    path: string;
    range: [min: number, max: number, step: number];
    show?: (value: number) => string;
    /** Its value where the JSON has none; 0 if this is left out. */
    usual?: number;
    /** Whether 0 stands for no limit. */
    optional?: boolean;
}

const decimal = (value: number, digits: number) => String(Number(value.toFixed(digits)));
const degrees = (value: number) => `${decimal(value / 1000, 2)}°`;
const pixels = (value: number) => `${decimal(value / px, Math.abs(value) < px / 4 ? 3 : 2)} px`;
const ticks = (value: number) => `${value} ${value === 1 ? "tick" : "ticks"}`;
const percent = (value: number) => `${decimal(value * 100, 1)}%`;

const shapes: Record<string, Json> = {
    Single: "Single",
    Fan: { Fan: { count: 7, arc: 60_000 } },
    Ring: { Ring: { count: 24 } },
    Spiral: { Spiral: { arms: 5, step: 11_000 } },
    Crown: { Crown: { count: 2, tilt: 20_000 } },
};

const sliders: Slider[] = [
    { label: "Count", path: "fire.pattern.Fan.count", range: [1, 64, 1] },
    { label: "Arc", path: "fire.pattern.Fan.arc", range: [0, 360_000, 1000], show: degrees },
    { label: "Count", path: "fire.pattern.Ring.count", range: [1, 360, 1] },
    { label: "Arms", path: "fire.pattern.Spiral.arms", range: [1, 64, 1] },
    { label: "Spin", path: "fire.pattern.Spiral.step", range: [-45_000, 45_000, 100], show: degrees },
    { label: "Count", path: "fire.pattern.Crown.count", range: [1, 2, 1] },
    { label: "Tilt", path: "fire.pattern.Crown.tilt", range: [0, 180_000, 1000], show: degrees },
    { label: "Every", path: "fire.rate.cost", range: [1, 90, 1], show: ticks },
    { label: "Speed", path: "fire.speed", range: [-8 * px, 8 * px, 16], show: pixels },
    { label: "Spread", path: "fire.spread", range: [0, 90_000, 500], show: degrees },
    { label: "Muzzle", path: "fire.muzzle", range: [0, 360 * px, px], show: pixels },
    { label: "Stack", path: "fire.stack.count", range: [1, 16, 1], usual: 1 },
    { label: "Stack step", path: "fire.stack.step", range: [-px, px, 4], show: pixels },
    { label: "Burst", path: "fire.burst.count", range: [1, 32, 1], usual: 1 },
    { label: "Burst gap", path: "fire.burst.gap", range: [0, 20, 1], show: ticks },
    { label: "Wind-up", path: "fire.windup", range: [0, 90, 1], show: ticks },
    { label: "Life", path: "life", range: [0, 900, 5], show: ticks, optional: true },

    { label: "Turn", path: "motion.turn", range: [-3000, 3000, 10], show: degrees },
    { label: "Seek", path: "motion.seek", range: [0, 6000, 50], show: degrees },
    { label: "Thrust", path: "motion.thrust", range: [-24, 24, 0.25], show: pixels },
    { label: "Keep", path: "motion.keep", range: [0.95, 1.02, 0.001], show: percent, usual: 1 },
    { label: "Wind", path: "motion.accel.0", range: [-24, 24, 0.25], show: pixels },
    { label: "Gravity", path: "motion.accel.1", range: [-24, 24, 0.25], show: pixels },
    { label: "Min speed", path: "motion.min_speed", range: [-8 * px, 8 * px, 16], show: pixels },
    { label: "Max speed", path: "motion.max_speed", range: [0, 12 * px, 16], show: pixels, optional: true },
    { label: "Delay", path: "motion.delay", range: [0, 120, 1], show: ticks },
    { label: "Bounces", path: "motion.bounces", range: [0, 8, 1] },
];

type Edit = (path: string, value: Json) => void;
type Update = (weapon: Weapon) => void;

function addShape(name: string, shape: Json, edit: Edit): Update {
    const input = make("input", { type: "radio", name: "shape", onchange: () => edit("fire.pattern", shape) });
    find("shapes", HTMLElement).append(make("label", {}, input, name));
    return (weapon) => (input.checked = shapeOf(weapon) === name);
}

function addSlider({ label, path, range, show = String, usual = 0, optional }: Slider, edit: Edit): Update {
    const [min, max, step] = range.map(String);
    const input = make("input", { type: "range", ariaLabel: label, min, max, step });
    input.oninput = () => edit(path, optional && input.valueAsNumber === 0 ? null : input.valueAsNumber);
    const reading = make("span", { className: "reading" });
    const row = make("label", { className: "slider", title: path }, label, reading, input);
    find(path.startsWith("motion") ? "motion" : "fire", HTMLElement).append(row);

    return (weapon) => {
        const value = get(weapon, path) ?? null;
        row.hidden = value === null && path.startsWith("fire.pattern");
        reading.textContent = input.ariaValueText = value === null && optional ? "any" : show(Number(value ?? usual));
        slide(input, Number(value ?? usual));
    };
}

export class Sliders {
    private weapon: Weapon = {};
    private readonly updates: Update[];

    constructor(onChange: (weapon: Weapon) => void) {
        const edit: Edit = (path, value) => onChange(set(this.weapon, path, value));
        this.updates = [
            ...Object.entries(shapes).map(([name, shape]) => addShape(name, shape, edit)),
            ...sliders.map((slider) => addSlider(slider, edit)),
        ];
    }

    show(weapon: Weapon): void {
        this.weapon = weapon;
        for (const update of this.updates) update(weapon);
    }
}
