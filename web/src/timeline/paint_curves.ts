// What shows time itself: the ruler, and curves.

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
    const yOf = (value: number) => top + (height * (most - value)) / (most - least || 1);
    const floor = most > least ? yOf(0) : top + height;
    const step = (right - left) / values.length;
    const area = new Path2D();
    const edge = new Path2D();
    values.forEach((value, i) => {
        if (value === null) return;
        const [x, y] = [left + i * step, most > least ? yOf(value) : floor];
        area.rect(x, y, step, floor - y);
        if (typeof values[i - 1] === "number") edge.lineTo(x, y);
        else edge.moveTo(x, y);
        edge.lineTo(x + step, y);
    });
    pen.fillStyle = pen.strokeStyle = ink.accent;
    pen.globalAlpha = 0.22;
    pen.fill(area);
    pen.globalAlpha = 0.9;
    pen.lineWidth = 1;
    pen.stroke(edge);
    pen.globalAlpha = 1;
}
