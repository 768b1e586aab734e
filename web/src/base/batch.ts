import type { Pen } from "./surface";

/** Boxes in no order, painted a colour at a time: a change of colour costs more than a box. */
export class Batch {
    private readonly byAlpha = new Map<number, Map<string, number[]>>();

    add(
        colour: string,
        alpha: number,
        ...box: [x: number, y: number, width: number, height: number]
    ): void {
        const byColour = this.byAlpha.get(alpha) ?? new Map<string, number[]>();
        const boxes = byColour.get(colour) ?? [];
        if (!boxes.length) this.byAlpha.set(alpha, byColour.set(colour, boxes));
        boxes.push(...box);
    }

    paint(pen: Pen): void {
        for (const [alpha, byColour] of this.byAlpha) {
            pen.globalAlpha = alpha;
            for (const [colour, boxes] of byColour) {
                pen.fillStyle = colour;
                for (let at = 0; at < boxes.length; at += 4)
                    pen.fillRect(
                        boxes[at] ?? 0,
                        boxes[at + 1] ?? 0,
                        boxes[at + 2] ?? 0,
                        boxes[at + 3] ?? 0,
                    );
            }
        }
        pen.globalAlpha = 1;
    }
}
