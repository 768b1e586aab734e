// Tables by place in the code: `parallelism`, `path`, `overhead` and `locks`.

import type { Child } from "../base/dom";
import { count, duration, percent, ratio } from "../base/units";
import type { Analyses } from "../data/analyses";
import type { Trace } from "../data/trace";
import { card, notes, sheet } from "../widgets/cards";
import { following } from "../widgets/states";
import { bar, figure, table, text } from "../widgets/table";
import { placeColumn } from "./places";
import { needingGraph } from "./view";

function sitesCard(trace: Trace, { sites }: Analyses["parallelism"]): Child {
    const parallelism = figure<(typeof sites)[number]>(
        "Parallelism",
        (row) => row.parallelism,
        ratio,
    );
    return card(
        "Sites",
        "Each row has a site’s tasks and all that descend from them. The first is the whole program.",
        table("sites", sites, [
            placeColumn(trace, "Site"),
            text("Type", (row) => row.type),
            figure("Tasks", (row) => row.tasks, count),
            figure("Work", (row) => row.work_ns, duration),
            figure("Span", (row) => row.span_ns, duration),
            {
                ...parallelism,
                cell: (row) =>
                    row.divisible && row.parallelism
                        ? `≥ ${ratio(row.parallelism)}`
                        : parallelism.cell(row, sites),
            },
            bar("Of the critical path", (row) => row.critical_percent, percent, 100),
        ]),
    );
}

function pathCard(trace: Trace, { steps }: Analyses["path"]): Child {
    return card(
        "Critical path",
        "Its stretches of code, in the order in which they first come.",
        table("path", steps, [
            placeColumn(trace, "Code"),
            figure("Strands", (row) => row.count, count),
            figure("Time", (row) => row.time_ns, duration),
            bar("Share", (row) => row.percent, percent, 100),
        ]),
    );
}

function overheadCards(trace: Trace, { sites, nothing_ready }: Analyses["overhead"]): Child[] {
    return [
        nothing_ready.length > 0 &&
            card(
                "Idle cores",
                "What was running while cores had nothing ready to run.",
                table("idle", nothing_ready, [
                    placeColumn(trace, "Code"),
                    figure("Idle", (row) => row.idle_ns, duration),
                    bar("Of the cores’ time", (row) => row.percent, percent, 100),
                ]),
            ),
        sites.length > 0 &&
            card(
                "Scheduling",
                "Time in the runtime, charged to the site whose tasks it served.",
                table("scheduling", sites, [
                    placeColumn(trace, "Site"),
                    figure("Tasks", (row) => row.tasks, count),
                    figure("Work per task", (row) => row.work_per_task_ns, duration),
                    figure("Cost per task", (row) => row.scheduling_per_task_ns, duration),
                    bar("Cost", (row) => row.scheduling_ns, duration),
                ]),
            ),
    ];
}

function locksCard(trace: Trace, { sites }: Analyses["locks"]): Child {
    return (
        sites.length > 0 &&
        card(
            "Locks",
            "",
            table("locks", sites, [
                placeColumn(trace, "Site"),
                figure("Taken", (row) => row.count, count),
                figure("Held", (row) => row.held_ns, duration),
                bar("Waited", (row) => row.waited_ns, duration),
            ]),
        )
    );
}

export const sites = needingGraph((trace, signal) =>
    sheet(
        following([], signal, async () => {
            // One at a time, since each may hold a large graph in the server's memory.
            const parallelism = await trace.whole("parallelism");
            const path = await trace.whole("path");
            const overhead = await trace.whole("overhead");
            const locks = await trace.whole("locks");
            return [
                sitesCard(trace, parallelism),
                pathCard(trace, path),
                locksCard(trace, locks),
                ...overheadCards(trace, overhead),
                notes(parallelism, path, overhead, locks),
            ];
        }),
    ),
);
