// Runs the native solver's rule by rendering from one texture of cells to another.
import { type Gl, Pass, Texture, type Uniforms } from "./gl.js";
import { type Grid, interleaveWords, type Point, type Rect } from "./grid.js";
import type { Kit } from "./kit.js";

export interface Stroke {
    readonly material: number;
    readonly from: Point;
    readonly to: Point;
    readonly radius: number;
    readonly percent: number;
    readonly onlyEmpty: boolean;
    /** The materials that it leaves as they are. */
    readonly excluded?: readonly number[];
}

export interface RectWrite {
    readonly rect: Rect;
    /** The cell word and the state word of each cell. */
    readonly words: Uint32Array;
}

/** As in table.glsl. */
const tableWidth = 1024;

/** The words of a SandIdSet. */
function packFilter(materials: readonly number[]): Uint32Array {
    const words = new Uint32Array(8);
    for (const id of materials) {
        words[id >> 5] = (words[id >> 5] ?? 0) | (1 << (id & 31));
    }
    return words;
}

export class Solver {
    private readonly fill: Pass;
    private readonly brush: Pass;
    private readonly rule: Pass;
    private readonly table: Texture;
    private readonly usesState: boolean;
    private present: Texture;
    private next: Texture;

    /** The buffer of read(), which rigid bodies call in every frame. */
    private texels: Uint32Array | undefined;

    constructor(private readonly gl: Gl, kit: Kit, private readonly seed: number) {
        const sources = kit.sources;
        const common = ["lanes.h", "cell.h", "table.h", "state.h", "table.glsl", "field.glsl"] as const;
        this.fill = new Pass(gl, sources, [...common, "fill.frag"]);
        this.brush = new Pass(gl, sources, [...common, "brush.glsl", "stroke.frag"]);
        this.rule = new Pass(gl, sources, [
            ...common, "phase.h", "tree.glsl", "block.glsl", "particle.glsl", "heat.glsl", "pressure.glsl",
            "momentum.glsl", "physics.glsl", "features.glsl", "step.frag",
        ]);
        this.usesState = kit.usesState;

        const height = Math.ceil(kit.table.length / tableWidth);
        const words = new Uint32Array(tableWidth * height);
        words.set(kit.table);
        this.table = new Texture(gl, { width: tableWidth, height }, "word", words);
        this.present = new Texture(gl, { width: 1, height: 1 }, "short");
        this.next = new Texture(gl, { width: 1, height: 1 }, "short");
    }

    get cells(): Texture {
        return this.present;
    }

    load(grid: Grid): void {
        const size = { width: grid.width, height: grid.height };
        this.present.delete();
        this.next.delete();
        const texel = this.usesState ? "pair" : "short";
        const data = this.usesState ? interleaveWords(grid, new Uint32Array(2 * grid.cells.length)) : grid.cells;
        this.present = new Texture(this.gl, size, texel, data);
        this.texels = undefined;
        this.next = new Texture(this.gl, size, texel);
        if (grid.states === undefined) {
            this.apply(this.fill, { needsShades: grid.needsShades });
        }
    }

    /** It belongs to the start of `tick`. */
    paint(stroke: Stroke, tick: number): void {
        this.apply(this.brush, {
            tick,
            "stroke.from": [stroke.from.x, stroke.from.y],
            "stroke.to": [stroke.to.x, stroke.to.y],
            "stroke.radius": stroke.radius,
            "stroke.material": stroke.material,
            "stroke.percent": stroke.percent,
            "stroke.onlyEmpty": stroke.onlyEmpty,
            "excluded[0]": packFilter(stroke.excluded ?? []),
        });
    }

    write({ rect, words }: RectWrite): void {
        this.present.write(rect, this.usesState ? words : Uint16Array.from(words.filter((_, index) => index % 2 === 0)));
    }

    step(tick: number): void {
        this.apply(this.rule, { tick });
    }

    /** Waits for the device. Undefined if the context has been lost. */
    read(): Grid | undefined {
        const gl = this.gl;
        const { width, height } = this.present.size;
        // Four words a texel is the one form that every device reads an integer texture in.
        const texels = (this.texels ??= new Uint32Array(4 * width * height));
        this.present.target();
        gl.readPixels(0, 0, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, texels);
        const cells = new Uint16Array(width * height);
        const states = this.usesState ? new Uint32Array(cells.length) : undefined;
        for (let index = 0; index < cells.length; index++) {
            cells[index] = texels[4 * index] ?? 0;
            if (states !== undefined) {
                states[index] = texels[4 * index + 1] ?? 0;
            }
        }
        return gl.isContextLost() ? undefined : { width, height, cells, states, needsShades: false };
    }

    private apply(pass: Pass, uniforms: Uniforms): void {
        pass.run(this.next, { ...uniforms, cells: this.present, table: this.table, seed: this.seed });
        [this.present, this.next] = [this.next, this.present];
    }
}
