// measure frame|memory TRACE: prints one figure of the page, for bench/page.sh.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { untilCalm } from "./chromium";
import { PlainTab } from "./plain_tab";

const MOVES = ["w", "d", "s"]
    .flatMap((key) => Array<string>(40).fill(key))
    .concat("3", "w", "w", "2");

function firstFrameMs(): Promise<number> {
    return new Promise((resolve) => {
        const observer = new PerformanceObserver((marks) =>
            resolve(performance.timeOrigin + (marks.getEntries()[0]?.startTime ?? NaN)),
        );
        observer.observe({ type: "mark", buffered: true });
    });
}

/** What a process has resident beyond its mapped files, which are Chromium's code. */
function megabytesOf(pid: number): number {
    const sizes = readFileSync(`/proc/${pid}/status`, "utf8").matchAll(
        /Rss(?:Anon|Shmem):\s*(\d+)/g,
    );
    return [...sizes].reduce((sum, [, kb]) => sum + (Number(kb) * 1024) / 1e6, 0);
}

async function peakMegabytes(tab: PlainTab): Promise<number> {
    let peak = 0;
    for (const key of MOVES) {
        await tab.press(key);
        await tab.evaluate(untilCalm);
        peak = Math.max(peak, ...(await tab.renderers()).map(megabytesOf));
    }
    return peak;
}

/** The first frame is timed from the command's start, with the browser already open. */
async function measure(figure: string, trace: string): Promise<void> {
    const tab = new PlainTab();
    await tab.open();
    const startMs = Date.now();
    const server = spawn("strandprof", ["view", "--port", "0", "--no-open", trace], {
        stdio: ["ignore", "pipe", "ignore"],
    });
    try {
        const [url] = (await once(server.stdout, "data")) as [Buffer];
        await tab.visit(`${url.toString().trim()}#view=timeline`);
        const seconds = ((await tab.evaluate(firstFrameMs)) - startMs) / 1000;
        console.log(figure === "frame" ? seconds : await peakMegabytes(tab));
    } finally {
        server.kill();
        await tab.close();
    }
}

void measure(process.argv[2] ?? "", process.argv[3] ?? "");
