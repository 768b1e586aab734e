// What the page shows, kept in the URL's fragment so that a link or a reload brings it back.

/** An empty or undefined value removes its key. */
export type Changes = Record<string, string | number | string[] | undefined>;

/** Browsers limit how often the URL may change, and zooming changes it in every frame. */
const WRITE_DELAY_MS = 200;

let state = read();
let pendingWrite: number | undefined;
const changed = new EventTarget();

function read(): URLSearchParams {
    return new URLSearchParams(location.hash.slice(1));
}

function write(): void {
    clearTimeout(pendingWrite);
    pendingWrite = undefined;
    history.replaceState(null, "", `#${state.toString()}`);
}

function withChanges(changes: Changes): URLSearchParams {
    const next = new URLSearchParams(state);
    for (const [key, value] of Object.entries(changes)) {
        next.delete(key);
        for (const item of [value ?? ""].flat()) if (item !== "") next.append(key, `${item}`);
    }
    return next;
}

addEventListener("popstate", () => {
    clearTimeout(pendingWrite);
    pendingWrite = undefined;
    state = read();
    changed.dispatchEvent(new Event("change"));
});

export const address = {
    text: (key: string): string | undefined => state.get(key) ?? undefined,

    list: (key: string): string[] => state.getAll(key),

    number(key: string): number | undefined {
        const value = Number(state.get(key) ?? NaN);
        return Number.isFinite(value) ? value : undefined;
    },

    /** Changes the view in place. */
    set(changes: Changes): void {
        state = withChanges(changes);
        pendingWrite ??= window.setTimeout(write, WRITE_DELAY_MS);
        changed.dispatchEvent(new Event("change"));
    },

    /** Changes the view so that the browser's Back button undoes it. */
    go(changes: Changes): void {
        write();
        state = withChanges(changes);
        history.pushState(null, "", `#${state.toString()}`);
        changed.dispatchEvent(new Event("change"));
    },

    /** The same, and forgets all else. */
    start(changes: Changes): void {
        const cleared = [...state.keys()].map((key) => [key, undefined] as const);
        address.go({ ...Object.fromEntries(cleared), ...changes });
    },

    toggle(key: string, value: string): void {
        const values = state.getAll(key);
        const others = values.filter((other) => other !== value);
        address.set({ [key]: others.length < values.length ? others : [...values, value] });
    },

    link: (changes: Changes): string => `#${withChanges(changes).toString()}`,

    /** Calls `listener` now, and whenever one of the keys changes. Its signal ends at the next call. */
    watch(keys: string[], signal: AbortSignal, listener: (signal: AbortSignal) => void): void {
        let seen: string | undefined;
        let current: AbortController | undefined;
        const check = () => {
            const values = JSON.stringify(keys.map((key) => state.getAll(key)));
            if (values === seen) return;
            seen = values;
            current?.abort();
            current = new AbortController();
            listener(current.signal);
        };
        changed.addEventListener("change", check, { signal });
        signal.addEventListener("abort", () => current?.abort());
        check();
    },
};
