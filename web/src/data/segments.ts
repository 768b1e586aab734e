// Reads the flat lists of the `timeline` and `strands` replies.

import { firstIndex } from "../base/numbers";
import type { Interval, Segments } from "./replies";

export const SEGMENT_FIELDS = 7;

/** A slice, or a cluster of them that is named after its longest. */
export interface Segment extends Interval {
    count: number;
    busy_ns: number;
    id: number;
    colour: string;
    name: string;
}

export function endOf(interval: Interval): number {
    return interval.begin_ns + interval.duration_ns;
}

/** The part of one row's list that touches a window, as the place of its first number and its end. */
export function placesWithin(list: number[], from: number, to: number): [number, number] {
    const beginAt = (index: number) => list[index * SEGMENT_FIELDS] ?? 0;
    const endAt = (index: number) => beginAt(index) + (list[index * SEGMENT_FIELDS + 1] ?? 0);
    const length = list.length / SEGMENT_FIELDS;
    return [
        firstIndex(length, (index) => endAt(index) >= from) * SEGMENT_FIELDS,
        firstIndex(length, (index) => beginAt(index) > to) * SEGMENT_FIELDS,
    ];
}

export function* segmentsWithin(
    reply: Segments,
    list: number[],
    from: number,
    to: number,
): Generator<Segment> {
    const [first, end] = placesWithin(list, from, to);
    for (let at = first; at < end; at += SEGMENT_FIELDS) {
        yield {
            begin_ns: list[at] ?? 0,
            duration_ns: list[at + 1] ?? 0,
            count: list[at + 2] ?? 0,
            busy_ns: list[at + 3] ?? 0,
            id: list[at + 4] ?? 0,
            colour: reply.colours?.[list[at + 5] ?? 0] ?? "",
            name: reply.names[list[at + 6] ?? 0] ?? "",
        };
    }
}

export function* pairs(list: number[] = []): Generator<[number, number]> {
    for (let at = 0; at + 1 < list.length; at += 2) yield [list[at] ?? 0, list[at + 1] ?? 0];
}

/** Ascending rows as the `rows` parameter: "0-3,7". */
export function rowRanges(rows: number[]): string {
    const parts = rows.map((row, i) => {
        if (rows[i - 1] !== row - 1) return `,${row}`;
        return rows[i + 1] === row + 1 ? "" : `-${row}`;
    });
    return parts.join("").slice(1);
}

/** Every row is in undefined ranges, and none is in empty ones. */
export function isInRanges(ranges: string | undefined): (row: number) => boolean {
    const bounds = ranges
        ?.split(",")
        .filter(Boolean)
        .map((range) => range.split("-").map(Number));
    return (row) =>
        bounds?.some(([first = 0, last = first]) => first <= row && row <= last) ?? true;
}
