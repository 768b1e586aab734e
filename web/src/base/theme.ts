// Light or dark: the system's choice, until the user makes one.

import { address } from "./address";

const INKS = [
    "text",
    "faint",
    "line",
    "surface",
    "stripe",
    "accent",
    "work",
    "critical",
    "pause",
] as const;

/** The style sheet's colours and font, for canvases. */
export const ink = {} as Record<(typeof INKS)[number] | "font", string>;

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function currentTheme(): string {
    return address.text("theme") ?? (systemIsDark.matches ? "dark" : "light");
}

function applyTheme(): void {
    document.documentElement.dataset.theme = currentTheme();
    const style = getComputedStyle(document.body);
    for (const name of INKS) ink[name] = style.getPropertyValue(`--${name}`);
    ink.font = style.fontFamily;
    dispatchEvent(new Event("themechange"));
}

export function followTheme(signal: AbortSignal): void {
    systemIsDark.addEventListener("change", applyTheme, { signal });
    address.watch(["theme"], signal, applyTheme);
}

export function toggleTheme(): void {
    address.set({ theme: currentTheme() === "dark" ? "light" : "dark" });
}
