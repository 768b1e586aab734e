// The timeline's canvas: it gathers a scene for each frame, and paints it.

import { address } from "../base/address";
import { el, fill } from "../base/dom";
import { clamp } from "../base/numbers";
import { type Pen, Surface } from "../base/surface";
import type { ink } from "../base/theme";
import type { Slice } from "../data/replies";
import { messageOf } from "../data/source";
import type { Trace } from "../data/trace";
import { swatch } from "../widgets/cards";
import { Scroller } from "../widgets/scroller";
import { empty } from "../widgets/states";
import { colouringOf } from "./colouring";
import { CONTENT_KEYS, Contents, type Mode } from "./contents";
import { bandsWithin, Layout, LAYOUT_KEYS } from "./layout";
import { paintScene } from "./paint";
import { Scale } from "./scale";
import { type Area, type Mark, RULER_HEIGHT, Rows, type Scene } from "./scene";
import { markOf, type Selected } from "./selection";
import { TimeWindow } from "./time_window";

const LOAD_MARGIN = 100;
/** Rows this far off the screen are asked for too, so that scrolling finds them ready. */
const AHEAD_PIXELS = 200;

/** Keeps the last result for as long as the key stays the same. */
function remembering<Result>(): (key: unknown[], make: () => Result) => Result {
    let last: { key: unknown[]; result: Result } | undefined;
    return (key, make) => {
        if (!last?.key.every((part, i) => part === key[i])) last = { key, result: make() };
        return last.result;
    };
}

export class Stage {
    readonly window: TimeWindow;
    readonly surface: Surface;
    readonly scroller: Scroller;
    readonly box: HTMLElement;
    readonly legend = el("footer", "legend");
    scene?: Scene;
    selected?: Selected;
    /** While the pointer drags. */
    brush?: Area;
    private readonly contents: Contents;
    private readonly notice = el("div", "notice");
    private readonly layoutMemory = remembering<Layout>();
    private readonly slicesMemory = remembering<Pick<Scene, "slices" | "loads" | "colouring">>();
    private readonly rankingMemory = remembering<unknown>();
    private layoutVersion = 0;
    /** The most that the canvas has had, so that a drawer that opens below moves no row. */
    private room = 0;
    private toScrollTo?: Mark;

    constructor(
        readonly trace: Trace,
        mode: () => Mode,
        signal: AbortSignal,
        private readonly onRanking?: (slices: Slice[]) => void,
    ) {
        this.window = new TimeWindow(trace.outline);
        this.surface = new Surface(signal, "Timeline", (pen) => this.paint(pen));
        this.scroller = new Scroller(this.surface);
        this.box = el(
            "div",
            { className: "stage", ariaBusy: "true" },
            this.scroller.box,
            this.notice,
        );

        this.contents = new Contents(trace, mode, signal, this.surface.repaint);
        const refresh = () => {
            this.box.ariaBusy = "true";
            this.surface.repaint();
        };
        address.watch(CONTENT_KEYS, signal, refresh);
        address.watch(LAYOUT_KEYS, signal, () => {
            this.layoutVersion++;
            refresh();
        });
        addEventListener("resize", () => (this.room = 0), { signal });
    }

    select(selected: Selected | undefined): void {
        this.selected = selected;
        const mark = (this.toScrollTo = markOf(selected));
        const thread = `${this.trace.threadOfRow(mark?.row ?? 0)}`;
        const isHidden = mark && this.scene && !this.scene.layout.bandOf(mark.kind, mark.row);
        if (isHidden && !address.list("open").includes(thread)) address.toggle("open", thread);
        this.surface.repaint();
    }

    private paint(pen: Pen): void {
        const { contents, surface } = this;
        this.room = Math.max(this.room, surface.height - RULER_HEIGHT);
        // The ranking has little room, and the longest slices may be in any row.
        const isRanking = contents.mode() !== "pixels";
        const curves = isRanking ? undefined : contents.allCurves;
        const layout = this.layoutMemory(
            [this.layoutVersion, curves, this.room],
            () => new Layout(this.trace, curves ?? [], this.room, isRanking ? "fit" : "auto"),
        );
        this.scroller.setContentHeight(layout.height + RULER_HEIGHT);
        this.scrollToSelection(layout);
        const scale = new Scale(
            this.window.from,
            this.window.to,
            clamp(Math.round(surface.width / 7.5), 110, 200),
            surface.width - LOAD_MARGIN,
        );
        const ahead = Math.floor(this.scroller.top / AHEAD_PIXELS) * AHEAD_PIXELS;
        contents.want(
            scale,
            bandsWithin(layout.tracks, ahead - AHEAD_PIXELS, ahead + this.room + 2 * AHEAD_PIXELS),
        );
        this.scene = this.sceneOf(layout, scale);
        paintScene(pen, this.scene);
        this.showState(layout);
    }

