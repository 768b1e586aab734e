// Builds elements. A string is always text, and never markup.

export type Child = Node | string | false | null | undefined;

export function present(children: Child[]): (Node | string)[] {
    return children.filter((child): child is Node | string => Boolean(child));
}

/** `properties` is the class, or the element's properties. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: string | Partial<Omit<HTMLElementTagNameMap[Tag], "style">> = "",
    ...children: Child[]
): HTMLElementTagNameMap[Tag] {
    const element = document.createElement(tag);
    if (typeof properties !== "string") Object.assign(element, properties);
    else if (properties) element.className = properties;
    element.append(...present(children));
    return element;
}

export function svg(
    tag: keyof SVGElementTagNameMap,
    attributes: Record<string, string | number>,
    ...children: Child[]
): SVGElement {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
    element.append(...present(children));
    return element;
}

export function fill(parent: Element, ...children: Child[]): void {
    parent.replaceChildren(...present(children));
}

export function styled<Target extends HTMLElement>(
    element: Target,
    style: Partial<CSSStyleDeclaration>,
): Target {
    Object.assign(element.style, style);
    return element;
}

/** Whether keys and pasted text are meant for a field, and not for the page. */
export function isTyping(event: Event): boolean {
    return event.target instanceof Element && event.target.matches("input, select, textarea");
}

/** Calls the action named by each key that is pressed outside a field. Letters are lower case. */
export function onKeys(
    signal: AbortSignal,
    actions: Record<string, (event: KeyboardEvent) => void>,
): void {
    const listener = (event: KeyboardEvent) => {
        if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
        const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
        if (!action || document.querySelector("dialog[open]")) return;
        event.preventDefault();
        action(event);
    };
    document.addEventListener("keydown", listener, { signal });
}
