// What stands in for a result: while it loads, when there is none, and when it fails.

import { address } from "../base/address";
import { type Child, el, fill } from "../base/dom";
import { messageOf } from "../data/source";

const TOAST_MS = 8000;

export function empty(title: string, detail?: string): HTMLElement {
    return el("div", "state", el("strong", "", title), detail && el("p", "", detail));
}

export function loading(text = "Analysing…"): HTMLElement {
    return el("div", { className: "state loading", role: "status" }, el("i", "spinner"), text);
}

export function failure(error: unknown, retry: () => void): HTMLElement {
    return el(
        "div",
        { className: "state failure", role: "alert" },
        el("strong", "", "No answer"),
        el("p", "", messageOf(error)),
        el("button", { onclick: retry }, "Try again"),
    );
}

/** Fills `box` once `make` is done. What it held stays until then, dimmed. */
function load(
    box: HTMLElement,
    signal: AbortSignal,
    make: (signal: AbortSignal) => Promise<Child[]>,
): HTMLElement {
    if (!box.firstChild) fill(box, loading());
    box.ariaBusy = "true";
    void make(signal)
        .catch((error: unknown) => [failure(error, () => load(box, signal, make))])
        .then((children) => {
            if (signal.aborted) return;
            box.ariaBusy = null;
            fill(box, ...children);
        });
    return box;
}

/** A box that is loaded again whenever one of the address's keys changes. */
export function following(
    keys: string[],
    signal: AbortSignal,
    make: (signal: AbortSignal) => Promise<Child[]>,
): HTMLElement {
    const box = el("div", "stack");
    address.watch(keys, signal, (current) => load(box, current, make));
    return box;
}

export function toast(problem: unknown): void {
    document.querySelector(".toast")?.remove();
    const note = el("div", { className: "toast", role: "alert" }, messageOf(problem));
    note.onclick = () => note.remove();
    document.body.append(note);
    setTimeout(() => note.remove(), TOAST_MS);
}
