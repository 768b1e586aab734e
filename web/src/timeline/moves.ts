// The ways to go from one thing in the timeline to another.

import { address } from "../base/address";
import { onKeys } from "../base/dom";
import { clamp } from "../base/numbers";
import type { Slice } from "../data/replies";
import { toast } from "../widgets/states";
import { markOf, selecting, selectingStrand } from "./selection";
import type { Stage } from "./stage";

export const KEY_ZOOM = 1.4;
const KEY_PAN = 0.12;
const KEY_SCROLL_PIXELS = 60;

export function revealSlice(stage: Stage, slice: Slice | null | undefined): void {
    if (!slice) return;
    stage.window.reveal(slice);
    address.set(selecting({ slice: slice.id }));
}

export function zoomToSlice(stage: Stage, slice: Slice): void {
    stage.window.zoomTo(...stage.window.around(slice));
    address.set(selecting({ slice: slice.id }));
}

export function zoomToSelection({ selected, window }: Stage): void {
    const mark = markOf(selected);
    if (mark) window.zoomTo(...window.around(mark));
    else if (selected?.kind === "area") window.zoomTo(selected.area.from, selected.area.to);
}

/** With no step selected, it starts from the selection or else the window. */
export function stepAlongPath(stage: Stage, direction: 1 | -1): void {
    const { selected, window, trace } = stage;
    if (!trace.outline.has_graph) return;
    const query =
        selected?.kind === "step"
            ? {
                  index: clamp(
                      (address.number("step") ?? 0) + direction,
                      0,
                      selected.step.steps - 1,
                  ),
              }
            : { at: markOf(selected)?.begin_ns ?? window.from };
    trace.ask("step", query).then((step) => {
        window.reveal(step);
        address.set({ ...selecting({ step: step.index }), path: undefined });
    }, toast);
}

/** Follows a link from a place in the code. */
export function locate(stage: Stage, signal: AbortSignal): void {
    const label = address.text("locate");
    if (label === undefined) return;
    address.set({ locate: undefined });
    stage.trace.ask("locate", { label }).then((spot) => {
        if (signal.aborted) return;
        stage.window.moveTo(...stage.window.around(spot));
        address.set({ ...selectingStrand(spot, label), threads: undefined, shut: undefined });
    }, toast);
}

export function followKeys(
    stage: Stage,
    pointedTime: () => number | undefined,
    signal: AbortSignal,
): void {
    const { window } = stage;
    const neighbour = (side: "previous" | "next") => () => {
        if (stage.selected?.kind === "slice") revealSlice(stage, stage.selected.slice[side]);
    };
    const pan = (direction: number) => () => window.pan(direction * KEY_PAN * window.length);
    const scroll = (direction: number) => () =>
        stage.scroller.box.scrollBy(0, direction * KEY_SCROLL_PIXELS);
    onKeys(signal, {
        w: () => window.scale(1 / KEY_ZOOM, pointedTime()),
        s: () => window.scale(KEY_ZOOM, pointedTime()),
        a: pan(-1),
        d: pan(1),
        ArrowLeft: pan(-1),
        ArrowRight: pan(1),
        ArrowUp: scroll(-1),
        ArrowDown: scroll(1),
        "0": () => window.zoomOut(),
        Backspace: () => window.back(),
        f: () => zoomToSelection(stage),
        ",": neighbour("previous"),
        ".": neighbour("next"),
        "[": () => stepAlongPath(stage, -1),
        "]": () => stepAlongPath(stage, 1),
        c: () => address.toggle("path", "off"),
        Escape: () => address.set(selecting()),
    });
}
