// What lies under the pointer, and its tooltip.

import { amount, count, counted, duration, instant, percent } from "../base/units";
import { endOf, type Segment } from "../data/segments";
import type { Interval } from "../data/replies";
import type { Tip } from "../widgets/tooltip";
import { bandsWithin, type Track } from "./layout";
import { loadOf, rowSegments } from "./paint_rows";
import { type Mark, RULER_HEIGHT, type Scene } from "./scene";

const REACH_PIXELS = 3;
const LOAD_PARTS_IN_TIP = 6;

export interface Point {
    x: number;
    y: number;
}

export type Target = Mark & Segment & { isCritical: boolean };

export function trackAt(scene: Scene, { y }: Point): Track | undefined {
    return y < RULER_HEIGHT
        ? undefined
        : bandsWithin(scene.tracks, y - scene.shift, y - scene.shift)[0];
}

export function blockAt(scene: Scene, { y }: Point) {
    return y < RULER_HEIGHT
        ? undefined
        : bandsWithin(scene.layout.blocks, y - scene.shift, y - scene.shift)[0];
}

function nearest<Each extends Interval>(
    intervals: Iterable<Each>,
    { scale }: Scene,
    x: number,
): Each | undefined {
    const time = scale.timeAt(x);
    const distance = (interval: Interval) =>
        Math.max(interval.begin_ns - time, time - endOf(interval), 0);
    return [...intervals]
        .filter((interval) => distance(interval) <= REACH_PIXELS * scale.nsPerPixel)
        .sort((a, b) => distance(a) - distance(b))[0];
}

export function targetAt(scene: Scene, point: Point): Target | undefined {
    const track = trackAt(scene, point);
    if (!track || !("row" in track) || point.x < scene.scale.left || point.x > scene.scale.right)
        return undefined;
    const { kind, row } = track;
    for (const rows of kind === "work" ? [scene.critical, scene.work] : [scene.slices]) {
        const segment = nearest(rowSegments(scene, rows, row), scene, point.x);
        if (segment) return { ...segment, kind, row, isCritical: rows === scene.critical };
    }
    return undefined;
}

export function beginText({ begin_ns, duration_ns }: Interval): string {
    return instant(begin_ns, Math.max(1, duration_ns / 100));
}

function targetTip(scene: Scene, target: Target): Tip {
    const { trace } = scene;
    const isCluster = target.count > 1;
    return {
        title: isCluster
            ? counted(target.count, target.kind === "work" ? "strand" : "slice")
            : target.name,
        facts: [
            ["Longest", isCluster && target.name],
            [isCluster ? "Busy" : "Duration", duration(target.busy_ns)],
            ["Within", isCluster && duration(target.duration_ns)],
            ["Begins", beginText(target)],
            ["Thread", trace.threadName(trace.threadOfRow(target.row))],
            ["Colour", target.colour !== target.name && target.colour],
            ["Critical path", target.isCritical && `step ${count(target.id + 1)}`],
        ],
    };
}

function trackTip(scene: Scene, track: Track, x: number): Tip | undefined {
    const { scale, curves, trace } = scene;
    if (track.kind === "group") return undefined;
    if (track.kind === "pauses") {
        const pause = nearest(trace.outline.pauses ?? [], scene, x);
        return (
            pause && {
                title: pause.name,
                facts: [
                    ["Duration", duration(pause.duration_ns)],
                    ["Begins", beginText(pause)],
                ],
            }
        );
    }
    if (track.kind === "curve") {
        const values = curves.list[track.index]?.values ?? [];
        const time = scale.timeAt(x);
        const value =
            values[Math.floor((values.length * (time - curves.from)) / (curves.to - curves.from))];
        const facts: Tip["facts"] = [
            ["Value", typeof value === "number" ? amount(value) : "unknown"],
            ["At", instant(time, scale.nsPerPixel)],
        ];
        return { title: track.label, facts: x < scale.left || x > scale.right ? [] : facts };
    }
    if (x > scale.right) {
        const load = loadOf(scene, track.kind, track.row);
        return (
            load && {
                title: `Busy for ${percent(100 * load.share)} of the window`,
                facts: load.parts
                    .slice(0, LOAD_PARTS_IN_TIP)
                    .map(({ name, share }) => [name, percent(100 * share)]),
            }
        );
    }
    if (x >= scale.left) return undefined;
    const id = trace.threadOfRow(track.row);
    const { process = 0, executor, tid } = trace.outline.threads[id] ?? {};
    const level =
        track.kind === "work"
            ? "in the program’s code, even if preempted or blocked there"
            : `level ${trace.outline.rows[track.row]?.depth ?? 0}`;
    return {
        title: trace.threadName(id),
        facts: [
            ["Row", level],
            ["Executor", executor],
            ["Process", trace.processName(process)],
            ["System id", tid ? `${tid}` : ""],
        ],
    };
}

export function tipAt(scene: Scene, point: Point): Tip | undefined {
    const target = targetAt(scene, point);
    if (target) return targetTip(scene, target);
    const track = trackAt(scene, point);
    return track && trackTip(scene, track, point.x);
}
