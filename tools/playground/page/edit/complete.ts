// Completion: the words that are legal at the caret, found by their spelling or by what they do.
import {
    acceptCompletion,
    autocompletion,
    completionKeymap,
    selectedCompletion,
    type Completion,
    type CompletionContext,
    type CompletionResult,
} from "@codemirror/autocomplete";
import { Prec, type Extension } from "@codemirror/state";
import { keymap, type Command } from "@codemirror/view";
import { palette } from "salvo";
import { make } from "../dom";
import { card, scanned, tokenAt } from "./assist";
import { glossaries, meanings, type Entry } from "./glossary";
import { namesAhead, namesIn, placeAfter, wordsAt } from "./grammar";
import { codeOf, type Token } from "./tokens";

/** What lies outside the text. */
export interface Surroundings {
    /** The names of the files that it could import. */
    importable(): string[];
    /** The texts of those that it has. */
    imported(): string[];
}

type Option = Completion & { entry?: Entry };

const wordEnd = /[$\w\u00c0-\uffff]*$/;

/** Lower is better, and -1 is no match. */
function rankOf({ label, entry }: Option, typed: string): number {
    const word = label.toLowerCase();
    const begins = (text = "") => typed.length > 2 && text.split(/\W+/).some((part) => part.startsWith(typed));
    const rank = [
        word === typed,
        word.startsWith(typed),
        begins(entry && meanings.get(word)),
        typed.length > 1 && word.includes(`_${typed}`),
        typed.length > 3 && begins(entry?.help.toLowerCase()),
    ].indexOf(true);
    return rank === 2 ? rank + [...meanings.keys()].indexOf(word) / meanings.size : rank;
}

/** What may stand in quotes, after these tokens. */
function quotedAfter(before: Token[], files: Token[][], surroundings: Surroundings): string[] {
    const [first, ...rest] = placeAfter(before).statement.map(({ text }) => text.toLowerCase());
    if (first === "import") return surroundings.importable();
    if (first === "param") return [];
    const namesSignal = (word = "") => /^(signal|on|for|until|or)$/i.test(word);
    if (!namesSignal(rest.at(-1) ?? first)) return [...palette.keys()];
    const isSignal = ({ kind, text }: Token, at: number, all: Token[]) =>
        kind === "string" && /^".+"$/.test(text) && namesSignal(all[at - 1]?.text);
    return [...new Set(files.flatMap((tokens) => tokens.filter(isSignal)).map(({ text }) => text.slice(1, -1)))];
}

function complete(context: CompletionContext, surroundings: Surroundings): CompletionResult | null {
    const { state, pos, explicit } = context;
    const { language, tokens } = state.field(scanned);
    const token = tokenAt(state, pos, -1);
    if (token?.kind === "comment" || token?.kind === "number") return null;
    const isQuoted = language === "salvo" && token?.kind === "string";
    if (isQuoted && pos === token.to && /^".*"$/.test(token.text)) return null;
    const from = isQuoted ? token.from + 1 : context.matchBefore(wordEnd)!.from;
    if (from === pos && !explicit && !isQuoted) return null;

    const glossary = glossaries[language];
    let options: Option[] = [...glossary.values()].map((entry) => ({ label: entry.word, entry }));
    if (language === "salvo") {
        const code = tokens.filter(
            (other) => other.kind !== "comment" && (other !== token || (from === pos && !isQuoted)),
        );
        const before = code.filter(({ to }) => to <= from);
        const files = [code, ...surroundings.imported().map((text) => codeOf(text, "salvo"))];
        const [place, names] = [placeAfter(before), namesIn(files)];
        if (place.statement.length > 0) place.locals.push(...namesAhead(code.slice(before.length)));
        const own = new Set([...place.locals, ...Object.values(names).flat()]);
        options = isQuoted
            ? quotedAfter(before, files, surroundings).map((label) => ({ label }))
            : wordsAt(place, names).map((label) => ({
                  label,
                  entry: own.has(label) ? undefined : glossary.get(label),
              }));
    }

    const typed = state.sliceDoc(from, pos).toLowerCase();
    const ranked = options.map((option) => ({ option, rank: rankOf(option, typed) })).filter(({ rank }) => rank >= 0);
    return {
        from,
        options: ranked.sort((a, b) => a.rank - b.rank).map(({ option }) => option),
        filter: false,
        // At once, so that Tab and Enter never meet a list that is out of date.
        update: (_result, _from, _to, later) => complete(later, surroundings),
    };
}

/** After a whole word such as "fire" there is nothing to take, so Enter makes a new line. */
const acceptIfNew: Command = (view) => {
    const { state } = view;
    const { head } = state.selection.main;
    const typed = wordEnd.exec(state.sliceDoc(Math.max(0, head - 100), head))![0];
    return selectedCompletion(state)?.label.toLowerCase() !== typed.toLowerCase() && acceptCompletion(view);
};

/** With no list to close, Escape lets the next Tab leave the editor, even while a list is about to open. */
const freeTab: Command = (view) => {
    if (!selectedCompletion(view.state)) view.setTabFocusMode(5000);
    return false;
};

export function completion(surroundings: Surroundings): Extension {
    const keys = [
        { key: "Escape", run: freeTab },
        { key: "Tab", run: acceptCompletion },
        { key: "Enter", run: acceptIfNew },
        ...completionKeymap.filter(({ key }) => key !== "Enter"),
    ];
    // The help is in the list, since a phone has no room beside it.
    const help = { position: 100, render: ({ entry }: Option) => (entry ? card(entry) : make("span", {})) };
    return [
        Prec.highest(keymap.of(keys)),
        autocompletion({
            override: [(context) => complete(context, surroundings)],
            addToOptions: [help],
            icons: false,
            defaultKeymap: false,
            interactionDelay: 0,
        }),
    ];
}
