// Copying: the link, and the dialog that shows the text or a program.
import { find, make, onPress, write } from "../dom";
import { download } from "../keep/files";
import { linkTo } from "../keep/link";
import { languageOf, longestText, type Pattern } from "../pattern";
import { toCpp } from "./cpp";
import { toGodot } from "./godot";
import { toJavaScript } from "./javascript";
import { Unwritable, type Run } from "./run";

export interface Source {
    /** What is in the editor, mistakes and all, with every file that it imports. */
    pattern(): Pattern;
    /** Pauses, and gives what has been played. It gives null while the text has a mistake. */
    run(): Run | null;
}

interface Form {
    /** The extension of its file. */
    extension(pattern: Pattern): string;
    note: string;
    write(source: Source): string;
}

function program(extension: string, writer: (run: Run) => string): Form {
    return {
        extension: () => extension,
        note: "A whole program, with the ship's path and your signals. It prints the checksum of the tick in view.",
        write(source) {
            const run = source.run();
            if (!run)
                throw new Unwritable("The text has a mistake, so the field is playing an older one. Fix it first.");
            return writer(run);
        },
    };
}

const forms = {
    "C++": program("cpp", toCpp),
    Godot: program("gd", toGodot),
    JavaScript: program("mjs", toJavaScript),
    Text: {
        extension: ({ text }) => languageOf(text),
        note: "The text, as it is in the editor.",
        write: (source) => source.pattern().text,
    },
    Link: {
        extension: () => "txt",
        note: "The pattern is in the link itself, with what it imports. Nothing is sent anywhere.",
        write(source) {
            if (source.pattern().text.length > longestText) throw new Unwritable("The text is too long for a link.");
            return linkTo(source.pattern());
        },
    },
} satisfies Record<string, Form>;

type FormName = keyof typeof forms;

export function handleCopying(source: Source): void {
    const dialog = find("share", HTMLDialogElement);
    const area = find("share-text", HTMLTextAreaElement);
    const tabs = find("share-forms", HTMLElement);
    let chosen: FormName = "C++";

    /** Says whether there is something to copy. */
    function choose(name: FormName): boolean {
        chosen = name;
        for (const tab of tabs.children) tab.ariaPressed = String(tab.textContent === name);
        try {
            area.value = forms[name].write(source);
            write("share-note", forms[name].note);
        } catch (error) {
            if (!(error instanceof Unwritable)) throw error;
            area.value = "";
            write("share-note", error.message);
        }
        for (const id of ["share-copy", "share-save"]) find(id, HTMLButtonElement).disabled = area.value === "";
        return area.value !== "";
    }

    async function copy(button: HTMLButtonElement): Promise<void> {
        try {
            await navigator.clipboard.writeText(area.value);
            button.classList.add("done");
            write("news", "Copied");
            setTimeout(() => {
                button.classList.remove("done");
                write("news", "");
            }, 1200);
        } catch {
            // A browser may refuse, and over plain HTTP it has no clipboard at all.
            if (!dialog.open) dialog.showModal();
            write("share-note", "The browser keeps this page from the clipboard, so copy it from here.");
            area.select();
        }
    }

    for (const name of Object.keys(forms) as FormName[])
        tabs.append(make("button", { onclick: () => choose(name) }, name));
    onPress("copy-link", (button) => (choose("Link") ? copy(button) : dialog.showModal()));
    onPress("copy-program", () => {
        choose(chosen === "Link" ? "C++" : chosen);
        dialog.showModal();
    });
    onPress("share-copy", copy);
    onPress("share-save", () => {
        const pattern = source.pattern();
        download(`${pattern.name}.${forms[chosen].extension(pattern)}`, area.value);
    });
}
