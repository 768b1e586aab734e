// What the pointer and the wheel do on the timeline's canvas.

import { address } from "../base/address";
import { drag } from "../base/drag";
import { hideTip, showTip } from "../widgets/tooltip";
import { bandsWithin } from "./layout";
import { blockAt, type Point, targetAt, tipAt, trackAt } from "./pointing";
import { RULER_HEIGHT, type Scene } from "./scene";
import { selecting, selectingArea, selectingStrand } from "./selection";
import type { Stage } from "./stage";

const ZOOM_PER_WHEEL_PIXEL = 0.0025;
const PIXELS_PER_WHEEL_LINE = 30;

/** The address's list that a click here toggles an item of, if any. */
function toggleAt(scene: Scene, point: Point): [key: string, item: string] | undefined {
    const [track, block] = [trackAt(scene, point), blockAt(scene, point)];
    if (track?.kind === "group") return ["shut", track.key];
    return point.x < scene.scale.left && block?.extraLevels
        ? ["open", `${block.thread}`]
        : undefined;
}

function click(scene: Scene, point: Point): void {
    const toggle = toggleAt(scene, point);
    const target = targetAt(scene, point);
    if (toggle) address.toggle(...toggle);
    else if (target?.kind === "slices") address.set(selecting({ slice: target.id }));
    else if (target?.isCritical) address.set(selecting({ step: target.id }));
    else address.set(target?.count === 1 ? selectingStrand(target, target.name) : selecting());
}

/** A thread whose last shown level is in the area brings its hidden levels too. */
function selectArea(scene: Scene, from: number, to: number, top: number, bottom: number): void {
    const { layout, trace } = scene;
    const rows = bandsWithin(layout.tracks, top, bottom).flatMap((track) =>
        "row" in track ? [track.row] : [],
    );
    const [firstRow] = rows;
    let lastRow = rows.at(-1);
    if (firstRow === undefined || lastRow === undefined) return;
    const thread = trace.threadOfRow(lastRow);
    while (
        trace.outline.rows[lastRow + 1]?.thread === thread &&
        !layout.bandOf("slices", lastRow + 1)
    )
        lastRow++;
    address.set(selectingArea({ from, to, firstRow, lastRow }));
}

function press(stage: Stage, scene: Scene, event: PointerEvent): void {
    const { surface, window } = stage;
    const { scale, shift } = scene;
    const start = surface.pointOf(event);
    const isPan = event.button === 1 || start.y < RULER_HEIGHT;
    const isArea = event.shiftKey;
    drag(surface.canvas, event, {
        move(moved) {
            const { x, y } = surface.pointOf(moved);
            if (isPan) window.pan(scale.from + (start.x - x) * scale.nsPerPixel - window.from);
            else {
                const rows = isArea && {
                    top: Math.min(start.y, y) - shift,
                    bottom: Math.max(start.y, y) - shift,
                };
                stage.brush = {
                    from: scale.timeAt(Math.min(start.x, x)),
                    to: scale.timeAt(Math.max(start.x, x)),
                    ...rows,
                };
            }
            surface.repaint();
        },
        end() {
            const { from = 0, to = 0, top = 0, bottom = 0 } = stage.brush ?? {};
            stage.brush = undefined;
            surface.repaint();
            if (to - from < 2 * scale.nsPerPixel) return;
            if (isArea) selectArea(scene, from, to, top, bottom);
            else window.zoomTo(from, to);
        },
        click: () => click(scene, start),
    });
}

/** Over the names and the loads, the wheel is left to scroll the rows. */
function turnWheel(stage: Stage, { scale }: Scene, event: WheelEvent): void {
    const { x } = stage.surface.pointOf(event);
    hideTip();
    if (x < scale.left || x > scale.right) return;
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE;
    const isAcross = Math.abs(event.deltaX) > Math.abs(event.deltaY);
    const pixels = unit * (isAcross ? event.deltaX : event.deltaY);
    if (isAcross || event.shiftKey) stage.window.pan(pixels * scale.nsPerPixel);
    else stage.window.scale(Math.exp(pixels * ZOOM_PER_WHEEL_PIXEL), scale.timeAt(x));
}

/** Returns a way to ask for the time under the pointer. */
export function followPointer(stage: Stage): () => number | undefined {
    const { canvas } = stage.surface;
    let hovered: Point | undefined;
    canvas.onpointermove = (event) => {
        const { scene } = stage;
        const point = (hovered = stage.surface.pointOf(event));
        if (!scene) return;
        showTip(event, event.buttons ? undefined : tipAt(scene, point));
        const isActive = toggleAt(scene, point) ?? targetAt(scene, point);
        canvas.style.cursor = point.y < RULER_HEIGHT ? "grab" : isActive ? "pointer" : "";
    };
    canvas.onpointerleave = () => {
        hovered = undefined;
        hideTip();
    };
    canvas.onpointerdown = (event) => {
        if (stage.scene && event.button < 2) press(stage, stage.scene, event);
    };
    canvas.ondblclick = (event) => {
        if (stage.scene && toggleAt(stage.scene, stage.surface.pointOf(event))) return;
        address.set(selecting());
        stage.window.back();
    };
    canvas.addEventListener(
        "wheel",
        (event) => stage.scene && turnWheel(stage, stage.scene, event),
        { passive: false },
    );
    return () => hovered && stage.scene?.scale.timeAt(hovered.x);
}
