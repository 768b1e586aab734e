// The report: the answer first, and then its evidence.

import { address } from "../base/address";
import { type Child, el } from "../base/dom";
import { count, counted, duration, ratio } from "../base/units";
import type { CoreTime, Fix, Report } from "../data/analyses";
import type { Trace } from "../data/trace";
import { minimap } from "../timeline/minimap";
import { TimeWindow } from "../timeline/time_window";
import { card, notes, sheet, tile, tiles, verdict, warning } from "../widgets/cards";
import { link } from "../widgets/controls";
import { shares } from "../widgets/shares";
import { empty, following } from "../widgets/states";
import { worstFrames } from "./frames";
import { jobCards } from "./job";
import { placeLink } from "./places";
import { queueCards } from "./queues";
import { speedupChart } from "./speedup_chart";
import type { View } from "./view";

const USES: Record<string, [name: string, colour: string] | undefined> = {
    work: ["Work", "var(--accent)"],
    runtime: ["Runtime", "#ee8866"],
    nothing_ready: ["Nothing ready to run", "var(--idle)"],
    ready_not_run: ["Ready but not run", "#eedd88"],
    lock_wait: ["Lock wait", "#aa4499"],
    blocked: ["Blocked", "#44bb99"],
    preempted: ["Preempted", "#ffaabb"],
    recorder: ["Recording", "#aaaa00"],
};

const PARALLELISM = {
    exact: ["", "work / span"],
    at_least: ["≥ ", "more threads or ranks would raise it"],
    at_most: ["≤ ", "some edges were not seen"],
    as_scheduled: ["", "as scheduled in this run"],
} as const;

function heading(report: Report): HTMLElement {
    const { job } = report;
    const size = job
        ? `${counted(job.size, "rank")} on ${counted(job.hosts, "host")}`
        : counted(report.threads, "thread");
    const parts = [report.runtime, size].filter(Boolean);
    const state = report.complete
        ? el("span", "badge good", "complete")
        : el("span", "badge bad", "incomplete");
    return el("p", "heading", el("strong", "", report.program), parts.join(" · "), state);
}

function graphTiles({ work_ns, span_ns, parallelism, parallelism_is, executors }: Report): Child[] {
    // A service's span follows its clients, and says nothing of the program.
    if (executors || work_ns === null || span_ns === null) return [];
    const [sign, meaning] = PARALLELISM[parallelism_is ?? "exact"];
    return [
        tile("Work", duration(work_ns), "on a CPU, over all threads"),
        tile("Span", duration(span_ns), "the critical path"),
        parallelism !== null && tile("Parallelism", sign + ratio(parallelism), meaning),
    ];
}

function figures(report: Report): HTMLElement {
    return tiles(
        tile("Elapsed", duration(report.elapsed_ns), "from start to end"),
        report.tasks > 0 && tile("Tasks", count(report.tasks), "that the runtime scheduled"),
        ...graphTiles(report),
    );
}

function fixList(fixes: Fix[]): HTMLElement {
    const item = (fix: Fix) => {
        const content = [el("span", "", fix.text), el("span", "action", "Show →")];
        const isOfFrame = fix.kind === "slow_frame";
        if (isOfFrame || fix.kind === "pool")
            return el("li", "", link({ view: isOfFrame ? "frames" : "executors" }, ...content));
        return el("li", "", placeLink(fix, ...content));
    };
    const list = fixes.length ? el("ol", "fixes", ...fixes.map(item)) : empty("Nothing stands out");
    return card("Fix first", "", list);
}

function coreTime(cores: number, parts: CoreTime[]): HTMLElement {
    const named = parts.map((part) => {
        const [name, colour] = USES[part.use] ?? [part.use, "var(--faint)"];
        return { ...part, name, colour };
    });
    const title =
        cores === 1 ? "Where the core’s time went" : `Where the ${cores} cores’ time went`;
    return card(title, "", ...shares(named));
}

function speedup(report: Report): HTMLElement {
    const chart = report.predictions?.length
        ? speedupChart(report.predictions, report.speedup_limit ?? null)
        : empty("No prediction for this run", "The notes below say why.");
    return card("Predicted speed-up", "", chart);
}

function activity(trace: Trace, signal: AbortSignal): HTMLElement {
    const window = new TimeWindow(trace.outline);
    const map = minimap(trace, window, signal, () => address.go({ view: "timeline" }));
    return card("Tasks running", "Drag across a stretch to open it in the timeline.", map);
}

function answer(trace: Trace, report: Report, signal: AbortSignal): Child[] {
    const { cores, core_time, fixes } = report;
    return [
        warning(report.warning),
        el("header", "", heading(report), verdict(report.verdict)),
        figures(report),
        fixes && fixList(fixes),
        cores !== undefined &&
            core_time &&
            el("div", "columns", speedup(report), coreTime(cores, core_time)),
        ...(report.job ? jobCards(trace, report.job) : []),
        ...queueCards(report),
        report.frames && worstFrames(report.frames),
        activity(trace, signal),
        notes(report),
    ];
}

export const overview: View = (trace, signal) =>
    sheet(following([], signal, async () => answer(trace, await trace.whole("report"), signal)));
