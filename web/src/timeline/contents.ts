// Everything that the timeline draws in its window, and the requests that keep that up to date.

import { address } from "../base/address";
import type { Curve, Segments, Slice } from "../data/replies";
import { rowRanges } from "../data/segments";
import type { Trace } from "../data/trace";
import { Feed } from "./feed";
import { chosenThreads, type Track } from "./layout";
import type { Scale } from "./scale";

export const CONTENT_KEYS = [
    "from",
    "to",
    "where",
    "colour",
    "q",
    "path",
    "messages",
    "show",
    "limit",
];
export const USUAL_LIMIT = 256;
const PIXELS_PER_BUCKET = 2;
const MOST_MESSAGES = 400;

/** `pixels` clusters what is below a pixel. The others are TFProf's views, which have a limit. */
export type Mode = "pixels" | "cluster" | "criticality";

/** The conditions that the address puts on slices. */
export function sliceFilter(trace: Trace): { where: string[]; colour?: string; rows?: string } {
    return {
        where: address.list("where"),
        colour: address.text("colour"),
        rows: address.text("threads")
            ? rowRanges(chosenThreads(trace).flatMap((thread) => thread.rows))
            : undefined,
    };
}

function asSegments(slices: Slice[]): Segments {
    const rows = new Map<number, number[]>();
    const inOrder = [...slices].sort((a, b) => a.begin_ns - b.begin_ns);
    inOrder.forEach(({ row, begin_ns, duration_ns, id }, i) => {
        rows.set(
            row,
            (rows.get(row) ?? []).concat(begin_ns, duration_ns, 1, duration_ns, id, i, i),
        );
    });
    return {
        bucket_ns: 0,
        names: inOrder.map((slice) => slice.name),
        colours: inOrder.map((slice) => slice.colour),
        rows: Array.from(rows, ([row, segments]) => ({ row, segments })),
    };
}

export class Contents {
    readonly timeline;
    readonly ranking;
    readonly work;
    readonly critical;
    readonly curves;
    readonly messages;
    /** Set once the server has read the graph. Requests that wait for it would use up the browser's
     * few connections, and keep the slices waiting too. */
    allCurves?: Curve[];

    constructor(
        private readonly trace: Trace,
        readonly mode: () => Mode,
        signal: AbortSignal,
        onReply: () => void,
    ) {
        this.timeline = new Feed(trace, "timeline", signal, onReply);
        this.ranking = new Feed(trace, "ranking", signal, onReply);
        this.work = new Feed(trace, "strands", signal, onReply);
        this.critical = new Feed(trace, "strands", signal, onReply);
        this.curves = new Feed(trace, "curves", signal, onReply);
        this.messages = new Feed(trace, "messages", signal, onReply);
        void trace
            .whole("curves")
            .catch(() => ({ curves: [] }))
            .then(({ curves }) => {
                this.allCurves = curves;
                onReply();
            });
    }

    get feeds() {
        return [this.timeline, this.ranking, this.work, this.critical, this.curves, this.messages];
    }

    get slices(): Segments | undefined {
        if (this.mode() !== "criticality") return this.timeline.reply;
        return this.ranking.reply && asSegments(this.ranking.reply.slices);
    }

    /** `tracks` are those on or near the screen. */
    want(scale: Scale, tracks: Track[]): void {
        const rowsOf = (kind: Track["kind"]) =>
            tracks.flatMap((track) => (track.kind === kind && "row" in track ? [track.row] : []));
        const [rows, workRows] = [rowsOf("slices"), rowsOf("work")];
        const window = { from: scale.from, to: scale.to };
        const width = Math.max(1, Math.round(scale.width / PIXELS_PER_BUCKET));
        const limit = address.number("limit") ?? USUAL_LIMIT;
        const filter = sliceFilter(this.trace);
        // A bucket gives at most a cluster and one long slice.
        const buckets =
            this.mode() === "cluster" ? Math.max(1, Math.floor(limit / 2 / rows.length)) : width;
        this.timeline.want(
            rows.length > 0 && {
                ...window,
                ...filter,
                width: buckets,
                rows: rowRanges(rows),
                q: address.text("q"),
            },
        );
        this.ranking.want(
            this.mode() !== "pixels" && rows.length > 0 && { ...window, ...filter, limit },
        );
        if (!this.allCurves) return;

        const strands = workRows.length > 0 && { ...window, width, rows: rowRanges(workRows) };

        this.work.want(strands);
        this.critical.want(strands && !address.text("path") && { ...strands, critical: true });
        this.curves.want(tracks.some(({ kind }) => kind === "curve") && { ...window, width });
        this.messages.want(
            this.trace.hasMessages &&
                !address.text("messages") && { ...window, limit: MOST_MESSAGES },
        );
    }
}
