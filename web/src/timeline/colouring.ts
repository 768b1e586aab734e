// The colours of the slices in view, and their legend.

import { el, styled } from "../base/dom";
import { shade } from "../base/palette";
import type { Segments } from "../data/replies";
import { segmentsWithin } from "../data/segments";
import type { Trace } from "../data/trace";
import { swatch } from "../widgets/cards";

const LEGEND_ITEMS = 8;
/** The dimensions by which the server splits a row's load. For any other it uses the name. */
const LOAD_DIMENSIONS = ["type", "site", "function", "file"];

export interface Colouring {
    colourOf: (value: string) => string;
    loadColourOf: (value: string) => string;
    legend: HTMLElement[];
}

/** Those that fill the most of the picture come first. */
function valuesByArea(reply: Segments): string[] {
    const areas = new Map<string, number>();
    for (const row of reply.rows) {
        for (const { colour, busy_ns } of segmentsWithin(
            reply,
            row.segments,
            -Infinity,
            Infinity,
        )) {
            areas.set(colour, (areas.get(colour) ?? 0) + busy_ns);
        }
    }
    return [...areas].sort((a, b) => b[1] - a[1]).map(([value]) => value);
}

/** Many numbers get shades of one colour, by their rank among those in view. */
function ramp(values: string[]): Omit<Colouring, "loadColourOf"> | undefined {
    const numbers = values.filter((value) => value !== "(none)");
    if (numbers.length <= LEGEND_ITEMS || numbers.some((value) => Number.isNaN(Number(value))))
        return undefined;
    numbers.sort((a, b) => Number(a) - Number(b));
    const shades = new Map(
        numbers.map((value, rank) => [value, shade(0.1 + (0.9 * rank) / (numbers.length - 1))]),
    );
    const bar = styled(el("i", "swatch ramp"), {
        background: `linear-gradient(to right, ${shade(0.1)}, ${shade(1)})`,
    });
    return {
        colourOf: (value) => shades.get(value) ?? shade(0),
        legend: [el("span", "", numbers[0], bar, numbers.at(-1))],
    };
}

export function colouringOf(trace: Trace, reply: Segments, dimension = "name"): Colouring {
    const values = valuesByArea(reply);
    const palette = trace.palette(dimension);
    const loadPalette = LOAD_DIMENSIONS.includes(dimension) ? palette : trace.palette();
    const item = (value: string) =>
        el("span", { title: value }, swatch(palette.colourOf(value)), el("span", "", value));
    const legend = values.slice(0, LEGEND_ITEMS).map(item);
    if (values.length > LEGEND_ITEMS)
        legend.push(
            el(
                "span",
                "hint",
                `and ${values.length - LEGEND_ITEMS} more, which share these colours`,
            ),
        );
    return {
        colourOf: (value) => palette.colourOf(value),
        loadColourOf: (value) => loadPalette.colourOf(value),
        legend,
        ...(dimension !== "name" && ramp(values)),
    };
}
