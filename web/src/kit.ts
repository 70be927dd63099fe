// What the native build exports for the page, and the shaders' sources.
import type { Size } from "./grid.js";

export interface Material {
    readonly name: string;
    readonly symbol: string;
    readonly colour: readonly [number, number, number];
    readonly isSolid: boolean;
    /** The value of its SandPhase. */
    readonly phase: number;
    readonly density: number;
    readonly flow: number;
}

/** A temperature in Celsius, and its colour. */
export interface LegendEntry {
    readonly label: string;
    readonly colour: readonly [number, number, number];
}

export interface Scenario {
    readonly name: string;
    readonly description: string;
    readonly shapes: readonly (Size & { readonly file: string })[];
}

const shaderFiles = [
    "lanes.h", "cell.h", "phase.h", "table.h", "state.h", "tree.glsl", "block.glsl", "brush.glsl",
    "particle.glsl", "heat.glsl", "pressure.glsl", "momentum.glsl", "physics.glsl", "features.glsl",
    "looks.h", "display.glsl",
    "cover.vert", "field.glsl", "table.glsl", "fill.frag", "stroke.frag", "step.frag",
    "dye.frag", "gather.frag", "spread.frag", "paint.frag", "show.frag",
] as const;

export type ShaderFile = typeof shaderFiles[number];
export type Sources = ReadonlyMap<ShaderFile, string>;

export interface Kit {
    readonly materials: readonly Material[];
    readonly legend: readonly LegendEntry[];
    readonly scenarios: readonly Scenario[];
    /** Whether the set has heat, pressure or momentum, so that its cells need state words. */
    readonly usesState: boolean;
    readonly table: readonly number[];
    readonly looks: readonly number[];
    readonly sources: Sources;
    readonly bodyModule: WebAssembly.Module;
}

async function fetchFile(path: string): Promise<Response> {
    // Revalidate, so that tables and shaders from different builds are never mixed.
    const response = await fetch(path, { cache: "no-cache" });
    if (!response.ok) {
        throw new Error(`${path} could not be loaded (status ${response.status}).`);
    }
    return response;
}

export async function fetchText(path: string): Promise<string> {
    return (await fetchFile(path)).text();
}

export async function loadKit(): Promise<Kit> {
    const fetchShader = async (file: ShaderFile) => [file, await fetchText(`shaders/${file}`)] as const;
    const [json, sources, bodyModule] = await Promise.all([
        fetchText("kit.json"),
        Promise.all(shaderFiles.map(fetchShader)),
        fetchFile("bodies.wasm").then(async (response) => WebAssembly.compile(await response.arrayBuffer())),
    ]);
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- export.cpp writes it in the same build.
    return { ...(JSON.parse(json) as Omit<Kit, "sources" | "bodyModule">), sources: new Map(sources), bodyModule };
}
