// The page's elements.
import type { Size } from "./grid.js";
import type { LegendEntry, Material } from "./kit.js";

function find<T extends HTMLElement>(id: string, kind: new () => T): T {
    const element = document.getElementById(id);
    if (!(element instanceof kind)) {
        throw new Error(`The page has no #${id}.`);
    }
    return element;
}

export const page = {
    field: find("field", HTMLCanvasElement),
    controls: find("controls", HTMLElement),
    pause: find("pause", HTMLButtonElement),
    step: find("step", HTMLButtonElement),
    clear: find("clear", HTMLButtonElement),
    load: find("load", HTMLButtonElement),
    save: find("save", HTMLButtonElement),
    file: find("file", HTMLInputElement),
    undo: find("undo", HTMLButtonElement),
    redo: find("redo", HTMLButtonElement),
    scenario: find("scenario", HTMLButtonElement),
    scenarioMenu: find("scenario-menu", HTMLElement),
    temperature: find("temperature", HTMLButtonElement),
    tool: find("tool", HTMLSelectElement),
    filter: find("filter", HTMLSelectElement),
    pieces: find("pieces", HTMLButtonElement),
    legend: find("legend", HTMLElement),
    outline: find("outline", HTMLElement),
    hint: find("hint", HTMLElement),
    radius: find("radius", HTMLInputElement),
    tick: find("tick", HTMLElement),
    message: find("message", HTMLElement),
    palette: find("palette", HTMLElement),
};

/** The canvas's size in CSS pixels. */
export function getScreenSize(): Size {
    return { width: Math.max(page.field.clientWidth, 1), height: Math.max(page.field.clientHeight, 1) };
}

const messageTimeoutMilliseconds = 8000;
let messageTimer: number | undefined;
let persistentMessage: string | undefined;

/** Shows `text` until the timeout or the next call. Without `text`, only the persistent message remains. */
export function showMessage(text?: string): void {
    clearTimeout(messageTimer);
    page.message.textContent = text ?? persistentMessage ?? "";
    page.message.hidden = page.message.textContent === "";
    if (text !== undefined) {
        messageTimer = setTimeout(() => showMessage(), messageTimeoutMilliseconds);
    }
}

/** For a condition that lasts. Without `text`, the condition has ended. */
export function setPersistentMessage(text?: string): void {
    persistentMessage = text;
    showMessage();
}

export function describe(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}

/** Adds a button for each material, and returns them. */
export function fillPalette(materials: readonly Material[]): HTMLButtonElement[] {
    const darkTextThreshold = 140;
    return materials.map((material, id) => {
        const button = document.createElement("button");
        const [red, green, blue] = material.colour;
        button.textContent = id === 0 ? "erase" : material.name;
        button.title = `${material.name} (${material.symbol})`;
        button.setAttribute("role", "radio");
        if (id !== 0) {
            button.style.background = `rgb(${red} ${green} ${blue})`;
            button.style.color = 0.3 * red + 0.6 * green + 0.1 * blue > darkTextThreshold ? "#121317" : "white";
        }
        return page.palette.appendChild(button);
    });
}

export function fillLegend(entries: readonly LegendEntry[]): void {
    for (const { label, colour } of entries) {
        const item = page.legend.appendChild(document.createElement("li"));
        item.textContent = `${label}°`;
        item.style.borderColor = `rgb(${colour.join(" ")})`;
    }
}

export function download(name: string, text: string): void {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
