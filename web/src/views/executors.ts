// Tables of who ran what: `summary` and `queues`.

import type { Child } from "../base/dom";
import { count, duration, percent } from "../base/units";
import type { Analyses, QueueRow, SummaryRow } from "../data/analyses";
import { card, notes, sheet } from "../widgets/cards";
import { empty, following } from "../widgets/states";
import { bar, type Column, figure, table, text } from "../widgets/table";
import type { View } from "./view";

function summaryCard(noun: string, rows: SummaryRow[], hint = ""): Child {
    const hasWork = rows.some((row) => row.work_ns !== undefined);
    const columns: Column<SummaryRow>[] = [
        text(noun, (row) => row.name),
        figure("Count", (row) => row.count, count),
        figure("Mean", (row) => row.mean_ns, duration),
        figure("Min", (row) => row.min_ns, duration),
        figure("Max", (row) => row.max_ns, duration),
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

function queueColumns<Row extends QueueRow>(): Column<Row>[] {
    return [
        figure("Tasks", (row) => row.tasks, count),
        figure("Queued p50", (row) => row.queue_p50_ns, duration),
        figure("Queued p99", (row) => row.queue_p99_ns, duration),
        figure("Queued max", (row) => row.queue_max_ns, duration),
        figure("Ran p50", (row) => row.running_p50_ns, duration),
        figure("Ran p99", (row) => row.running_p99_ns, duration),
    ];
}

function queueCards({ verdict, executors, classes }: Analyses["queues"]): Child[] {
    if (!executors.length) return [];
    return [
        card(
            "Queues",
            verdict ?? "",
            table("queues", executors, [
                text("Executor", (row) => row.name),
                figure("Workers", (row) => row.workers, count),
                ...queueColumns(),
                figure("Deepest", (row) => row.max_depth, count),
                bar("Saturated", (row) => row.saturated_percent, percent, 100),
            ]),
        ),
        card(
            "Queues by kind of task",
            "",
            table("classes", classes, [
                text("Task", (row) => row.name),
                text("Executor", (row) => row.executor),
                ...queueColumns(),
            ]),
        ),
    ];
}

export const executors: View = (trace, signal) =>
    sheet(
        following([], signal, async () => {
            const summary = await trace.whole("summary");
            return [
                !summary.slices && empty("No slice finished in this trace"),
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
            following([], signal, async () => queueCards(await trace.whole("queues"))),
    );
