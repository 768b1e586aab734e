// Figures as the command line writes them.

const UNITS = ["ns", "µs", "ms", "s"] as const;

export type Format = (value: number) => string;

export function duration(ns: number): string {
    let value = ns;
    let unit = 0;
    for (; Math.abs(value) >= 999.5 && unit + 1 < UNITS.length; unit++) value /= 1000;
    const size = Math.abs(value);
    const decimals = !unit || size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2;
    return `${value.toFixed(decimals)} ${UNITS[unit] ?? ""}`;
}

/** A time with enough digits to tell it from one that is `stepNs` away. */
export function instant(ns: number, stepNs: number): string {
    if (!ns) return "0";
    const unit = Math.min(UNITS.length - 1, Math.floor(Math.log10(Math.max(Math.abs(ns), 1)) / 3));
    const decimals = Math.max(0, 3 * unit - Math.floor(Math.log10(Math.max(stepNs, 1))));
    return `${(ns / 1000 ** unit).toFixed(decimals)} ${UNITS[unit] ?? ""}`;
}

/** Not by Intl, whose start would delay the first frame. */
export function count(value: number): string {
    return value.toFixed(0).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(value: number, noun: string, plural = `${noun}s`): string {
    return `${count(value)} ${value === 1 ? noun : plural}`;
}

export function ratio(value: number): string {
    return Math.abs(value) >= 9.95 ? count(value) : value.toFixed(1);
}

/** A sample of unknown scale. */
export function amount(value: number): string {
    return Math.abs(value) >= 100 ? count(value) : `${Number(value.toPrecision(3))}`;
}

/** Neither "nearly nothing" nor "nearly all" may round to the real thing. */
export function percent(value: number): string {
    const isNearEnd = (value >= 0.05 && value < 0.95) || (value > 99.05 && value < 99.95);
    return `${value.toFixed(isNearEnd ? 1 : 0)}%`;
}

export function signed(format: Format): Format {
    return (value) => (value > 0 ? "+" : value < 0 ? "−" : "") + format(Math.abs(value));
}

export function sourceLine({ file, line }: { file: string; line: number }): string {
    return line ? `${file}:${line}` : file;
}
