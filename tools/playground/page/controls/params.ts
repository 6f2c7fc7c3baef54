// The settings of a pattern file: one for each `param`.
import type { Parameter } from "salvo";
import { codeOf, type Change, type Token } from "../edit/tokens";
import type { Setting } from "./control";
import { roundBelow, stopsOf, tidy } from "./stops";

/** The language has no exponents. */
const decimal = (value: number) => value.toFixed(8).replace(/\.?0+$/, "");

/** The index of the token at which a param's value begins, or 2 if the text has no such param. */
function valueIndex(tokens: Token[], name: string): number {
    const is = (index: number, word: string) => tokens[index]?.text.toLowerCase() === word;
    return 3 + tokens.findIndex((_, at) => is(at, "param") && is(at + 1, name.toLowerCase()) && is(at + 2, "="));
}

/** A slider writes to the text in view, so a param of an imported file has none. */
export function declaredIn(text: string, parameters: Parameter[]): Parameter[] {
    const tokens = codeOf(text, "salvo");
    return parameters.filter(({ name }) => valueIndex(tokens, name) > 2);
}

/** Replaces what lies between a param's `=` and its range, step, unit or end. */
function setParam(text: string, name: string, value: number): Change[] {
    const tokens = codeOf(text, "salvo");
    const first = valueIndex(tokens, name);
    let last = first - 1;
    for (let depth = 0; last + 1 < tokens.length; ++last) {
        const { kind, text: word } = tokens[last + 1]!;
        const afterValue = last >= first && (tokens[last]!.kind !== "mark" || /[)\]]/.test(tokens[last]!.text));
        if (depth === 0 && afterValue && (kind === "mark" ? /[,;]/.test(word) : !/^(and|or)$/i.test(word))) break;
        if (kind === "mark") depth += Number(/[([]/.test(word)) - Number(/[)\]]/.test(word));
    }
    return [{ from: tokens[first]!.from, to: tokens[last]!.to, insert: decimal(value) }];
}

/** The nearest short decimal that is no further out than an end of a range, such as 1 / 3. */
function inward(end: number, way: 1 | -1): number {
    const near = tidy(end);
    return Math.abs(near - end) < 2 ** -33 ? near : tidy((way * Math.ceil(way * end * 1e4)) / 1e4);
}

export function paramSetting(text: string, { name, value, least, most, step, unit }: Parameter): Setting {
    const limits: [number, number] = [inward(Math.max(least, -2e9), 1), inward(Math.min(most, 2e9), -1)];
    const ranged = most - least < 2 ** 32 - 1;
    const [low, high] = ranged ? limits : [-1000, 1000];
    const whole = [low, high, value].every(Number.isInteger) && high - low > 2;
    const fraction = Math.min(roundBelow(Math.max(high - low, 1e-6) / 40), high - low > 50 ? 1 : 0.5);
    const usualStep = !ranged ? 0.1 : whole ? 1 : fraction;
    return {
        label: name,
        unit,
        value: tidy(value),
        stops: stopsOf(low, high, tidy(step) || usualStep, value),
        range: [low, high, step].join(),
        limits,
        change: (chosen) => setParam(text, name, chosen),
    };
}
