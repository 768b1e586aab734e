// The call tree on a canvas, with the root at the top.

import { address } from "../base/address";
import { onKeys } from "../base/dom";
import { largest } from "../base/numbers";
import { LABEL_INK, type Palette, shade } from "../base/palette";
import { fillBox, type Pen, Surface, writeText } from "../base/surface";
import { ink } from "../base/theme";
import { count, duration, percent, signed } from "../base/units";
import type { Call, Flame } from "../data/analyses";
import { Scroller } from "../widgets/scroller";
import { type Tip, withTip } from "../widgets/tooltip";

const ROW = 22;
const MARGIN = 16;

/** A call, and where it lies, in units of weight. */
interface Box {
    call: Call;
    left: number;
    width: number;
    /** Where its next child goes. */
    free: number;
}

/** Parents come first. In a comparison a call is as wide as in either run, so what has gone shows. */
function boxesOf(calls: Call[]): Box[] {
    const boxes = calls.map((call) => ({
        call,
        left: 0,
        free: 0,
        width: Math.max(call.self, call.base_self ?? 0),
    }));
    const byId = new Map<number | null, Box>(boxes.map((box) => [box.call.id, box]));
    for (const box of [...boxes].reverse()) {
        const parent = byId.get(box.call.parent);
        if (parent) parent.width += box.width;
    }
    for (const box of boxes) {
        const parent = byId.get(box.call.parent);
        if (!parent) continue;
        box.left = box.free = parent.free;
        parent.free += box.width;
    }
    return boxes;
}

function changeShade({ total, base_total = 0 }: Call): string {
    return shade((base_total - total) / (Math.max(total, base_total) || 1));
}

function tipOf(flame: Flame, call: Call): Tip {
    const format = flame.unit === "ns" ? duration : count;
    const whole = flame.calls[0]?.total || 1;
    const base = call.base_total;
    return {
        title: call.name,
        facts: [
            ["Total", `${format(call.total)} (${percent((100 * call.total) / whole)})`],
            ["Self", format(call.self)],
            ["Count", call.count > 0 && count(call.count)],
            ["Before", base !== undefined && format(base)],
            ["Change", base !== undefined && signed(format)(call.total - base)],
        ],
    };
}

export function flameChart(flame: Flame, palette: Palette, signal: AbortSignal): HTMLElement {
    const boxes = boxesOf(flame.calls);
    const height = (largest(boxes, (box) => box.call.depth) + 1) * ROW + 2 * MARGIN;
    let drawn: { call: Call; x: number; y: number; width: number }[] = [];

    const paint = (pen: Pen) => {
        scroller.setContentHeight(height);
        const focus = boxes.find((box) => box.call.id === address.number("call")) ?? boxes[0];
        if (!focus) return;
        const wanted = address.text("q")?.toLowerCase() ?? "";
        const room = surface.width - 2 * MARGIN;
        const xOf = (weight: number) =>
            MARGIN + room * Math.max(0, Math.min(1, (weight - focus.left) / focus.width));
        const top = MARGIN - scroller.top;
        drawn = [];
        for (const { call, left, width: weight } of boxes) {
            const [x, y] = [xOf(left), top + call.depth * ROW];
            const width = xOf(left + weight) - x;
            if (width < 0.3 || y < -ROW || y > surface.height) continue;
            drawn.push({ call, x, y, width });
            const isDim =
                call.depth < focus.call.depth || !call.name.toLowerCase().includes(wanted);
            const colour =
                call.base_total === undefined
                    ? palette.colourOf(call.depth ? call.name : "")
                    : changeShade(call);
            fillBox(pen, colour, x, y, width > 3 ? width - 1 : width, ROW - 1, isDim ? 0.3 : 1);
            pen.fillStyle = isDim ? ink.text : LABEL_INK;
            if (width > 40) writeText(pen, call.name, x + 5, y + ROW / 2, width - 10);
        }
    };
    const callAt = (event: MouseEvent) => {
        const { x, y } = surface.pointOf(event);
        return drawn.find(
            (box) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + ROW,
        )?.call;
    };

    const surface = new Surface(signal, "Flame graph", paint);
    const scroller = new Scroller(surface);
    withTip(surface.canvas, (event) => {
        const call = callAt(event);
        surface.canvas.style.cursor = call ? "pointer" : "";
        return call && tipOf(flame, call);
    });
    surface.canvas.onclick = (event) => {
        const call = callAt(event);
        if (call) address.go({ call: call.id || undefined });
    };
    onKeys(signal, { Escape: () => address.set({ call: undefined }) });
    address.watch(["call", "q"], signal, surface.repaint);
    return scroller.box;
}
