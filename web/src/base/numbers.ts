export function clamp(value: number, least: number, most: number): number {
    return Math.max(least, Math.min(most, value));
}

/** Never below 0. Unlike Math.max, it takes lists of any length. */
export function largest<Item>(items: Item[], valueOf: (item: Item) => number | null): number {
    return items.reduce((most, item) => Math.max(most, valueOf(item) ?? 0), 0);
}

/** The first of 1, 2, 5, 10, 20 and so on that is at least `least`. */
export function roundStep(least: number): number {
    const power = 10 ** Math.floor(Math.log10(least));
    return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

/** The first index below `length` at which `holds` is true, given that it stays true after. */
export function firstIndex(length: number, holds: (index: number) => boolean): number {
    let low = 0;
    for (let high = length; low < high;) {
        const middle = (low + high) >>> 1;
        if (holds(middle)) high = middle;
        else low = middle + 1;
    }
    return low;
}
