import { el } from "../base/dom";
import { iconButton } from "../widgets/controls";

const TOPICS: [title: string, entries: [keys: string[], effect: string][]][] = [
    [
        "Move in the timeline",
        [
            [["Drag"], "Zoom to that stretch"],
            [["Double-click", "Backspace"], "Go back to the window before"],
            [["Wheel", "W", "S"], "Zoom at the pointer"],
            [["Shift+wheel", "A", "D"], "Pan. Dragging the ruler does too"],
            [["↑", "↓"], "Scroll, as the wheel does over the names"],
            [["0"], "Show the whole run"],
        ],
    ],
    [
        "Select",
        [
            [["Click"], "Details and edges"],
            [["Shift+drag"], "Totals for an area"],
            [["F"], "Zoom to the selection"],
            [[",", "."], "The slice before or after, in its row"],
            [["[", "]"], "Step along the critical path"],
            [["C"], "Show or hide the critical path"],
            [["Esc"], "Select nothing"],
        ],
    ],
    [
        "Anywhere",
        [
            [["/"], "Search. Enter goes to the next match"],
            [["1", "…", "9"], "Go to that view"],
            [["O"], "Open a trace. You can also drop or paste one"],
            [["T"], "Light or dark"],
            [["?"], "This help"],
        ],
    ],
];

export function showHelp(): void {
    const topics = TOPICS.map(([title, entries]) => {
        const rows = entries.flatMap(([keys, effect]) => [
            el("dt", "", ...keys.map((key) => el("kbd", "", key))),
            el("dd", "", effect),
        ]);
        return el("section", "", el("h3", "", title), el("dl", "", ...rows));
    });
    const heading = el(
        "header",
        "",
        el("h2", "", "Keys and gestures"),
        iconButton("close", "Close", () => dialog.close()),
    );
    const dialog = el("dialog", { ariaLabel: "Help" }, el("div", "", heading, ...topics));
    dialog.onclose = () => dialog.remove();
    dialog.onclick = (event) => {
        if (event.target === dialog) dialog.close();
    };
    document.body.append(dialog);
    dialog.showModal();
}
