// The frame loop: ticks at a fixed rate, and draws.
import type { Brush } from "./brush.js";
import type { Editor } from "./editor.js";
import { getScreenSize, page } from "./page.js";

const ticksPerMillisecond = 0.24;

/** A slow device runs fewer ticks per second, with the same results. */
const maxTicksPerFrame = 8;

/** Cells are several pixels wide, so a denser canvas would show nothing more. */
const maxPixelRatio = 2;

/** True if the canvas has a new size, which also clears it. */
function resizeCanvas(): boolean {
    const screen = getScreenSize();
    const ratio = Math.min(devicePixelRatio, maxPixelRatio);
    const width = Math.ceil(screen.width * ratio);
    const height = Math.ceil(screen.height * ratio);
    if (page.field.width === width && page.field.height === height) {
        return false;
    }
    page.field.width = width;
    page.field.height = height;
    return true;
}

export class Player {
    private paused = false;
    private showsTemperature = false;
    private needsRedraw = false;
    private pendingTicks = 0;
    private lastFrame = 0;

    constructor(private readonly editor: Editor, private readonly brush: Brush) {}

    get isPaused(): boolean {
        return this.paused;
    }

    setPaused(isPaused: boolean): void {
        this.paused = isPaused;
        page.pause.textContent = isPaused ? "Play" : "Pause";
    }

    toggleTemperature(): void {
        this.showsTemperature = !this.showsTemperature;
        this.needsRedraw = true;
        page.temperature.setAttribute("aria-pressed", String(this.showsTemperature));
        page.legend.hidden = !this.showsTemperature;
    }

    step(): void {
        this.setPaused(true);
        this.editor.world.step();
    }

    /** `time` is in milliseconds. */
    frame(time: number): void {
        const { world } = this.editor;
        const isResized = resizeCanvas();
        if (isResized) {
            this.editor.resizeIfEmpty();
        }
        const elapsed = this.paused ? 0 : time - this.lastFrame;
        this.lastFrame = time;
        this.pendingTicks = Math.min(this.pendingTicks + elapsed * ticksPerMillisecond, maxTicksPerFrame);
        if (this.pendingTicks >= 1) {
            this.brush.pour();
        }
        for (; this.pendingTicks >= 1; this.pendingTicks--) {
            world.step();
        }
        world.draw(isResized || this.needsRedraw, this.showsTemperature);
        this.needsRedraw = false;
        this.brush.updateOutline(page.outline);

        const label = `Tick ${world.tick.toLocaleString("en")}`;
        if (page.tick.textContent !== label) {
            page.tick.textContent = label;
        }
    }
}
