// The current field, and every action that replaces it. Each action can be undone.
import type { Gl } from "./gl.js";
import { addSkyRows, chooseShape, createEmptyGrid, type Grid, isEmpty } from "./grid.js";
import { type Field, History } from "./history.js";
import { fetchText, type Kit } from "./kit.js";
import { download, getScreenSize, page, showMessage } from "./page.js";
import { readSand, readSandFile, writeSand } from "./sand_text.js";
import { World } from "./world.js";

function createField(name: string, grid: Grid, isResizable: boolean): Field {
    return { name, world: { grid, tick: 0, journal: [] }, isResizable };
}

/** Dispatches "change" after the field has been replaced. */
export class Editor extends EventTarget {
    readonly world: World;
    readonly history = new History();

    private name = "field";
    private isResizable = true;

    /** False until the first action, so that the initial empty field is neither an undo step nor stored. */
    hasField = false;

    /** Incremented by every action. A load whose number is no longer current is discarded. */
    private actionNumber = 0;

    constructor(gl: Gl, private readonly kit: Kit, seed: number) {
        super();
        this.world = new World(gl, kit, seed, createEmptyGrid(getScreenSize()));
    }

    getField(): Field {
        return { name: this.name, world: this.world.takeSnapshot(), isResizable: this.isResizable };
    }

    /** Throws, and changes nothing, if the device cannot hold `field`. */
    restore(field: Field, undoStack: readonly Field[]): void {
        this.world.restore(field.world);
        this.history.undoStack = [...undoStack];
        this.adoptField(field);
    }

    /** Call before the first stroke of a drag. */
    beginEdit(): void {
        this.actionNumber++;
        this.history.push(this.getField());
        this.hasField = true;
        this.updateButtons();
    }

    moveInHistory(direction: "undo" | "redo"): void {
        this.actionNumber++;
        const field = this.history.move(direction, this.getField());
        if (field !== undefined) {
            this.world.restore(field.world);
            this.adoptField(field);
        }
    }

    clear(): void {
        this.actionNumber++;
        this.replaceField(createField("field", createEmptyGrid(getScreenSize()), true));
    }

    openScenario(name: string): Promise<void> {
        return this.loadField(async () => {
            const shapes = this.kit.scenarios.find((scenario) => scenario.name === name)?.shapes ?? [];
            const shape = chooseShape(shapes, getScreenSize());
            if (shape === undefined) {
                throw new Error(`There is no scenario "${name}".`);
            }
            const { grid } = readSand(await fetchText(shape.file), shape.file, this.kit.materials);
            return { field: createField(name, addSkyRows(grid, getScreenSize()), true), warning: undefined };
        });
    }

    openFile(file: File): Promise<void> {
        return this.loadField(async () => {
            const { grid, warning } = await readSandFile(file, this.kit.materials);
            return { field: createField(file.name.replace(/\.[^.]*$/, ""), grid, false), warning };
        });
    }

    save(): void {
        const grid = this.world.read();
        if (grid === undefined) {
            throw new Error("The field cannot be saved until the browser gives its graphics back.");
        }
        download(`${this.name}.sand`, writeSand(grid, this.kit.materials));
    }

    /** The field's edges are walls, so a field with content keeps its size. */
    resizeIfEmpty(): void {
        const grid = this.isResizable ? this.world.read() : undefined;
        if (grid !== undefined && isEmpty(grid)) {
            this.world.restore({ grid: createEmptyGrid(getScreenSize()), tick: this.world.tick, journal: [] });
        }
    }

    /** Discards the result or the error of `read` if another action starts before it settles. */
    private async loadField(read: () => Promise<{ field: Field; warning: string | undefined }>): Promise<void> {
        const actionNumber = ++this.actionNumber;
        const [result] = await Promise.allSettled([read()]);
        if (actionNumber !== this.actionNumber) {
            return;
        }
        if (result.status === "rejected") {
            throw result.reason;
        }
        this.replaceField(result.value.field);
        showMessage(result.value.warning);
    }

    private replaceField(field: Field): void {
        const previous = this.getField();
        this.world.restore(field.world);
        if (this.hasField) {
            this.history.push(previous);
        }
        this.adoptField(field);
    }

    private adoptField({ name, isResizable }: Field): void {
        this.name = name;
        this.isResizable = isResizable;
        this.hasField = true;
        this.resizeIfEmpty();
        document.title = `${name} - Wildfire sand`;
        this.updateButtons();
        this.dispatchEvent(new Event("change"));
    }

    private updateButtons(): void {
        // aria-disabled, since a disabled button would lose the keyboard focus.
        page.undo.ariaDisabled = String(this.history.undoStack.length === 0);
        page.redo.ariaDisabled = String(this.history.redoStack.length === 0);
    }
}
