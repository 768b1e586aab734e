// Paints a scene, back to front.

import { fillBox, type Pen, setFont, writeText } from "../base/surface";
import { ink } from "../base/theme";
import { amount, counted, duration } from "../base/units";
import { type Band, bandsWithin, type Block, type Track } from "./layout";
import { paintCurve, paintRuler, ticksOf } from "./paint_curves";
import { paintArea, paintArrows, paintMarks, paintPathJoins } from "./paint_links";
import { paintLoad, paintSlices, paintWork } from "./paint_rows";
import { RULER_HEIGHT, type Scene } from "./scene";

const INSET = 14;
const LINE = 15;

/** On the canvas, and less the gap to the next track. */
function placed({ shift }: Scene, { top, height }: Band): Band {
    return { top: top + shift, height: height > 4 ? height - 1 : height };
}

function paintTrack(pen: Pen, scene: Scene, track: Track): void {
    const { scale, curves } = scene;
    const band = placed(scene, track);
    if (track.kind === "slices") paintSlices(pen, scene, band, track.row);
    if (track.kind === "work") paintWork(pen, scene, band, track.row);
    if (track.kind === "curve") {
        const values = curves.list[track.index]?.values ?? [];
        paintCurve(
            pen,
            values,
            [scale.x(curves.from), scale.x(curves.to)],
            band.top + 4,
            band.height - 4,
        );
    }
    if (track.kind === "pauses") {
        for (const pause of scene.trace.outline.pauses ?? []) {
            const [x, width] = scale.boxOf(pause);
            fillBox(pen, ink.pause, x, band.top + 3, width, band.height - 5);
        }
    }
}

function paintPauseShadows(pen: Pen, { trace, scale, height }: Scene): void {
    for (const pause of trace.outline.pauses ?? []) {
        const [x, width] = scale.boxOf(pause);
        if (width > 1) fillBox(pen, ink.pause, x, 0, width, height, 0.14);
    }
}

function paintChevron(pen: Pen, x: number, y: number, isOpen: boolean): void {
    pen.strokeStyle = ink.faint;
    pen.lineWidth = 1.5;
    pen.stroke(
        new Path2D(
            isOpen ? `M${x} ${y - 2}l3.5 3.5 3.5-3.5` : `M${x + 2} ${y - 3.5}l3.5 3.5-3.5 3.5`,
        ),
    );
}

function paintGroup(pen: Pen, scene: Scene, group: Track & { kind: "group" }): void {
    const { top, height } = placed(scene, group);
    const [x, y] = [INSET * (group.indent + 1), top + height / 2 + 1];
    fillBox(pen, ink.stripe, 0, top, scene.width, height + 1);
    fillBox(pen, ink.line, 0, top + height, scene.width, 1);
    paintChevron(pen, x, y, !group.isShut);
    setFont(pen, 600, 12);
    pen.fillStyle = ink.text;
    writeText(pen, group.label, x + INSET, y, scene.width / 2);
    const labelWidth = Math.min(pen.measureText(group.label).width, scene.width / 2);
    setFont(pen);
    pen.fillStyle = ink.faint;
    pen.fillText(group.detail, x + INSET + labelWidth + 10, y);
}

/** What stands beside a track: its name on the left, and its figure on the right. */
function paintMargins(pen: Pen, scene: Scene, track: Track): void {
    const band = placed(scene, track);
    const middle = band.top + band.height / 2 + 1;
    if (track.kind === "group") paintGroup(pen, scene, track);
    else if ("row" in track) paintLoad(pen, scene, band, track.kind, track.row);
    else {
        fillBox(pen, ink.line, 0, band.top + band.height, scene.width, 1);
        pen.fillStyle = ink.faint;
        writeText(pen, track.label, INSET, middle, scene.scale.left - INSET - 6);
        const values = track.kind === "curve" ? scene.curves.list[track.index]?.values : undefined;
        const most = (values ?? []).reduce<number>(
            (peak, value) => Math.max(peak, value ?? peak),
            -Infinity,
        );
        if (most > -Infinity)
            writeText(
                pen,
                `max ${amount(most)}`,
                scene.scale.right + 10,
                middle,
                scene.width - scene.scale.right - 12,
            );
    }
}

/** A name stays on the screen while any of its thread does. Where threads are thin, not all get one. */
function paintNames(pen: Pen, scene: Scene, blocks: Block[]): void {
    const numberWidth = pen.measureText(`${scene.trace.outline.threads.length}`).width + 8;
    let free = -Infinity;
    for (const block of blocks) {
        const top = block.top + scene.shift;
        const bottom = top + block.height;
        const y = Math.min(
            Math.max(top, RULER_HEIGHT) + 11,
            Math.max(bottom - 8, top + block.height / 2),
        );
        const x = INSET * (block.indent + 1);
        if (block.height > 8) fillBox(pen, ink.line, 0, Math.round(bottom) - 1, scene.width, 1);
        if (y < free) continue;
        free = y + 12;
        const hasSecondLine = y + LINE + 6 < bottom;
        const room = scene.scale.left - x - (block.extraLevels && !hasSecondLine ? 20 : 6);
        pen.fillStyle = ink.faint;
        pen.fillText(`${block.thread}`, x, y);
        pen.fillStyle = ink.text;
        setFont(pen, 500, block.height < 14 ? 10 : 12);
        writeText(pen, block.label, x + numberWidth, y, room - numberWidth);
        setFont(pen);
        if (!block.extraLevels || block.height < 14) continue;
        paintChevron(
            pen,
            hasSecondLine ? x : x + room + 4,
            hasSecondLine ? y + LINE : y,
            block.isOpen,
        );
        pen.fillStyle = ink.faint;
        if (hasSecondLine)
            pen.fillText(
                block.isOpen ? "fewer levels" : counted(block.extraLevels, "more level"),
                x + 12,
                y + LINE,
            );
    }
}

function paintHeader(pen: Pen, { scale, width, area }: Scene): void {
    fillBox(pen, ink.surface, 0, 0, width, RULER_HEIGHT);
    paintRuler(pen, scale, 0, RULER_HEIGHT);
    fillBox(pen, ink.line, 0, RULER_HEIGHT - 1, width, 1);
    pen.fillStyle = ink.faint;
    pen.fillText("Busy", scale.right + 10, RULER_HEIGHT / 2);
    const text = area
        ? `${duration(area.to - area.from)} selected`
        : `${duration(scale.to - scale.from)} in view`;
    pen.fillStyle = area ? ink.accent : ink.faint;
    pen.fillText(text, INSET, RULER_HEIGHT / 2);
}

export function paintScene(pen: Pen, scene: Scene): void {
    const { scale, height, shift } = scene;
    pen.save();
    pen.beginPath();
    pen.rect(scale.left, 0, scale.width, height);
    pen.clip();
    for (const { x } of ticksOf(scale)) fillBox(pen, ink.line, x, 0, 1, height, 0.45);
    for (const track of scene.tracks) paintTrack(pen, scene, track);
    paintPauseShadows(pen, scene);
    paintPathJoins(pen, scene);
    paintArrows(pen, scene, scene.messages, 1);
    paintArea(pen, scene);
    paintMarks(pen, scene);
    paintArrows(pen, scene, scene.edges, 1.5);
    pen.restore();
    for (const x of [scale.left - 1, scale.right]) fillBox(pen, ink.line, x, 0, 1, height);
    for (const track of scene.tracks) paintMargins(pen, scene, track);
    paintNames(pen, scene, bandsWithin(scene.layout.blocks, -shift, height - shift));
    paintHeader(pen, scene);
}
