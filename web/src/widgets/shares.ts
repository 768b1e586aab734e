import { el, styled } from "../base/dom";
import { duration, percent } from "../base/units";
import { swatch } from "./cards";
import { withTip } from "./tooltip";

export interface Share {
    name: string;
    colour: string;
    time_ns: number;
    percent: number;
}

/** The parts of a whole, as a bar and a list. */
export function shares(parts: Share[]): HTMLElement[] {
    const used = parts.filter((part) => part.time_ns > 0);
    const pieces = used.map((part) =>
        withTip(styled(el("i"), { flexGrow: `${part.percent}`, background: part.colour }), () => ({
            title: part.name,
            facts: [["Share", percent(part.percent)]],
        })),
    );
    const rows = used.map((part) =>
        el(
            "li",
            "",
            swatch(part.colour),
            el("span", "", part.name),
            el("small", "", duration(part.time_ns)),
            el("strong", "", percent(part.percent)),
        ),
    );
    return [el("div", "shares", ...pieces), el("ul", "share-list", ...rows)];
}
