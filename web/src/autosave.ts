// Decides when the session is written to browser storage.
import type { Brush } from "./brush.js";
import type { Editor } from "./editor.js";
import { takeNewest } from "./history.js";
import { describe, showMessage } from "./page.js";
import type { Player } from "./player.js";
import type { SessionStore } from "./storage.js";

const intervalMilliseconds = 5000;

/** About six fields of the usual size. Each save writes them all. */
const maxStoredUndoCells = 1_000_000;

export function reportStorageError(error: unknown): void {
    showMessage(`Browser storage failed, so a reload will lose the field; use Save. (${describe(error)})`);
}

/** Saves after each edit, periodically while the world changes, and when the page is hidden or unloaded. */
export function startAutosave(store: SessionStore, editor: Editor, brush: Brush, player: Player): void {
    let hasFailed = false;
    let savedRevision = editor.world.revision;
    const saveSession = async () => {
        if (!editor.hasField) {
            return;
        }
        savedRevision = editor.world.revision;
        const { undoStack } = editor.history;
        const newest = takeNewest(undoStack, maxStoredUndoCells);
        try {
            await store.save({
                field: editor.getField(),
                undoStack: newest.length > 0 ? newest : undoStack.slice(-1),
                isPaused: player.isPaused,
            });
            hasFailed = false;
        } catch (error) {
            if (!hasFailed) {
                reportStorageError(error);
            }
            hasFailed = true;
        }
    };
    const listener = () => void saveSession();
    editor.addEventListener("change", listener);
    brush.addEventListener("strokeend", listener);
    addEventListener("beforeunload", listener);
    document.addEventListener("visibilitychange", listener);
    setInterval(() => editor.world.revision !== savedRevision && listener(), intervalMilliseconds);
}
