// Joins the parts of the page. Every way of changing the pattern goes through the editor, and ends in `play`.
import wasm from "page:wasm";
import { load, type Salvo } from "salvo";
import { Panel } from "./controls/panel";
import { find, notify, onPress } from "./dom";
import { Editor } from "./edit/editor";
import { handleFiles } from "./keep/files";
import { Keeper } from "./keep/keeper";
import { defaults, type Pattern } from "./pattern";
import type { Show } from "./play/show";
import { startShow } from "./play/start";
import { Timeline } from "./play/timeline";
import { handleCopying } from "./programs/share";
import { firstPreset, Gallery } from "./view/gallery";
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

/** A small screen shows one pane at a time. */
function handlePanes(): void {
    const panes = ["gallery", "controls", "code"];
    for (const pane of panes)
        onPress(`show-${pane}`, () => {
            document.body.dataset.pane = pane;
            for (const other of panes) find(`show-${other}`, HTMLElement).ariaPressed = String(other === pane);
        });
}

function run(salvo: Salvo): void {
    const [oldest = firstPreset, ...newer] = Keeper.recall();
    const editor = new Editor(oldest);
    for (const pattern of newer) editor.open(pattern);

    // The field is empty until there is a text with no mistake.
    const timeline = new Timeline(
        startShow(salvo, { ...defaults, text: "pattern main { repeat { wait 60 } }" }) as Show,
    );
    timeline.playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const stage = new Stage(timeline);
    const panel = new Panel(editor);
    const gallery = new Gallery(salvo, visit);
    const keeper = new Keeper(firstPreset, (pattern) => editor.open(pattern));
    let upToDate = false;

    /** After a mistake, the last good pattern plays on. */
    function play(opened: boolean): void {
        const { pattern } = editor;
        const show = startShow(salvo, pattern);
        upToDate = typeof show !== "string";
        editor.report(typeof show === "string" ? show : show.warnings);
        gallery.mark(pattern.text);
        if (typeof show === "string") return panel.disable();
        stage.play(show, opened);
        panel.show(show, pattern);
    }

    function visit(pattern: Pattern): void {
        notify("");
        keeper.visit(pattern);
        editor.open(pattern);
    }

    editor.onChange = (opened) => {
        if (!opened) keeper.edited(editor.pattern);
        play(opened);
    };
    onPress("new", () => visit(blank));
    handlePanes();
    handleFiles(() => editor.pattern, visit);
    handleCopying({
        pattern: () => editor.pattern,
        run() {
            stage.pause();
            return upToDate ? { pattern: editor.pattern, show: timeline.show, path: timeline.path } : null;
        },
    });
    keeper.match(editor.pattern);
    play(true);
}

onPress("dismiss", () => notify(""));
onPress("about", () => find("licences", HTMLDialogElement).showModal());
load(wasm)
    .then(run)
    .catch((error: unknown) => notify(`The playground cannot start. ${String(error)}`));
