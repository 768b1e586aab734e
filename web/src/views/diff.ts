// What grew since another trace.

import { address } from "../base/address";
import type { Child } from "../base/dom";
import { count, duration, signed } from "../base/units";
import type { Change, Diff } from "../data/analyses";
import type { Trace } from "../data/trace";
import { card, notes, sheet, tile, tiles, verdict } from "../widgets/cards";
import { choice, toolbar } from "../widgets/controls";
import { empty, following } from "../widgets/states";
import { bar, figure, table, text } from "../widgets/table";
import type { View } from "./view";

const TIMES = new Map([
    ["elapsed", "Elapsed"],
    ["work", "Work"],
    ["span", "Span"],
]);

export function otherTraces(trace: Trace): [string, string][] {
    return trace.others.map(({ id, name }) => [`${id}`, name]);
}

function totalTile({ figure: name, before, after, added }: Diff["totals"][number]): Child {
    if (before === null || after === null || added === null) return null;
    const format = TIMES.has(name) ? duration : count;
    const title = TIMES.get(name) ?? (name === "tasks" ? "Tasks" : name);
    return tile(title, signed(format)(added), `${format(before)} → ${format(after)}`);
}

function changesCard(noun: string, rows: Change[]): Child {
    return (
        rows.length > 0 &&
        card(
            `By ${noun.toLowerCase()}`,
            "",
            table(`diff-${noun.toLowerCase()}`, rows, [
                text(noun, (row) => row.label),
                figure("Work before", (row) => row.work_before_ns, duration),
                figure("Work after", (row) => row.work_after_ns, duration),
                figure(
                    "Ratio",
                    (row) => row.work_ratio,
                    (value) => `${value.toFixed(2)}×`,
                ),
                bar("Work added", (row) => row.work_added_ns, signed(duration)),
                bar("Span added", (row) => row.span_added_ns, signed(duration)),
            ]),
        )
    );
}

export const diff: View = (trace, signal) => {
    const [first] = trace.others;
    if (!first) {
        const how = trace.isSnapshot ? "Run" : "Drop another trace on this page, or run";
        return sheet(empty("Comparing takes two traces", `${how} “strandprof view BEFORE AFTER”.`));
    }
    const comparison = following(["base"], signal, async (current) => {
        const result = await trace.ask(
            "diff",
            { base: address.number("base") ?? first.id },
            current,
        );
        return [
            verdict(result.verdict),
            tiles(...result.totals.map(totalTile)),
            changesCard("Region", result.regions),
            changesCard("Site", result.sites),
            notes(result.before, result.after),
        ];
    });
    comparison.classList.add("changes");
    return sheet(toolbar(choice(signal, "Changes since", "base", otherTraces(trace))), comparison);
};
