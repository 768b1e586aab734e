// Each view of an analysis, against the command line.

import assert from "node:assert/strict";
import { Canvas, windowMs } from "./canvas";
import { assertPrinted, assertRowsPrinted, printed } from "./command";
import { ODD, type Viewer, viewerTest } from "./viewer";

const RECORDING = "steps.strand";

async function checkOverview(viewer: Viewer): Promise<void> {
    const report = printed("report", RECORDING);
    assertPrinted(report, await viewer.text("h1"));
    const figures = ["Work", "Span", "Parallelism"].map(
        async (name) => `${name.toLowerCase()} ${await viewer.tile(name)}`,
    );
    assertPrinted(report, (await Promise.all(figures)).join(" "));
    assertPrinted(report, `${await viewer.tile("Elapsed")} · ${await viewer.tile("Tasks")} tasks`);
    assertPrinted(
        report,
        `speed-up ${(await viewer.page.locator(".point").allTextContents()).join(" ")}`,
    );
    assertPrinted(report, `work ${await viewer.text(".share-list strong")}`);
    assertPrinted(report, `1. ${await viewer.text(".fixes span")}`);

    await viewer.page.locator(".fixes a").first().click();
    await viewer.page.locator(".drawer h2").waitFor();
    assert.match(
        await viewer.text(".drawer"),
        /^main up to steps\.c:\d+ .* Duration 200 ms Begins 0 Thread 0/,
    );
    assert.deepEqual(await windowMs(viewer), [0, 300]);
}

for (const source of ["steps", "steps.html"]) {
    viewerTest(
        `${source}: the overview is the report, and a fix leads into the timeline`,
        async (viewer) => {
            await viewer.open(source);
            await checkOverview(viewer);
        },
    );

    viewerTest(`${source}: sites, the path and locks`, async (viewer) => {
        await viewer.open(source, "view=sites");
        assertRowsPrinted(
            printed("parallelism", RECORDING),
            (await viewer.rows("Sites")).filter(([name]) => !name?.includes(ODD)),
            [0, 2, 3, 4, 5, 6],
        );
        assertRowsPrinted(
            printed("path", RECORDING),
            (await viewer.rows("Critical path")).slice(0, 1),
            [0, 2, 3],
        );
        assertRowsPrinted(printed("locks", RECORDING), await viewer.rows("Locks"), [0, 1, 2, 3]);
    });

    viewerTest(`${source}: what if, as the factor is dragged`, async (viewer) => {
        await viewer.open(source, "view=whatif");
        assertPrinted(printed("whatif", RECORDING), await viewer.text("h1"));
        await viewer.enter("Factor", "1");
        const output = printed("whatif", "--factor", "4", RECORDING);
        assertPrinted(output, await viewer.text("h1"));
        assertRowsPrinted(
            output,
            (await viewer.rows("Regions to parallelise")).slice(0, 1),
            [0, 1, 2, 3, 4, 5, 6],
        );
    });
}

for (const [source, trace] of [
    ["steps", RECORDING],
    ["small", "small.json"],
    ["small.html", "small.json"],
] as const) {
    viewerTest(`${source}: executors, the breakdown and granularity`, async (viewer) => {
        await viewer.open(source, "view=executors");
        const summary = printed("summary", trace);
        for (const title of ["Workers", "Types", "Names"])
            assertRowsPrinted(summary, await viewer.rows(title), [0, 1, 2, 3, 4, 5]);
        assert.ok((await viewer.rows("Names")).some(([name]) => name === ODD));

        await viewer.click("Breakdown");
        await viewer.enter("By", "type");
        assertRowsPrinted(
            printed("by", "type", trace),
            await viewer.rows("By type"),
            [0, 1, 4, 5, 6],
        );

        await viewer.click("Granularity");
        const sizes = JSON.parse(printed("granularity", "--format", "json", trace)) as {
            histogram: { count: number }[];
        };
        assert.deepEqual(
            await viewer.page.locator(".histogram strong").allTextContents(),
            sizes.histogram.map(({ count }) => count.toLocaleString("en")),
        );
        assertRowsPrinted(printed("granularity", trace), await viewer.rows("Verdicts"), [1, 2, 5]);
    });
}

