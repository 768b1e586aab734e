// Slices, strands, and each row's load.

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
function paintSegment(pen: Pen, { scale }: Scene, band: Band, segment: Segment, look: Look): void {
    const [x, extent] = scale.boxOf(segment);
    const width = extent > 4 ? extent - 1 : extent;
    const busy = Math.min(1, segment.busy_ns / Math.max(segment.duration_ns, scale.nsPerPixel / 2));
    const solid = Math.max(band.height * busy, Math.min(2, band.height / 4));
    if (busy < 1) fillBox(pen, look.colour, x, band.top, width, band.height, 0.3 * look.alpha);
    fillBox(pen, look.colour, x, band.top + band.height - solid, width, solid, look.alpha);

    const left = Math.max(x, scale.left);
    const room = Math.min(x + width, scale.right) - left;
    if (band.height < LOWEST_WITH_TEXT || room < NARROWEST_WITH_TEXT) return;
    const text = segment.count > 1 ? `${count(segment.count)} × ${segment.name}` : segment.name;
    pen.fillStyle = look.alpha < 1 || busy < 0.6 ? ink.faint : look.textColour;
    writeText(pen, text, left + 4, band.top + band.height / 2 + 0.5, room - 7);
}

export function paintSlices(pen: Pen, scene: Scene, band: Band, row: number): void {
    const hits = scene.loads.byRow.get(row)?.hits;
    const found = pairs(hits);
    let hit = found.next();
    for (const segment of rowSegments(scene, scene.slices, row)) {
        const { begin_ns, duration_ns } = segment;
        // A neighbour that only touches a match is none.
        const margin = duration_ns > 1 ? 0.5 : 0;
        while (!hit.done && hit.value[1] < begin_ns + margin) hit = found.next();
        const isDim = hits && (hit.done || hit.value[0] > begin_ns + duration_ns - margin);
        const colour = scene.colouring.colourOf(segment.colour);
        paintSegment(pen, scene, band, segment, {
            colour,
            textColour: LABEL_INK,
            alpha: isDim ? 0.16 : 1,
        });
    }
}

export function paintWork(pen: Pen, scene: Scene, band: Band, row: number): void {
    for (const segment of rowSegments(scene, scene.work, row)) {
        paintSegment(pen, scene, band, segment, {
            colour: ink.work,
            textColour: ink.text,
            alpha: 1,
        });
    }
    for (const segment of rowSegments(scene, scene.critical, row)) {
        // However short, a step of the path is drawn whole.
        const step = { ...segment, busy_ns: Infinity };
        paintSegment(pen, scene, { ...band, height: Math.max(band.height, 3) }, step, {
            colour: ink.critical,
            textColour: ink.surface,
            alpha: 1,
        });
    }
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
