// The list of the user's patterns, above the gallery.
import { find, make, notify } from "../dom";
import type { Keeper } from "../keep/keeper";
import type { Kept, Library } from "../keep/library";
import { cleanName, fileOf, type Pattern } from "../pattern";

function iconButton(action: "Rename" | "Delete", file: string, onclick: () => void): HTMLButtonElement {
    const icon = find(`${action.toLowerCase()}-icon`, HTMLTemplateElement).content.cloneNode(true);
    return make("button", { className: "icon", title: action, ariaLabel: `${action} ${file}`, onclick }, icon);
}

export class List {
    private readonly element = find("list", HTMLElement);
    /** By key. A row stays for as long as its pattern does, so that another tab's typing takes no focus from it. */
    private readonly rows = new Map<string, HTMLElement>();

    constructor(
        private readonly library: Library,
        private readonly keeper: Keeper,
        private readonly onPick: (pattern: Pattern) => void,
    ) {}

    show(): void {
        const { all } = this.library;
        for (const [key, row] of this.rows) {
            if (all.some((kept) => kept.key === key)) continue;
            this.rows.delete(key);
            row.remove();
        }
        for (const [index, kept] of all.entries()) {
            const row = this.rows.get(kept.key) ?? this.rowOf(kept);
            this.rows.set(kept.key, row);
            row.querySelector("button")!.ariaPressed = String(kept.key === this.keeper.kept?.key);
            const there = this.element.children[index] ?? null;
            if (there !== row) this.element.insertBefore(row, there);
        }
        find("no-patterns", HTMLElement).hidden = all.length > 0;
    }

    private rowOf(kept: Kept): HTMLElement {
        const file = fileOf(kept);
        const title = `${file}, ${new Date(kept.time).toLocaleString()}\n\n${kept.text.slice(0, 200)}`;
        const open = make("button", { className: "name", title, onclick: () => this.onPick(kept) }, file);
        const rename = iconButton("Rename", file, () => this.askName(kept, open));
        const remove = iconButton("Delete", file, () => {
            this.keeper.remove(kept);
            notify(`${file} was deleted.`, { label: "Bring it back", act: () => this.library.add(kept, kept.good) });
        });
        return make("li", {}, open, rename, remove);
    }

    private askName(kept: Kept, button: HTMLElement): void {
        const box = make("input", { type: "text", value: kept.name, ariaLabel: "Name", spellcheck: false });
        box.onkeydown = ({ key, isComposing }) => {
            if (key === "Escape") box.value = kept.name;
            if (!isComposing && (key === "Enter" || key === "Escape")) box.blur();
        };
        box.onblur = () => {
            box.onblur = null;
            box.remove();
            button.hidden = false;
            const name = cleanName(box.value.trim().replace(/\.(salvo|json|xml)$/i, ""));
            if (box.value.trim() !== "" && name !== kept.name) this.keeper.rename(kept, name);
        };
        button.hidden = true;
        button.before(box);
        box.focus();
        box.select();
    }
}
