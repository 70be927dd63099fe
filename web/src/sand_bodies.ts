// The library's SandBodies, which bodies.wasm holds. <wildfire/sand/bodies.hpp> documents the values.
import { type Grid, interleaveWords, type Point, type Size } from "./grid.js";
import type { Kit } from "./kit.js";
import type { RectWrite } from "./solver.js";

export interface Settings {
    readonly cellSize: number;
    readonly timeStep: number;
    readonly gravity: number;
    readonly bearingDepth: number;
    readonly maxPieceCells: number;
    readonly minPieceCells: number;
}

export interface Shape {
    readonly material: number;
    readonly points: readonly Point[];
    readonly radius: number;
}

export interface Motion {
    readonly id: number;
    readonly position: Point;
    readonly angle: number;
    readonly velocity: Point;
    readonly angularVelocity: number;
    readonly mass: number;
    readonly inertia: number;
    readonly centreOfMass: Point;
}

export type Box = readonly [x: number, y: number, width: number, height: number];

export interface Report {
    readonly id: number;
    readonly position: Point;
    readonly force: Point;
    readonly torque: number;
    readonly cellCount: number;
    readonly hasNewShape: boolean;
    readonly boxes: readonly Box[];
}

export interface Outline {
    readonly tile: readonly [x: number, y: number];
    readonly segments: readonly (readonly [fromX: number, fromY: number, toX: number, toY: number])[];
}

export interface Update {
    readonly bodies: readonly Report[];
    /** The last of `bodies` are new loose pieces. */
    readonly pieceCount: number;
    readonly outlines: readonly Outline[];
    readonly replacesAllOutlines: boolean;
}

/** The functions of bodies/module.cpp. A pointer is a byte offset in `memory`. */
interface Exports {
    readonly memory: WebAssembly.Memory;
    readonly _initialize: () => void;
    readonly malloc: (byteCount: number) => number;
    readonly allocateArguments: (count: number) => number;
    readonly createGrid: (width: number, height: number, materialCount: number) => number;
    readonly configureBodies: () => void;
    readonly addBody: () => number;
    readonly removeBody: (id: number) => void;
    readonly updateBodies: () => void;
    readonly saveBodies: () => void;
    readonly restoreBodies: () => void;
    readonly describeError: (error: number) => void;
}

/** The imports of the C library, which only a fatal error calls. */
function createFatalImports(module: WebAssembly.Module, namespace: string): WebAssembly.ModuleImports {
    const imports = WebAssembly.Module.imports(module).filter((entry) => entry.module === namespace);
    return Object.fromEntries(imports.map(({ name }) => [name, () => {
        throw new Error(`bodies.wasm failed, and called ${name}.`);
    }]));
}

export class SandBodies {
    private readonly exports: Exports;
    private readonly gridPointer: number;
    private receivedBytes = new Uint8Array();
    private receivedWrites: RectWrite[] = [];

    constructor({ bodyModule, materials, table }: Kit, { width, height }: Size) {
        const instance = new WebAssembly.Instance(bodyModule, {
            env: { ...createFatalImports(bodyModule, "env"), ...this.createImports() },
            wasi_snapshot_preview1: createFatalImports(bodyModule, "wasi_snapshot_preview1"),
        });
        // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- The same build compiles the module.
        this.exports = instance.exports as unknown as Exports;
        // oxlint-disable-next-line no-underscore-dangle -- WASI defines the name.
        this.exports._initialize();
        this.setArguments([...materials.flatMap(({ phase, density, flow }) => [phase, density, flow]), ...table]);
        this.gridPointer = this.exports.createGrid(width, height, materials.length);
    }

    configure({ cellSize, timeStep, gravity, bearingDepth, maxPieceCells, minPieceCells }: Settings): void {
        const hasOutlines = 1;
        this.setArguments([cellSize, timeStep, gravity, bearingDepth, hasOutlines, maxPieceCells, minPieceCells]);
        this.exports.configureBodies();
    }

    addBody({ material, points, radius }: Shape): number {
        this.setArguments([material, radius, ...points.flatMap(({ x, y }) => [x, y])]);
        return this.exports.addBody();
    }

    removeBody(id: number): void {
        this.exports.removeBody(id);
    }

    /** The caller applies `writes` to the grid, before any stroke or tick. */
    updateBodies(grid: Grid, motions: readonly Motion[]): { update: Update; writes: readonly RectWrite[] } {
        this.setArguments(motions.flatMap(({ position, velocity, centreOfMass, ...motion }) => [
            motion.id, position.x, position.y, motion.angle, velocity.x, velocity.y, motion.angularVelocity,
            motion.mass, motion.inertia, centreOfMass.x, centreOfMass.y,
        ]));
        interleaveWords(grid, new Uint32Array(this.exports.memory.buffer, this.gridPointer, 2 * grid.cells.length));
        this.receivedWrites = [];
        this.exports.updateBodies();
        // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- bodies/protocol.cpp writes it.
        return { update: JSON.parse(this.getReceivedText()) as Update, writes: this.receivedWrites };
    }

    saveState(): Uint8Array {
        this.exports.saveBodies();
        return this.receivedBytes;
    }

    /** Throws if `state` is damaged. */
    restoreState(state: Uint8Array): void {
        this.setArguments(state);
        this.exports.restoreBodies();
    }

    private createImports(): WebAssembly.ModuleImports {
        return {
            receiveBytes: (pointer: number, byteCount: number) => {
                this.receivedBytes = new Uint8Array(this.exports.memory.buffer, pointer, byteCount).slice();
            },
            receiveWrite: (x: number, y: number, width: number, height: number, pointer: number) => {
                const words = new Uint32Array(this.exports.memory.buffer, pointer, 2 * width * height).slice();
                this.receivedWrites.push({ rect: { x, y, width, height }, words });
            },
            __cxa_allocate_exception: (byteCount: number) => this.exports.malloc(byteCount),
            __cxa_throw: (error: number) => {
                this.exports.describeError(error);
                throw new Error(this.getReceivedText());
            },
        };
    }

    private setArguments(numbers: ArrayLike<number>): void {
        // The allocation can replace the memory's buffer.
        const pointer = this.exports.allocateArguments(numbers.length);
        new Float64Array(this.exports.memory.buffer, pointer, numbers.length).set(numbers);
    }

    private getReceivedText(): string {
        return new TextDecoder().decode(this.receivedBytes);
    }
}
