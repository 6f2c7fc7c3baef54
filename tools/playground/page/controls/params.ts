// The settings of a pattern file: one for each `param`.
import type { Parameter } from "salvo";
import { codeOf, type Change } from "../edit/tokens";
import type { Setting } from "./control";
import { roundBelow, stopsOf, tidy } from "./stops";

/** The language has no exponents. */
const decimal = (value: number) => value.toFixed(8).replace(/\.?0+$/, "");

/** Replaces what lies between a param's `=` and its range, step, unit or end. */
function setParam(text: string, name: string, value: number): Change[] {
    const tokens = codeOf(text, "salvo");
    const is = (index: number, word: string) => tokens[index]?.text.toLowerCase() === word;
    const first = 3 + tokens.findIndex((_, at) => is(at, "param") && is(at + 1, name.toLowerCase()) && is(at + 2, "="));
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
    const whole = Number.isInteger(low) && Number.isInteger(high) && high - low > 2;
    const usualStep = !ranged ? 0.1 : whole ? 1 : roundBelow(Math.max(high - low, 1e-6) / 40);
    return {
        label: name,
        unit,
        value: tidy(value),
        stops: stopsOf(low, high, tidy(step) || usualStep),
        limits,
        change: (chosen) => setParam(text, name, chosen),
    };
}