viewerTest(
    "granularity by site is asked for by name, as Java's default is by class",
    async (viewer) => {
        const asked: (string | null)[] = [];
        await viewer.open("steps", "view=granularity&group=class");
        viewer.page.on("request", (request) =>
            asked.push(new URL(request.url()).searchParams.get("by")),
        );
        await viewer.enter("Group by", "site");
        assert.deepEqual(asked, ["site"]);

        await viewer.open("steps.html", "view=granularity&group=site");
        assertRowsPrinted(
            printed("granularity", "--by", "site", RECORDING),
            await viewer.rows("Verdicts"),
            [1, 2, 5],
        );
    },
);

viewerTest("a table sorts both ways, and a reload keeps its order", async (viewer) => {
    const names = async () => (await viewer.rows("Names")).map(([name]) => name);
    const byMean = [ODD, "solve", "parse", "flush", "pause", "tick"];
    await viewer.open("small", "view=executors");
    const heading = viewer.part("Names").getByRole("button", { name: "Mean" });
    await heading.click();
    assert.deepEqual(await names(), byMean);
    await heading.click();
    await viewer.page.waitForURL(/sort\.name=Mean/);
    await viewer.page.reload();
    await viewer.settle();
    assert.deepEqual(await names(), byMean.reverse());
});

viewerTest("the breakdown drills down, and Back undoes it", async (viewer) => {
    await viewer.open("steps", "view=by&by=side");
    await viewer.click(ODD);
    assert.equal(await viewer.text(".chip"), `side=${ODD}`);
    await viewer.click(ODD);
    const output = printed("by", "thread", "-w", `side=${ODD}`, "-w", `name=${ODD}`, RECORDING);
    assertRowsPrinted(output, await viewer.rows("By thread"), [0, 1, 4, 5, 6]);
    await viewer.page.evaluate(() => history.go(-2));
    await viewer.part("By side").waitFor();
    assert.equal(await viewer.page.locator(".chip").count(), 0);
});

viewerTest(
    "the flame graph has the tree's figures, zooms, and takes another weight",
    async (viewer) => {
        const canvas = new Canvas(viewer, "Flame graph");
        await viewer.open("small", "view=flame");
        assert.equal(
            (await canvas.find(0.3, ODD)).tip,
            `${ODD} Total 100 ms (68%) Self 40.0 ms Count 1`,
        );
        assert.match(printed("flame", "small.json"), /100 ms .* 40\.0 ms .*onerror/);
        await canvas.click(0.1, "solve");
        await canvas.find(0.9, "solve");
        await viewer.press("Escape");
        await canvas.find(0.9, "tick");

        await viewer.open("steps", "view=flame");
        await viewer.enter("Weight", "critical");
        const total = /Total (\S+ \S+)/.exec((await canvas.find(0.5, "all")).tip)?.[1] ?? "";
        assertPrinted(printed("report", RECORDING), `span ${total}`);
    },
);

viewerTest("two traces open on their diff", async (viewer) => {
    await viewer.open("pair");
    const output = printed("diff", RECORDING, "slower.strand");
    assertPrinted(output, await viewer.text("h1"));
    assert.equal(await viewer.tile("Work"), "+200 ms");
    assertRowsPrinted(output, (await viewer.rows("By region")).slice(0, 1), [0, 1, 2]);
    await viewer.click("Flame graph");
    await viewer.enter("Weight", "cpu");
    await viewer.enter("Compare with", "0");
    await new Canvas(viewer, "Flame graph").find(0.5, "Change +200 ms");
});

viewerTest("frames are charted, and a click goes to one", async (viewer) => {
    await viewer.open("steps", "view=frames");
    assert.match(await viewer.text(".state"), /marks no frames/);
    await viewer.enter("Per", "step");
    assertPrinted(printed("frames", "--per", "step", RECORDING), await viewer.text("h1"));
    await new Canvas(viewer, "Time of each frame").click(0.6, "Frame 4 Elapsed 84.0 ms");
    assert.deepEqual(await windowMs(viewer), [260, 344]);
});

viewerTest("a trace with no graph says which views need one", async (viewer) => {
    await viewer.open("small", "view=overview");
    assertPrinted(printed("report", "small.json"), await viewer.text("h1"));
    for (const view of ["Sites", "What if"]) {
        await viewer.click(view);
        assert.match(await viewer.text("main"), /no task graph/);
    }
    await viewer.click("Diff");
    assert.match(await viewer.text("main"), /takes two traces/);
});
