// The blocks that the analyses' views are made of.

import { type Child, el, styled } from "../base/dom";
import type { Noted } from "../data/analyses";

export function card(title: string, hint: string, ...children: Child[]): HTMLElement {
    const heading = el("header", "", el("h2", "", title), hint && el("p", "", hint));
    return el("section", { className: "card", ariaLabel: title }, heading, ...children);
}

export function verdict(text: string): HTMLElement {
    return el("h1", "verdict", text);
}

export function tile(name: string, value: Child, detail?: Child): HTMLElement {
    return el(
        "div",
        { className: "tile", role: "group", ariaLabel: name },
        el("span", "", name),
        el("strong", "", value),
        detail && el("small", "", detail),
    );
}

export function tiles(...children: Child[]): HTMLElement {
    return el("div", "tiles", ...children);
}

export function swatch(colour: string): HTMLElement {
    return styled(el("i", "swatch"), { background: colour });
}

export function warning(text: string | null | undefined): Child {
    return text && el("p", "warning", text);
}

/** What the results say of their own limits, each sentence once. */
export function notes(...results: Noted[]): Child {
    const sentences = new Set(results.flatMap((result) => result.notes));
    return (
        sentences.size > 0 && el("ul", "notes", ...[...sentences].map((text) => el("li", "", text)))
    );
}

/** A view that scrolls as a document. */
export function sheet(...children: Child[]): HTMLElement {
    return el("div", "sheet", el("div", "stack", ...children));
}
