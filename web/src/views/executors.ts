// Tables of who ran what: `summary` and `queues`.

import type { Child } from "../base/dom";
import { count, duration, percent } from "../base/units";
import type { SummaryRow } from "../data/analyses";
import { card, notes, sheet } from "../widgets/cards";
import { empty, following } from "../widgets/states";
import { bar, type Column, figure, table, text } from "../widgets/table";
import { spreadColumns } from "./job";
import { queueCards } from "./queues";
import type { View } from "./view";

function summaryCard(noun: string, rows: SummaryRow[], hint = ""): Child {
    const hasWork = rows.some((row) => row.work_ns !== undefined);
    const columns: Column<SummaryRow>[] = [
        text(noun, (row) => row.name),
        figure("Count", (row) => row.count, count),
        figure("Mean", (row) => row.mean_ns, duration),
        figure("Min", (row) => row.min_ns, duration),
        figure("Max", (row) => row.max_ns, duration),
        ...spreadColumns(rows),
        (hasWork ? figure : bar)("Total", (row: SummaryRow) => row.total_ns, duration),
    ];
    if (hasWork) {
        columns.push(
            figure("Work", (row) => row.work_ns, duration),
            bar("Utilisation", (row) => row.utilisation_percent, percent, 100),
        );
    }
    return rows.length > 0 && card(`${noun}s`, hint, table(noun.toLowerCase(), rows, columns));
}

export const executors: View = (trace, signal) =>
    sheet(
        following([], signal, async () => {
            const summary = await trace.whole("summary");
            return [
                !summary.slices && empty("No slice finished in this trace"),
                summaryCard("Rank", summary.ranks ?? []),
                summaryCard("Executor", summary.executors),
                summaryCard(
                    "Worker",
                    summary.workers,
                    "A slice’s time holds that of the slices nested in it. Utilisation is work over the run’s elapsed time.",
                ),
                summaryCard("Type", summary.types),
                summaryCard("Name", summary.names),
                notes(summary),
            ];
        }),
        trace.outline.has_graph &&
            following([], signal, async () => {
                const queues = await trace.whole("queues");
                return queueCards(queues, queues.verdict ?? "");
            }),
    );
