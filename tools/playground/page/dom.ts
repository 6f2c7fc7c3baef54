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

export function onPress(id: string, act: (button: HTMLButtonElement) => unknown): void {
    const button = find(id, HTMLButtonElement);
    button.onclick = () => act(button);
}

/** Sets a range input, and its coloured track, which runs from `zero` to the value. */
export function slide(input: HTMLInputElement, value: number, zero = 0): void {
    input.valueAsNumber = value;
    const share = (at: number) => `${(100 * at) / (Number(input.max) || 1)}%`;
    input.style.setProperty("--from", share(Math.min(zero, value)));
    input.style.setProperty("--to", share(Math.max(zero, value)));
}

/** Shows a message about a file, a link or the list, until it is dismissed. With "", it hides it. */
export function notify(message: string, remedy?: { label: string; act(): unknown }): void {
    write("notice-text", message);
    write("remedy", remedy?.label ?? "");
    onPress("remedy", () => {
        notify("");
        remedy?.act();
    });
    find("remedy", HTMLElement).hidden = !remedy;
    find("notice", HTMLElement).hidden = message === "";
}
