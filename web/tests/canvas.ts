// Reads a canvas through its tooltips and its pixels.

import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import type { Viewer } from "./viewer";

export interface Found {
    x: number;
    y: number;
    tip: string;
}

export class Canvas {
    private readonly element: Locator;

    constructor(
        private readonly viewer: Viewer,
        private readonly label: string,
    ) {
        this.element = viewer.page.locator(`canvas[aria-label="${label}"]`);
    }

    /** The page's x at that fraction of the way across; in the timeline, across its window. */
    async x(fraction: number): Promise<number> {
        const box = await this.element.boundingBox();
        assert.ok(box);
        const [left, right] =
            this.label === "Timeline" ? [Math.round(box.width / 7.5), 100] : [0, 0];
        return Math.round(box.x + left + fraction * (box.width - left - right));
    }

    /** Each tooltip that the pointer meets on its way down the canvas. */
    async column(fraction: number): Promise<Found[]> {
        const scan = (canvas: HTMLElement, x: number) => {
            const { top, bottom } = canvas.getBoundingClientRect();
            const found: Found[] = [];
            for (let y = Math.ceil(top); y < bottom; y += 4) {
                canvas.dispatchEvent(new PointerEvent("pointermove", { clientX: x, clientY: y }));
                const tip = document
                    .querySelector<HTMLElement>(".tooltip:not([hidden])")
                    ?.innerText.replace(/\s+/g, " ");
                if (tip && tip !== found.at(-1)?.tip) found.push({ x, y: y + 3, tip });
            }
            return found;
        };
        return this.element.evaluate(scan, await this.x(fraction));
    }

    async find(fraction: number, text: string): Promise<Found> {
        const column = await this.column(fraction);
        const found = column.find(({ tip }) => tip.includes(text));
        assert.ok(found, `no "${text}" among: ${column.map(({ tip }) => tip).join("\n")}`);
        return found;
    }

    async click(fraction: number, text: string): Promise<void> {
        const { x, y } = await this.find(fraction, text);
        await this.viewer.page.mouse.click(x, y);
        await this.viewer.settle();
    }

    /** Heights are from the canvas's top. */
    async drag(
        [from, to]: [number, number],
        [top, bottom]: [number, number] = [30, 30],
    ): Promise<void> {
        const { mouse } = this.viewer.page;
        const { y = 0 } = (await this.element.boundingBox()) ?? {};
        await mouse.move(await this.x(from), y + top);
        await mouse.down();
        await mouse.move(await this.x(to), y + bottom);
        await mouse.up();
        await this.viewer.settle();
    }

    /** The texts that it writes when it is painted again. */
    texts(): Promise<string[]> {
        return this.element.evaluate(async (canvas: HTMLCanvasElement) => {
            const texts: string[] = [];
            const pen = canvas.getContext("2d");
            if (pen) pen.fillText = (text) => void texts.push(text);
            dispatchEvent(new Event("themechange"));
            await new Promise(requestAnimationFrame);
            return texts;
        });
    }

    /** How many pixels are exactly that colour, given as "#rrggbb". */
    pixels(colour: string): Promise<number> {
        return this.element.evaluate(
            (canvas: HTMLCanvasElement, rgba: number) => {
                const image = canvas
                    .getContext("2d")
                    ?.getImageData(0, 0, canvas.width, canvas.height);
                const view = new DataView(image?.data.buffer ?? new ArrayBuffer(0));
                let count = 0;
                for (let at = 0; at < view.byteLength; at += 4)
                    count += Number(view.getUint32(at) === rgba);
                return count;
            },
            parseInt(`${colour.slice(1)}ff`, 16),
        );
    }

    /** The same for the colour that the legend gives that value. */
    async pixelsOf(value: string): Promise<number> {
        const swatch = this.viewer.page.locator(".legend > span", { hasText: value }).locator("i");
        const rgb = await swatch.evaluate((element) => getComputedStyle(element).backgroundColor);
        return this.pixels(
            `#${(rgb.match(/\d+/g) ?? []).map((part) => Number(part).toString(16).padStart(2, "0")).join("")}`,
        );
    }
}

/** The window in the page's links, in whole milliseconds, or [] for the whole run. */
export async function windowMs({ page }: Viewer): Promise<number[]> {
    const href = await page
        .locator("nav a")
        .first()
        .evaluate((link: HTMLAnchorElement) => {
            link.dispatchEvent(new PointerEvent("pointerenter"));
            return link.hash;
        });
    const state = new URLSearchParams(href.slice(1));
    return ["from", "to"].flatMap((key) =>
        state.getAll(key).map((ns) => Math.round(Number(ns) / 1e6)),
    );
}
