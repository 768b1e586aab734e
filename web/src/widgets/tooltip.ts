import { type Child, el, fill, styled } from "../base/dom";

const GAP = 14;
const box = el("div", { className: "tooltip", role: "tooltip", hidden: true });

/** Names beside their values. One with no value is left out. */
export function facts(entries: [string, Child][]): HTMLElement {
    const items = entries.flatMap(([name, value]) =>
        value ? [el("dt", "", name), el("dd", "", value)] : [],
    );
    return el("dl", "facts", ...items);
}

export interface Tip {
    title: string;
    facts: [string, Child][];
}

export function showTip(event: MouseEvent, tip: Tip | undefined): void {
    box.hidden = !tip;
    if (!tip) return;
    if (!box.isConnected) document.body.append(box);
    fill(box, el("strong", "", tip.title), facts(tip.facts));
    const beside = (at: number, size: number, room: number) =>
        `${at + GAP + size > room ? Math.max(0, at - GAP - size) : at + GAP}px`;
    styled(box, {
        left: beside(event.clientX, box.offsetWidth, innerWidth),
        top: beside(event.clientY, box.offsetHeight, innerHeight),
    });
}

export function hideTip(): void {
    box.hidden = true;
}

export function withTip<Target extends HTMLElement | SVGElement>(
    target: Target,
    tipAt: (event: MouseEvent) => Tip | undefined,
): Target {
    target.onpointermove = (event) => showTip(event, tipAt(event));
    target.onpointerleave = hideTip;
    return target;
}
