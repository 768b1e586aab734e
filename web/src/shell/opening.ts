// Opens another trace: one that is dropped, picked or pasted. The server reads it.

import { address } from "../base/address";
import { el, isTyping } from "../base/dom";
import { uploadTrace } from "../data/server";
import { loading, toast } from "../widgets/states";

async function open(name: string, body: Blob): Promise<void> {
    const cover = el("div", "cover", loading(`Reading ${name}…`));
    document.body.append(cover);
    try {
        const { id } = await uploadTrace(name, body);
        address.start({ trace: id, theme: address.text("theme") });
    } catch (error) {
        toast(error);
    }
    cover.remove();
}

async function openFiles(files: File[]): Promise<void> {
    for (const file of files) await open(file.name, file);
}

export function pickTrace(): void {
    const input = el("input", { type: "file", multiple: true });
    input.onchange = () => void openFiles([...(input.files ?? [])]);
    input.click();
}

export function acceptTraces(): void {
    const cover = el("div", "cover drop", el("strong", "", "Drop a trace file to open it"));
    addEventListener("dragenter", (event) => {
        if (event.dataTransfer?.types.includes("Files")) document.body.append(cover);
    });
    cover.ondragleave = () => cover.remove();
    cover.ondragover = (event) => event.preventDefault();
    cover.ondrop = (event) => {
        event.preventDefault();
        cover.remove();
        const items = [...(event.dataTransfer?.items ?? [])];
        if (items.some((item) => item.webkitGetAsEntry()?.isDirectory))
            toast("A recording is a folder. Open it with “strandprof view”.");
        else void openFiles([...(event.dataTransfer?.files ?? [])]);
    };
    addEventListener("paste", (event) => {
        if (isTyping(event) || !event.clipboardData) return;
        const text = event.clipboardData.getData("text/plain");
        if (event.clipboardData.files.length) void openFiles([...event.clipboardData.files]);
        else if (text.trim()) void open("pasted text", new Blob([text]));
    });
}
