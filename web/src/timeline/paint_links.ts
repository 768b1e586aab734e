// What lies over the rows: arrows, the joins of the critical path, and the selection.

import { clamp } from "../base/numbers";
import { fillBox, type Pen } from "../base/surface";
import { ink } from "../base/theme";
import type { Arrow } from "../data/replies";
import { endOf } from "../data/segments";
import { rowSegments } from "./paint_rows";
import type { Mark, Scene } from "./scene";

const HEAD = 7;
/** More joins than this hide the rows. */
const MOST_JOINS = 150;
const FAR_PIXELS = 1e5;

type Point = [number, number];

function pointAt(scene: Scene, kind: Mark["kind"], row: number, ns: number): Point | undefined {
    const band = scene.layout.nearestBand(kind, row);
    return (
        band && [
            clamp(scene.scale.x(ns), -FAR_PIXELS, FAR_PIXELS),
            scene.shift + band.top + band.height / 2,
        ]
    );
}

function paintArrow(pen: Pen, scene: Scene, arrow: Arrow): void {
    const from = pointAt(scene, "slices", arrow.from_row, arrow.from_ns);
    const to = pointAt(scene, "slices", arrow.to_row, arrow.to_ns);
    // One that only passes through the window says nothing.
    if (!from || !to || (from[0] < scene.scale.left && to[0] > scene.scale.right)) return;
    // Within a row, it arches over the slices between.
    const lift = from[1] === to[1] ? Math.min(28, (to[0] - from[0]) / 3) : 0;
    const bend: Point = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - lift];
    const angle = Math.atan2(to[1] - bend[1], to[0] - bend[0]);
    pen.beginPath();
    pen.moveTo(...from);
    pen.quadraticCurveTo(...bend, ...to);
    pen.stroke();
    pen.beginPath();
    pen.arc(...from, 2, 0, 2 * Math.PI);
    pen.moveTo(...to);
    for (const side of [-0.4, 0.4])
        pen.lineTo(to[0] - HEAD * Math.cos(angle + side), to[1] - HEAD * Math.sin(angle + side));
    pen.fill();
}

export function paintArrows(pen: Pen, scene: Scene, arrows: Arrow[], lineWidth: number): void {
    pen.strokeStyle = pen.fillStyle = ink.text;
    pen.lineWidth = lineWidth;
    pen.globalAlpha = clamp(30 / arrows.length, 0.3, 0.85);
    for (const arrow of arrows) paintArrow(pen, scene, arrow);
    pen.globalAlpha = 1;
}

export function paintPathJoins(pen: Pen, scene: Scene): void {
    const steps = new Map(
        [...scene.critical.byRow.keys()].flatMap((row) =>
            [...rowSegments(scene, scene.critical, row)]
                .filter((step) => step.count === 1)
                .map((step) => [step.id, { ...step, row }] as const),
        ),
    );
    if (steps.size > MOST_JOINS) return;
    pen.beginPath();
    for (const step of steps.values()) {
        const next = steps.get(step.id + 1);
        const from = pointAt(scene, "work", step.row, endOf(step));
        const to = next && pointAt(scene, "work", next.row, next.begin_ns);
        if (!from || !to) continue;
        pen.moveTo(...from);
        pen.lineTo(...to);
    }
    pen.strokeStyle = ink.critical;
    pen.lineWidth = 1.25;
    pen.setLineDash([4, 3]);
    pen.stroke();
    pen.setLineDash([]);
}

export function paintMarks(pen: Pen, scene: Scene): void {
    pen.strokeStyle = ink.text;
    pen.lineWidth = 2;
    for (const mark of scene.marks) {
        const band = scene.layout.nearestBand(mark.kind, mark.row);
        const [x, width] = scene.scale.boxOf(mark);
        if (band) pen.strokeRect(x - 1, scene.shift + band.top - 1, width + 1, band.height + 1);
    }
}

export function paintArea(pen: Pen, { area, scale, shift, height }: Scene): void {
    if (!area) return;
    const [x, width] = scale.boxOf({ begin_ns: area.from, duration_ns: area.to - area.from });
    const top = area.top === undefined ? 0 : area.top + shift;
    const bottom = area.bottom === undefined ? height : area.bottom + shift;
    fillBox(pen, ink.accent, x, top, width, bottom - top, 0.16);
    pen.strokeStyle = ink.accent;
    pen.lineWidth = 1;
    pen.strokeRect(x + 0.5, top + 0.5, width, bottom - top);
}
