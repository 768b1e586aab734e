// Starts the page: the header, and under it the view that the address names.

import { address } from "./base/address";
import { el, fill } from "./base/dom";
import { followTheme } from "./base/theme";
import { server } from "./data/server";
import { Snapshot } from "./data/snapshot";
import type { Source } from "./data/source";
import { Trace } from "./data/trace";
import { actions, brand, tabs, tracePicker } from "./shell/header";
import { acceptTraces } from "./shell/opening";
import { currentView } from "./shell/views";
import { failure, loading } from "./widgets/states";
import { hideTip } from "./widgets/tooltip";

const snapshot = document.getElementById("snapshot");
const source: Source = snapshot ? new Snapshot(snapshot.textContent) : server;
snapshot?.remove();
const navigation = el("div", "navigation");
const content = el("main");

async function showTrace(signal: AbortSignal): Promise<void> {
    const id = address.number("trace") ?? 0;
    // This has the server read a changed trace again, so the outline has to wait for it.
    const { traces } = await source.ask("traces", {}, signal);
    if (traces.length === 2 && !address.text("view") && !address.text("trace")) {
        // The server was given two traces to compare.
        address.set({ view: "diff", trace: traces[1]?.id });
        return;
    }
    fill(navigation, tracePicker(traces, id));
    const outline = await source.ask("outline", { trace: id || undefined }, signal);
    const trace = new Trace(
        source,
        id,
        outline,
        traces.filter((other) => other.id !== id),
    );
    navigation.prepend(tabs(trace, signal));
    address.watch(["view"], signal, (viewSignal) => {
        const current = currentView(trace);
        hideTip();
        document.title = `${outline.program} · ${current?.title ?? ""} · strandprof`;
        fill(content, current?.view(trace, viewSignal));
    });
}

function openTrace(signal: AbortSignal): void {
    fill(content, loading("Reading the trace…"));
    showTrace(signal).catch((error: unknown) => {
        if (!signal.aborted)
            fill(
                content,
                failure(error, () => openTrace(signal)),
            );
    });
}

const forever = new AbortController().signal;
// First, so that the server works while the browser lays the page out.
address.watch(["trace"], forever, openTrace);
followTheme(forever);
document.body.append(el("header", "top", brand(), navigation, ...actions(!snapshot, forever)));
if (source.snapshotNotice) document.body.append(el("p", "banner", source.snapshotNotice));
document.body.append(content);
if (!snapshot) acceptTraces();
