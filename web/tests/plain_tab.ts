// A tab that nothing inspects. Playwright has the page's process keep every reply, which would count
// as the page's memory.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { FLAGS } from "./chromium";

const START_UP_MS = 1500;

export class PlainTab {
    private readonly replies = new EventEmitter();
    private readonly browser = spawn(
        process.env.CHROMIUM ?? "chromium",
        [
            ...FLAGS,
            ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
            ...["--headless", "--window-size=1920,1080", "--remote-debugging-pipe"],
            ...[`--user-data-dir=${mkdtempSync("profile")}`, "about:blank"],
        ],
        { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] },
    );
    private lastId = 0;
    private sessionId?: string;

    async open(): Promise<void> {
        let unread = "";
        (this.browser.stdio[4] as Readable).setEncoding("utf8").on("data", (text: string) => {
            const messages = (unread + text).split("\0");
            unread = messages.pop() ?? "";
            for (const message of messages) {
                const { id, result, error } = JSON.parse(message) as Record<string, unknown>;
                this.replies.emit(error ? "error" : String(id), error ?? result);
            }
        });
        const { targetId } = await this.send<{ targetId: string }>("Target.createTarget", {
            url: "about:blank",
        });
        ({ sessionId: this.sessionId } = await this.send<{ sessionId: string }>(
            "Target.attachToTarget",
            { targetId, flatten: true },
        ));
        await setTimeout(START_UP_MS);
    }

    async visit(url: string): Promise<void> {
        await this.send("Page.navigate", { url }, this.sessionId);
    }

    async press(key: string): Promise<void> {
        await this.send("Input.dispatchKeyEvent", { type: "keyDown", key }, this.sessionId);
    }

    async evaluate<Value>(code: () => Promise<Value>): Promise<Value> {
        const call = { expression: `(${code.toString()})()`, awaitPromise: true };
        return (
            await this.send<{ result: { value: Value } }>("Runtime.evaluate", call, this.sessionId)
        ).result.value;
    }

    /** The ids of the processes that hold pages. */
    async renderers(): Promise<number[]> {
        const { processInfo } = await this.send<{ processInfo: { type: string; id: number }[] }>(
            "SystemInfo.getProcessInfo",
            {},
        );
        return processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
    }

    async close(): Promise<void> {
        this.browser.kill();
        await once(this.browser, "exit");
    }

    private async send<Result>(
        method: string,
        params: object,
        sessionId?: string,
    ): Promise<Result> {
        const id = ++this.lastId;
        (this.browser.stdio[3] as Writable).write(
            `${JSON.stringify({ id, method, params, sessionId })}\0`,
        );
        return ((await once(this.replies, `${id}`)) as [Result])[0];
    }
}
