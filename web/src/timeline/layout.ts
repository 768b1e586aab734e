// The timeline's tracks from top to bottom: curves, then processes, executors, threads and levels.

import { address } from "../base/address";
import { clamp, firstIndex, largest } from "../base/numbers";
import { counted } from "../base/units";
import type { Curve } from "../data/replies";
import type { Trace } from "../data/trace";

export const LAYOUT_KEYS = ["threads", "levels", "height", "open", "shut"];

const GROUP_HEIGHT = 24;
const CURVE_HEIGHT = 30;
const CURVES_ON_TOP = 3;
const [LOWEST_ROW, TALLEST_ROW] = [14, 22];
const FEWEST_LEVELS = 3;

export interface Band {
    top: number;
    height: number;
}

export type Track = Band &
    (
        | {
              kind: "group";
              key: string;
              label: string;
              detail: string;
              indent: number;
              isShut: boolean;
          }
        | { kind: "curve"; index: number; label: string }
        | { kind: "pauses"; label: string }
        | { kind: "work" | "slices"; row: number }
    );

/** A thread's tracks. */
export interface Block extends Band {
    thread: number;
    label: string;
    indent: number;
    /** How many levels lie past the limit, whether or not they are shown. */
    extraLevels: number;
    isOpen: boolean;
}

interface Thread {
    id: number;
    name: string;
    process: number;
    executor: string;
    firstRow: number;
    /** Those with slices. */
    rows: number[];
}

type Unplaced<Each> = Each extends Band ? Omit<Each, "top"> : never;

/** Those that pass the filter. */
export function chosenThreads(trace: Trace): Thread[] {
    const threads: Thread[] = [];
    trace.outline.rows.forEach(({ thread: id, slices }, row) => {
        const { name = "", process = 0, executor = "" } = trace.outline.threads[id] ?? {};
        if (threads.at(-1)?.id !== id)
            threads.push({ id, name, process, executor, firstRow: row, rows: [] });
        if (slices || !trace.outline.has_graph) threads.at(-1)?.rows.push(row);
    });
    const wanted = (address.text("threads") ?? "")
        .toLowerCase()
        .split(",")
        .map((part) => part.trim())
        .filter(Boolean);
    const passes = ({ id, process, executor }: Thread, part: string) => {
        const range = /^(\d+)(?:-(\d+))?$/.exec(part);
        if (range) return id >= Number(range[1]) && id <= Number(range[2] ?? range[1]);
        return `${trace.threadName(id)} ${executor} ${trace.processName(process)}`
            .toLowerCase()
            .includes(part);
    };
    return wanted.length
        ? threads.filter((thread) => wanted.some((part) => passes(thread, part)))
        : threads;
}

/** Neighbours with the same key. */
function runsOf<Key>(threads: Thread[], keyOf: (thread: Thread) => Key): [Key, Thread[]][] {
    const runs: [Key, Thread[]][] = [];
    for (const thread of threads) {
        const last = runs.at(-1);
        if (last?.[0] === keyOf(thread)) last[1].push(thread);
        else runs.push([keyOf(thread), [thread]]);
    }
    return runs;
}

export function bandsWithin<Each extends Band>(bands: Each[], top: number, bottom: number): Each[] {
    const at = (index: number) => bands[index] ?? { top: 0, height: 0 };
    return bands.slice(
        firstIndex(bands.length, (i) => at(i).top + at(i).height > top),
        firstIndex(bands.length, (i) => at(i).top > bottom),
    );
}

export class Layout {
    readonly tracks: Track[] = [];
    readonly blocks: Block[] = [];
    height = 0;
    private readonly bands = { work: new Map<number, Band>(), slices: new Map<number, Band>() };
    private readonly blockByThread = new Map<number, Block>();
    private readonly levels: number;
    private readonly rowHeight: number;

