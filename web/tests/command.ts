// What the command line prints, to hold the page against. Its text is used, and not its JSON, so
// that rounding and units are checked too.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

export function printed(...args: string[]): string {
    return execFileSync("strandprof", args, { encoding: "utf8" });
}

export function assertPrinted(output: string, text: string): void {
    assert.ok(
        text && output.replace(/\s+/g, " ").includes(text),
        `"${text}" is not in:\n${output}`,
    );
}

/** Each row must have a line with all those of its cells that `columns` picks. */
export function assertRowsPrinted(output: string, rows: string[][], columns: number[]): void {
    const lines = output.split("\n").map((line) => line.replace("↻ ", "").trim().split(/ {2,}/));
    assert.ok(rows.length, "the table is empty");
    for (const row of rows) {
        const cells = columns.map((column) => row[column] ?? "").filter((cell) => cell !== "–");
        const isPrinted = lines.some((line) => cells.every((cell) => line.includes(cell)));
        assert.ok(isPrinted, `${cells.join(" | ")} is not in:\n${output}`);
    }
}