    private scrollToSelection(layout: Layout): void {
        const band =
            this.toScrollTo && layout.nearestBand(this.toScrollTo.kind, this.toScrollTo.row);
        this.toScrollTo = undefined;
        const visible = this.surface.height - RULER_HEIGHT;
        const { top } = this.scroller;
        if (band && (band.top < top || band.top + band.height > top + visible))
            this.scroller.box.scrollTop = band.top - visible / 2;
    }

    private sceneOf(layout: Layout, scale: Scale): Scene {
        const { trace, contents, selected } = this;
        const { timeline, ranking, curves } = contents;
        const { width, height } = this.surface;
        const shift = RULER_HEIGHT - this.scroller.top;
        const mark = markOf(selected);
        const key = [timeline.reply, ranking.reply, contents.mode(), address.text("path")];
        return {
            ...this.slicesMemory(key, () => this.colouredSlices()),
            ...{ trace, layout, scale, width, height, shift },
            tracks: bandsWithin(layout.tracks, -shift, height - shift),
            work: new Rows(contents.work.reply, contents.work.query),
            critical: new Rows(contents.critical.reply),
            curves: {
                from: Number(curves.query.from),
                to: Number(curves.query.to),
                list: curves.reply?.curves ?? [],
            },
            messages: contents.messages.reply?.arrows ?? [],
            edges: selected?.kind === "slice" ? selected.edges : [],
            marks: mark ? [mark] : [],
            area: this.brush ?? this.selectedArea(layout),
        };
    }

    private colouredSlices(): Pick<Scene, "slices" | "loads" | "colouring"> {
        const { timeline, ranking } = this.contents;
        const slices = new Rows(this.contents.slices);
        const { colour } = (this.contents.mode() === "criticality" ? ranking : timeline).query;
        const colouring = colouringOf(this.trace, slices.reply, colour as string | undefined);
        const key = (name: keyof typeof ink, text: string) =>
            el("span", "", swatch(`var(--${name})`), text);
        const { has_graph } = this.trace.outline;
        fill(
            this.legend,
            has_graph && key("work", "in the program’s code"),
            has_graph && !address.text("path") && key("critical", "critical path"),
            ...colouring.legend,
        );
        return { slices, loads: new Rows(timeline.reply, timeline.query), colouring };
    }

    private selectedArea(layout: Layout): Area | undefined {
        if (this.selected?.kind !== "area") return undefined;
        const { from, to, firstRow, lastRow } = this.selected.area;
        const [first, last] = [
            layout.nearestBand("slices", firstRow),
            layout.nearestBand("slices", lastRow),
        ];
        return { from, to, top: first?.top, bottom: last && last.top + last.height };
    }

    private showState(layout: Layout): void {
        const { feeds, timeline, ranking, allCurves } = this.contents;
        if (ranking.reply ?? !ranking.isBusy)
            this.rankingMemory([ranking.reply], () =>
                this.onRanking?.(ranking.reply?.slices ?? []),
            );
        const error = feeds.find((feed) => feed.error)?.error;
        if (error)
            fill(this.notice, el("p", { className: "warning", role: "alert" }, messageOf(error)));
        else if (!this.trace.outline.rows.length)
            fill(this.notice, empty("This trace has nothing to draw"));
        else if (!layout.blocks.length && address.text("threads"))
            fill(this.notice, empty("No thread passes the filter"));
        else fill(this.notice);
        this.box.ariaBusy = !allCurves || feeds.some((feed) => feed.isBusy) ? "true" : null;
        if (timeline.reply && !performance.getEntriesByName("first-frame").length)
            performance.mark("first-frame");
    }
}
