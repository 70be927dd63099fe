// Keeps each tab's field in IndexedDB, so that it survives a reload.
import type { Field } from "./history.js";
import type { Material } from "./kit.js";

export interface Session {
    readonly field: Field;
    readonly undoStack: readonly Field[];
    readonly isPaused: boolean;
}

const storeName = "sessions";
const timeIndexName = "savedAt";
const tabIdKey = "wildfire-sand-tab";
const maxSessionCount = 8;

function waitForRequest<T>(request: IDBRequest<T>): Promise<T> {
    return new Promise((resolve, reject) => {
        request.addEventListener("success", () => resolve(request.result));
        request.addEventListener("error", () => reject(request.error));
    });
}

export class SessionStore {
    private constructor(private readonly database: IDBDatabase, private readonly tabId: string) {}

    /** Cells hold material ids, so each list of `materials` has its own database. Rejects if storage is blocked. */
    static async open(materials: readonly Material[]): Promise<SessionStore> {
        const tabId = sessionStorage.getItem(tabIdKey) ?? String(Math.random());
        sessionStorage.setItem(tabIdKey, tabId);
        const directory = new URL(".", location.href).pathname;
        const request = indexedDB.open(`wildfire-sand:${directory}:${materials.map(({ name }) => name).join()}`);
        request.addEventListener("upgradeneeded", () => {
            request.result.createObjectStore(storeName).createIndex(timeIndexName, timeIndexName);
        });
        return new SessionStore(await waitForRequest(request), tabId);
    }

    /** This tab's session, or else the newest. Deletes the oldest beyond maxSessionCount. */
    async load(): Promise<Session | undefined> {
        const store = this.database.transaction(storeName, "readwrite").objectStore(storeName);
        const keys = await waitForRequest(store.index(timeIndexName).getAllKeys());
        const key = keys.includes(this.tabId) ? this.tabId : keys.at(-1);
        for (const oldKey of keys.slice(0, -maxSessionCount).filter((candidate) => candidate !== key)) {
            store.delete(oldKey);
        }
        return key === undefined ? undefined : waitForRequest<Session>(store.get(key));
    }

    async save(session: Session): Promise<void> {
        const transaction = this.database.transaction(storeName, "readwrite");
        transaction.objectStore(storeName).put({ ...session, [timeIndexName]: Date.now() }, this.tabId);
        transaction.commit(); // An automatic commit needs an event loop, which an unloading page lacks.
        await new Promise((resolve, reject) => {
            transaction.addEventListener("complete", resolve);
            transaction.addEventListener("abort", () => reject(transaction.error));
        });
    }
}
