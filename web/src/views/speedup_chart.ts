// The predicted speed-up, under the two lines that bound it. Both axes are logarithmic.

import { svg } from "../base/dom";
import { largest } from "../base/numbers";
import { counted, duration, percent, ratio } from "../base/units";
import type { Prediction } from "../data/analyses";
import { withTip } from "../widgets/tooltip";

const [WIDTH, HEIGHT] = [560, 250];
const [LEFT, RIGHT, TOP, BOTTOM] = [34, WIDTH - 20, 14, HEIGHT - 38];

export function speedupChart(predictions: Prediction[], limit: number | null): SVGElement {
    const mostCores = largest(predictions, (point) => point.cores);
    const bound = Math.min(limit ?? Infinity, mostCores);
    const highest = Math.min(mostCores, 2 ** Math.ceil(Math.log2(bound * 1.4)));
    const x = (cores: number) => LEFT + ((RIGHT - LEFT) * Math.log(cores)) / Math.log(mostCores);
    const y = (speedup: number) =>
        BOTTOM - ((BOTTOM - TOP) * Math.log(Math.max(speedup, 1))) / Math.log(highest);
    const doublings = (most: number) =>
        Array.from({ length: Math.log2(most) + 1 }, (_, i) => 2 ** i);
    const label = (text: string, at: [number, number], anchor: string, kind = "") =>
        svg("text", { x: at[0], y: at[1], "text-anchor": anchor, class: kind }, text);
    const line = (kind: string, ...points: [number, number][]) =>
        svg("polyline", {
            class: kind,
            points: points.map(([cores, speedup]) => `${x(cores)},${y(speedup)}`).join(" "),
        });

    const curve = predictions.map((point): [number, number] => [point.cores, point.speedup]);
    const marker = (point: Prediction) =>
        withTip(
            svg(
                "g",
                { class: "point" },
                svg("circle", { cx: x(point.cores), cy: y(point.speedup), r: 4.5 }),
                label(
                    ratio(point.speedup),
                    [
                        x(point.cores) + 4,
                        y(point.speedup) + (y(point.speedup) > BOTTOM - 22 ? -12 : 20),
                    ],
                    "middle",
                ),
            ),
            () => ({
                title: counted(point.cores, "core"),
                facts: [
                    ["Speed-up", ratio(point.speedup)],
                    ["Time", duration(point.elapsed_ns)],
                    ["Efficiency", percent(point.efficiency_percent)],
                ],
            }),
        );
    const isLimited = bound < mostCores;
    const idealAt = highest ** (isLimited ? 0.95 : 0.6);
    return svg(
        "svg",
        {
            class: "chart",
            viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
            role: "img",
            "aria-label": "Speed-up by cores",
        },
        ...doublings(highest).flatMap((speedup) => [
            line("grid", [1, speedup], [mostCores, speedup]),
            label(`${speedup}×`, [LEFT - 8, y(speedup) + 4], "end"),
        ]),
        ...doublings(mostCores).map((cores) =>
            label(`${cores}`, [x(cores), BOTTOM + 18], "middle"),
        ),
        label("cores", [(LEFT + RIGHT) / 2, HEIGHT - 3], "middle"),
        line("bound", [1, 1], [highest, highest]),
        label("every core busy", [x(idealAt) - 10, y(idealAt)], "end"),
        isLimited && line("bound limit", [1, bound], [mostCores, bound]),
        isLimited &&
            label(
                `the critical path allows ${ratio(bound)}`,
                [RIGHT, y(bound) - 24 * Number(bound < 1.3) - 7],
                "end",
                "limit",
            ),
        line("curve", [1, 1], ...curve),
        ...predictions.map(marker),
    );
}
