// `by`, one dimension at a time. A click keeps a row's records, and splits them along the next.

import { address } from "../base/address";
import { type Child, el } from "../base/dom";
import { count, duration } from "../base/units";
import type { BreakdownRow } from "../data/analyses";
import type { Trace } from "../data/trace";
import { card, notes, sheet, tile, tiles } from "../widgets/cards";
import { choice, conditions, link, toolbar } from "../widgets/controls";
import { empty, following } from "../widgets/states";
import { bar, type Column, figure, table, text } from "../widgets/table";
import { spreadColumns } from "./job";
import type { View } from "./view";

/** As many as an exported file holds. */
const MOST_ROWS = 500;

function nextDimension(trace: Trace, current: string, where: string[]): string {
    const isOpen = (name: string) =>
        name !== current && !where.some((condition) => condition.startsWith(`${name}=`));
    return (
        address.text("then") ??
        ["name", "thread", "parent", ...trace.outline.dimensions].find(isOpen) ??
        current
    );
}

async function breakdown(trace: Trace, signal: AbortSignal): Promise<Child[]> {
    const dimension = address.text("by") ?? "name";
    const where = address.list("where");
    const top = trace.isSnapshot ? undefined : MOST_ROWS;
    const result = await trace.ask("by", { dimensions: dimension, where, top }, signal);
    if (!result.rows.length) return [empty("No record meets the conditions")];

    const next = nextDimension(trace, dimension, where);
    const keeping = (row: BreakdownRow) => [...new Set([...where, `${dimension}=${row.value}`])];
    const valueCell = (row: BreakdownRow) =>
        el(
            "span",
            "with-action",
            link({ where: keeping(row), by: next, then: undefined }, row.value),
            link({ where: keeping(row), view: "timeline" }, el("span", "action", "Timeline →")),
        );
    const columns: Column<BreakdownRow>[] = [
        text(dimension, (row) => row.value, trace.isSnapshot ? undefined : valueCell),
        figure("Count", (row) => row.count, count),
        figure("Min", (row) => row.min_ns, duration),
        figure("Max", (row) => row.max_ns, duration),
        figure("Descendants", (row) => row.desc_ns, duration),
        bar("Self", (row) => row.self_ns, duration, result.profiled_ns),
        bar("Total", (row) => row.total_ns, duration, result.profiled_ns),
    ];
    columns.push(...spreadColumns(result.rows));
    if (result.rows.some((row) => row.critical_ns !== undefined))
        columns.push(figure("On the path", (row) => row.critical_ns, duration));
    const hints = [
        trace.isSnapshot ? "" : `Click a value to split it by ${next}.`,
        result.rows.length === MOST_ROWS
            ? `These are the ${count(MOST_ROWS)} with the most time.`
            : "",
    ];
    return [
        tiles(
            tile("Profiled time", duration(result.profiled_ns), "the sum of all self times"),
            tile("Records", count(result.records), "tasks, regions and marks"),
        ),
        card(`By ${dimension}`, hints.join(" ").trim(), table("by", result.rows, columns)),
        notes(result),
    ];
}

export const by: View = (trace, signal) =>
    sheet(
        toolbar(
            choice(signal, "By", "by", trace.dimensions),
            !trace.isSnapshot &&
                choice(signal, "Then", "then", [["", "automatic"], ...trace.dimensions]),
            !trace.isSnapshot && conditions(signal),
        ),
        following(["by", "then", "where"], signal, (current) => breakdown(trace, current)),
    );
