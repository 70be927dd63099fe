// A run's neighbours, and its relation to the grid's boundary.

#include "fire/rule/stencil.glsl"

const ivec3 kDirections[6] = ivec3[](ivec3(1, 0, 0), ivec3(-1, 0, 0), ivec3(0, 1, 0),
                                     ivec3(0, -1, 0), ivec3(0, 0, 1), ivec3(0, 0, -1));

// The start of the run that is offset by -1, 0 or 1 runs along each axis.
uvec3 getAdjacentRun(uvec3 start, int x, int y, int z) {
    return start + uvec3(x, y, z) * uvec3(kRunCells, 1u, 1u);
}

uvec3 getAdjacentRun(uvec3 start, uint direction) {
    ivec3 offset = kDirections[direction];
    return getAdjacentRun(start, offset.x, offset.y, offset.z);
}

// Loads the adjacent run, or 0 outside the grid. `start` must be inside it.
Lanes loadAdjacentRun(usamplerBuffer plane, uvec3 start, uint direction) {
    uint axis = direction / 2u;
    bool inside = getAdjacentRun(start, direction)[axis] < gridSize()[axis];
    if (kHasWindow)
        return loadRunIf(inside, plane, runIndex(getAdjacentRun(start, direction)));
    uint stride = getLinearIndex(getStoredRuns(), uvec3(kDirections[direction]));
    return loadRunIf(inside, plane, runIndex(start) + stride);
}

Stencil loadStencil(usamplerBuffer plane, uvec3 start) {
    Lanes here = texelFetch(plane, int(runIndex(start)));
    return Stencil(here, shiftFromEast(here, loadAdjacentRun(plane, start, kEast)),
                   shiftFromWest(here, loadAdjacentRun(plane, start, kWest)),
                   loadAdjacentRun(plane, start, kNorth), loadAdjacentRun(plane, start, kSouth),
                   loadAdjacentRun(plane, start, kUp), loadAdjacentRun(plane, start, kDown));
}

// A mask of the lanes that are cells, not row padding.
Bytes getValidCellMask(uvec3 start) {
    return toMask(isLess(kCellIndices, splatBytes(min(push.shape.width - start.x, kRunCells))));
}

// Masks of the cells that have a neighbour to the east, and to the west.
Bytes hasEast(uvec3 start) {
    return getValidCellMask(start + uvec3(1u, 0u, 0u));
}

Bytes hasWest(uvec3 start) {
    return shiftFromWest(kAllBytes, start.x > 0u ? kAllBytes : kZeroBytes);
}

Bytes hasNorth(uvec3 start) {
    return start.y + 1u < push.shape.height ? kAllBytes : kZeroBytes;
}

Bytes hasSouth(uvec3 start) {
    return start.y > 0u ? kAllBytes : kZeroBytes;
}

bool hasPadding(uvec3 start) {
    return start.x + kRunCells > push.shape.width;
}

// The rows of the grid that are adjacent to the run's row, along y and z.
RowCounts countAdjacentRows(uvec3 start) {
    uvec2 sides =
        uvec2(greaterThan(start.yz, uvec2(0u))) + uvec2(lessThan(start.yz + 1u, gridSize().yz));
    return sides.x + sides.y;
}

// The indices of the run's even cells.
Lanes getEvenIndices(uvec3 start) {
    return getMappedIndex(start) + uvec4(0u, 2u, 4u, 6u);
}

// The index of the first of each eight cells.
uint getOctetIndices(uvec3 start) {
    return getMappedIndex(start);
}

Words loadOldCells(uvec3 start) {
    return loadRun(oldCellRuns, start);
}

Words loadOldTransport(uvec3 start) {
    return loadRun(oldTransportRuns, start);
}

// The low halves of the materials, or 0 if `condition` is false.
Words loadMaterialsIf(bool condition, uvec3 start) {
    return loadRunIf(condition, materialLowRuns, runIndex(start));
}

Words loadMaterialsBelowIf(bool condition, uvec3 start) {
    return loadRunIf(condition, materialLowRuns, runIndex(getAdjacentRun(start, kDown)));
}
