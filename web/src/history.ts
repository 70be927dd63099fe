// The undo and redo stacks.
import type { WorldSnapshot } from "./world.js";

export interface Field {
    readonly name: string;
    readonly world: WorldSnapshot;
    /** Whether it takes the screen's shape while it is empty. False for a loaded file. */
    readonly isResizable: boolean;
}

const maxEntryCount = 100;

/** 384 MiB with state words, or four fields of the largest size. */
const maxHistoryCells = 4 * 4096 * 4096;

/** The longest suffix of `fields` that has at most `maxCells` cells in all. */
export function takeNewest(fields: readonly Field[], maxCells: number): Field[] {
    let cellCount = 0;
    return fields.slice(1 + fields.findLastIndex((field) => (cellCount += field.world.grid.cells.length) > maxCells));
}

export class History {
    /** Both stacks have the newest entry last. */
    undoStack: Field[] = [];
    redoStack: Field[] = [];

    /** Call with the current field before an edit. */
    push(current: Field): void {
        this.undoStack = takeNewest([...this.undoStack, current], maxHistoryCells).slice(-maxEntryCount);
        this.redoStack = [];
    }

    /** Returns the field that replaces `current`, or undefined if that stack is empty. */
    move(direction: "undo" | "redo", current: Field): Field | undefined {
        const [source, destination] =
            direction === "undo" ? [this.undoStack, this.redoStack] : [this.redoStack, this.undoStack];
        const field = source.pop();
        if (field !== undefined) {
            destination.push(current);
        }
        return field;
    }
}
