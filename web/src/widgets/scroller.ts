// A canvas that scrolls through content of any height, and holds only what is on the screen.

import { el } from "../base/dom";
import type { Surface } from "../base/surface";

export class Scroller {
    private readonly spacer = el("div", "spacer");
    readonly box: HTMLElement;

    constructor(private readonly surface: Surface) {
        this.box = el(
            "div",
            { className: "scroller", onscroll: surface.repaint },
            surface.canvas,
            this.spacer,
        );
    }

    get top(): number {
        return this.box.scrollTop;
    }

    setContentHeight(height: number): void {
        this.spacer.style.height = `${Math.max(0, height - this.surface.height)}px`;
    }
}
