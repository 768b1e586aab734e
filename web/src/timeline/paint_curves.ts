// What shows time itself: the ruler, and curves.

import { Batch } from "../base/batch";
import { largest, roundStep } from "../base/numbers";
import { fillBox, type Pen } from "../base/surface";
import { ink } from "../base/theme";
import { instant } from "../base/units";
import type { Scale } from "./scale";

export function ticksOf(scale: Scale): { x: number; label: string }[] {
    const step = roundStep(Math.max(1, 95 * scale.nsPerPixel));
    const ticks = [];
    for (let ns = Math.ceil(scale.from / step) * step; ns <= scale.to; ns += step) {
        ticks.push({ x: Math.round(scale.x(ns)), label: instant(ns, step) });
    }
    return ticks;
}

export function paintRuler(pen: Pen, scale: Scale, top: number, height: number): void {
    for (const { x, label } of ticksOf(scale)) {
        fillBox(pen, ink.line, x, top + 4, 1, height - 4);
        pen.fillStyle = ink.faint;
        if (x + 4 + pen.measureText(label).width <= scale.right)
            pen.fillText(label, x + 4, top + height / 2);
    }
}

/** Draws values that are spread evenly from `left` to `right`. */
export function paintCurve(
    pen: Pen,
    values: (number | null)[],
    [left, right]: [number, number],
    top: number,
    height: number,
): void {
    const most = largest(values, (value) => value);
    const least = -largest(values, (value) => -(value ?? 0));
    const yOf = (value: number) =>
        Math.round(top + (height - 1) * (1 - (value - least) / (most - least || 1)));
    const xOf = (index: number) => Math.round(left + ((right - left) * index) / values.length);
    // Boxes, since a path of a thousand steps takes many times as long to paint.
    const batch = new Batch();
    values.forEach((value, i) => {
        if (value === null) return;
        const [x, y, before] = [xOf(i), yOf(value), yOf(values[i - 1] ?? value)];
        const width = xOf(i + 1) - x;
        batch.add(ink.accent, 0.22, x, y, width, yOf(0) + 1 - y);
        batch.add(ink.accent, 1, x, y, width, 1);
        if (before !== y)
            batch.add(ink.accent, 1, x, Math.min(before, y), 1, Math.abs(before - y) + 1);
    });
    batch.paint(pen);
}
