// How large the tasks are, and whether that suits the runtime.

import { address } from "../base/address";
import { type Child, el, styled } from "../base/dom";
import { largest } from "../base/numbers";
import { count, duration, instant } from "../base/units";
import type { Granularity, SizeClass } from "../data/analyses";
import { card, notes, sheet, tile, tiles } from "../widgets/cards";
import { choice, toolbar } from "../widgets/controls";
import { empty, following } from "../widgets/states";
import { type Column, figure, table, text } from "../widgets/table";
import type { View } from "./view";

const FIGURES = [
    ["p1", "p1"],
    ["p5", "p5"],
    ["Median", "p50"],
    ["Mean", "mean"],
    ["p95", "p95"],
    ["p99", "p99"],
] as const;

function histogram({ histogram: bins }: Granularity): HTMLElement {
    const most = largest(bins, (bin) => bin.count);
    const edge = (ns: number) => instant(ns, ns);
    const columns = bins.map((bin) =>
        el(
            "li",
            "",
            el("strong", "", count(bin.count)),
            styled(el("i"), { height: `${bin.count && Math.max(2, (170 * bin.count) / most)}px` }),
            el("small", "", `${edge(bin.from)} to ${edge(bin.below)}`),
        ),
    );
    return el("ol", "histogram", ...columns);
}

/** A box from p5 to p95 and whiskers to the extremes, on the histogram's logarithmic scale. */
function spreadColumn({ histogram: bins }: Granularity): Column<SizeClass> {
    const low = Math.log(bins[0]?.from || 1);
    const high = Math.log(bins.at(-1)?.below ?? 10);
    const at = (ns: number) => (100 * (Math.log(ns || 1) - low)) / (high - low);
    const piece = (kind: string, from: number, to: number) =>
        styled(el("i", kind), { left: `${at(from)}%`, width: `${at(to) - at(from)}%` });
    return {
        ...figure("Spread", (row) => row.max, duration),
        kind: "bar",
        cell: (row) =>
            el(
                "span",
                {
                    className: "spread",
                    title: `${duration(row.min)} to ${duration(row.max)}; the box is p5 to p95`,
                },
                piece("whisker", row.min, row.max),
                piece("box", row.p5, row.p95),
                piece("median", row.p50, row.p50),
            ),
    };
}

function verdictBadge({ verdict }: SizeClass): Child {
    return verdict && el("span", verdict.includes("fit") ? "badge good" : "badge bad", verdict);
}

function sizes(result: Granularity): Child[] {
    if (!result.tasks) return [empty("No task finished in this trace"), notes(result)];
    const advice = result.classes.flatMap((row) => (row.advice ? [el("li", "", row.advice)] : []));
    return [
        tiles(
            tile("Executions", count(result.tasks)),
            ...FIGURES.map(([name, key]) => tile(name, duration(result[key] ?? 0))),
        ),
        advice.length > 0 && card("Advice", "", el("ul", "advice", ...advice.slice(0, 10))),
        card(
            "Sizes",
            "A task’s own time on a CPU, without the tasks nested in it.",
            histogram(result),
        ),
        card(
            "Verdicts",
            "",
            table("sizes", result.classes, [
                text("Tasks of", (row) => row.name),
                text("Verdict", (row) => row.verdict ?? "", verdictBadge),
                figure("Count", (row) => row.count, count),
                figure("Mean", (row) => row.mean, duration),
                figure("p5", (row) => row.p5, duration),
                figure("Median", (row) => row.p50, duration),
                figure("p95", (row) => row.p95, duration),
                spreadColumn(result),
            ]),
        ),
        notes(result),
    ];
}

export const granularity: View = (trace, signal) =>
    sheet(
        toolbar(choice(signal, "Group by", "group", [["", "automatic"], "site", "class"])),
        following(["group"], signal, async (current) => {
            const by = address.text("group");
            return sizes(
                await (by ? trace.ask("granularity", { by }, current) : trace.whole("granularity")),
            );
        }),
    );
