// The page as a user sees it. Any test fails on a console error, or on a request to another origin.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, type Locator, type Page } from "playwright-core";
import { FLAGS, untilCalm } from "./chromium";

/** The name that the traces give to slices, threads and values. */
export const ODD = `<img src=x onerror=alert(1)> "quoted" & 'single' </script> 😀`;

/** For a hang alone. It is just under CTest's limit on the whole run, so that the test is named. */
const LIMIT_MS = 240_000;

const browser = chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: FLAGS,
    timeout: LIMIT_MS,
});
const tab = browser.then(async (launched) => {
    const page = await launched.newPage({ viewport: { width: 1400, height: 800 } });
    page.setDefaultTimeout(LIMIT_MS);
    return page;
});
after(async () => (await browser).close());

export class Viewer {
    readonly problems: string[] = [];
    private origin = "";

    constructor(readonly page: Page) {
        page.removeAllListeners();
        page.on(
            "console",
            (message) => message.type() === "error" && this.problems.push(message.text()),
        );
        page.on("pageerror", (error) => this.problems.push(error.stack ?? error.message));
        page.on(
            "request",
            (request) => request.url().startsWith(this.origin) || this.problems.push(request.url()),
        );
    }

    /** `name` is a server's, or an exported file. */
    async open(name: string, fragment = ""): Promise<void> {
        const isFile = name.endsWith(".html");
        const url = isFile ? pathToFileURL(name).href : readFileSync(`${name}.url`, "utf8").trim();
        // The page that is open may still be asking its own server.
        await this.page.goto("about:blank");
        this.origin = isFile ? url : `${new URL(url).origin}/`;
        await this.page.goto(`${url}#${fragment}`);
        await this.settle();
    }

    async settle(): Promise<void> {
        await this.page.evaluate(untilCalm);
        assert.equal(await this.page.locator("img").count(), 0, "a name became markup");
    }

    async click(text: string): Promise<void> {
        const named = { name: text, exact: true };
        await this.page
            .getByRole("link", named)
            .or(this.page.getByRole("button", named))
            .first()
            .click();
        await this.settle();
    }

    async press(...keys: string[]): Promise<void> {
        for (const key of keys) await this.page.keyboard.press(key);
        await this.settle();
    }

    /** Sets a field, a slider or a menu, as typing and Enter would. */
    async enter(label: string, value: string): Promise<void> {
        const control = this.page.locator(`:is(input, select)[aria-label="${label}"]`);
        if (await control.evaluate((element) => element.matches("select")))
            await control.selectOption(value);
        else {
            await control.fill(value);
            await control.press("Enter");
        }
        await control.blur();
        await this.settle();
    }

    part(label: string): Locator {
        return this.page.locator(`[aria-label="${label}"]`).first();
    }

    async text(selector: string): Promise<string> {
        return (await this.page.locator(selector).first().innerText()).replace(/\s+/g, " ");
    }

    async tile(name: string): Promise<string> {
        return this.text(`.tile[aria-label="${name}"] strong`);
    }

    /** The cells of the table in that card. */
    rows(title: string): Promise<string[][]> {
        return this.part(title)
            .locator("tbody tr")
            .evaluateAll((rows: HTMLTableRowElement[]) =>
                rows.map((row) => [...row.cells].map((cell) => cell.title || cell.textContent)),
            );
    }

    /** For a test that makes the server refuse a request, which the browser logs. */
    expectRefusal(): void {
        assert.ok(this.problems.length, "the server refused nothing");
        const others = this.problems.filter((problem) => !/status of 4\d\d/.test(problem));
        this.problems.splice(0, Infinity, ...others);
    }
}

export function viewerTest(name: string, body: (viewer: Viewer) => Promise<void>): void {
    void test(name, { timeout: LIMIT_MS }, async () => {
        const viewer = new Viewer(await tab);
        await body(viewer);
        assert.deepEqual(viewer.problems, []);
    });
}
