// What parallelising some code would give, as the factor is dragged.

import { address } from "../base/address";
import type { Child } from "../base/dom";
import { counted, duration, ratio } from "../base/units";
import type { WhatIf } from "../data/analyses";
import type { Trace } from "../data/trace";
import { card, notes, sheet, tile, tiles, verdict, warning } from "../widgets/cards";
import { chips, slider, toolbar } from "../widgets/controls";
import { following } from "../widgets/states";
import { bar, figure, table } from "../widgets/table";
import { placeColumn } from "./places";
import { needingGraph } from "./view";

const DOUBLINGS = Array.from({ length: 10 }, (_, i) => 2 << i);

function outcome(trace: Trace, result: WhatIf): Child[] {
    const change = (before: number, after: number) => `${ratio(before)} → ${ratio(after)}`;
    const cores = counted(result.cores, "core");
    return [
        warning(result.warning),
        verdict(result.verdict),
        tiles(
            tile(
                "Parallelism",
                change(result.parallelism, result.parallelism_after),
                `with each region split ${result.factor} ways`,
            ),
            tile("Speed-up", change(result.speedup, result.speedup_after), `on ${cores}`),
        ),
        result.regions.length > 0 &&
            card(
                "Regions to parallelise",
                "“Alone” changes only that region. “Together” also changes those that were found or given before it.",
                table("whatif", result.regions, [
                    placeColumn(trace, "Region"),
                    figure("Work", (row) => row.work_ns, duration),
                    figure("On the path", (row) => row.critical_ns, duration),
                    figure("Parallelism alone", (row) => row.parallelism_alone, ratio),
                    figure("Parallelism together", (row) => row.parallelism_after, ratio),
                    bar("Speed-up alone", (row) => row.speedup_alone, ratio, result.cores),
                    bar("Speed-up together", (row) => row.speedup_after, ratio, result.cores),
                ]),
            ),
        notes(result),
    ];
}

export const whatif = needingGraph((trace, signal) =>
    sheet(
        toolbar(
            slider(signal, "Factor", "factor", DOUBLINGS, 128),
            !trace.isSnapshot && slider(signal, "Cores", "cores", DOUBLINGS, 64),
            !trace.isSnapshot && chips(signal, "Regions", "region", "file.c:88-97, or a name"),
        ),
        following(["factor", "cores", "region"], signal, async (current) => {
            const query = {
                factor: address.number("factor"),
                cores: address.number("cores"),
                region: address.list("region"),
            };
            return outcome(trace, await trace.ask("whatif", query, current));
        }),
    ),
);
