// measure frame|memory TRACE: prints one figure of the page, for bench/page.sh.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { Browser, Page } from "playwright-core";
import { launch, settle } from "./chromium";

/** Seconds from the command's start until the timeline has been painted. The browser is already open. */
async function firstFrameSeconds(page: Page, startMs: number): Promise<number> {
    const paintedMs = await page.evaluate(
        () =>
            new Promise<number>((resolve) => {
                const observer = new PerformanceObserver((marks) =>
                    resolve(performance.timeOrigin + (marks.getEntries()[0]?.startTime ?? NaN)),
                );
                observer.observe({ type: "mark", buffered: true });
            }),
    );
    return (paintedMs - startMs) / 1000;
}

/** The most that the page's process has had resident beyond its mapped files, which are Chromium's code. */
async function peakMegabytes(browser: Browser, page: Page): Promise<number> {
    const session = await browser.newBrowserCDPSession();
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    const renderers = processInfo.filter(({ type }) => type === "renderer");
    let peakKb = 0;
    for (const key of ["w", "d", "s"]
        .flatMap((move) => Array<string>(40).fill(move))
        .concat("3", "w", "w", "2")) {
        await page.keyboard.press(key);
        await settle(page);
        for (const { id } of renderers) {
            const sizes = readFileSync(`/proc/${id}/status`, "utf8").matchAll(
                /Rss(?:Anon|Shmem):\s*(\d+)/g,
            );
            peakKb = Math.max(
                peakKb,
                [...sizes].reduce((sum, [, kb]) => sum + Number(kb), 0),
            );
        }
    }
    return (peakKb * 1024) / 1e6;
}

async function measure(figure: string, trace: string): Promise<void> {
    const browser = await launch();
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
    await page.screenshot();
    const startMs = Date.now();
    const server = spawn("strandprof", ["view", "--port", "0", "--no-open", trace], {
        stdio: ["ignore", "pipe", "ignore"],
    });
    try {
        const [url] = (await once(server.stdout, "data")) as [Buffer];
        await page.goto(`${url.toString().trim()}#view=timeline`, { timeout: 0 });
        const seconds = await firstFrameSeconds(page, startMs);
        await settle(page);
        console.log(figure === "frame" ? seconds : await peakMegabytes(browser, page));
    } finally {
        server.kill();
        await browser.close();
    }
}

void measure(process.argv[2] ?? "", process.argv[3] ?? "");
