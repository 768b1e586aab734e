// The replies of the routes in docs/viewer-routes.md.

import type { Analyses } from "./analyses";

export interface Interval {
    begin_ns: number;
    duration_ns: number;
}

export interface TraceName {
    id: number;
    name: string;
}

export interface Outline {
    program: string;
    begin_ns: number;
    end_ns: number;
    slices: number;
    has_graph: boolean;
    dimensions: string[];
    processes: { name: string; pid: number; host: string; rank: number | null }[];
    threads: {
        process: number;
        tid: number;
        name: string;
        executor: string;
        is_service: boolean;
    }[];
    rows: { thread: number; lane: number; depth: number; slices: number }[];
    pauses?: (Interval & { name: string })[];
}

export interface Slice extends Interval {
    id: number;
    row: number;
    name: string;
    type: string;
    file: string;
    line: number;
    colour: string;
}

export interface SliceDetails extends Slice {
    function?: string;
    work_ns?: number | null;
    critical_ns?: number | null;
    unfinished?: boolean;
    dimensions?: { name: string; value: string }[];
    ancestors?: Slice[];
    previous?: Slice | null;
    next?: Slice | null;
}

export interface RowSegments {
    row: number;
    segments: number[];
    load?: number[];
    busy_ns?: number;
    hits?: number[];
}

/** The reply of both `timeline` and `strands`. */
export interface Segments {
    bucket_ns: number;
    names: string[];
    colours?: string[];
    load_colours?: string[];
    rows: RowSegments[];
}

/** Where something lies in the timeline. */
export interface Spot extends Interval {
    row: number;
    slice: number | null;
}

export interface Step extends Spot {
    index: number;
    steps: number;
    work_ns: number;
    name: string;
    file: string;
    line: number;
}

export type Arrow = Record<"from" | "to", number | null> &
    Record<`${"from" | "to"}_${"row" | "ns"}`, number> &
    Record<"from_name" | "to_name", string>;

export interface Curve {
    name: string;
    process: number | null;
    values: (number | null)[];
}

export interface Totals {
    count: number;
    total_ns: number;
    sites: { name: string; type: string; count: number; total_ns: number }[];
}

export interface Replies extends Analyses {
    traces: { traces: TraceName[] };
    outline: Outline;
    timeline: Segments;
    strands: Segments;
    step: Step;
    ranking: { slices: Slice[] };
    search: { count: number; slice: Slice | null };
    totals: Totals;
    slice: SliceDetails;
    edges: { arrows: Arrow[]; more?: boolean };
    messages: { arrows: Arrow[]; more?: boolean };
    curves: { curves: Curve[] };
    locate: Spot;
}

export type Route = keyof Replies;
