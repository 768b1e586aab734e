import { clamp } from "../base/numbers";
import type { Interval } from "../data/replies";

/** Maps times to pixels across a canvas. */
export class Scale {
    readonly nsPerPixel: number;

    constructor(
        readonly from: number,
        readonly to: number,
        readonly left: number,
        readonly right: number,
    ) {
        this.nsPerPixel = (to - from) / Math.max(this.width, 1);
    }

    get width(): number {
        return this.right - this.left;
    }

    x(ns: number): number {
        return this.left + (ns - this.from) / this.nsPerPixel;
    }

    timeAt(x: number): number {
        return this.from + (clamp(x, this.left, this.right) - this.left) * this.nsPerPixel;
    }

    /** Whole pixels, at least one, cut just outside the edges: a canvas is inexact far from them. */
    boxOf({ begin_ns, duration_ns }: Interval): [x: number, width: number] {
        const pixel = (ns: number) => clamp(Math.round(this.x(ns)), this.left - 3, this.right + 3);
        const x = pixel(begin_ns);
        return [x, Math.max(1, pixel(begin_ns + duration_ns) - x)];
    }
}
