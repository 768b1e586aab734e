// The controls above the timeline.

import { address } from "../base/address";
import { type Child, el } from "../base/dom";
import { counted } from "../base/units";
import {
    choice,
    conditions,
    iconButton,
    searchField,
    switchButton,
    textField,
} from "../widgets/controls";
import { toast } from "../widgets/states";
import { sliceFilter } from "./contents";
import { KEY_ZOOM, revealSlice, stepAlongPath } from "./moves";
import type { Stage } from "./stage";

export function searchControl(stage: Stage, signal: AbortSignal): HTMLElement {
    const { trace } = stage;
    const input = searchField(signal);
    const tally = el("output", { ariaLabel: "Matches" });
    const query = () => ({ ...sliceFilter(trace), q: address.text("q") });
    let lastMatch: number | undefined;

    const go = async (side: "after" | "before") => {
        if (!address.text("q")) return;
        const from = address.number("slice") ?? lastMatch;
        let { slice } = await trace.ask("search", { ...query(), [side]: from });
        if (!slice && side === "after") ({ slice } = await trace.ask("search", query()));
        lastMatch = slice?.id ?? lastMatch;
        revealSlice(stage, slice);
    };
    const steps = el(
        "span",
        "group",
        iconButton("left", "Previous match", () => void go("before").catch(toast)),
        iconButton("right", "Next match", () => void go("after").catch(toast)),
    );
    input.onkeydown = (event) => {
        if (event.key === "Enter") go(event.shiftKey ? "before" : "after").catch(toast);
    };
    address.watch(["q", "where", "threads"], signal, (current) => {
        lastMatch = undefined;
        tally.hidden = steps.hidden = !address.text("q");
        if (steps.hidden) return;
        // The timeline shows whatever is wrong with the filter.
        void trace
            .ask("search", query(), current)
            .then(
                ({ count }) => counted(count, "match", "matches"),
                () => "",
            )
            .then((text) => current.aborted || (tally.value = text));
    });
    return el("span", "control", input, tally, steps);
}

export function filterControls({ trace }: Stage, signal: AbortSignal): Child[] {
    const threads = textField(signal, "Threads", "threads");
    threads.title = "Numbers, ranges, or parts of names: 0-3, 8, worker";
    return [
        threads,
        !trace.isSnapshot && conditions(signal),
        !trace.isSnapshot && choice(signal, "Colour", "colour", trace.dimensions),
    ];
}

export function rowControls(signal: AbortSignal): Child[] {
    return [
        choice(signal, "Levels", "levels", ["auto", "1", "2", "4", "8", "all"]),
        choice(signal, "Rows", "height", [
            "auto",
            ["22", "tall"],
            ["6", "thin"],
            ["fit", "fit all"],
        ]),
    ];
}

export function pathControl(stage: Stage, signal: AbortSignal): Child {
    return (
        stage.trace.outline.has_graph &&
        el(
            "span",
            "group",
            iconButton("left", "Previous step of the critical path", () =>
                stepAlongPath(stage, -1),
            ),
            switchButton(signal, "Critical path", "path"),
            iconButton("right", "Next step of the critical path", () => stepAlongPath(stage, 1)),
        )
    );
}

export function zoomControl({ window }: Stage): HTMLElement {
    return el(
        "span",
        "group last",
        iconButton("minus", "Zoom out", () => window.scale(KEY_ZOOM ** 2)),
        iconButton("plus", "Zoom in", () => window.scale(KEY_ZOOM ** -2)),
        iconButton("whole", "Show the whole run", () => window.zoomOut()),
    );
}
