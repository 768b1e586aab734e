import { address } from "../base/address";
import { type Child, el, onKeys, svg } from "../base/dom";
import { toggleTheme } from "../base/theme";
import type { TraceName } from "../data/replies";
import type { Trace } from "../data/trace";
import { iconButton, link } from "../widgets/controls";
import { showHelp } from "./help";
import { pickTrace } from "./opening";
import { currentView, VIEWS } from "./views";

export function brand(): HTMLElement {
    const strand = (d: string, stroke: string) => svg("path", { d, stroke });
    const logo = svg(
        "svg",
        { viewBox: "0 0 16 16" },
        strand("M2 3h8", "#3b8ed0"),
        strand("M6 8h8", "#e69f00"),
        strand("M2 13h6", "#009e73"),
    );
    return el("span", "brand", logo, "strandprof");
}

export function tabs(trace: Trace, signal: AbortSignal): HTMLElement {
    const links = VIEWS.map(({ id, title }) => ({ id, anchor: link({ view: id }, title) }));
    address.watch(["view"], signal, () => {
        for (const { id, anchor } of links)
            anchor.ariaCurrent = id === currentView(trace)?.id ? "page" : null;
    });
    onKeys(
        signal,
        Object.fromEntries(
            links.slice(0, 9).map(({ id }, i) => [i + 1, () => address.go({ view: id })]),
        ),
    );
    return el("nav", "", ...links.map(({ anchor }) => anchor));
}

export function tracePicker(traces: TraceName[], current: number): HTMLElement {
    if (traces.length < 2)
        return el(
            "span",
            { className: "trace-name", title: traces[0]?.name ?? "" },
            traces[0]?.name,
        );
    const options = traces.map(({ id, name }) => new Option(name, `${id}`, false, id === current));
    const select = el("select", { ariaLabel: "Trace" }, ...options);
    select.onchange = () =>
        address.start({
            trace: select.value,
            view: address.text("view"),
            theme: address.text("theme"),
        });
    return select;
}

export function actions(canOpen: boolean, signal: AbortSignal): Child[] {
    onKeys(signal, { "?": showHelp, t: toggleTheme, ...(canOpen && { o: pickTrace }) });
    return [
        canOpen &&
            el(
                "button",
                { onclick: pickTrace, title: "You can also drop or paste a trace" },
                "Open…",
            ),
        iconButton("moon", "Light or dark", toggleTheme),
        iconButton("help", "Help", showHelp),
    ];
}
