// The controls of the pattern that is playing. They are kept while it changes, so that a drag is not cut short.
import { find, make, write } from "../dom";
import { setValue } from "../edit/json";
import { codeOf } from "../edit/tokens";
import { lastPart, type Import } from "../keep/imports";
import { defaults, languageOf, type Pattern } from "../pattern";
import { ScriptShow } from "../play/script";
import type { Show } from "../play/show";
import { WeaponShow } from "../play/weapon";
import { Control, type Adjuster, type Setting } from "./control";
import { declaredIn, paramSetting } from "./params";
import { stopsOf } from "./stops";
import { shapeOf, shapes, weaponSettings } from "./weapon";

function readsRank(show: Show, text: string): boolean {
    const texts = show instanceof ScriptShow ? show.texts : [text];
    return texts.some((one) => codeOf(one, languageOf(text)).some((token) => /^(\$|by_)?rank$/i.test(token.text)));
}

function groupsOf(show: Show, { text, rank }: Pattern, hasRank: boolean): [title: string, settings: Setting[]][] {
    if (show instanceof WeaponShow) return weaponSettings(text, show.weapon);
    const settings =
        show instanceof ScriptShow ? declaredIn(text, show.parameters).map((param) => paramSetting(text, param)) : [];
    if (hasRank)
        settings.push({
            label: "Rank",
            unit: "",
            value: rank / 100,
            stops: stopsOf(0, 1, 0.01),
            limits: [0, 1],
            change: (value) => ({ rank: Math.round(value * 100) }),
        });
    return settings.length > 0 ? [["", settings]] : [];
}

function timingOf({ period }: WeaponShow): string {
    if (period === 0) return "It does not attack twice in ten minutes.";
    if (period < 1) return `It attacks ${Number((1 / period).toFixed(2))} times a tick.`;
    return period === 1 ? "It attacks in every tick." : `It attacks every ${Number(period.toFixed(2))} ticks.`;
}

export class Panel {
    private controls: Control[] = [];
    private layout = "";
    private text = "";
    /** Such a rank is in the checksum even if nothing reads it. Its control then stays, even if it is put back. */
    private hadOwnRank = false;

    constructor(
        private readonly editor: Adjuster,
        private readonly openImport: (file: Import) => void,
    ) {
        for (const [name, json] of Object.entries(shapes)) {
            const button = make("button", {}, name);
            button.onclick = () => {
                if (button.ariaPressed === "true") return;
                editor.adjust(setValue(this.text, "fire.pattern", json));
                editor.release();
            };
            find("shapes", HTMLElement).append(button);
        }
    }

    show(show: Show, pattern: Pattern, opened: boolean): void {
        this.hadOwnRank = (this.hadOwnRank && !opened) || pattern.rank !== defaults.rank;
        this.text = pattern.text;
        const groups = groupsOf(show, pattern, this.hadOwnRank || readsRank(show, pattern.text));
        const settings = groups.flatMap(([, all]) => all);
        const layout = JSON.stringify(settings.map(({ label }) => label));
        if (opened || layout !== this.layout) this.lay(groups);
        this.layout = layout;
        for (const [index, setting] of settings.entries()) this.controls[index]!.show(setting);

        const weapon = show instanceof WeaponShow ? show : null;
        find("weapon", HTMLElement).hidden = !weapon;
        find("no-controls", HTMLElement).hidden = settings.length > 0 || !(show instanceof ScriptShow);
        find("controls", HTMLFieldSetElement).disabled = false;
        if (!weapon) return;
        write("timing", timingOf(weapon));
        for (const button of find("shapes", HTMLElement).children)
            button.ariaPressed = String(button.textContent === shapeOf(weapon.weapon));
    }

    showImports(files: Import[]): void {
        const buttons = files.map((file) => {
            const parts = [`${lastPart(file.path)} `, make("small", {}, file.source)];
            return make("button", { title: `Open ${file.path}`, onclick: () => this.openImport(file) }, ...parts);
        });
        find("imports", HTMLElement).replaceChildren(...buttons);
        find("import-row", HTMLElement).hidden = files.length === 0;
    }

    /** While the text has a mistake, the controls belong to an older one, and must not write. */
    disable(): void {
        find("controls", HTMLFieldSetElement).disabled = true;
    }

    private lay(groups: [string, Setting[]][]): void {
        this.controls = [];
        const elements = groups.flatMap(([title, settings]) => {
            const controls = settings.map((setting) => new Control(setting, this.editor));
            this.controls.push(...controls);
            return [...(title ? [make("h2", {}, title)] : []), ...controls.map(({ element }) => element)];
        });
        find("settings", HTMLElement).replaceChildren(...elements);
    }
}
