// What the drawer under the timeline says of the selection.

import { address } from "../base/address";
import { type Child, el } from "../base/dom";
import { count, counted, duration, sourceLine } from "../base/units";
import type { Arrow, Interval, SliceDetails, Step } from "../data/replies";
import { isInRanges, rowRanges } from "../data/segments";
import { iconButton } from "../widgets/controls";
import { empty, following, toast } from "../widgets/states";
import { bar, figure, table, text } from "../widgets/table";
import { facts } from "../widgets/tooltip";
import { sliceFilter } from "./contents";
import { revealSlice, stepAlongPath, zoomToSelection, zoomToSlice } from "./moves";
import { beginText } from "./pointing";
import { type RowArea, type Selected, selecting } from "./selection";
import type { Stage } from "./stage";

const MOST_TOTALS = 200;
/** The dimensions that are call stacks. */
const CONTEXTS = new Map([
    ["created-in", "Created in"],
    ["submitted-in", "Submitted in"],
    ["executed-in", "Executed in"],
]);

interface Panel {
    title: string;
    actions?: Child[];
    body: Child[];
}

function section(title: string, ...children: Child[]): HTMLElement {
    return el("section", { ariaLabel: title }, el("h3", "", title), ...children);
}

function linkButton(label: string, onclick: () => void): HTMLElement {
    return el("button", { className: "link", title: label, onclick }, label);
}

function revealById(stage: Stage, id: number): void {
    stage.trace.ask("slice", { id }).then((slice) => revealSlice(stage, slice), toast);
}

function timing({ trace }: Stage, spot: Interval & { row: number }): [string, Child][] {
    return [
        ["Duration", duration(spot.duration_ns)],
        ["Begins", beginText(spot)],
        ["Thread", trace.threadName(trace.threadOfRow(spot.row))],
    ];
}

function knownDuration(ns: number | null | undefined): Child {
    return typeof ns === "number" && duration(ns);
}

function edgeList(
    stage: Stage,
    slice: SliceDetails,
    edges: Arrow[],
    hasMore: boolean,
): HTMLElement {
    const items = edges.map((edge) => {
        const isOut = edge.from === slice.id;
        const [other, name] = isOut ? [edge.to, edge.to_name] : [edge.from, edge.from_name];
        return el(
            "li",
            "",
            el("small", "", isOut ? "to" : "from"),
            other === null ? name : linkButton(name, () => revealById(stage, other)),
        );
    });
    return section("Edges", el("ul", "", ...items, hasMore && el("li", "hint", "and more")));
}

/** The innermost frame first, as a debugger has it. */
function contextSection({ name, value }: { name: string; value: string }): HTMLElement {
    const frames = value
        .split("; ")
        .reverse()
        .map((frame) => el("li", "", frame));
    return section(CONTEXTS.get(name) ?? name, el("ul", "", ...frames));
}

function slicePanel(
    stage: Stage,
    { slice, edges, hasMoreEdges }: Selected & { kind: "slice" },
): Panel {
    const { dimensions = [], ancestors = [] } = slice;
    const contexts = dimensions.filter(({ name }) => CONTEXTS.has(name));
    const others = dimensions.filter(({ name }) => !CONTEXTS.has(name));
    const ancestorItems = ancestors.map((ancestor) =>
        el(
            "li",
            "",
            linkButton(ancestor.name, () => zoomToSlice(stage, ancestor)),
            el("small", "", duration(ancestor.duration_ns)),
        ),
    );
    const figures = facts([
        ...timing(stage, slice),
        ["Work", knownDuration(slice.work_ns)],
        ["On the critical path", Boolean(slice.critical_ns) && knownDuration(slice.critical_ns)],
        ["Type", slice.type],
        ["Source", sourceLine(slice)],
        ["Function", slice.function],
        ["State", slice.unfinished && "never finished"],
    ]);
    return {
        title: slice.name,
        body: [
            section("Slice", figures),
            others.length > 0 &&
                section("Dimensions", facts(others.map(({ name, value }) => [name, value]))),
            ...contexts.map(contextSection),
            ancestors.length > 0 && section("Ancestors", el("ul", "", ...ancestorItems)),
            edges.length > 0 && edgeList(stage, slice, edges, hasMoreEdges),
        ],
    };
}

function stepPanel(stage: Stage, step: Step): Panel {
    const { slice } = step;
    const figures = facts([
        ["Code", step.name],
        ...timing(stage, step),
        ["Work", duration(step.work_ns)],
        ["Source", sourceLine(step)],
        ["Task", slice !== null && linkButton("select it", () => revealById(stage, slice))],
    ]);
    return {
        title: `Critical path, step ${count(step.index + 1)} of ${count(step.steps)}`,
        actions: [
            iconButton("left", "Step before", () => stepAlongPath(stage, -1)),
            iconButton("right", "Step after", () => stepAlongPath(stage, 1)),
        ],
        body: [section("Strand", figures)],
    };
}

function areaPanel(
    { trace }: Stage,
    { from, to, firstRow, lastRow }: RowArea,
    signal: AbortSignal,
): Panel {
    const totals = async (current: AbortSignal) => {
        const filter = sliceFilter(trace);
        const rows = Array.from({ length: lastRow - firstRow + 1 }, (_, i) => firstRow + i).filter(
            isInRanges(filter.rows),
        );
        const result = await trace.ask(
            "totals",
            { where: filter.where, from, to, rows: rowRanges(rows), limit: MOST_TOTALS },
            current,
        );
        if (!result.count) return [empty("No slice lies in this area")];
        return [
            el(
                "p",
                "hint",
                `${counted(result.count, "slice")}, ${duration(result.total_ns)} in all. Slices are cut to the area, and nested ones count again.`,
            ),
            table("totals", result.sites, [
                text("Name", (row) => row.name),
                text("Type", (row) => row.type),
                figure("Count", (row) => row.count, count),
                bar("Total", (row) => row.total_ns, duration),
            ]),
        ];
    };
    const box = following(["where", "threads"], signal, totals);
    box.className = "wide";
    return { title: `Totals for ${duration(to - from)}`, body: [box] };
}

function panelOf(stage: Stage, selected: Selected, signal: AbortSignal): Panel {
    switch (selected.kind) {
        case "slice":
            return slicePanel(stage, selected);
        case "step":
            return stepPanel(stage, selected.step);
        case "strand":
            return {
                title: selected.name,
                body: [section("Strand", facts(timing(stage, selected.mark)))],
            };
        case "area":
            return areaPanel(stage, selected.area, signal);
        case "failed":
            return { title: "No details", body: [el("p", "hint", selected.reason)] };
    }
}

export function details(stage: Stage, selected: Selected, signal: AbortSignal): Child[] {
    const { title, actions = [], body } = panelOf(stage, selected, signal);
    return [
        el(
            "header",
            "",
            el("h2", { title }, title),
            ...actions,
            el("button", { onclick: () => zoomToSelection(stage) }, "Zoom to it"),
            iconButton("close", "Close the details", () => address.set(selecting())),
        ),
        el("div", "sections", ...body),
    ];
}
