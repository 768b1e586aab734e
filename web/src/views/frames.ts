// Frames, requests or any region that recurs: how long each took, and why the worst did.

import { address, type Changes } from "../base/address";
import { type Child, el } from "../base/dom";
import { count, duration } from "../base/units";
import type { Frame, Frames } from "../data/analyses";
import { card, notes, sheet, verdict } from "../widgets/cards";
import { choice, link, toolbar } from "../widgets/controls";
import { empty, following } from "../widgets/states";
import { figure, table, text } from "../widgets/table";
import { frameChart } from "./frame_chart";
import type { View } from "./view";

function timelineOf(frame: Frame): Changes {
    return { view: "timeline", from: frame.begin_ns, to: frame.begin_ns + frame.elapsed_ns };
}

export function worstFrames({ worst }: Pick<Frames, "worst">): Child {
    const item = (frame: Frames["worst"][number]) => {
        const name = `Frame ${count(frame.frame)}${frame.label ? ` (${frame.label})` : ""}`;
        const title = el("strong", "", `${name} took ${duration(frame.elapsed_ns)}`);
        const story = el(
            "span",
            "lines",
            title,
            ...frame.causes.map((cause) => el("span", "", cause.text)),
        );
        return el("li", "", link(timelineOf(frame), story, el("span", "action", "Show →")));
    };
    return worst.length > 0 && card("The worst frames", "", el("ol", "fixes", ...worst.map(item)));
}

function charts(result: Frames, signal: AbortSignal): Child[] {
    if (!result.frames.length) {
        const how = result.names.length
            ? "Choose above what to take as a frame."
            : "Mark them with sp_frame(), or mark a region that recurs.";
        return [empty("This trace marks no frames", how)];
    }
    const chart = frameChart(result, signal, (frame) => address.go(timelineOf(frame)));
    return [
        verdict(result.verdict),
        card("Each frame", "Click one to open it in the timeline.", chart),
        worstFrames(result),
        card(
            "Percentiles",
            "",
            table("percentiles", result.percentiles, [
                text("Of", (row) => row.of),
                figure("Median", (row) => row.p50_ns, duration),
                figure("p95", (row) => row.p95_ns, duration),
                figure("p99", (row) => row.p99_ns, duration),
                figure("Max", (row) => row.max_ns, duration),
            ]),
        ),
        notes(result),
    ];
}

export const frames: View = (trace, signal) =>
    sheet(
        following([], signal, async () => {
            const marked = await trace.whole("frames");
            const options = marked.names
                .filter(({ name }) => name !== marked.per)
                .map(({ name, count: times }): [string, string] => [
                    name,
                    `${name} (${count(times)})`,
                ]);
            return [
                options.length > 0 &&
                    !trace.isSnapshot &&
                    toolbar(
                        choice(signal, "Per", "per", [["", marked.per ?? "choose…"], ...options]),
                    ),
                following(["per"], signal, async (current) => {
                    const per = address.text("per");
                    return charts(
                        per ? await trace.ask("frames", { per }, current) : marked,
                        current,
                    );
                }),
            ];
        }),
    );
