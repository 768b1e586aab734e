// What is around the views: opening traces, themes, help, and failures.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { Canvas } from "./canvas";
import { assertRowsPrinted, printed } from "./command";
import { type Viewer, viewerTest } from "./viewer";

function traceOf(name: string): string {
    return JSON.stringify([{ ph: "X", pid: 1, tid: 1, ts: 0, dur: 10, name }]);
}

async function expectOpened(viewer: Viewer, file: string): Promise<void> {
    await viewer.page
        .locator('[aria-label="Trace"] :checked', { hasText: file })
        .waitFor({ state: "attached" });
    await viewer.settle();
}

async function paste({ page }: Viewer, text: string): Promise<void> {
    await page.evaluate((pasted) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", pasted);
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
}

viewerTest("a trace can be picked, dropped or pasted, and a bad one is refused", async (viewer) => {
    const { page } = viewer;
    const timeline = new Canvas(viewer, "Timeline");
    await viewer.open("wide");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), viewer.click("Open…")]);
    await chooser.setFiles("tasks.tfp");
    await expectOpened(viewer, "tasks.tfp");
    await viewer.click("Executors");
    assertRowsPrinted(
        printed("summary", "tasks.tfp"),
        await viewer.rows("Executors"),
        [0, 1, 2, 3, 4, 5, 7],
    );

    await page.evaluate((text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "dropped.json"));
        dispatchEvent(new DragEvent("dragenter", { dataTransfer }));
        document.querySelector(".drop")?.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, traceOf("was dropped"));
    await expectOpened(viewer, "dropped.json");
    await timeline.find(0.5, "was dropped");

    await paste(viewer, traceOf("was pasted"));
    await expectOpened(viewer, "pasted text");
    await timeline.find(0.5, "was pasted");

    await paste(viewer, "no trace at all");
    assert.match(await viewer.text(".toast"), /pasted text: /);
    viewer.expectRefusal();
    await viewer.enter("Trace", "0");
    await timeline.find(0.5, "job 0");
});

viewerTest("a trace that has changed on disk is shown as it now is", async (viewer) => {
    writeFileSync("changing.json", traceOf("was changed"));
    await viewer.open("changing");
    await new Canvas(viewer, "Timeline").find(0.9, "was changed");
});

viewerTest(
    "the theme follows the system until it is chosen, and ? shows the keys",
    async (viewer) => {
        const { page } = viewer;
        const timeline = new Canvas(viewer, "Timeline");
        await page.emulateMedia({ colorScheme: "dark" });
        await viewer.open("small");
        assert.equal(await timeline.pixels("#ffffff"), 0);
        await viewer.press("t");
        assert.ok((await timeline.pixels("#ffffff")) > 10000);
        await page.emulateMedia({ colorScheme: "light" });

        await viewer.press("?");
        assert.match(await viewer.text("dialog"), /Step along the critical path/);
        await viewer.press("Escape");
        await page.locator("dialog").waitFor({ state: "detached" });
    },
);

viewerTest("a view says that it is loading, and that the server has gone", async (viewer) => {
    const { page } = viewer;
    await viewer.open("steps");
    await page.route(
        /api\/summary/,
        async (route) => {
            await page.getByRole("status").first().waitFor();
            await route.abort();
        },
        { times: 1 },
    );
    await viewer.click("Executors");
    assert.match(await viewer.text(".failure"), /server does not answer/);
    assert.match(viewer.problems.splice(0).join(), /^Failed to load resource[^,]*$/);
    await viewer.click("Try again");
    assert.equal((await viewer.rows("Workers")).length, 2);
});
