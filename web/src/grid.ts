// Cells on the host, and how a field is fitted to the screen.

export interface Point {
    readonly x: number;
    readonly y: number;
}

export interface Size {
    readonly width: number;
    readonly height: number;
}

export type Rect = Point & Size;

export interface Grid extends Size {
    /** Row by row from the top. The low byte of each is its material, and an empty one is 0. */
    readonly cells: Uint16Array;
    /** The heat and motion of each. Without them, each cell is as a stroke creates it. */
    readonly states?: Uint32Array | undefined;
    /** The cells are materials alone, and have yet to be given their shades. */
    readonly needsShades: boolean;
}

/** A field that fills the screen has about this many cells, whatever the screen. */
const targetCellCount = 130_000;

/** However thin the window, the field stays within the textures of every device. */
const maxSide = 2048;

function getAspectRatio(size: Size): number {
    return size.width / size.height;
}

/** Has the shape of `screen`, and about targetCellCount cells. */
export function createEmptyGrid(screen: Size): Grid {
    const toSide = (aspect: number) => Math.min(Math.round(Math.sqrt(targetCellCount * aspect)), maxSide);
    const width = toSide(getAspectRatio(screen));
    const height = toSide(1 / getAspectRatio(screen));
    return { width, height, cells: new Uint16Array(width * height), needsShades: false };
}

/** Sets `words` to the cell word and the state word of each cell, which is the layout of SandWord. */
export function interleaveWords({ cells, states }: Grid, words: Uint32Array): Uint32Array {
    for (let index = 0; index < cells.length; index++) {
        words[2 * index] = cells[index] ?? 0;
        words[2 * index + 1] = states?.[index] ?? 0;
    }
    return words;
}

export function isEmpty(grid: Grid): boolean {
    return grid.cells.every((cell) => cell === 0);
}

/** The narrowest of `shapes` whose aspect ratio is at least the screen's, or else the widest. */
export function chooseShape<Shape extends Size>(shapes: readonly Shape[], screen: Size): Shape | undefined {
    const sorted = shapes.toSorted((first, second) => getAspectRatio(first) - getAspectRatio(second));
    return sorted.find((shape) => getAspectRatio(shape) >= getAspectRatio(screen)) ?? sorted.at(-1);
}

/** Adds empty rows at the top until `grid` has the screen's shape, or twice its height. */
export function addSkyRows(grid: Grid, screen: Size): Grid {
    const height = Math.min(Math.max(Math.round(grid.width / getAspectRatio(screen)), grid.height), 2 * grid.height);
    const cells = new Uint16Array(grid.width * height);
    cells.set(grid.cells, cells.length - grid.cells.length);
    const states = grid.states && new Uint32Array(cells.length);
    states?.set(grid.states ?? [], cells.length - grid.cells.length);
    return { ...grid, height, cells, states };
}

/** Where a field is drawn: scaled to fit, and stretched over the screen if it nearly fills it. */
export function getViewport(field: Size, screen: Size): Rect {
    const scale = Math.min(screen.width / field.width, screen.height / field.height);
    const fitted = (cells: number, room: number) => (cells * scale > 0.99 * room ? room : cells * scale);
    const width = fitted(field.width, screen.width);
    const height = fitted(field.height, screen.height);
    return { x: (screen.width - width) / 2, y: (screen.height - height) / 2, width, height };
}
