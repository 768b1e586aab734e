import { address } from "../base/address";
import type { Trace } from "../data/trace";
import { by } from "../views/breakdown";
import { diff } from "../views/diff";
import { executors } from "../views/executors";
import { flame } from "../views/flame";
import { frames } from "../views/frames";
import { granularity } from "../views/granularity";
import { overview } from "../views/overview";
import { sites } from "../views/sites";
import { ranking, timeline } from "../views/timeline";
import type { View } from "../views/view";
import { whatif } from "../views/whatif";

export const VIEWS: { id: string; title: string; view: View }[] = [
    { id: "overview", title: "Overview", view: overview },
    { id: "timeline", title: "Timeline", view: timeline },
    { id: "ranking", title: "Ranking", view: ranking },
    { id: "sites", title: "Sites", view: sites },
    { id: "executors", title: "Executors", view: executors },
    { id: "by", title: "Breakdown", view: by },
    { id: "granularity", title: "Granularity", view: granularity },
    { id: "flame", title: "Flame graph", view: flame },
    { id: "whatif", title: "What if", view: whatif },
    { id: "frames", title: "Frames", view: frames },
    { id: "diff", title: "Diff", view: diff },
];

/** A trace with no graph has no verdict, so it opens on its timeline. */
export function currentView(trace: Trace): (typeof VIEWS)[number] | undefined {
    const named = (id: string | undefined) => VIEWS.find((view) => view.id === id);
    return named(address.text("view")) ?? named(trace.outline.has_graph ? "overview" : "timeline");
}
