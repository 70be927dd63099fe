// Starts the page, and connects its controls. The address may hold ?scenario=NAME&seed=N&paused.
import { reportStorageError, startAutosave } from "./autosave.js";
import { Brush } from "./brush.js";
import { Editor } from "./editor.js";
import { type Kit, loadKit, type Material } from "./kit.js";
import { describe, fillLegend, fillPalette, page, setPersistentMessage, showMessage } from "./page.js";
import { Player } from "./player.js";
import { createScenarioMenu } from "./scenario_menu.js";
import { type Session, SessionStore } from "./storage.js";
import { connectTools } from "./tools.js";

/** After empty and wall. */
const firstMaterial = 2;

/** Clears the previous message and runs `action`. An error is shown as a message. */
async function runAction(action: () => void | Promise<void>): Promise<void> {
    showMessage();
    try {
        await action();
    } catch (error) {
        showMessage(describe(error));
    }
}

/** A body is of the last solid chosen, and at first of the first solid after wall. */
function connectPalette(brush: Brush, materials: readonly Material[], swatches: readonly HTMLButtonElement[]): void {
    brush.bodyMaterial = Math.max(materials.findIndex(({ isSolid }, id) => isSolid && id >= firstMaterial), 1);
    const choose = (chosen: number) => {
        brush.material = chosen;
        if (chosen !== 0 && materials[chosen]?.isSolid) {
            brush.bodyMaterial = chosen;
        } else {
            // No body can be of this material, so the user means to paint it.
            brush.bodyKind = undefined;
            page.tool.value = "paint";
        }
        swatches.forEach((swatch, id) => swatch.setAttribute("aria-checked", String(id === chosen)));
    };
    swatches.forEach((swatch, id) => swatch.addEventListener("click", () => choose(id)));
    choose(Math.min(firstMaterial, swatches.length - 1));
}

function connectBrush(brush: Brush, editor: Editor): void {
    brush.radius = page.radius.valueAsNumber;
    page.radius.addEventListener("input", () => {
        brush.radius = page.radius.valueAsNumber;
        brush.setPreview(true);
    });
    page.radius.addEventListener("change", () => brush.setPreview(false));
    brush.addEventListener("strokestart", () => {
        page.hint.hidden = true;
        void runAction(() => editor.beginEdit());
    });
    editor.addEventListener("change", () => brush.cancelStrokes());
}

function connectButtons(player: Player, editor: Editor): void {
    const connect = (button: HTMLButtonElement, action: () => void) =>
        button.addEventListener("click", () => void runAction(action));
    connect(page.pause, () => player.setPaused(!player.isPaused));
    connect(page.step, () => player.step());
    connect(page.temperature, () => player.toggleTemperature());
    connect(page.clear, () => editor.clear());
    connect(page.save, () => editor.save());
    connect(page.undo, () => editor.moveInHistory("undo"));
    connect(page.redo, () => editor.moveInHistory("redo"));
    // A button that kept the focus after a click would take the space bar for itself.
    for (const bar of [page.controls, page.palette]) {
        bar.addEventListener("click", (event) => {
            if (event.target instanceof HTMLButtonElement && event.detail > 0) {
                event.target.blur();
            }
        });
    }
}

function connectFiles(editor: Editor): void {
    const open = (file: File | undefined) => file && void runAction(() => editor.openFile(file));
    page.load.addEventListener("click", () => page.file.click());
    page.file.addEventListener("change", () => {
        open(page.file.files?.[0]);
        page.file.value = "";
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault();
        open(event.dataTransfer?.files[0]);
    });
}

