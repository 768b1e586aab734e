// The timeline and the ranking. Imported traces last 100 ms, so 0.2 of the way across is 20 ms.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { Canvas, windowMs } from "./canvas";
import { assertPrinted, printed } from "./command";
import { ODD, type Viewer, viewerTest } from "./viewer";

const CRITICAL = "#b3124f";

async function openTimeline(viewer: Viewer, source: string, fragment = ""): Promise<Canvas> {
    await viewer.open(source, `view=timeline&${fragment}`);
    return new Canvas(viewer, "Timeline");
}

/** The name in the details, once it is that one. */
async function expectSelected(viewer: Viewer, title: string): Promise<void> {
    await viewer.page.locator(".drawer h2", { hasText: title }).waitFor();
    await viewer.settle();
}

for (const source of ["small", "small.html"]) {
    viewerTest(`${source}: slices, clusters, loads and details`, async (viewer) => {
        const timeline = await openTimeline(viewer, source);
        assert.equal(
            (await timeline.find(0.2, "parse")).tip,
            `parse Duration 20.0 ms Begins 10.0 ms Thread 0 ${ODD}`,
        );
        await timeline.find(0.2, "tick");
        assert.equal(
            (await timeline.find(0.96, "pause")).tip,
            "pause Duration 2.00 ms Begins 95.00 ms",
        );
        await timeline.find(1.04, "Busy for 40% of the window tick 40%");
        await timeline.find(1.04, "Busy for 60% of the window solve 40% parse 20%");
        assert.ok((await timeline.pixelsOf("tick")) > 2000, "tiny slices keep their colour");

        await timeline.click(0.2, "parse");
        await expectSelected(viewer, "parse");
        assert.equal(await viewer.text('[aria-label="Dimensions"] dl'), `bytes 512 source ${ODD}`);
        assert.equal(await viewer.text('[aria-label="Ancestors"] button'), ODD);
        await viewer.press(".");
        await expectSelected(viewer, "solve");
        await viewer.press("f");
        assert.deepEqual(await windowMs(viewer), [40, 100]);
    });

    viewerTest(`${source}: search dims the rest, counts, and steps`, async (viewer) => {
        const timeline = await openTimeline(viewer, source);
        const before = await timeline.pixelsOf("solve");
        await viewer.enter("Search", "PARS");
        await expectSelected(viewer, "parse");
        assert.ok((await timeline.pixelsOf("solve")) < before / 10);
        assert.ok((await timeline.pixelsOf("parse")) > 2000);
        await viewer.press("Escape");
        await viewer.enter("Search", "tick");
        await viewer.page.getByText("2,000 matches").waitFor();
        await expectSelected(viewer, "tick");
        await viewer.click("Next match");
        await viewer.page.locator(".drawer", { hasText: "50.0 µs" }).waitFor();
    });

    viewerTest(`${source}: nothing matches where no thread passes the filter`, async (viewer) => {
        await openTimeline(viewer, source, "threads=nobody&q=o");
        await viewer.part("Matches").getByText("match").waitFor();
        assert.equal(await viewer.part("Matches").innerText(), "0 matches");
    });

    viewerTest(`${source}: the ranking follows the window, and a click zooms`, async (viewer) => {
        await viewer.open(source, "view=ranking&limit=4");
        const ranked = async () =>
            (await viewer.rows("Longest slices")).map((row) => `${row[1] ?? ""}: ${row[4] ?? ""}`);
        assert.deepEqual(await ranked(), [
            `${ODD}: 100 ms`,
            "solve: 40.0 ms",
            "parse: 20.0 ms",
            "flush: 5.00 ms",
        ]);
        const timeline = new Canvas(viewer, "Timeline");
        assert.doesNotMatch(JSON.stringify(await timeline.column(0.2)), /tick/);
        await viewer.click("parse");
        assert.deepEqual(await windowMs(viewer), [5, 35]);
        assert.deepEqual((await ranked()).slice(1, 3), ["parse: 20.0 ms", "tick: 20.0 µs"]);
    });
}

viewerTest("the cluster view merges down to its limit", async (viewer) => {
    await viewer.open("small", "view=ranking&limit=8");
    await viewer.enter("View", "cluster");
    await new Canvas(viewer, "Timeline").find(0.5, "2,000 slices Longest tick Busy 40.0 ms");
});

