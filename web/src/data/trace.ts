// The trace that the page shows.

import { Palette } from "../base/palette";
import type { Analyses } from "./analyses";
import type { Outline, Replies, Route, TraceName } from "./replies";
import type { Query, Source } from "./source";

export class Trace {
    readonly isSnapshot: boolean;
    private readonly kept = new Map<Route, Promise<unknown>>();
    private readonly palettes = new Map<string, Palette>();

    constructor(
        private readonly source: Source,
        readonly id: number,
        readonly outline: Outline,
        /** The others that are open. */
        readonly others: TraceName[],
    ) {
        this.isSnapshot = source.snapshotNotice !== undefined;
    }

    /** Whether edges may run between processes. */
    get hasMessages(): boolean {
        return this.outline.has_graph && this.outline.processes.length > 1;
    }

    /** With `name`, the default, first. */
    get dimensions(): string[] {
        return [...new Set(["name", ...this.outline.dimensions])];
    }

    ask<Name extends Route>(
        route: Name,
        query: Query,
        signal?: AbortSignal,
    ): Promise<Replies[Name]> {
        return this.source.ask(route, { ...query, trace: this.id || undefined }, signal);
    }

    /** A reply with no options, which is asked for once. */
    whole<Name extends keyof Analyses | "curves">(route: Name): Promise<Replies[Name]> {
        let reply = this.kept.get(route);
        if (!reply) {
            reply = this.ask(route, {});
            this.kept.set(route, reply);
            reply.catch(() => this.kept.delete(route));
        }
        return reply as Promise<Replies[Name]>;
    }

    palette(dimension = "name"): Palette {
        const palette = this.palettes.get(dimension) ?? new Palette();
        this.palettes.set(dimension, palette);
        return palette;
    }

    /** As `summary` and `by` name it: its number, then its name. */
    threadName(thread: number): string {
        return `${thread} ${this.outline.threads[thread]?.name ?? ""}`.trim();
    }

    threadOfRow(row: number): number {
        return this.outline.rows[row]?.thread ?? 0;
    }

    processName(index: number): string {
        const { processes } = this.outline;
        const process = processes[index];
        if (!process) return "";
        const { name, pid, host, rank } = process;
        const parts = rank === null ? [] : [`Rank ${rank}`, host];
        // The processes of a rank are neighbours.
        const isAlone = [index - 1, index + 1].every((other) => processes[other]?.rank !== rank);
        if (rank === null || !isAlone) parts.push(name, pid ? `pid ${pid}` : "");
        return parts.filter(Boolean).join(" · ") || `Process ${index}`;
    }
}