function connectKeys(brush: Brush): void {
    const resize = (steps: number) => {
        page.radius.valueAsNumber += steps;
        brush.radius = page.radius.valueAsNumber;
    };
    const actions = new Map([
        [" ", () => page.pause.click()],
        ["n", () => page.step.click()],
        ["t", () => page.temperature.click()],
        ["[", () => resize(-1)],
        ["]", () => resize(1)],
        ["ctrl+z", () => page.undo.click()],
        ["ctrl+shift+z", () => page.redo.click()],
        ["ctrl+y", () => page.redo.click()],
    ]);
    addEventListener("keydown", (event) => {
        const prefix = event.ctrlKey || event.metaKey ? (event.shiftKey ? "ctrl+shift+" : "ctrl+") : "";
        const action = actions.get(prefix + event.key.toLowerCase());
        const isControl = event.target instanceof HTMLButtonElement || event.target instanceof HTMLSelectElement;
        if (action !== undefined && !(isControl && event.key === " ")) {
            event.preventDefault();
            action();
        }
    });
}

function connectContext({ world }: Editor): void {
    page.field.addEventListener("webglcontextlost", (event) => {
        event.preventDefault(); // Otherwise the browser never restores the context.
        world.loseContext();
        setPersistentMessage("The browser has taken the graphics away. The field is kept until they return.");
    });
    page.field.addEventListener("webglcontextrestored", () => {
        setPersistentMessage();
        void runAction(() => world.rebuild());
    });
}

function readSeed(text: string): number {
    const seed = Number(text);
    if (!/^\d+$/.test(text) || seed >= 2 ** 32) {
        throw new Error(`The seed is "${text}", but must be a whole number from 0 to ${2 ** 32 - 1}.`);
    }
    return seed;
}

/** The scenario to open first; "" for an empty field; undefined to continue with `session`. */
function getInitialScenario(query: URLSearchParams, kit: Kit, session: Session | undefined): string | undefined {
    const [navigation] = performance.getEntriesByType("navigation");
    const isNewVisit = navigation instanceof PerformanceNavigationTiming && navigation.type === "navigate";
    const isRequested = isNewVisit && (query.has("scenario") || query.has("seed"));
    return isRequested || session === undefined ? (query.get("scenario") ?? kit.scenarios[0]?.name ?? "") : undefined;
}

async function start(): Promise<void> {
    showMessage();
    const gl = page.field.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (gl === null) {
        throw new Error("This page needs WebGL 2, which this browser lacks or has turned off.");
    }
    const query = new URLSearchParams(location.search);
    const kit = await loadKit();
    const storage = await SessionStore.open(kit.materials)
        .then(async (store) => ({ store, session: await store.load() }))
        .catch((error: unknown) => ({ error, store: undefined, session: undefined }));
    const { store, session } = storage;

    // The palette comes first, since the field takes the room that it leaves.
    const swatches = fillPalette(kit.materials);
    const editor = new Editor(gl, kit, readSeed(query.get("seed") ?? "1"));
    const brush = new Brush(page.field, editor.world, kit.materials);
    const player = new Player(editor, brush);
    fillLegend(kit.legend);
    connectPalette(brush, kit.materials, swatches);
    connectTools(brush, editor.world, kit.materials);
    connectBrush(brush, editor);
    connectButtons(player, editor);
    connectFiles(editor);
    connectKeys(brush);
    connectContext(editor);
    createScenarioMenu(kit.scenarios, (name) => void runAction(() => editor.openScenario(name)));

    const scenario = getInitialScenario(query, kit, session);
    player.setPaused(query.has("paused") || (scenario === undefined && session?.isPaused === true));
    await runAction(() => session && editor.restore(session.field, session.undoStack));
    if (store !== undefined) {
        startAutosave(store, editor, brush, player);
    }
    if (scenario !== undefined) {
        // A file that is dropped meanwhile does not wait for the scenario.
        await new Promise((resolve) => {
            editor.addEventListener("change", resolve, { once: true });
            void runAction(() => (scenario === "" ? editor.clear() : editor.openScenario(scenario))).then(resolve);
        });
    }
    if ("error" in storage) {
        reportStorageError(storage.error);
    }
    page.controls.hidden = page.hint.hidden = page.field.inert = false;
    requestAnimationFrame(function onFrame(time) {
        requestAnimationFrame(onFrame);
        player.frame(time);
    });
}

start().catch((error: unknown) => setPersistentMessage(describe(error)));
