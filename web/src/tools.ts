// The controls for rigid bodies and for the brush's filter.
import type { Brush } from "./brush.js";
import type { Material } from "./kit.js";
import { page } from "./page.js";
import type { World } from "./world.js";

const wall = 1;

/** Each filter's label, and the materials that it excludes. */
function listFilters(materials: readonly Material[]): Map<string, readonly number[] | undefined> {
    const ids = materials.map((_, id) => id);
    return new Map([
        ["Default filter", undefined],
        ["Except wall", [wall]],
        ["Except solids", ids.filter((id) => id !== 0 && materials[id]?.isSolid)],
        ...materials.map(({ name }, included) => [`Only ${name}`, ids.filter((id) => id !== included)] as const),
    ]);
}

export function connectTools(brush: Brush, world: World, materials: readonly Material[]): void {
    page.tool.addEventListener("change", () => {
        const { value } = page.tool;
        brush.bodyKind = value === "box" || value === "ball" ? value : undefined;
    });

    const filters = listFilters(materials);
    page.filter.append(...Array.from(filters.keys(), (label) => new Option(label)));
    page.filter.addEventListener("change", () => (brush.excluded = filters.get(page.filter.value)));

    page.pieces.addEventListener("click", () => {
        const isEnabled = page.pieces.ariaPressed !== "true";
        page.pieces.ariaPressed = String(isEnabled);
        world.setPieceExtraction(isEnabled);
    });
}
