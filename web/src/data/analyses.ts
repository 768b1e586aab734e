// The JSON of the verbs, as far as the page uses it. Each verb's page in docs/ has the meanings.

export interface Noted {
    notes: string[];
    warning?: string | null;
}

/** A site, or a stretch of code. */
export interface Place {
    label: string;
    file: string;
    line: number;
}

export interface Prediction {
    cores: number;
    elapsed_ns: number;
    speedup: number;
    efficiency_percent: number;
}

export interface CoreTime {
    use: string;
    time_ns: number;
    percent: number;
}

export interface Fix extends Place {
    kind: string;
    text: string;
}

export interface Job {
    size: number;
    hosts: number;
    own_ns: number;
    waiting_ns: number;
    communicating_ns: number;
    ranks: { rank: number; host: string; work_ns: number; waited_ns: number; late_ns: number }[];
    late: (Place & { waited_ns: number; ranks: number; rank: number })[];
}

/** A service's report has its queues. */
export interface Report extends Noted, Partial<QueueTables> {
    program: string;
    runtime: string;
    threads: number;
    tasks: number;
    elapsed_ns: number;
    complete: boolean;
    verdict: string;
    work_ns: number | null;
    span_ns: number | null;
    parallelism: number | null;
    parallelism_is: "exact" | "at_least" | "at_most" | "as_scheduled" | null;
    speedup_limit?: number | null;
    predictions?: Prediction[];
    cores?: number;
    core_time?: CoreTime[];
    fixes?: Fix[];
    job?: Job;
    frames?: Pick<Frames, "worst">;
}

/** Of a job alone: how a row's time is spread over the ranks. */
export interface RankSpread {
    max_rank?: number | null;
    imbalance?: number | null;
}

export interface SummaryRow extends RankSpread {
    name: string;
    count: number;
    total_ns: number;
    mean_ns: number | null;
    min_ns: number | null;
    max_ns: number | null;
    work_ns?: number | null;
    utilisation_percent?: number | null;
}

interface Summary extends Noted, Record<"types" | "names" | "executors" | "workers", SummaryRow[]> {
    slices: number;
    ranks?: SummaryRow[];
}

interface SiteRow extends Place {
    type: string;
    tasks: number;
    work_ns: number;
    span_ns: number;
    parallelism: number | null;
    critical_percent: number;
    divisible: boolean;
}

interface Overhead extends Noted {
    nothing_ready: (Place & { idle_ns: number; percent: number })[];
    sites: (Place & {
        tasks: number;
        scheduling_ns: number;
        scheduling_per_task_ns: number | null;
        work_per_task_ns: number | null;
    })[];
}

export interface WhatIf extends Noted {
    verdict: string;
    factor: number;
    cores: number;
    parallelism: number;
    parallelism_after: number;
    speedup: number | null;
    speedup_after: number | null;
    gains_known: boolean;
    regions: (Place & {
        work_ns: number;
        critical_ns: number;
        parallelism_alone: number;
        parallelism_after: number;
        speedup_alone: number | null;
        speedup_after: number | null;
    })[];
}

export interface SizeClass {
    name: string;
    count: number;
    mean: number;
    min: number;
    p5: number;
    p50: number;
    p95: number;
    max: number;
    verdict: string | null;
    advice: string | null;
}

export interface Granularity
    extends Noted, Record<"mean" | "p1" | "p5" | "p50" | "p95" | "p99", number | null> {
    tasks: number;
    histogram: { from: number; below: number; count: number }[];
    classes: SizeClass[];
}

export interface BreakdownRow extends RankSpread {
    value: string;
    count: number;
    total_ns: number;
    self_ns: number;
    desc_ns: number;
    min_ns: number | null;
    max_ns: number | null;
    critical_ns?: number;
}

export interface Call {
    id: number;
    parent: number | null;
    depth: number;
    name: string;
    count: number;
    total: number;
    self: number;
    base_total?: number;
    base_self?: number;
}

export interface Flame extends Noted {
    weight: string;
    unit: string;
    calls: Call[];
}

export interface Change extends Place {
    work_before_ns: number;
    work_after_ns: number;
    work_added_ns: number;
    work_ratio: number | null;
    span_added_ns: number;
}

export interface Diff {
    verdict: string;
    totals: { figure: string; before: number | null; after: number | null; added: number | null }[];
    regions: Change[];
    sites: Change[];
    before: Noted;
    after: Noted;
}

export interface Frame {
    frame: number;
    begin_ns: number;
    elapsed_ns: number;
    work_ns: number | null;
    span_ns: number | null;
}

export interface Frames extends Noted {
    per: string | null;
    names: { name: string; count: number }[];
    verdict: string;
    percentiles: ({ of: string } & Record<
        "p50_ns" | "p95_ns" | "p99_ns" | "max_ns",
        number | null
    >)[];
    worst: (Frame & { label: string | null; causes: { text: string }[] })[];
    frames: Frame[];
}

export interface QueueRow extends Record<
    `${"queue" | "running"}_${"p50" | "p99" | "max"}_ns`,
    number | null
> {
    name: string;
    tasks: number;
}

export interface QueueTables {
    executors: (QueueRow & { workers: number; max_depth: number; saturated_percent: number })[];
    classes: (QueueRow & { executor: string })[];
}

export interface Analyses {
    report: Report;
    summary: Summary;
    parallelism: Noted & { sites: SiteRow[] };
    path: Noted & { steps: (Place & { percent: number; time_ns: number; count: number })[] };
    overhead: Overhead;
    locks: Noted & { sites: (Place & { count: number; held_ns: number; waited_ns: number })[] };
    whatif: WhatIf;
    granularity: Granularity;
    by: Noted & { profiled_ns: number; records: number; rows: BreakdownRow[] };
    flame: Flame;
    diff: Diff;
    frames: Frames;
    queues: Noted & QueueTables & { verdict: string | null };
}
