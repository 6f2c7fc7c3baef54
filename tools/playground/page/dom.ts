// Finding and making elements. Text only ever goes into the page as text.

export function find<T extends Element>(id: string, type: new () => T): T {
    const element = document.getElementById(id);
    if (!(element instanceof type)) throw new Error(`the page has no ${type.name} "${id}"`);
    return element;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]>,
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

/** Leaves equal text alone, so that a selection survives and a screen reader does not repeat it. */
export function write(id: string, text: string): void {
    const element = find(id, HTMLElement);
    if (element.textContent !== text) element.textContent = text;
}

/** Sets a range input, and the length of its coloured track. */
export function slide(input: HTMLInputElement, value: number): void {
    input.valueAsNumber = value;
    const [min, max] = [Number(input.min), Number(input.max)];
    const share = (at: number) => `${(100 * (at - min)) / (max - min)}%`;
    input.style.setProperty("--from", share(Math.max(min, Math.min(0, input.valueAsNumber))));
    input.style.setProperty("--to", share(Math.max(0, input.valueAsNumber)));
}
