// What the editor knows of the languages: colours, indentation and help on hover.
import { indentService } from "@codemirror/language";
import { EditorState, StateField, type Extension, type Text } from "@codemirror/state";
import { Decoration, EditorView, hoverTooltip } from "@codemirror/view";
import { palette } from "salvo";
import { make } from "../dom";
import { languageOf, longestText, type Language } from "../pattern";
import { glossaries, joiners, keywords, properties, values, type Entry } from "./glossary";
import { tokensOf, type Token } from "./tokens";

function scan(doc: Text): { language: Language; tokens: Token[] } {
    const text = doc.sliceString(0, longestText);
    const language = languageOf(text);
    return { language, tokens: tokensOf(text, language) };
}

export const scanned = StateField.define({
    create: ({ doc }) => scan(doc),
    update: (old, { docChanged, newDoc }) => (docChanged ? scan(newDoc) : old),
});

export const tokenAt = (state: EditorState, at: number, side: number) =>
    state.field(scanned).tokens.find(({ from, to }) => (side < 0 ? from < at && at <= to : from <= at && at < to));

const declarers = ["pattern", "shot", "param", "let", "value", "function", "as"];
const wordClasses = Object.entries({ keyword: keywords, joiner: joiners, property: properties, value: values });

function classOf({ kind, text }: Token, language: Language, before?: Token, after?: Token): string | undefined {
    if (language === "json" && after?.text === ":") return "property";
    if (kind === "tag") return "keyword";
    if (kind !== "word") return kind === "newline" ? undefined : kind;
    if (language !== "salvo") return after?.text === "=" ? "property" : "value";
    if (declarers.includes(before?.text.toLowerCase() ?? "")) return "name";
    return wordClasses.find(([, words]) => words.has(text.toLowerCase()))?.[0];
}

const colours = EditorView.decorations.compute([scanned], (state) => {
    const { language, tokens } = state.field(scanned);
    return Decoration.set(
        tokens.flatMap((token, index) => {
            const name = classOf(token, language, tokens[index - 1], tokens[index + 1]);
            if (!name) return [];
            const colour = name === "string" && palette.get(token.text.slice(1, -1).toLowerCase());
            const attributes = colour ? { style: `color: rgb(${colour.join(" ")})` } : undefined;
            return Decoration.mark({ class: `token-${name}`, attributes }).range(token.from, token.to);
        }),
    );
});

/** A line that wraps goes on a little further in than it began. */
const hangingIndents = EditorView.decorations.compute(["doc"], ({ doc }) =>
    Decoration.set(
        Array.from(doc.sliceString(0, longestText).matchAll(/(?<=^|\n)(?=.{30}) */g), ({ 0: indent, index }) => {
            const style = `--hang: ${Math.min(indent.length, 12) + 4}ch`;
            return Decoration.line({ attributes: { style } }).range(index);
        }),
    ),
);

/** A line is indented as the one above, with a step more after an opening bracket and a step less for a closing one. */
const indentation = indentService.of((context, at) => {
    const line = context.lineAt(at, 1);
    let above = context.lineAt(at, -1);
    if (above.from === line.from && line.from === 0) return 0;
    if (above.from === line.from) above = context.lineAt(line.from - 1);
    const steps = Number(/[{[(]\s*$/.test(above.text)) - Number(/^\s*[}\])]/.test(line.text));
    return Math.max(0, /^ */.exec(above.text)![0].length + steps * context.unit);
});

const languageData = EditorState.languageData.of((state) => {
    const comments = { salvo: { line: "#" }, json: { line: "//" }, xml: { block: { open: "<!--", close: "-->" } } };
    return [{ commentTokens: comments[state.field(scanned).language], indentOnInput: /^\s*[}\]]$/ }];
});

export function card({ example, help }: Entry): HTMLElement {
    return make("div", { className: "help" }, make("code", {}, example), make("p", {}, help));
}

const help = hoverTooltip(({ state }, at, side) => {
    const { language } = state.field(scanned);
    const token = tokenAt(state, at, side);
    if (!token || token.kind === "comment" || (token.kind === "string" && language !== "json")) return null;
    const entry = glossaries[language].get(token.text.replaceAll('"', "").toLowerCase());
    return entry ? { pos: token.from, end: token.to, above: true, create: () => ({ dom: card(entry) }) } : null;
});

export const assistance: Extension = [scanned, colours, hangingIndents, indentation, languageData, help];
