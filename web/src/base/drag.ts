/** A press that moves less than this is a click. */
const CLICK_PIXELS = 4;

interface DragHandlers {
    move: (event: PointerEvent) => void;
    end?: (event: PointerEvent) => void;
    click?: (event: PointerEvent) => void;
}

/** Follows the pointer from a press until it is let go. */
export function drag(
    target: HTMLElement,
    press: PointerEvent,
    { move, end, click }: DragHandlers,
): void {
    const done = new AbortController();
    const options = { signal: done.signal };
    let hasMoved = false;
    target.setPointerCapture(press.pointerId);
    const onMove = (event: PointerEvent) => {
        hasMoved ||=
            Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >=
            CLICK_PIXELS;
        if (hasMoved) move(event);
    };
    const onRelease = (event: PointerEvent) => {
        done.abort();
        (hasMoved ? end : click)?.(event);
    };
    target.addEventListener("pointermove", onMove, options);
    target.addEventListener("pointerup", onRelease, options);
    target.addEventListener("pointercancel", onRelease, options);
}
