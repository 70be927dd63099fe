// Runs the passes of display.glsl, as the native renderer does.
import { type Gl, Pass, Texture } from "./gl.js";
import { getViewport, type Size } from "./grid.js";
import type { Kit, ShaderFile } from "./kit.js";

/** As in looks.h. */
const lampSide = 4;
const lookWords = 4;

/** In ticks; a float has no room for fractions beyond it. */
const clockWrap = 1e6;

type RenderTargets = Readonly<Record<"dyes" | "nearLamps" | "halfSpread" | "farLamps" | "painting", Texture>>;

function createRenderTargets(gl: Gl, size: Size): RenderTargets {
    const lamps = { width: Math.ceil(size.width / lampSide), height: Math.ceil(size.height / lampSide) };
    return {
        dyes: new Texture(gl, size, "shorts"),
        nearLamps: new Texture(gl, lamps, "colour"),
        halfSpread: new Texture(gl, lamps, "colour"),
        farLamps: new Texture(gl, lamps, "colour"),
        painting: new Texture(gl, size, "colour"),
    };
}

export class Display {
    private readonly passes: Readonly<Record<"dye" | "gather" | "spread" | "paint" | "show", Pass>>;
    private readonly looks: Texture;
    private readonly emptyLook: number;
    private sheets: RenderTargets;

    constructor(private readonly gl: Gl, kit: Kit) {
        const pass = (...files: ShaderFile[]) =>
            new Pass(gl, kit.sources, ["lanes.h", "cell.h", "table.h", "state.h", "looks.h", "display.glsl", ...files]);
        this.passes = {
            dye: pass("field.glsl", "dye.frag"),
            gather: pass("gather.frag"),
            spread: pass("spread.frag"),
            paint: pass("paint.frag"),
            show: pass("show.frag"),
        };
        const row = { width: kit.looks.length / lookWords, height: 1 };
        this.looks = new Texture(gl, row, "words", new Uint32Array(kit.looks));
        this.emptyLook = kit.looks[0] ?? 0;
        this.sheets = createRenderTargets(gl, { width: 1, height: 1 });
    }

    draw(cells: Texture, tick: number, showsTemperature: boolean): void {
        const { width, height } = cells.size;
        if (this.sheets.dyes.size.width !== width || this.sheets.dyes.size.height !== height) {
            Object.values(this.sheets).forEach((sheet) => sheet.delete());
            this.sheets = createRenderTargets(this.gl, cells.size);
        }
        const { dye, gather, spread, paint, show } = this.passes;
        const { dyes, nearLamps, halfSpread, farLamps, painting } = this.sheets;
        const size = [width, height] as const;
        const clock = tick % clockWrap;
        dye.run(dyes, { cells, looks: this.looks, clock, showsTemperature });
        gather.run(nearLamps, { dyes, size });
        spread.run(halfSpread, { lamps: nearLamps, size, axis: [1, 0] });
        spread.run(farLamps, { lamps: halfSpread, size, axis: [0, 1] });
        paint.run(painting, { dyes, nearLamps, farLamps, size, clock, emptyLook: this.emptyLook });

        const screen = { width: this.gl.drawingBufferWidth, height: this.gl.drawingBufferHeight };
        const area = getViewport(cells.size, screen);
        show.run("canvas", {
            painting,
            size,
            corner: [area.x, screen.height - area.y],
            pixelsPerCell: [area.width / width, area.height / height],
        });
    }
}