    /** By default it shows as many levels as fit in `room` pixels. */
    constructor(
        private readonly trace: Trace,
        curves: Curve[],
        room: number,
        usualHeight: "auto" | "fit",
    ) {
        const threads = chosenThreads(trace);
        const { has_graph, pauses } = trace.outline;
        const addCurve = ({ name, process }: Curve, index: number) => {
            const owner =
                process === null || trace.outline.processes.length < 2
                    ? ""
                    : ` · ${trace.processName(process)}`;
            this.add({ kind: "curve", index, label: name + owner, height: CURVE_HEIGHT });
        };
        curves.slice(0, CURVES_ON_TOP).forEach(addCurve);
        if (pauses?.length) this.add({ kind: "pauses", label: "GC pauses", height: 20 });

        const isFitted = (address.text("height") ?? usualHeight) === "fit";
        const groups = runsOf(threads, ({ process, executor }) => `${process} ${executor}`).filter(
            ([, members]) => members.length > 1,
        );
        const free =
            room -
            this.height -
            GROUP_HEIGHT * (groups.length + 1) -
            (isFitted ? 0 : 5 * threads.length);
        const rowsWith = (levels: number) =>
            threads.reduce(
                (sum, { rows }) => sum + Math.min(rows.length, levels) + Number(has_graph),
                0,
            );
        const deepest = largest(threads, ({ rows }) => rows.length);
        const fitting = firstIndex(deepest, (levels) => rowsWith(levels + 1) * LOWEST_ROW > free);
        this.levels =
            address.text("levels") === "all"
                ? deepest
                : (address.number("levels") ?? Math.max(fitting, isFitted ? 1 : FEWEST_LEVELS));
        const even = free / rowsWith(this.levels);
        this.rowHeight = isFitted
            ? clamp(even, 0.25, TALLEST_ROW)
            : clamp(
                  Math.floor(address.number("height") ?? even),
                  address.text("height") ? 2 : LOWEST_ROW,
                  TALLEST_ROW,
              );

        this.addProcesses(threads);
        const others = curves.slice(CURVES_ON_TOP);
        if (
            others.length &&
            this.addGroup("curves", "Other curves", counted(others.length, "curve"), 0)
        ) {
            others.forEach((curve, i) => addCurve(curve, CURVES_ON_TOP + i));
        }
    }

    /** Where a row's slices lie; or its thread's work, which is by the thread's first row. */
    bandOf(kind: "work" | "slices", row: number): Band | undefined {
        return this.bands[kind].get(row);
    }

    /** The same, or else the foot of its thread, where its level is hidden. */
    nearestBand(kind: "work" | "slices", row: number): Band | undefined {
        const block = this.blockByThread.get(this.trace.threadOfRow(row));
        return (
            this.bandOf(kind, row) ?? (block && { top: block.top + block.height - 4, height: 4 })
        );
    }

    private add(track: Unplaced<Track>): void {
        const placed = { ...track, top: this.height };
        this.tracks.push(placed);
        if ("row" in placed) this.bands[placed.kind].set(placed.row, placed);
        this.height += track.height;
    }

    /** Returns whether it is open. */
    private addGroup(key: string, label: string, detail: string, indent: number): boolean {
        const isShut = address.list("shut").includes(key);
        this.add({ kind: "group", key, label, detail, indent, isShut, height: GROUP_HEIGHT });
        return !isShut;
    }

    private addProcesses(threads: Thread[]): void {
        const hasSeveral = this.trace.outline.processes.length > 1;
        for (const [process, members] of runsOf(threads, (thread) => thread.process)) {
            const name = this.trace.processName(process);
            const [only] = members;
            if (hasSeveral && only && members.length === 1) this.addThread(only, 0, name);
            else if (!hasSeveral) this.addExecutors(members, 0);
            else if (this.addGroup(`p${process}`, name, counted(members.length, "thread"), 0))
                this.addExecutors(members, 1);
        }
    }

    private addExecutors(threads: Thread[], indent: number): void {
        for (const [executor, members] of runsOf(threads, (thread) => thread.executor)) {
            const key = `e${members[0]?.id ?? 0}`;
            if (
                executor &&
                !this.addGroup(key, executor, counted(members.length, "worker"), indent)
            )
                continue;
            for (const thread of members)
                this.addThread(thread, indent + (executor ? 1 : 0), thread.name);
        }
    }

    private addThread({ id, firstRow, rows }: Thread, indent: number, label: string): void {
        const { height: top, rowHeight: height } = this;
        const margin = height >= LOWEST_ROW ? 2 : 0;
        const isOpen = address.list("open").includes(`${id}`);
        this.height += margin;
        if (this.trace.outline.has_graph) this.add({ kind: "work", row: firstRow, height });
        for (const row of isOpen ? rows : rows.slice(0, this.levels))
            this.add({ kind: "slices", row, height });
        this.height += margin;
        const extraLevels = Math.max(0, rows.length - this.levels);
        const block = {
            thread: id,
            label,
            indent,
            top,
            height: this.height - top,
            extraLevels,
            isOpen,
        };
        this.blocks.push(block);
        this.blockByThread.set(id, block);
    }
}
