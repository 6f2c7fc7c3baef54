// The one home of the pattern. Typing, controls, presets, files and links all change it here, and so share one history.
import {
    acceptCompletion,
    closeBrackets,
    closeBracketsKeymap,
    closeCompletion,
    completionKeymap,
} from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, Prec, StateEffect, StateField, Transaction } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers, tooltips } from "@codemirror/view";
import { find, onPress, write } from "../dom";
import { languageNames, languageOf, samePattern, type Pattern } from "../pattern";
import { assistance } from "./assist";
import { locate, type Mistake } from "./mistake";
import type { Change } from "./tokens";

type Settings = Omit<Pattern, "text">;

const setSettings = StateEffect.define<Settings>();
const opening = Annotation.define<boolean>();

const settings = StateField.define<Settings>({
    create: () => ({ rank: 0, name: "" }),
    update: (old, { effects }) => effects.findLast((effect) => effect.is(setSettings))?.value ?? old,
});

const undoableSettings = commands.invertedEffects.of(({ effects, startState }) =>
    effects.some((effect) => effect.is(setSettings)) ? [setSettings.of(startState.field(settings))] : [],
);

const keys = [
    // Enter is left alone: after a whole word such as "fire", it means a new line.
    { key: "Tab", run: acceptCompletion },
    ...completionKeymap.filter(({ key }) => key !== "Enter"),
    ...closeBracketsKeymap,
    ...commands.defaultKeymap,
    ...commands.historyKeymap,
    ...searchKeymap,
    { key: "Mod-Shift-z", run: commands.redo },
];

export class Editor {
    /** `opened` is true for a whole new pattern, and false for an edit. */
    onChange: (opened: boolean) => void = () => {};

    private readonly view: EditorView;
    private mistake: Mistake | null = null;
    /** When the drag of a control began. */
    private dragBegan: number | null = null;

    constructor(first: Pattern) {
        const extensions = [
            settings.init(() => ({ rank: first.rank, name: first.name })),
            undoableSettings,
            commands.history({ minDepth: 1000 }),
            lineNumbers(),
            drawSelection(),
            highlightActiveLine(),
            bracketMatching(),
            closeBrackets(),
            indentOnInput(),
            assistance,
            tooltips({ parent: document.body }),
            Prec.high(keymap.of(keys)),
            EditorView.lineWrapping,
            EditorView.scrollMargins.of(() => ({ bottom: 8 })),
            EditorView.darkTheme.of(true),
            EditorView.contentAttributes.of({ "aria-label": "Pattern", "aria-describedby": "mistake" }),
        ];
        this.view = new EditorView({
            parent: find("editor", HTMLElement),
            state: EditorState.create({ doc: first.text, extensions }),
            dispatchTransactions: (transactions, view) => {
                const before = this.pattern;
                view.update(transactions);
                if (
                    !transactions.some(
                        ({ docChanged, effects }) => docChanged || effects.some((e) => e.is(setSettings)),
                    )
                )
                    return;
                find("undo", HTMLButtonElement).disabled = commands.undoDepth(view.state) === 0;
                find("redo", HTMLButtonElement).disabled = commands.redoDepth(view.state) === 0;
                if (!samePattern(before, this.pattern)) this.onChange(transactions.some((t) => t.annotation(opening)));
            },
        });
        onPress("undo", () => commands.undo(this.view));
        onPress("redo", () => commands.redo(this.view));
        onPress("mistake", () => this.goToMistake());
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
    open({ text, rank, name }: Pattern): void {
        if (samePattern(this.pattern, { text, rank, name })) return this.onChange(true);
        closeCompletion(this.view);
        this.view.dispatch({
            changes: { from: 0, to: this.view.state.doc.length, insert: text },
            selection: { anchor: 0 },
            effects: [setSettings.of({ rank, name }), EditorView.scrollIntoView(0)],
            annotations: [opening.of(true), commands.isolateHistory.of("full")],
        });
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
            effects: setSettings.of({ ...this.view.state.field(settings), ...change }),
            annotations: [...annotations, Transaction.addToHistory.of(first)],
        });
    }

    release(): void {
        if (this.dragBegan !== null) this.view.dispatch({ annotations: commands.isolateHistory.of("after") });
        this.dragBegan = null;
    }

    /** Shows what the library said of the text: a mistake, or a list of warnings. */
    report(said: string | string[]): void {
        const { text, name } = this.pattern;
        const severity = typeof said === "string" ? "error" : "warning";
        const marks = [said].flat().map((message): Diagnostic => ({ ...locate(message, text), severity }));
        this.mistake = severity === "error" ? marks[0]! : null;
        this.view.dispatch(setDiagnostics(this.view.state, marks));
        write("mistake", this.mistake?.message ?? "");
        write("file", `${name}.${languageOf(text)}`);
        write("language", languageNames[languageOf(text)]);
    }

    private goToMistake(): void {
        find("show-code", HTMLElement).click();
        this.view.focus();
        this.view.dispatch({ selection: { anchor: this.mistake?.from ?? 0 }, scrollIntoView: true });
    }

    /** Undo works wherever the focus is. */
    private onKey(event: KeyboardEvent): void {
        const key = event.key.toLowerCase();
        if (event.defaultPrevented || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
        if (event.target instanceof Element && event.target.closest("dialog, .cm-panel")) return;
        event.preventDefault();
        (key === "y" || event.shiftKey ? commands.redo : commands.undo)(this.view);
    }
}
