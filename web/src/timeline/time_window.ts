// The stretch of the run that is in view. It lives in the address.

import { address, type Changes } from "../base/address";
import { clamp } from "../base/numbers";
import type { Interval, Outline } from "../data/replies";

const NARROWEST_NS = 20;

/** The windows that zooms have left, for double-clicks to go back through. */
const left: [number, number][] = [];

export class TimeWindow {
    readonly runFrom: number;
    readonly runTo: number;

    constructor(outline: Outline) {
        this.runFrom = outline.begin_ns;
        this.runTo = Math.max(outline.end_ns, outline.begin_ns + NARROWEST_NS);
    }

    get from(): number {
        return clamp(
            Math.round(address.number("from") ?? -Infinity),
            this.runFrom,
            this.runTo - NARROWEST_NS,
        );
    }

    get to(): number {
        return clamp(
            Math.round(address.number("to") ?? Infinity),
            this.from + NARROWEST_NS,
            this.runTo,
        );
    }

    get length(): number {
        return this.to - this.from;
    }

    get isWhole(): boolean {
        return this.length === this.runTo - this.runFrom;
    }

    moveTo(from: number, to: number): void {
        address.set(this.changesFor(from, to));
    }

    /** A move that can be gone back from. */
    zoomTo(from: number, to: number): void {
        left.push([this.from, this.to]);
        address.go(this.changesFor(from, to));
    }

    zoomOut(): void {
        if (!this.isWhole) this.zoomTo(this.runFrom, this.runTo);
    }

    back(): void {
        this.moveTo(...(left.pop() ?? [this.runFrom, this.runTo]));
    }

    scale(factor: number, fixed = (this.from + this.to) / 2): void {
        const least = NARROWEST_NS / this.length;
        const by = Math.max(factor, least);
        this.moveTo(fixed - (fixed - this.from) * by, fixed + (this.to - fixed) * by);
    }

    pan(ns: number): void {
        this.moveTo(this.from + ns, this.to + ns);
    }

    /** The window that shows an interval with room on both sides. */
    around({ begin_ns, duration_ns }: Interval): [number, number] {
        return [begin_ns - duration_ns / 4, begin_ns + duration_ns * 1.25];
    }

    /** Moves only if the interval is out of view, or too short to see. */
    reveal(interval: Interval): void {
        const { begin_ns, duration_ns } = interval;
        const isInView = begin_ns < this.to && begin_ns + duration_ns > this.from;
        const isVisible = duration_ns > this.length / 200;
        if (isInView && isVisible) return;
        const length = isVisible ? this.length : duration_ns * 10;
        const middle = begin_ns + Math.min(duration_ns, length) / 2;
        this.moveTo(middle - length / 2, middle + length / 2);
    }

    private changesFor(from: number, to: number): Changes {
        const length = Math.round(Math.max(to - from, NARROWEST_NS));
        if (length >= this.runTo - this.runFrom) return { from: undefined, to: undefined };
        const begin = clamp(
            Math.round((from + to - length) / 2),
            this.runFrom,
            this.runTo - length,
        );
        return { from: begin, to: begin + length };
    }
}
