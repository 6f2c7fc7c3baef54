// One number, with a slider and a box to type it in.
import { make, slide } from "../dom";
import type { Change } from "../edit/tokens";

export interface Setting {
    label: string;
    unit: string;
    /** null stands for no limit, and is the slider's first stop. */
    value: number | null;
    stops: number[];
    /** While this stays the same, so do the stops, if the value is one of them. So a drag can always go back. */
    range?: string;
    /** What may be typed. */
    limits: [least: number, most: number];
    change(value: number): Change[] | { rank: number };
}

export interface Adjuster {
    adjust(change: Change[] | { rank: number }): void;
    release(): void;
}

export class Control {
    readonly element: HTMLElement;
    private readonly slider: HTMLInputElement;
    private readonly box: HTMLInputElement;
    private readonly unit = make("small", {});

    constructor(
        private setting: Setting,
        private readonly editor: Adjuster,
    ) {
        const { label } = setting;
        this.slider = make("input", { type: "range", ariaLabel: label, min: "0" });
        this.box = make("input", {
            type: "number",
            ariaLabel: `${label}, as a number`,
            step: "any",
            placeholder: "any",
        });
        const name = make("span", { title: label }, label);
        this.element = make("div", { className: "control" }, name, this.box, this.unit, this.slider);

        this.slider.oninput = () => this.set(this.setting.stops[this.slider.valueAsNumber]!);
        this.slider.onchange = this.slider.onpointerup = this.slider.onblur = () => editor.release();
        this.box.onchange = () => {
            if (Number.isFinite(this.box.valueAsNumber)) this.set(this.box.valueAsNumber);
            editor.release();
            this.show(this.setting);
        };
    }

    show(setting: Setting): void {
        const old = this.setting;
        const keepsStops =
            setting.range !== undefined && setting.range === old.range && old.stops.includes(setting.value!);
        const { value, stops, unit } = (this.setting = keepsStops ? { ...setting, stops: old.stops } : setting);
        const nearest = (to: number) =>
            stops.reduce((best, stop, index) => (Math.abs(stop - to) < Math.abs(stops[best]! - to) ? index : best), 0);
        this.slider.max = String(stops.length - 1);
        slide(this.slider, nearest(value ?? 0), nearest(0));
        this.slider.ariaValueText = value === null ? "any" : `${value} ${unit}`.trim();
        this.box.value = String(value ?? "");
        this.unit.textContent = this.unit.title = unit;
    }

    private set(value: number): void {
        const [least, most] = this.setting.limits;
        this.editor.adjust(this.setting.change(Math.max(least, Math.min(value, most))));
    }
}