viewerTest("brush, double-click, keys, wheel and minimap move the window", async (viewer) => {
    const timeline = await openTimeline(viewer, "small");
    const { mouse } = viewer.page;
    await timeline.drag([0.2, 0.7]);
    assert.deepEqual(await windowMs(viewer), [20, 70]);
    await timeline.find(0.7, "solve");
    await timeline.drag([0, 0.4]);
    assert.deepEqual(await windowMs(viewer), [20, 40]);
    await mouse.dblclick(await timeline.x(0.5), 700);
    assert.deepEqual(await windowMs(viewer), [20, 70]);

    const moves: [string, number[]][] = [
        ["d", [26, 76]],
        ["a", [20, 70]],
        ["w", [27, 63]],
        ["s", [20, 70]],
        ["0", []],
    ];
    for (const [key, window] of moves) {
        await viewer.press(key);
        assert.deepEqual(await windowMs(viewer), window, key);
    }
    await mouse.wheel(0, -277);
    await viewer.page.waitForURL(/from=/);
    assert.deepEqual(await windowMs(viewer), [25, 75]);

    const map = new Canvas(viewer, "Map of the whole run");
    await map.drag([0.5, 0.6]);
    assert.deepEqual(await windowMs(viewer), [35, 85]);
    await map.drag([0.1, 0.2]);
    assert.deepEqual(await windowMs(viewer), [10, 20]);
});

viewerTest("the URL brings back the window, the selection and the colours", async (viewer) => {
    const timeline = await openTimeline(viewer, "small");
    await viewer.enter("Colour", "type");
    await timeline.drag([0.4, 0.8]);
    await timeline.click(0.5, "solve");
    await viewer.page.waitForURL(/slice=/);
    await viewer.page.reload();
    await expectSelected(viewer, "solve");
    assert.deepEqual(await windowMs(viewer), [40, 80]);
    await timeline.find(0.5, "Colour maths");
});

viewerTest("filters leave slices and threads out, and a bad one is explained", async (viewer) => {
    const timeline = await openTimeline(viewer, "small");
    const names = async () =>
        (await timeline.column(0.72))
            .map(({ tip }) => /^(solve|flush)|tick/.exec(tip)?.[0])
            .filter(Boolean);
    assert.deepEqual(await names(), ["solve", "tick", "flush"]);
    await viewer.enter("Where", "duration>1ms");
    assert.deepEqual(await names(), ["solve", "flush"]);
    await viewer.enter("Threads", "logger");
    assert.deepEqual(await names(), ["flush"]);
    await viewer.enter("Threads", "nobody");
    assert.match(await viewer.text(".notice"), /No thread passes/);
    await viewer.enter("Threads", "");
    await viewer.enter("Where", "absent=1");
    assert.match(await viewer.text(".notice"), /absent/);
    viewer.expectRefusal();
});

viewerTest("an area's totals are those of `by`", async (viewer) => {
    const timeline = await openTimeline(viewer, "small");
    await viewer.page.keyboard.down("Shift");
    await timeline.drag([0.02, 0.4], [30, 400]);
    await viewer.page.keyboard.up("Shift");
    await expectSelected(viewer, "Totals for 38.0 ms");
    const totals = (await viewer.rows("Details")).map(
        ([name, , , total]) => `${name ?? ""}: ${total ?? ""}`,
    );
    assert.deepEqual(totals, [`${ODD}: 38.0 ms`, "parse: 20.0 ms", "tick: 15.2 ms"]);
    assertPrinted(printed("by", "name", "--from", "2ms", "--to", "40ms", "small.json"), "15.2 ms");
});

viewerTest("an area's totals follow the filters", async (viewer) => {
    const names = async () => (await viewer.rows("Details")).map(([name]) => name);
    await openTimeline(viewer, "small", "area=2000000+40000000+0+2");
    await expectSelected(viewer, "Totals for 38.0 ms");
    await viewer.enter("Where", "duration<50ms");
    assert.deepEqual(await names(), ["parse", "tick"]);
    await viewer.enter("Threads", "ticker");
    assert.deepEqual(await names(), ["tick"]);
});

