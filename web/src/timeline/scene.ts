// One frame of the timeline: what the painters draw, and what the pointer is tested against.

import type { Arrow, Curve, Interval, RowSegments, Segments } from "../data/replies";
import type { Query } from "../data/source";
import type { Trace } from "../data/trace";
import type { Colouring } from "./colouring";
import type { Layout, Track } from "./layout";
import type { Scale } from "./scale";

export const RULER_HEIGHT = 24;

/** A reply of `timeline` or `strands`, by row. */
export class Rows {
    readonly byRow: Map<number, RowSegments>;

    /** The length of the window that was asked for. */
    readonly windowNs: number;

    constructor(
        readonly reply: Segments = { bucket_ns: 0, names: [], rows: [] },
        { from, to }: Query = {},
    ) {
        this.windowNs = Number(to) - Number(from);
        this.byRow = new Map(reply.rows.map((row) => [row.row, row]));
    }
}

/** Something to outline. */
export interface Mark extends Interval {
    kind: "work" | "slices";
    row: number;
}

export interface Area {
    from: number;
    to: number;
    /** In the layout. With neither, it is the full height. */
    top?: number;
    bottom?: number;
}

export interface Scene {
    trace: Trace;
    layout: Layout;
    scale: Scale;
    width: number;
    height: number;
    /** Added to a place in the layout, gives its place on the canvas. */
    shift: number;
    /** Those on the screen. */
    tracks: Track[];
    slices: Rows;
    /** For loads and matches, which count the slices that are not drawn too. */
    loads: Rows;
    work: Rows;
    critical: Rows;
    colouring: Colouring;
    curves: { from: number; to: number; list: Curve[] };
    messages: Arrow[];
    edges: Arrow[];
    marks: Mark[];
    area?: Area;
}
