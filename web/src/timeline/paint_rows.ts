// Slices, strands, and each row's load.

import { Batch } from "../base/batch";
import { clamp } from "../base/numbers";
import { LABEL_INK } from "../base/palette";
import { fillBox, type Pen, writeText } from "../base/surface";
import { ink } from "../base/theme";
import { count, percent } from "../base/units";
import { pairs, type Segment, segmentsWithin } from "../data/segments";
import type { Band } from "./layout";
import type { Rows, Scene } from "./scene";

const LOWEST_WITH_TEXT = 12;
const NARROWEST_WITH_TEXT = 40;
const LOAD_WIDTH = 44;

interface Look {
    colour: string;
    textColour: string;
    alpha: number;
}

export function rowSegments(
    { scale }: Scene,
    rows: Rows,
    row: number,
    from = scale.from,
    to = scale.to,
): Generator<Segment> {
    return segmentsWithin(rows.reply, rows.byRow.get(row)?.segments ?? [], from, to);
}

/** Whatever is below a pixel is drawn faint, and filled from the foot by how busy it is. */
function paintSegments(
    pen: Pen,
    { scale }: Scene,
    band: Band,
    segments: Iterable<Segment>,
    lookOf: (segment: Segment) => Look,
): void {
    const batch = new Batch();
    const labels: { text: string; colour: string; left: number; room: number }[] = [];
    for (const segment of segments) {
        const { colour, textColour, alpha } = lookOf(segment);
        const [x, extent] = scale.boxOf(segment);
        const width = extent > 4 ? extent - 1 : extent;
        const busy = Math.min(
            1,
            segment.busy_ns / Math.max(segment.duration_ns, scale.nsPerPixel / 2),
        );
        // Whole pixels are much quicker to fill.
        const solid = clamp(
            Math.round(band.height * busy),
            Math.min(2, band.height / 4),
            band.height,
        );
        if (solid < band.height)
            batch.add(colour, 0.3 * alpha, x, band.top, width, band.height - solid);
        batch.add(colour, alpha, x, band.top + band.height - solid, width, solid);

        const left = Math.max(x, scale.left);
        const room = Math.min(x + width, scale.right) - left;
        if (band.height < LOWEST_WITH_TEXT || room < NARROWEST_WITH_TEXT) continue;
        const text = segment.count > 1 ? `${count(segment.count)} × ${segment.name}` : segment.name;
        labels.push({ text, colour: alpha < 1 || busy < 0.6 ? ink.faint : textColour, left, room });
    }
    batch.paint(pen);
    for (const { text, colour, left, room } of labels) {
        pen.fillStyle = colour;
        writeText(pen, text, left + 4, band.top + band.height / 2 + 0.5, room - 7);
    }
}

export function paintSlices(pen: Pen, scene: Scene, band: Band, row: number): void {
    const hits = scene.loads.byRow.get(row)?.hits;
    const found = pairs(hits);
    let hit = found.next();
    paintSegments(
        pen,
        scene,
        band,
        rowSegments(scene, scene.slices, row),
        ({ begin_ns, duration_ns, colour }) => {
            // A neighbour that only touches a match is none.
            const margin = duration_ns > 1 ? 0.5 : 0;
            while (!hit.done && hit.value[1] < begin_ns + margin) hit = found.next();
            const isDim = hits && (hit.done || hit.value[0] > begin_ns + duration_ns - margin);
            return {
                colour: scene.colouring.colourOf(colour),
                textColour: LABEL_INK,
                alpha: isDim ? 0.16 : 1,
            };
        },
    );
}

export function paintWork(pen: Pen, scene: Scene, band: Band, row: number): void {
    const work = { colour: ink.work, textColour: ink.text, alpha: 1 };
    paintSegments(pen, scene, band, rowSegments(scene, scene.work, row), () => work);
    // However short or thin, a step of the path is drawn whole.
    const steps = Array.from(rowSegments(scene, scene.critical, row), (step) => ({
        ...step,
        busy_ns: Infinity,
    }));
    const critical = { colour: ink.critical, textColour: ink.surface, alpha: 1 };
    paintSegments(pen, scene, { ...band, height: Math.max(band.height, 3) }, steps, () => critical);
}

export interface Load {
    /** Of the window, as is each part's. */
    share: number;
    /** The largest few, largest first. */
    parts: { name: string; share: number }[];
}

export function loadOf(scene: Scene, kind: "work" | "slices", row: number): Load | undefined {
    const { reply, byRow, windowNs } = kind === "work" ? scene.work : scene.loads;
    const { busy_ns, load } = byRow.get(row) ?? {};
    if (busy_ns === undefined) return undefined;
    const parts = Array.from(pairs(load), ([index, ns]) => ({
        name: reply.load_colours?.[index] ?? "",
        share: ns / windowNs,
    }));
    return { share: busy_ns / windowNs, parts };
}

export function paintLoad(
    pen: Pen,
    scene: Scene,
    band: Band,
    kind: "work" | "slices",
    row: number,
): void {
    const load = loadOf(scene, kind, row);
    if (!load) return;
    const height = Math.min(band.height, 7);
    const top = band.top + (band.height - height) / 2;
    const left = scene.scale.right + 10;
    fillBox(pen, ink.line, left, top, LOAD_WIDTH, height, 0.6);
    fillBox(pen, ink.work, left, top, LOAD_WIDTH * load.share, height);
    let x = left;
    for (const { name, share } of load.parts) {
        fillBox(pen, scene.colouring.loadColourOf(name), x, top, LOAD_WIDTH * share, height);
        x += LOAD_WIDTH * share;
    }
    if (band.height < LOWEST_WITH_TEXT) return;
    pen.fillStyle = ink.faint;
    pen.textAlign = "right";
    pen.fillText(percent(100 * load.share), scene.width - 8, band.top + band.height / 2 + 0.5);
    pen.textAlign = "left";
}
