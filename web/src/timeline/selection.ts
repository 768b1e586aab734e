// What is selected: a slice, a step of the critical path, a strand or an area. It is in the address.

import { address, type Changes } from "../base/address";
import type { Arrow, SliceDetails, Step } from "../data/replies";
import { messageOf } from "../data/source";
import type { Trace } from "../data/trace";
import type { Mark } from "./scene";

export const SELECTION_KEYS = ["slice", "step", "strand", "area"] as const;

export interface RowArea {
    from: number;
    to: number;
    firstRow: number;
    lastRow: number;
}

export type Selected =
    | { kind: "slice"; slice: SliceDetails; edges: Arrow[]; hasMoreEdges: boolean }
    | { kind: "step"; step: Step }
    | { kind: "strand"; mark: Mark; name: string }
    | { kind: "area"; area: RowArea }
    | { kind: "failed"; reason: string };

/** The changes that select one thing, or with no argument, nothing. */
export function selecting(
    only: Partial<Record<(typeof SELECTION_KEYS)[number], Changes[string]>> = {},
): Changes {
    return { slice: undefined, step: undefined, strand: undefined, area: undefined, ...only };
}

export function selectingStrand(
    { row, begin_ns, duration_ns }: Omit<Mark, "kind">,
    name: string,
): Changes {
    return selecting({ strand: [`${row}`, `${begin_ns}`, `${duration_ns}`, name] });
}

export function selectingArea({ from, to, firstRow, lastRow }: RowArea): Changes {
    return selecting({ area: [from, to, firstRow, lastRow].map(Math.round).join(" ") });
}

export function markOf(selected: Selected | undefined): Mark | undefined {
    if (selected?.kind === "slice") return { ...selected.slice, kind: "slices" };
    if (selected?.kind === "step") return { ...selected.step, kind: "work" };
    return selected?.kind === "strand" ? selected.mark : undefined;
}

async function read(trace: Trace, signal: AbortSignal): Promise<Selected | undefined> {
    const [id, index] = [address.number("slice"), address.number("step")];
    if (id !== undefined)
        return {
            kind: "slice",
            slice: await trace.ask("slice", { id }, signal),
            edges: [],
            hasMoreEdges: false,
        };
    if (index !== undefined)
        return { kind: "step", step: await trace.ask("step", { index }, signal) };
    const strand = address.list("strand");
    const [row = 0, begin_ns = 0, duration_ns = 0] = strand.map(Number);
    if (strand.length)
        return {
            kind: "strand",
            mark: { kind: "work", row, begin_ns, duration_ns },
            name: strand[3] ?? "",
        };
    const area = address.text("area")?.split(" ").map(Number);
    const [from = 0, to = 0, firstRow = 0, lastRow = 0] = area ?? [];
    return area && { kind: "area", area: { from, to, firstRow, lastRow } };
}

/** Tells of each selection once it is known, and of a slice again once its edges are. `current` ends
 * with the selection. */
export function followSelection(
    trace: Trace,
    signal: AbortSignal,
    tell: (selected: Selected | undefined, current: AbortSignal) => void,
): void {
    const follow = async (current: AbortSignal) => {
        const tellIfCurrent = (selected: Selected | undefined) => {
            if (!current.aborted) tell(selected, current);
        };
        const selected = await read(trace, current).catch((error: unknown): Selected => ({
            kind: "failed",
            reason: messageOf(error),
        }));
        tellIfCurrent(selected);
        if (selected?.kind !== "slice" || !trace.outline.has_graph) return;
        // An exported file has the edges of the longest slices alone.
        const edges = await trace
            .ask("edges", { id: selected.slice.id }, current)
            .catch(() => undefined);
        if (edges)
            tellIfCurrent({ ...selected, edges: edges.arrows, hasMoreEdges: edges.more ?? false });
    };
    address.watch([...SELECTION_KEYS], signal, (current) => void follow(current));
}
