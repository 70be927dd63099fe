// The field in play. The rule is deterministic, so a copy of the cells and a journal of all that has
// happened since are enough to rebuild it exactly after the WebGL context is lost. The journal has the
// cells that rigid bodies wrote, so a rebuild needs no physics engine.
import { Display } from "./display.js";
import type { Gl } from "./gl.js";
import type { Grid, Point, Size } from "./grid.js";
import type { Kit } from "./kit.js";
import { type BodyKind, type Grip, Physics, type PhysicsSnapshot } from "./physics.js";
import { type RectWrite, Solver, type Stroke } from "./solver.js";

type Entry = Stroke | RectWrite | "tick";

/** `grid` at `tick`, followed by `journal`. The journal is empty unless the context was lost. */
export interface WorldSnapshot {
    readonly grid: Grid;
    readonly tick: number;
    readonly journal: readonly Entry[];
    /** As of the end of `journal`. */
    readonly physics?: PhysicsSnapshot | undefined;
}

/** A longer journal makes the copies rarer, each of which stalls a frame, and a rebuild slower. */
const maxJournalLength = 1000;

const ticksPerPhysicsStep = 4;

export class World {
    /** The ticks run so far. */
    tick = 0;

    /** Incremented whenever the cells may have changed. */
    revision = 0;

    private device: { readonly solver: Solver; readonly display: Display } | undefined;
    private copy: { readonly grid: Grid; readonly tick: number };
    private journal: Entry[] = [];

    /** Undefined while there is no body and loose pieces are off. */
    private physics: Physics | undefined;
    private extractsPieces = false;

    private drawnRevision = -1;
    private readonly maxSide: number;

    constructor(private readonly gl: Gl, private readonly kit: Kit, private readonly seed: number, grid: Grid) {
        this.maxSide = Number(gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? 2048);
        this.copy = { grid, tick: 0 };
        this.rebuild();
    }

    get size(): Size {
        return this.copy.grid;
    }

    takeSnapshot(): WorldSnapshot {
        this.compactJournal();
        return { ...this.copy, journal: [...this.journal], physics: this.physics?.takeSnapshot() };
    }

    /** Throws, and keeps the present field, if the device has no texture so large. */
    restore({ grid, tick, journal, physics }: WorldSnapshot): void {
        if (Math.max(grid.width, grid.height) > this.maxSide) {
            throw new Error(
                `The field is ${grid.width}x${grid.height}, and this device's limit is ${this.maxSide} a side.`);
        }
        this.physics = physics && new Physics(this.kit, grid, this.extractsPieces, physics);
        this.copy = { grid, tick };
        this.journal = [...journal];
        this.replayJournal();
        if (this.extractsPieces && physics === undefined) {
            this.updateBodies(false); // Cuts are found by comparing with the last update.
        }
    }

    paint(stroke: Stroke): void {
        this.record(stroke);
    }

    step(): void {
        this.record("tick");
        if (this.tick % ticksPerPhysicsStep !== 0) {
            return;
        }
        if (this.extractsPieces || this.physics?.hasBodies) {
            this.updateBodies(true);
        } else {
            this.physics = undefined;
        }
    }

    /** Whether solids that are cut loose from now on become bodies. */
    setPieceExtraction(isEnabled: boolean): void {
        this.extractsPieces = isEnabled;
        this.physics?.setPieceExtraction(isEnabled);
        if (isEnabled) {
            this.updateBodies(false);
        }
    }

    /** Holds the body at the cell `position`. If there is none, it first adds one there, of `radius` cells. */
    gripBody(position: Point, kind: BodyKind, material: number, radius: number): Grip | undefined {
        const physics = this.getPhysics();
        const grip = physics.gripBody(position);
        if (grip !== undefined || this.device === undefined) {
            return grip;
        }
        physics.addBody(kind, material, position, radius);
        this.updateBodies(false);
        return physics.gripBody(position);
    }

    /** Undefined while the context is lost. */
    read(): Grid | undefined {
        return this.device?.solver.read();
    }

    /** Draws if anything has changed, or if told to. */
    draw(isForced: boolean, showsTemperature: boolean): void {
        if (this.drawnRevision !== this.revision || isForced) {
            this.device?.display.draw(this.device.solver.cells, this.tick, showsTemperature);
        }
        this.drawnRevision = this.revision;
    }

    /** The simulation is paused until the world is rebuilt. */
    loseContext(): void {
        this.device = undefined;
    }

    rebuild(): void {
        this.device = { solver: new Solver(this.gl, this.kit, this.seed), display: new Display(this.gl, this.kit) };
        this.replayJournal();
    }

    private getPhysics(): Physics {
        return (this.physics ??= new Physics(this.kit, this.size, this.extractsPieces));
    }

    private updateBodies(advancesTime: boolean): void {
        const grid = this.read();
        if (grid !== undefined) {
            this.getPhysics().update(grid, advancesTime).forEach((write) => this.record(write));
        }
    }

    private replayJournal(): void {
        this.tick = this.copy.tick;
        this.device?.solver.load(this.copy.grid);
        this.journal.forEach((entry) => this.apply(entry));
        this.revision++;
    }

    private record(entry: Entry): void {
        if (this.device === undefined) {
            return;
        }
        this.apply(entry);
        this.journal.push(entry);
        if (this.journal.length >= maxJournalLength) {
            this.compactJournal();
        }
    }

    /** Replaces the copy and the journal with the device's cells, unless the context is lost. */
    private compactJournal(): void {
        const grid = this.journal.length > 0 ? this.read() : undefined;
        if (grid !== undefined) {
            this.copy = { grid, tick: this.tick };
            this.journal = [];
        }
    }

    private apply(entry: Entry): void {
        if (entry === "tick") {
            this.device?.solver.step(++this.tick);
        } else if ("words" in entry) {
            this.device?.solver.write(entry);
        } else {
            this.device?.solver.paint(entry, this.tick + 1);
        }
        this.revision++;
    }
}
