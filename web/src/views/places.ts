// Links from a place in the code to where it ran in the timeline.

import { type Child, el } from "../base/dom";
import { sourceLine } from "../base/units";
import type { Place } from "../data/analyses";
import type { Trace } from "../data/trace";
import { link } from "../widgets/controls";
import { type Column, text } from "../widgets/table";

/** The timeline looks the place up when it opens. */
export function placeLink(place: Place, ...children: Child[]): HTMLAnchorElement {
    const changes = { view: "timeline", locate: place.label };
    return Object.assign(link(changes, ...children), { title: sourceLine(place) });
}

/** An exported file knows where the fixes are, but not every place. */
export function placeColumn<Row extends Place>(trace: Trace, title: string): Column<Row> {
    return text<Row>(
        title,
        (row) => row.label,
        (row) =>
            trace.isSnapshot
                ? el("span", { title: sourceLine(row) }, row.label)
                : placeLink(row, row.label),
    );
}
