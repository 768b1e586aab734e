// A table that sorts by any column. Its order is in the address.

import { address } from "../base/address";
import { type Child, el, fill, styled } from "../base/dom";
import { largest } from "../base/numbers";
import { count, type Format } from "../base/units";

const PAGE_ROWS = 50;
const ROWS_FOR_FILTER = 16;

export interface Column<Row> {
    title: string;
    /** What it sorts by. */
    value: (row: Row) => string | number | null | undefined;
    cell: (row: Row, rows: Row[]) => Child;
    kind: "text" | "figure" | "bar";
}

export function text<Row>(
    title: string,
    value: (row: Row) => string,
    cell: (row: Row) => Child = value,
): Column<Row> {
    return { title, value, cell, kind: "text" };
}

/** An unknown figure is a dash. */
export function figure<Row>(
    title: string,
    value: (row: Row) => number | null | undefined,
    format: Format,
): Column<Row> {
    const cell = (row: Row) => {
        const known = value(row);
        return typeof known === "number" ? format(known) : "–";
    };
    return { title, value, cell, kind: "figure" };
}

/** A figure with a bar, which is full at `whole`, or else at the column's largest. */
export function bar<Row>(
    title: string,
    value: (row: Row) => number | null | undefined,
    format: Format,
    whole?: number,
): Column<Row> {
    const plain = figure(title, value, format);
    let full = whole;
    const cell = (row: Row, rows: Row[]) => {
        full ??= largest(rows, (other) => Math.abs(value(other) ?? 0));
        const size = value(row) ?? 0;
        const width = `${Math.min(100, (100 * Math.abs(size)) / (full || 1))}%`;
        const track = el("span", "track", styled(el("i", size < 0 ? "negative" : ""), { width }));
        return el("span", "meter", el("span", "", plain.cell(row, rows)), track);
    };
    return { ...plain, cell, kind: "bar" };
}

function compare<Row>(column: Column<Row>, a: Row, b: Row): number {
    const [first, second] = [column.value(a), column.value(b)];
    if (column.kind === "text")
        return String(first).localeCompare(String(second), "en", { numeric: true });
    return Number(first ?? -Number.MAX_VALUE) - Number(second ?? -Number.MAX_VALUE);
}

export function table<Row>(id: string, rows: Row[], columns: Column<Row>[]): HTMLElement {
    const key = `sort.${id}`;
    let shown = PAGE_ROWS;
    const body = el("tbody");
    const more = el("button", "more");
    const filter = el("input", {
        type: "search",
        placeholder: "Filter rows",
        ariaLabel: "Filter rows",
    });
    const texts = columns.filter((column) => column.kind === "text");

    const orderOf = (column: Column<Row>) =>
        address.text(key) === column.title
            ? "ascending"
            : address.text(key) === `-${column.title}`
              ? "descending"
              : null;
    const sortBy = (column: Column<Row>) => {
        const order = orderOf(column) ?? (column.kind === "text" ? "descending" : "ascending");
        address.set({ [key]: (order === "ascending" ? "-" : "") + column.title });
        refresh();
    };
    const headings = columns.map((column) => ({
        column,
        heading: el(
            "th",
            column.kind,
            el("button", { onclick: () => sortBy(column) }, column.title),
        ),
    }));
    const cellOf = (row: Row, column: Column<Row>) => {
        const title = column.kind === "text" ? String(column.value(row)) : "";
        return el("td", { className: column.kind, title }, column.cell(row, rows));
    };

    function refresh(): void {
        const wanted = filter.value.toLowerCase();
        const kept = rows.filter(
            (row) =>
                !wanted ||
                texts.some((column) => String(column.value(row)).toLowerCase().includes(wanted)),
        );
        for (const { column, heading } of headings) {
            const order = (heading.ariaSort = orderOf(column));
            if (order)
                kept.sort((a, b) => (order === "ascending" ? 1 : -1) * compare(column, a, b));
        }
        fill(
            body,
            ...kept
                .slice(0, shown)
                .map((row) => el("tr", "", ...columns.map((column) => cellOf(row, column)))),
        );
        more.hidden = kept.length <= shown;
        more.textContent = `Show more of ${count(kept.length)}`;
    }

    filter.oninput = refresh;
    more.onclick = () => {
        shown *= 4;
        refresh();
    };
    refresh();
    const head = el("thead", "", el("tr", "", ...headings.map(({ heading }) => heading)));
    return el(
        "div",
        "table",
        rows.length >= ROWS_FOR_FILTER && filter,
        el("table", "", head, body),
        more,
    );
}
