// A bar for each frame. Where frames outnumber the pixels, a bar is the slowest of its frames.

import { el } from "../base/dom";
import { largest, roundStep } from "../base/numbers";
import { fillBox, type Pen, Surface } from "../base/surface";
import { ink } from "../base/theme";
import { count, duration } from "../base/units";
import type { Frame, Frames } from "../data/analyses";
import { withTip } from "../widgets/tooltip";

const [LEFT, TOP, BELOW] = [56, 10, 22];
const SPIKE = 30;

function slowestOfEach(frames: Frame[], bars: number): Frame[] {
    const slowest: Frame[] = [];
    frames.forEach((frame, i) => {
        const bar = Math.floor((i * bars) / frames.length);
        if (frame.elapsed_ns > (slowest[bar]?.elapsed_ns ?? -1)) slowest[bar] = frame;
    });
    return slowest;
}

/** The heights' scale, from 0 to 1. It is logarithmic where one spike would flatten all else. */
function axisOf({ frames, percentiles }: Frames): {
    ticks: number[];
    level: (ns: number) => number;
} {
    const longest = largest(frames, (frame) => frame.elapsed_ns) || 1;
    const median = percentiles[0]?.p50_ns || 1;
    if (longest < SPIKE * median) {
        const step = roundStep(Math.max(1, longest / 5));
        return {
            ticks: Array.from({ length: longest / step + 1 }, (_, i) => i * step),
            level: (ns) => ns / longest,
        };
    }
    const [low, high] = [Math.max(0, Math.floor(Math.log10(median / 2))), Math.log10(longest)];
    return {
        ticks: Array.from({ length: high - low + 1 }, (_, i) => 10 ** (low + i)),
        level: (ns) => (Math.log10(ns) - low) / (high - low),
    };
}

export function frameChart(
    result: Frames,
    signal: AbortSignal,
    open: (frame: Frame) => void,
): HTMLElement {
    const { frames } = result;
    const { ticks, level } = axisOf(result);
    const worst = new Set(result.worst.map(({ frame }) => frame));
    let bars: Frame[] = [];
    const barWidth = () => (surface.width - LEFT) / bars.length;

    const paint = (pen: Pen) => {
        const bottom = surface.height - BELOW;
        const heightOf = (ns: number) => (bottom - TOP) * level(ns);
        bars = slowestOfEach(
            frames,
            Math.min(frames.length, Math.floor((surface.width - LEFT) / 2)),
        );
        pen.textAlign = "right";
        for (const ns of ticks) {
            fillBox(pen, ink.line, LEFT, Math.round(bottom - heightOf(ns)), surface.width, 1);
            pen.fillStyle = ink.faint;
            pen.fillText(ns ? duration(ns) : "0", LEFT - 8, bottom - heightOf(ns));
        }
        pen.fillText(`frame ${count(frames.length)}`, surface.width, bottom + 13);
        pen.textAlign = "left";
        pen.fillText("frame 1", LEFT, bottom + 13);
        const width = barWidth();
        bars.forEach((frame, i) => {
            const height = Math.max(1, heightOf(frame.elapsed_ns));
            const colour = worst.has(frame.frame) ? ink.critical : ink.accent;
            const left = Math.round(LEFT + i * width);
            fillBox(
                pen,
                colour,
                left,
                bottom - height,
                Math.round(LEFT + (i + 1) * width) - left - Number(width > 4),
                height,
            );
        });
    };
    const frameAt = (event: MouseEvent) => {
        const at = (surface.pointOf(event).x - LEFT) / barWidth();
        // A lone spike is too thin to hit, so the pointer takes the slowest frame near it.
        const reach = barWidth() < 4 ? 2 : 0;
        const near =
            at < 0
                ? []
                : bars.slice(Math.max(0, Math.floor(at) - reach), Math.floor(at) + reach + 1);
        return slowestOfEach(near, 1)[0];
    };

    const surface = new Surface(signal, "Time of each frame", paint);
    withTip(surface.canvas, (event) => {
        const frame = frameAt(event);
        return (
            frame && {
                title: `Frame ${count(frame.frame)}`,
                facts: [
                    ["Elapsed", duration(frame.elapsed_ns)],
                    ["Work", frame.work_ns !== null && duration(frame.work_ns)],
                    ["Span", frame.span_ns !== null && duration(frame.span_ns)],
                ],
            }
        );
    });
    surface.canvas.onclick = (event) => {
        const frame = frameAt(event);
        if (frame) open(frame);
    };
    return el("div", "frame-chart", surface.canvas);
}
