// A canvas that fills its box at the screen's resolution, and is painted at most once a frame.

import { el } from "./dom";
import { firstIndex } from "./numbers";
import { ink } from "./theme";

export type Pen = CanvasRenderingContext2D;

export class Surface {
    readonly canvas = el("canvas");
    width = 0;
    height = 0;
    private isDue = false;

    constructor(
        private readonly signal: AbortSignal,
        label: string,
        private readonly paint: (pen: Pen) => void,
    ) {
        Object.assign(this.canvas, { role: "img", ariaLabel: label });
        const observer = new ResizeObserver(this.repaint);
        observer.observe(this.canvas);
        signal.addEventListener("abort", () => observer.disconnect());
        addEventListener("themechange", this.repaint, { signal });
    }

    readonly repaint = (): void => {
        if (this.isDue) return;
        this.isDue = true;
        requestAnimationFrame(() => {
            this.isDue = false;
            if (!this.signal.aborted) this.paintNow();
        });
    };

    pointOf(event: MouseEvent): { x: number; y: number } {
        const box = this.canvas.getBoundingClientRect();
        return { x: event.clientX - box.left, y: event.clientY - box.top };
    }

    private paintNow(): void {
        const { canvas } = this;
        const pen = canvas.getContext("2d");
        this.width = canvas.clientWidth;
        this.height = canvas.clientHeight;
        if (!pen || !this.width || !this.height) return;
        const width = Math.round(this.width * devicePixelRatio);
        const height = Math.round(this.height * devicePixelRatio);
        if (canvas.width !== width || canvas.height !== height)
            Object.assign(canvas, { width, height });
        pen.reset();
        pen.scale(devicePixelRatio, devicePixelRatio);
        pen.textBaseline = "middle";
        setFont(pen);
        this.paint(pen);
    }
}

export function setFont(pen: Pen, weight = 400, size = 11): void {
    pen.font = `${weight} ${size}px ${ink.font}`;
}

/** Writes as much of the text as fits in `room` pixels. */
export function writeText(pen: Pen, text: string, x: number, y: number, room: number): void {
    const fits = (candidate: string) => pen.measureText(candidate).width <= room;
    // No letter is narrower than a pixel, and measuring a very long name is slow.
    const letters = Array.from(text.slice(0, Math.max(room, 0)));
    if (text.length <= room && fits(text)) {
        pen.fillText(text, x, y);
        return;
    }
    const cut = (length: number) => `${letters.slice(0, length).join("")}…`;
    const length = firstIndex(letters.length, (tried) => !fits(cut(tried + 1)));
    if (length > 1) pen.fillText(cut(length), x, y);
}

export function fillBox(
    pen: Pen,
    colour: string,
    x: number,
    y: number,
    width: number,
    height: number,
    alpha = 1,
): void {
    pen.globalAlpha = alpha;
    pen.fillStyle = colour;
    pen.fillRect(x, y, width, height);
    pen.globalAlpha = 1;
}
