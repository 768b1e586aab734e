/** Without most of these, Chromium tries to reach its maker's hosts. */
export const FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

/** Runs in the page, until nothing is loading and what has loaded is painted. */
export async function untilCalm(): Promise<void> {
    for (let calmFrames = 0; calmFrames < 2;) {
        await new Promise(requestAnimationFrame);
        calmFrames = document.querySelector("[aria-busy], .loading") ? 0 : calmFrames + 1;
    }
}
