// The whole run, with how many tasks ran and where the window is.

import { address } from "../base/address";
import { el } from "../base/dom";
import { drag } from "../base/drag";
import { fillBox, type Pen, Surface } from "../base/surface";
import { ink } from "../base/theme";
import type { Trace } from "../data/trace";
import { toast } from "../widgets/states";
import { paintCurve, paintRuler } from "./paint_curves";
import { Scale } from "./scale";
import type { TimeWindow } from "./time_window";

const RULER = 16;
const GRIP = 6;

export function minimap(
    trace: Trace,
    window: TimeWindow,
    signal: AbortSignal,
    onBrushed?: () => void,
): HTMLElement {
    let running: (number | null)[] = [];
    let brush: [number, number] | undefined;
    const scale = () => new Scale(window.runFrom, window.runTo, 0, surface.width);
    const shown = (): [number, number] => brush ?? [window.from, window.to];

    const paint = (pen: Pen) => {
        const { width, height } = surface;
        paintRuler(pen, scale(), 0, RULER);
        paintCurve(pen, running, [0, width], RULER + 2, height - RULER - 2);
        if (window.isWhole && !brush) return;
        const [from, to] = shown();
        const [x, length] = scale().boxOf({ begin_ns: from, duration_ns: to - from });
        fillBox(pen, ink.surface, 0, RULER, x, height, 0.65);
        fillBox(pen, ink.surface, x + length, RULER, width, height, 0.65);
        fillBox(pen, ink.accent, x, 0, length, height, 0.12);
        for (const edge of [x, x + length]) fillBox(pen, ink.accent, edge - 1, 0, 2, height);
    };
    const surface = new Surface(signal, "Map of the whole run", paint);
    const timeOf = (event: MouseEvent) => scale().timeAt(surface.pointOf(event).x);

    /** What a drag from here does: move the window, or brush from the time that it gives. */
    const gripAt = (event: MouseEvent): "move" | number => {
        const [time, reach] = [timeOf(event), GRIP * scale().nsPerPixel];
        if (window.isWhole || onBrushed || time < window.from - reach || time > window.to + reach)
            return time;
        if (window.length < 3 * reach) return "move";
        return time < window.from + reach
            ? window.to
            : time > window.to - reach
              ? window.from
              : "move";
    };
    surface.canvas.onpointermove = (event) => {
        const grip = gripAt(event);
        surface.canvas.style.cursor =
            grip === "move" ? "grab" : grip === timeOf(event) ? "crosshair" : "ew-resize";
    };
    surface.canvas.onpointerdown = (press) => {
        const grip = gripAt(press);
        const offset = window.from - timeOf(press);
        drag(surface.canvas, press, {
            move(event) {
                const time = timeOf(event);
                if (grip === "move") window.pan(time + offset - window.from);
                else brush = [Math.min(grip, time), Math.max(grip, time)];
                surface.repaint();
            },
            end() {
                if (!brush) return;
                window.zoomTo(...brush);
                brush = undefined;
                surface.repaint();
                onBrushed?.();
            },
            click(event) {
                window.pan(timeOf(event) - (window.from + window.to) / 2);
                onBrushed?.();
            },
        });
    };

    address.watch(["from", "to"], signal, surface.repaint);
    trace.whole("curves").then(({ curves }) => {
        running = curves.find(({ name }) => name === "running tasks")?.values ?? [];
        surface.repaint();
    }, toast);
    return el("div", "minimap", surface.canvas);
}
