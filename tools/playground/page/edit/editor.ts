// The one home of the pattern. Typing, controls, presets, files and links all change it here, and so share one history.
import { closeBrackets, closeBracketsKeymap, closeCompletion } from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, Prec, StateEffect, StateField, Transaction, type StateEffectType } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers, tooltips } from "@codemirror/view";
import { find, onPress, write } from "../dom";
import { defaults, fileOf, languageNames, languageOf, samePattern, type Pattern } from "../pattern";
import { assistance } from "./assist";
import { completion, type Surroundings } from "./complete";
import { locate, missingBrace, type Mistake } from "./mistake";
import type { Change } from "./tokens";

type Settings = Omit<Pattern, "text">;

/** Undoing an opening is an opening too, so it is never taken for an edit of the pattern in view. */
const opening = StateEffect.define<Settings>();
const setRank = StateEffect.define<number>();
const setName = StateEffect.define<string>();

function applied(old: Settings, effect: StateEffect<unknown>): Settings {
    if (effect.is(opening)) return effect.value;
    if (effect.is(setRank)) return { ...old, rank: effect.value };
    return effect.is(setName) ? { ...old, name: effect.value } : old;
}

const settings = StateField.define<Settings>({
    create: () => defaults,
    update: (old, { effects }) => effects.reduce(applied, old),
});

const has = <T>({ effects }: Transaction, type: StateEffectType<T>) => effects.some((effect) => effect.is(type));

const undoableSettings = commands.invertedEffects.of((transaction): StateEffect<unknown>[] => {
    const before = transaction.startState.field(settings);
    if (has(transaction, opening)) return [opening.of(before)];
    return has(transaction, setRank) ? [setRank.of(before.rank)] : [];
});

/** Whether it takes away most of a text that is more than a word. */
function wipes({ changes }: Transaction): boolean {
    let removed = 0;
    changes.iterChangedRanges((from, to) => (removed += to - from));
    return removed >= 8 && 2 * removed > changes.length;
}

const keys = [
    commands.indentWithTab,
    ...closeBracketsKeymap,
    ...commands.defaultKeymap,
    ...commands.historyKeymap,
    ...searchKeymap,
    { key: "Mod-Shift-z", run: commands.redo },
];

export class Editor {
    /** Called for a whole new pattern. */
    onOpen = (): void => {};
    onEdit: (wiped: boolean) => void = () => {};

    private readonly view: EditorView;
    /** When the drag of a control began. */
    private dragBegan: number | null = null;

    constructor({ text, rank, name, files }: Pattern, surroundings: Surroundings) {
        const extensions = [
            settings.init(() => ({ rank, name, files })),
            undoableSettings,
            commands.history({ minDepth: 1000 }),
            lineNumbers(),
            drawSelection(),
            highlightActiveLine(),
            bracketMatching(),
            closeBrackets(),
            indentOnInput(),
            assistance,
            completion(surroundings),
            tooltips({ parent: document.body }),
            Prec.high(keymap.of(keys)),
            EditorView.lineWrapping,
            EditorView.scrollMargins.of(() => ({ bottom: 8 })),
            EditorView.darkTheme.of(true),
            EditorView.contentAttributes.of({ "aria-label": "Pattern", "aria-describedby": "mistake" }),
        ];
        this.view = new EditorView({
            parent: find("editor", HTMLElement),
            state: EditorState.create({ doc: text, extensions }),
            dispatchTransactions: (transactions, view) => {
                view.update(transactions);
                find("undo", HTMLButtonElement).disabled = commands.undoDepth(view.state) === 0;
                find("redo", HTMLButtonElement).disabled = commands.redoDepth(view.state) === 0;
                if (transactions.some((one) => has(one, opening))) this.onOpen();
                else if (transactions.some((one) => one.docChanged || has(one, setRank)))
                    this.onEdit(transactions.some(wipes));
            },
        });
        onPress("undo", () => commands.undo(this.view));
        onPress("redo", () => commands.redo(this.view));
        addEventListener("keydown", (event) => this.onKey(event));
        // A message or a phone's keyboard takes room from the editor, and must not take the caret with it.
        new ResizeObserver(() => {
            if (this.view.hasFocus) this.view.dispatch({ scrollIntoView: true });
        }).observe(this.view.scrollDOM);
    }

    get pattern(): Pattern {
        return { text: this.view.state.doc.toString(), ...this.view.state.field(settings) };
    }

    /** Puts a whole pattern in place of this one, as one step of the history. */
    open({ text, rank, name, files }: Pattern): void {
        if (samePattern(this.pattern, { text, rank, name, files })) return this.onOpen();
        closeCompletion(this.view);
        this.view.dispatch({
            changes: { from: 0, to: this.view.state.doc.length, insert: text },
            selection: { anchor: 0 },
            effects: [opening.of({ rank, name, files }), EditorView.scrollIntoView(0)],
            annotations: commands.isolateHistory.of("full"),
        });
    }

    rename(name: string): void {
        if (name === this.view.state.field(settings).name) return;
        this.view.dispatch({ effects: setName.of(name), annotations: Transaction.addToHistory.of(false) });
        write("file", fileOf(this.pattern));
    }

    /** Shows the text, with the caret at that place. */
    focus(at: number): void {
        find("show-code", HTMLElement).click();
        this.view.focus();
        this.view.dispatch({ selection: { anchor: at }, scrollIntoView: true });
    }

    /** Applies a control. All its changes until `release` are one step of the history. */
    adjust(change: Change[] | { rank: number }): void {
        const first = this.dragBegan === null;
        this.dragBegan ??= Date.now();
        // The history joins changes that touch and have one time. A rank has no place, so only its first is recorded.
        const annotations = [
            Transaction.time.of(this.dragBegan),
            ...(first ? [commands.isolateHistory.of("before")] : []),
        ];
        if (Array.isArray(change)) return this.view.dispatch({ changes: change, annotations });
        this.view.dispatch({
            effects: setRank.of(change.rank),
            annotations: [...annotations, Transaction.addToHistory.of(first)],
        });
    }

    release(): void {
        if (this.dragBegan !== null) this.view.dispatch({ annotations: commands.isolateHistory.of("after") });
        this.dragBegan = null;
    }

    /** Shows what the library said of the text: a mistake, or a list of warnings. */
    report(said: string | string[]): void {
        const { text } = this.pattern;
        const severity = typeof said === "string" ? "error" : "warning";
        const messages = typeof said === "string" ? [said] : said.filter((warning) => warning !== "and there are more");
        const places: Mistake[] = messages.map((message) => locate(message, text));
        if (severity === "error") places.unshift(...missingBrace(places[0]!, text));
        const marks = places.map((place): Diagnostic => ({ ...place, severity }));
        this.view.dispatch(setDiagnostics(this.view.state, marks));

        const [first, ...others] = places;
        const more = others.length > 0 ? ` (and ${others.length} more)` : "";
        write("mistake", severity === "error" ? first!.message : "");
        write("advice", severity === "warning" && first ? first.message + more : "");
        for (const id of ["mistake", "advice"]) onPress(id, () => this.focus(first?.from ?? 0));
        write("file", fileOf(this.pattern));
        write("language", languageNames[languageOf(text)]);
    }

    /** Undo works wherever the focus is. */
    private onKey(event: KeyboardEvent): void {
        const key = event.key.toLowerCase();
        if (event.defaultPrevented || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
        if (event.target instanceof Element && event.target.closest("dialog, .cm-panel, #list input")) return;
        event.preventDefault();
        (key === "y" || event.shiftKey ? commands.redo : commands.undo)(this.view);
    }
}
