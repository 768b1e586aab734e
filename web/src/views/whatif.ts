// What parallelising some code would give, as the factor is dragged.

import { address } from "../base/address";
import type { Child } from "../base/dom";
import { counted, duration, ratio } from "../base/units";
import type { WhatIf } from "../data/analyses";
import type { Trace } from "../data/trace";
import { card, notes, sheet, tile, tiles, verdict, warning } from "../widgets/cards";
import { chips, slider, toolbar } from "../widgets/controls";
import { following } from "../widgets/states";
import { bar, type Column, figure, table } from "../widgets/table";
import { placeColumn } from "./places";
import { needingGraph } from "./view";

const DOUBLINGS = Array.from({ length: 10 }, (_, i) => 2 << i);

function gainTiles({
    parallelism,
    parallelism_after,
    speedup,
    speedup_after,
    factor,
    cores,
}: WhatIf): HTMLElement {
    const change = (before: number, after: number) => `${ratio(before)} → ${ratio(after)}`;
    return tiles(
        tile(
            "Parallelism",
            change(parallelism, parallelism_after),
            `with each region split ${factor} ways`,
        ),
        speedup !== null &&
            speedup_after !== null &&
            tile("Speed-up", change(speedup, speedup_after), `on ${counted(cores, "core")}`),
    );
}

function regionsCard(trace: Trace, result: WhatIf): HTMLElement {
    const columns: Column<WhatIf["regions"][number]>[] = [
        placeColumn(trace, "Region"),
        figure("Work", (row) => row.work_ns, duration),
        figure("On the path", (row) => row.critical_ns, duration),
    ];
    if (!result.gains_known) return card("Regions", "", table("whatif", result.regions, columns));
    columns.push(
        figure("Parallelism alone", (row) => row.parallelism_alone, ratio),
        figure("Parallelism together", (row) => row.parallelism_after, ratio),
    );
    if (result.speedup !== null) {
        columns.push(
            bar("Speed-up alone", (row) => row.speedup_alone, ratio, result.cores),
            bar("Speed-up together", (row) => row.speedup_after, ratio, result.cores),
        );
    }
    const hint =
        "“Alone” changes only that region. “Together” also changes those that were found or given before it.";
    return card("Regions to parallelise", hint, table("whatif", result.regions, columns));
}

function outcome(trace: Trace, result: WhatIf): Child[] {
    return [
        warning(result.warning),
        verdict(result.verdict),
        result.gains_known && gainTiles(result),
        result.regions.length > 0 && regionsCard(trace, result),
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
