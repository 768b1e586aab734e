// The replies that `export --to html` put in the page. Windows are cut from those of the whole run.

import type { Curve, Replies, Route, RowSegments, Segments, Slice, Step } from "./replies";
import { endOf, isInRanges, placesWithin, segmentsWithin } from "./segments";
import { optionsOf, type Query, type Source } from "./source";

const NEEDS_SERVER = "This file does not hold that answer. Open the trace with “strandprof view”.";

interface Cut {
    from?: number;
    to?: number;
    rows?: string;
    q?: string;
    limit?: number;
    id?: number;

    at?: number;
    after?: number;
    before?: number;
    critical?: true;
}

function matches(name: string, text: string): boolean {
    return name.toLowerCase().includes(text.toLowerCase());
}

export class Snapshot implements Source {
    readonly snapshotNotice: string;
    private readonly coarse: boolean;
    private readonly replies: Record<string, unknown>;

    constructor(json: string) {
        ({ coarse: this.coarse, replies: this.replies } = JSON.parse(json) as {
            coarse: boolean;
            replies: Record<string, unknown>;
        });
        this.snapshotNotice = this.coarse
            ? "This exported file has a coarser timeline than the trace: short slices stay in clusters however far you zoom. The analyses are of the whole trace."
            : "";
    }

    ask<Name extends Route>(route: Name, query: Query): Promise<Replies[Name]> {
        return new Promise((resolve) => {
            resolve(this.answer(route, query) as Replies[Name]);
        });
    }

    private answer(route: Route, query: Query): unknown {
        if (optionsOf({ where: query.where, colour: query.colour }).length)
            throw new Error(NEEDS_SERVER);
        const cut: Cut = query;
        switch (route) {
            case "timeline":
                return this.cutRows(this.stored(route), cut);
            case "strands":
                return this.cutRows(this.stored(route, { critical: cut.critical }), cut);
            case "curves":
                return {
                    curves: this.stored(route).curves.map((curve) => this.cutCurve(curve, cut)),
                };
            case "messages":
                return this.stored(route);
            case "ranking":
                return { slices: this.longest(cut) };
            case "search":
                return this.search(cut);
            case "step":
                return cut.at === undefined ? this.stored(route, query) : this.stepAt(cut.at);
            case "slice":
                return this.replies[`slice?id=${cut.id ?? ""}`] ?? this.slice(cut.id);
            default:
                return this.stored(route, query);
        }
    }

    private stored<Name extends Route>(route: Name, query: Query = {}): Replies[Name] {
        const options = optionsOf(query).map(([name, value]) => name + (value && `=${value}`));
        const reply = this.replies[options.length ? `${route}?${options.join("&")}` : route] ?? {
            error: NEEDS_SERVER,
        };
        const { error } = reply as { error?: string };
        if (error) throw new Error(error);
        return reply as Replies[Name];
    }

    private cutRows(reply: Segments, { from = -Infinity, to = Infinity, rows, q }: Cut): Segments {
        const run = this.stored("outline");
        const isWholeRun = from <= run.begin_ns && to >= run.end_ns;
        const isWanted = isInRanges(rows);
        const cutRow = (whole: RowSegments): RowSegments => {
            const segments = whole.segments.slice(...placesWithin(whole.segments, from, to));
            const hits = q
                ? [...segmentsWithin(reply, segments, from, to)]
                      .filter((segment) => matches(segment.name, q))
                      .flatMap((segment) => [segment.begin_ns, endOf(segment)])
                : undefined;
            // A row's load is known for the whole run alone.
            return { ...(isWholeRun ? whole : { row: whole.row }), segments, hits };
        };
        return { ...reply, rows: reply.rows.filter(({ row }) => isWanted(row)).map(cutRow) };
    }

    /** A bucket for each thousandth of the window, however coarse those of the whole run are. */
    private cutCurve(curve: Curve, { from, to }: Cut): Curve {
        if (from === undefined || to === undefined) return curve;
        const run = this.stored("outline");
        const bucketNs = (run.end_ns - run.begin_ns) / curve.values.length;
        const length = Math.max(1000, Math.ceil((to - from) / bucketNs));
        const values = Array.from({ length }, (_, i) => {
            const time = from + ((i + 0.5) * (to - from)) / length;
            return curve.values[Math.floor((time - run.begin_ns) / bucketNs)] ?? null;
        });
        return { ...curve, values };
    }

    /** Those that are in no cluster. */
    private slices({ from = -Infinity, to = Infinity, rows }: Cut): Slice[] {
        const timeline = this.stored("timeline");
        const isWanted = isInRanges(rows);
        return timeline.rows
            .filter(({ row }) => isWanted(row))
            .flatMap(({ row, segments }) =>
                [...segmentsWithin(timeline, segments, from, to)]
                    .filter((segment) => segment.count === 1)
                    .map((segment) => ({ ...segment, row, type: "", file: "", line: 0 })),
            );
    }

    private slice(id: number | undefined): Slice {
        const found = this.slices({}).find((slice) => slice.id === id);
        if (!found) throw new Error(NEEDS_SERVER);
        return found;
    }

    /** A cluster may hide a slice as long as a bucket, so shorter ones have no known rank. */
    private longest(cut: Cut): Slice[] {
        const { from = -Infinity, to = Infinity, limit } = cut;
        const isWanted = isInRanges(cut.rows);
        const ranked = this.stored("ranking").slices.filter(
            (slice) => isWanted(slice.row) && slice.begin_ns <= to && endOf(slice) >= from,
        );
        const ids = new Set(ranked.map((slice) => slice.id));
        const leastNs = this.coarse ? this.stored("timeline").bucket_ns : 0;
        const others = this.slices(cut)
            .filter((slice) => slice.duration_ns >= leastNs && !ids.has(slice.id))
            .sort((a, b) => b.duration_ns - a.duration_ns);
        return ranked.concat(others).slice(0, limit);
    }

    private search(cut: Cut): Replies["search"] {
        if (this.coarse) throw new Error(NEEDS_SERVER);
        const found = this.slices(cut)
            .filter((slice) => matches(slice.name, cut.q ?? ""))
            .sort((a, b) => a.begin_ns - b.begin_ns);
        const place = found.findIndex(({ id }) => id === (cut.after ?? cut.before));
        return {
            count: found.length,
            slice: found[place + (cut.before === undefined ? 1 : -1)] ?? null,
        };
    }

    private stepAt(ns: number): Step {
        for (let index = 0; ; index++) {
            const step = this.stored("step", { index });
            if (endOf(step) > ns || index + 1 === step.steps) return step;
        }
    }
}
