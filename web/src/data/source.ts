// Where replies come from: the server, or the snapshot in an exported file.

import type { Replies, Route } from "./replies";

/** An undefined option is left out, a list repeats it, and `true` is a flag. */
export type Query = Record<string, string | number | true | string[] | undefined>;

export interface Source {
    /** What an exported file says of itself. The server has no such notice, and no limits. */
    readonly snapshotNotice?: string;
    ask<Name extends Route>(
        route: Name,
        query: Query,
        signal?: AbortSignal,
    ): Promise<Replies[Name]>;
}

export function optionsOf(query: Query): [string, string][] {
    return Object.entries(query).flatMap(([name, value]) =>
        [value ?? []]
            .flat()
            .map((item): [string, string] => [name, item === true ? "" : `${item}`]),
    );
}

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}
