import type { Trace } from "../data/trace";
import { sheet } from "../widgets/cards";
import { empty } from "../widgets/states";

/** Makes a view, which lasts until the signal ends. */
export type View = (trace: Trace, signal: AbortSignal) => HTMLElement;

export function needingGraph(view: View): View {
    const reason =
        "This view needs the edges between tasks, which other tools’ files do not hold. Record the program with “strandprof run” to get them.";
    return (trace, signal) =>
        trace.outline.has_graph
            ? view(trace, signal)
            : sheet(empty("This trace has no task graph", reason));
}
