// Joins the parts of the page. Every way of changing the pattern goes through the editor, and ends in `play`.
import wasm from "page:wasm";
import { load, type Salvo } from "salvo";
import { Panel } from "./controls/panel";
import { find, notify, onPress } from "./dom";
import { Editor } from "./edit/editor";
import { importsOf } from "./edit/imports";
import { handleFiles } from "./keep/files";
import { follow } from "./keep/follow";
import { finderOf, importable, inGallery, type Import } from "./keep/imports";
import { Keeper, recall } from "./keep/keeper";
import { Library } from "./keep/library";
import { defaults, fileOf, nameOfFile, type Pattern } from "./pattern";
import type { Show } from "./play/show";
import { startShow } from "./play/start";
import { Timeline } from "./play/timeline";
import { handleCopying } from "./programs/share";
import { firstPreset, Gallery } from "./view/gallery";
import { List } from "./view/list";
import { Stage } from "./view/stage";

const blank: Pattern = {
    ...defaults,
    text: `param petals = 12 from 1 to 48

pattern main {
  repeat every 20 as i {
    turned i * 7, ring petals { fire { look "amber" } }
  }
}
`,
};

/** What plays until there is a text with no mistake. */
const nothing: Pattern = { ...defaults, text: "pattern main { repeat { wait 60 } }" };

/** A small screen shows one pane at a time. */
function handlePanes(): void {
    const panes = ["gallery", "controls", "code"];
    for (const pane of panes)
        onPress(`show-${pane}`, () => {
            document.body.dataset.pane = pane;
            for (const other of panes) find(`show-${other}`, HTMLElement).ariaPressed = String(other === pane);
        });
}

class Studio {
    private readonly library = new Library();
    private readonly editor: Editor;
    private readonly keeper: Keeper;
    private readonly stage: Stage;
    private readonly panel: Panel;
    private readonly gallery: Gallery;
    private readonly list: List;
    /** Those of the editor's text, as they were when it was last read. */
    private imports: Import[] = [];
    private isUpToDate = false;
    /** While a new version of the file in view is opened, which goes on from the same tick. */
    private isSave = false;

    constructor(private readonly salvo: Salvo) {
        const { library } = this;
        const editor = (this.editor = new Editor(recall(library) ?? firstPreset, {
            importable: (): string[] => importable(this.editor.pattern.files, library),
            imported: () => this.imports.map(({ text }) => text),
        }));
        const timeline = new Timeline(startShow(salvo, nothing, inGallery) as Show);
        timeline.playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
        const visit = (pattern: Pattern) => this.visit(pattern);
        this.keeper = new Keeper(library, editor, firstPreset);
        this.stage = new Stage(timeline);
        this.panel = new Panel(editor, (file) => this.openImport(file));
        this.gallery = new Gallery(salvo, visit);
        this.list = new List(library, this.keeper, visit);

        editor.onOpen = () => this.opened();
        editor.onEdit = (wiped) => {
            this.keeper.edited(wiped);
            this.play(false);
        };
        // It waits, since one edit may be several changes to the list.
        library.onChange = () => queueMicrotask(() => this.listChanged());
        onPress("new", () => {
            visit(blank);
            editor.focus(blank.text.length);
        });
        handleFiles(
            () => editor.pattern,
            (patterns) => this.openFiles(patterns),
        );
        handleCopying({
            pattern: () => ({
                ...editor.pattern,
                files: Object.fromEntries(this.imports.map((i) => [i.path, i.text])),
            }),
            run: () => {
                this.stage.pause();
                const { show, path, sent } = timeline;
                const cues = sent.filter(({ tick }) => tick < timeline.now);
                return this.isUpToDate ? { pattern: editor.pattern, show, path, cues } : null;
            },
        });
        this.opened(Keeper.lastPlayed);
        follow((pattern) => this.showSave(pattern));
    }

    /** If the text has a mistake, its last good version plays, or else `fallback`. */
    private opened(fallback?: Pattern): void {
        this.keeper.opened();
        this.list.show();
        this.play(!this.isSave);
        const earlier = this.keeper.lastGood ?? fallback;
        if (!this.isUpToDate && earlier) this.start(earlier, true);
    }

    /** After a mistake, the last good pattern plays on. */
    private play(afresh: boolean): void {
        const { pattern } = this.editor;
        this.imports = this.importsOf(pattern);
        const show = this.start(pattern, afresh);
        this.isUpToDate = typeof show !== "string";
        this.editor.report(typeof show === "string" ? show : show.warnings);
        this.gallery.mark(pattern.text);
        this.panel.showImports(this.imports);
        if (typeof show === "string") return this.panel.disable();
        this.keeper.played(pattern);
        this.panel.show(show, pattern, afresh);
    }

    private start(pattern: Pattern, afresh: boolean): Show | string {
        const show = startShow(this.salvo, pattern, finderOf(pattern.files, this.library));
        if (typeof show !== "string") this.stage.play(show, afresh);
        return show;
    }

    private importsOf({ text, files }: Pattern): Import[] {
        return importsOf(text, finderOf(files, this.library));
    }

    private listChanged(): void {
        this.list.show();
        if (JSON.stringify(this.importsOf(this.editor.pattern)) !== JSON.stringify(this.imports)) this.play(false);
    }

    private visit(pattern: Pattern): void {
        notify("");
        this.keeper.visit(pattern);
    }

    private openImport({ path, text, source }: Import): void {
        const name = nameOfFile(path);
        this.visit((source === "yours" && this.library.named(`${name}.salvo`)) || { ...defaults, name, text });
    }

    /** Of several, it shows one that no other imports. */
    private openFiles(patterns: Pattern[]): void {
        notify("");
        for (const pattern of patterns) this.keeper.addFile(pattern);
        const imported = patterns.flatMap((pattern) => this.importsOf(pattern)).map(({ text }) => text);
        this.keeper.visit(patterns.find(({ text }) => !imported.includes(text)) ?? patterns[0]!);
    }

    private showSave(saved: Pattern): void {
        const [{ name, rank }, { kept }] = [this.editor.pattern, this.keeper];
        this.isSave = name === saved.name;
        if (this.isSave) this.editor.open({ ...saved, rank });
        else this.keeper.visit(saved);
        this.isSave = false;
        if (kept && kept.text !== saved.text)
            notify(`This is ${fileOf(saved)} as it is on the disk. What you had here is kept as ${fileOf(kept)}.`);
    }
}

handlePanes();
onPress("dismiss", () => notify(""));
onPress("about", () => find("licences", HTMLDialogElement).showModal());
load(wasm)
    .then((salvo) => new Studio(salvo))
    .catch((error: unknown) => notify(`The playground cannot start. ${String(error)}`));
