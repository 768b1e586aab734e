// Controls that show and set one key of the address.

import { address, type Changes } from "../base/address";
import { type Child, el, fill, onKeys, svg } from "../base/dom";

const ICONS = {
    left: "M10 3 5 8l5 5",
    right: "m6 3 5 5-5 5",
    plus: "M8 3v10M3 8h10",
    minus: "M3 8h10",
    close: "m4 4 8 8m0-8-8 8",
    whole: "M2 3v10M14 3v10M4.5 8h7m-5-2-2 2 2 2m3-4 2 2-2 2",
    moon: "M13.5 9.5a5.7 5.7 0 1 1-7-7 4.6 4.6 0 0 0 7 7z",
    help: "M5.5 5.8a2.5 2.5 0 1 1 3.8 2.1C8.500 8.4 8 8.800 8 9.800M8 12.600v.1",
};

export function iconButton(
    icon: keyof typeof ICONS,
    label: string,
    onclick: () => void,
): HTMLElement {
    const picture = svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: ICONS[icon] }));
    return el("button", { className: "icon", title: label, ariaLabel: label, onclick }, picture);
}

/** A link to another view. It is worked out when it is used, since the address moves on. */
export function link(changes: Changes, ...children: Child[]): HTMLAnchorElement {
    const anchor = el("a", { href: address.link(changes) }, ...children);
    anchor.onpointerenter = () => (anchor.href = address.link(changes));
    anchor.onclick = (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        address.go(changes);
    };
    return anchor;
}

export function toolbar(...children: Child[]): HTMLElement {
    return el("div", "toolbar", ...children);
}

/** An option is its value, or that and its text. The first is the default. */
export function choice(
    signal: AbortSignal,
    label: string,
    key: string,
    options: (string | [string, string])[],
): HTMLElement {
    const select = el("select", { ariaLabel: label });
    for (const option of options) {
        const [value, text] = typeof option === "string" ? [option, option] : option;
        select.add(new Option(text, value));
    }
    select.onchange = () => {
        address.set({ [key]: select.selectedIndex ? select.value : undefined });
    };
    address.watch([key], signal, () => {
        select.value = address.text(key) ?? select.options[0]?.value ?? "";
    });
    return el("label", "control", label, select);
}

/** It is on unless the address says "off". */
export function switchButton(signal: AbortSignal, label: string, key: string): HTMLElement {
    const button = el("button", { onclick: () => address.toggle(key, "off") }, label);
    address.watch([key], signal, () => (button.ariaPressed = `${!address.text(key)}`));
    return button;
}

export function slider(
    signal: AbortSignal,
    label: string,
    key: string,
    stops: number[],
    usual: number,
): HTMLElement {
    const input = el("input", { type: "range", ariaLabel: label, max: `${stops.length - 1}` });
    const shown = el("output");
    input.oninput = () => {
        const value = stops[input.valueAsNumber];
        address.set({ [key]: value === usual ? undefined : value });
    };
    address.watch([key], signal, () => {
        const value = address.number(key) ?? usual;
        input.valueAsNumber = stops.filter((stop) => stop < value).length;
        input.ariaValueText = shown.value = `${value}`;
    });
    return el("label", "control", label, input, shown);
}

export function textField(signal: AbortSignal, label: string, key: string): HTMLInputElement {
    const input = el("input", {
        type: "search",
        placeholder: label,
        ariaLabel: label,
        spellcheck: false,
    });
    input.oninput = () => address.set({ [key]: input.value });
    input.addEventListener("keydown", (event) => {
        if (event.key === "Escape") input.blur();
    });
    address.watch([key], signal, () => (input.value = address.text(key) ?? ""));
    return input;
}

/** The field that "/" goes to. */
export function searchField(signal: AbortSignal): HTMLInputElement {
    const input = textField(signal, "Search", "q");
    onKeys(signal, { "/": () => input.select() });
    return input;
}

/** A list that Enter adds to. */
export function chips(
    signal: AbortSignal,
    label: string,
    key: string,
    example: string,
): HTMLElement {
    const list = el("span", "chips");
    const input = el("input", {
        type: "text",
        ariaLabel: label,
        placeholder: example,
        spellcheck: false,
    });
    input.onkeydown = (event) => {
        if (event.key !== "Enter" || !input.value.trim()) return;
        address.go({ [key]: [...new Set([...address.list(key), input.value.trim()])] });
        input.value = "";
    };
    const chip = (text: string) =>
        el(
            "span",
            { className: "chip", title: text },
            el("span", "", text),
            iconButton("close", `Remove ${text}`, () => address.toggle(key, text)),
        );
    address.watch([key], signal, () => fill(list, ...address.list(key).map(chip)));
    return el("span", "control", label, input, list);
}

export function conditions(signal: AbortSignal): HTMLElement {
    return chips(signal, "Where", "where", "duration>10us");
}
