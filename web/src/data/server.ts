import type { Replies, Route, TraceName } from "./replies";
import { optionsOf, type Query, type Source } from "./source";

async function request(route: string, query: Query, init: RequestInit): Promise<unknown> {
    const token = new URLSearchParams(location.search).get("token") ?? "";
    const options = optionsOf({ ...query, token }).map(
        ([name, value]) => name + (value && `=${encodeURIComponent(value)}`),
    );
    const response = await fetch(`api/${route}?${options.join("&")}`, init).catch(() => {
        throw new Error("The server does not answer. Is “strandprof view” still running?");
    });
    const reply: unknown = await response.json();
    if (!response.ok) throw new Error((reply as { error: string }).error);
    return reply;
}

export const server: Source = {
    async ask<Name extends Route>(route: Name, query: Query, signal?: AbortSignal) {
        return (await request(route, query, { signal })) as Replies[Name];
    },
};

export async function uploadTrace(name: string, body: Blob): Promise<TraceName> {
    return (await request("traces", { name }, { method: "POST", body })) as TraceName;
}
