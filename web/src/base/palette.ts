// Colours for values. They are Paul Tol's "light" scheme, which people with the common kinds of
// colour blindness can tell apart, and on which dark text can be read in either theme.

const HUES = [
    "#77aadd",
    "#ee8866",
    "#44bb99",
    "#eedd88",
    "#ffaabb",
    "#99ddff",
    "#bbcc33",
    "#aaaa00",
];
const NO_VALUE = "#c4c8cf";

export const LABEL_INK = "#14181f";

/** Pale to deep blue for `fraction` from 0 to 1, and pale to deep orange from 0 to -1. */
export function shade(fraction: number): string {
    const depth = Math.abs(fraction);
    return `hsl(${fraction < 0 ? 22 : 210} ${20 + 65 * Math.sqrt(depth)}% ${88 - 30 * depth}%)`;
}

/** Gives each value of one dimension a colour, and keeps it. The first few all differ. */
export class Palette {
    private readonly given = new Map<string, string>();

    colourOf(value: string): string {
        if (value === "(none)" || value === "") return NO_VALUE;
        let colour = this.given.get(value);
        if (colour) return colour;
        // Later values go by their text, so that a million of them take no memory.
        const isEarly = this.given.size < HUES.length;
        colour = HUES[isEarly ? this.given.size : hash(value) % HUES.length] ?? NO_VALUE;
        if (isEarly) this.given.set(value, colour);
        return colour;
    }
}

function hash(text: string): number {
    let sum = 0;
    for (let i = 0; i < text.length; i++) sum = (Math.imul(sum, 31) + text.charCodeAt(i)) >>> 0;
    return sum;
}