viewerTest("a curve below zero has its own maximum", async (viewer) => {
    const sample = (ts: number, debt: number) => ({
        ph: "C",
        pid: 1,
        ts,
        name: "debt",
        args: { debt },
    });
    const slice = { ph: "X", pid: 1, tid: 1, ts: 0, dur: 10, name: "one" };
    writeFileSync("changing.json", JSON.stringify([slice, sample(0, -7), sample(5, -3)]));
    const timeline = await openTimeline(viewer, "changing");
    const maxima = (await timeline.texts()).filter((text) => text.startsWith("max "));
    assert.deepEqual(maxima, ["max 1", "max -3"]);
});

viewerTest("256 threads scroll or fit, and deep levels unfold", async (viewer) => {
    const timeline = await openTimeline(viewer, "wide");
    const tips = async () => (await timeline.column(0.5)).map(({ tip }) => tip).join("\n");
    assert.doesNotMatch(await tips(), /job 255/);
    await viewer.page.locator(".scroller").evaluate((box) => box.scrollTo(0, 1e6));
    await viewer.settle();
    assert.match(await tips(), /job 255 .*\nlevel 1 .*\nlevel 2 [^\n]*$/);
    await timeline.click(-0.1, "255 worker 255");
    await viewer.press("ArrowDown", "ArrowDown", "ArrowDown");
    assert.match(await tips(), /level 11/);
    await viewer.open("wide", "view=timeline&height=fit");
    assert.match(await tips(), /job [01] [^]*job 25[45] /);
});

for (const source of ["steps", "steps.html"]) {
    viewerTest(
        `${source}: the critical path shows and steps, and curves have values`,
        async (viewer) => {
            const timeline = await openTimeline(viewer, source);
            await timeline.find(0.2, "running tasks Value 1 ");
            await timeline.find(
                0.2,
                "Duration 200 ms Begins 0 Thread 0 steps Critical path step 1",
            );
            assert.ok((await timeline.pixels(CRITICAL)) > 5000);
            await viewer.press("c");
            assert.equal(await timeline.pixels(CRITICAL), 0);
            await viewer.press("]");
            await expectSelected(viewer, "step 1 of");
            assertPrinted(
                printed("path", "steps.strand"),
                `in ${(await viewer.text(".drawer h2")).split(" of ")[1] ?? ""} strands`,
            );
            await viewer.press("]");
            await expectSelected(viewer, "step 2 of");
        },
    );
}

viewerTest("a task's details have its line, calling context and edges", async (viewer) => {
    const timeline = await openTimeline(viewer, "steps");
    await timeline.find(0.8, "backlog Value 4 ");
    await viewer.enter("Search", "task");
    await expectSelected(viewer, "task steps.c");
    assert.match(await viewer.text('[aria-label="Slice"]'), /Source \S*steps\.c:\d+/);
    assert.match(await viewer.text('[aria-label="Created in"]'), /main.* \(steps\.c:\d+\)/);
    const edge = viewer.part("Edges").getByRole("button").first();
    const creator = await edge.innerText();
    assert.doesNotMatch(creator, /^task/);
    await edge.click();
    await expectSelected(viewer, creator);
});

viewerTest("a job has a row for each rank, with its messages", async (viewer) => {
    const timeline = await openTimeline(viewer, "job");
    await timeline.find(-0.1, "Process Rank 3 · node1");
    const hidden = await timeline.pixelsOf("MPI_Allreduce");
    await viewer.click("Messages");
    assert.ok((await timeline.pixelsOf("MPI_Allreduce")) > hidden, "arrows crossed the calls");
    await viewer.click("Overview");
    assertPrinted(
        printed("report", "job.strand"),
        `own code ${await viewer.text(".share-list strong")}`,
    );
    assert.deepEqual(
        (await viewer.rows("Ranks")).map(([, host]) => host),
        ["node0", "node0", "node1", "node1"],
    );
    await viewer.click("What if");
    assert.equal(await viewer.part("Speed-up").count(), 0);
});

viewerTest("the export of a large trace says that it is coarse", async (viewer) => {
    const timeline = await openTimeline(viewer, "large.html", "from=50000000&to=50050000");
    assert.match(await viewer.text(".banner"), /coarser timeline/);
    await timeline.find(0.5, "slices Longest tick");
    await viewer.open("small.html");
    assert.equal(await viewer.page.locator(".banner").count(), 0);
});
