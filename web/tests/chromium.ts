import { type Browser, chromium, type Page } from "playwright-core";

/** Without these, Chromium tries to reach its maker's hosts. */
const OFFLINE = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

export function launch(): Promise<Browser> {
    return chromium.launch({
        executablePath: process.env.CHROMIUM,
        args: ["--disable-gpu", ...OFFLINE],
    });
}

/** Waits until nothing is loading, and what has loaded is painted. */
export async function settle(page: Page): Promise<void> {
    await page.evaluate(async () => {
        for (let calmFrames = 0; calmFrames < 2;) {
            await new Promise(requestAnimationFrame);
            calmFrames = document.querySelector("[aria-busy], .loading") ? 0 : calmFrames + 1;
        }
    });
}
