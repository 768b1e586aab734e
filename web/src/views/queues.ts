// How long tasks waited for a worker, and how long they then ran.

import type { Child } from "../base/dom";
import { count, duration, percent } from "../base/units";
import type { QueueRow, QueueTables } from "../data/analyses";
import { card } from "../widgets/cards";
import { bar, type Column, figure, table, text } from "../widgets/table";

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

export function queueCards(
    { executors = [], classes = [] }: Partial<QueueTables>,
    hint = "",
): Child[] {
    if (!executors.length) return [];
    return [
        card(
            "Queues",
            hint,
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
