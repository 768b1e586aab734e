// What an MPI job adds to the views.

import type { Child } from "../base/dom";
import { count, duration } from "../base/units";
import type { Job, RankSpread } from "../data/analyses";
import type { Trace } from "../data/trace";
import { card } from "../widgets/cards";
import { shares } from "../widgets/shares";
import { bar, type Column, figure, table, text } from "../widgets/table";
import { placeColumn } from "./places";

export function spreadColumns<Row extends RankSpread>(rows: Row[]): Column<Row>[] {
    if (!rows.some((row) => row.imbalance)) return [];
    return [
        figure(
            "Imbalance",
            (row) => row.imbalance,
            (value) => value.toFixed(2),
        ),
        figure("Most in rank", (row) => row.max_rank, String),
    ];
}

function timeCard({ own_ns, waiting_ns, communicating_ns }: Job): HTMLElement {
    const part = (name: string, colour: string, time_ns: number) => ({
        ...{ name, colour, time_ns },
        percent: (100 * time_ns) / (own_ns + waiting_ns + communicating_ns),
    });
    return card(
        "Where the ranks’ time went",
        "Without starting and ending.",
        ...shares([
            part("Own code", "var(--accent)", own_ns),
            part("Waiting for late ranks", "var(--idle)", waiting_ns),
            part("Communicating", "#ee8866", communicating_ns),
        ]),
    );
}

export function jobCards(trace: Trace, job: Job): Child[] {
    return [
        timeCard(job),
        job.late.length > 0 &&
            card(
                "What makes ranks late",
                "",
                table("late", job.late, [
                    placeColumn(trace, "Code"),
                    figure("Late ranks", (row) => row.ranks, count),
                    figure("Mostly rank", (row) => row.rank, String),
                    bar("Others waited", (row) => row.waited_ns, duration),
                ]),
            ),
        card(
            "Ranks",
            "",
            table("ranks", job.ranks, [
                figure("Rank", (row) => row.rank, String),
                text("Host", (row) => row.host),
                bar("Work", (row) => row.work_ns, duration),
                bar("Waited", (row) => row.waited_ns, duration),
                bar("Kept others waiting", (row) => row.late_ns, duration),
            ]),
        ),
    ];
}
