import { address } from "../base/address";
import { type Child, el } from "../base/dom";
import { shade } from "../base/palette";
import type { Trace } from "../data/trace";
import { swatch } from "../widgets/cards";
import { choice, conditions, searchField, toolbar } from "../widgets/controls";
import { empty, following } from "../widgets/states";
import { otherTraces } from "./diff";
import { flameChart } from "./flame_chart";
import type { View } from "./view";

const KEYS = ["weight", "frames", "split", "since", "where"];

async function graph(trace: Trace, signal: AbortSignal): Promise<Child[]> {
    const by = address.text("frames");
    const base = address.number("since");
    const query = {
        weight: address.text("weight"),
        by,
        split: address.text("split"),
        base,
        where: address.list("where"),
    };
    const result = await trace.ask("flame", query, signal);
    if (result.calls.length < 2)
        return [empty("No task or region to draw", result.notes.join(" "))];
    const key =
        base === undefined
            ? []
            : [
                  el("span", "", swatch(shade(-1)), "grew"),
                  el("span", "", swatch(shade(1)), "shrank"),
              ];
    const hint = `Width is ${result.weight}. Click a call to zoom, and press Esc to go back.`;
    return [
        flameChart(result, trace.palette(by), signal),
        el("footer", "legend", ...key, el("span", "hint", [hint, ...result.notes].join(" "))),
    ];
}

export const flame: View = (trace, signal) => {
    const weights: [string, string][] = [["wall", "elapsed time"]];
    if (trace.outline.has_graph) weights.push(["cpu", "work"], ["critical", "critical path"]);
    const serverControls = () => [
        choice(signal, "Name by", "frames", trace.dimensions),
        choice(signal, "Split by", "split", [["", "nothing"], ...trace.dimensions]),
        trace.others.length > 0 &&
            choice(signal, "Compare with", "since", [["", "nothing"], ...otherTraces(trace)]),
        conditions(signal),
    ];
    let isFirst = true;
    address.watch(KEYS, signal, () => {
        // Another tree has other calls.
        if (!isFirst) address.set({ call: undefined });
        isFirst = false;
    });
    const chart = following(KEYS, signal, (current) => graph(trace, current));
    chart.className = "pane";
    return el(
        "div",
        "pane",
        toolbar(
            searchField(signal),
            choice(signal, "Weight", "weight", weights),
            ...(trace.isSnapshot ? [] : serverControls()),
        ),
        chart,
    );
};
