// The timeline, and the ranking, which is the timeline above a list of its longest slices.

import { address } from "../base/address";
import { type Child, el, fill } from "../base/dom";
import { count, duration, instant } from "../base/units";
import type { Slice } from "../data/replies";
import { USUAL_LIMIT } from "../timeline/contents";
import {
    filterControls,
    pathControl,
    rowControls,
    searchControl,
    zoomControl,
} from "../timeline/controls";
import { details } from "../timeline/details";
import { followPointer } from "../timeline/gestures";
import { minimap } from "../timeline/minimap";
import { followKeys, locate, zoomToSlice } from "../timeline/moves";
import { followSelection } from "../timeline/selection";
import { Stage } from "../timeline/stage";
import { swatch } from "../widgets/cards";
import { choice, slider, switchButton, toolbar } from "../widgets/controls";
import { empty, loading } from "../widgets/states";
import { bar, figure, table, text } from "../widgets/table";
import type { View } from "./view";

const LIMITS = [8, 16, 32, 64, 128, 256, 512, 1024];

/** A selection's details go under the timeline, beside `below`. */
function arrange(
    stage: Stage,
    signal: AbortSignal,
    controls: Child[],
    below?: HTMLElement,
): HTMLElement {
    const drawer = el("aside", { className: "drawer", ariaLabel: "Details", hidden: true });
    followKeys(stage, followPointer(stage), signal);
    followSelection(stage.trace, signal, (selected, current) => {
        drawer.hidden = !selected;
        fill(drawer, ...(selected ? details(stage, selected, current) : []));
        stage.select(selected);
    });
    locate(stage, signal);
    const map = minimap(stage.trace, stage.window, signal);
    return el(
        "div",
        "pane",
        toolbar(...controls, zoomControl(stage)),
        map,
        stage.box,
        stage.legend,
        el("div", "below", below, drawer),
    );
}

export const timeline: View = (trace, signal) => {
    const stage = new Stage(trace, () => "pixels", signal);
    return arrange(stage, signal, [
        searchControl(stage, signal),
        ...filterControls(stage, signal),
        ...rowControls(signal),
        pathControl(stage, signal),
        trace.hasMessages && switchButton(signal, "Messages", "messages"),
    ]);
};

function rankingTable(stage: Stage, slices: Slice[]): HTMLElement {
    const { trace } = stage;
    const palette = trace.palette(address.text("colour"));
    const name = (slice: Slice) =>
        el(
            "button",
            { className: "link", onclick: () => zoomToSlice(stage, slice) },
            swatch(palette.colourOf(slice.colour)),
            slice.name,
        );
    const step = stage.window.length / 1000;
    return table(
        "ranking",
        slices.map((slice, i) => ({ ...slice, rank: i + 1 })),
        [
            figure("#", (row) => row.rank, count),
            text("Name", (row) => row.name, name),
            text("Thread", (row) => trace.threadName(trace.threadOfRow(row.row))),
            figure(
                "Begins",
                (row) => row.begin_ns,
                (ns) => instant(ns, step),
            ),
            bar("Duration", (row) => row.duration_ns, duration),
        ],
    );
}

export const ranking: View = (trace, signal) => {
    const list = el(
        "section",
        { className: "ranking", ariaLabel: "Longest slices" },
        loading("Ranking…"),
    );
    const mode = () => (address.text("show") === "cluster" ? "cluster" : "criticality");
    const stage: Stage = new Stage(trace, mode, signal, (slices) => {
        fill(
            list,
            slices.length ? rankingTable(stage, slices) : empty("No slice lies in this window"),
        );
    });
    const controls = [
        choice(signal, "View", "show", [
            ["criticality", "criticality: the longest"],
            ["cluster", "cluster: all, merged"],
        ]),
        slider(signal, "Limit", "limit", LIMITS, USUAL_LIMIT),
        ...filterControls(stage, signal),
    ];
    return arrange(stage, signal, controls, list);
};
