// Paints strokes in order, from the host's list for each tile. Each thread handles two cells, and
// the workgroups along z share a tile.
#version 450

#include "sand/gpu/kernels/tick.glsl"
#include "sand/rule/brush.glsl"
#include "sand/stroke_layout.h"
#include "sand/unpack_stroke.glsl"

// A batch of the tile's strokes. The input is host memory, so each thread fetches one stroke, and
// their latencies overlap.
shared ivec4 batchPoints[kGroupSize];
shared uvec4 batchFields[kGroupSize]; // The radius, the fields and the offset.

void fetchStroke(uint slot, uint offset) {
    batchPoints[slot] = ivec4(inputWords[offset], inputWords[offset + 1u], inputWords[offset + 2u],
                              inputWords[offset + 3u]);
    batchFields[slot] = uvec4(inputWords[offset + 4u], inputWords[offset + 5u], offset, 0u);
}

bool usesState() {
    return (params.header.features & kUsesState) != 0u;
}

// `words` are a cell word and its state word.
uvec2 applyStroke(uvec2 words, ivec2 position, Stroke stroke, uint fields, uint offset) {
    uint values = offset + kStrokeWords;
    if ((fields & kStrokeIsEffect) != 0u)
        return uvec2(words.x,
                     applyEffect(words.y, tableWords[kPhysicsStart + getCellMaterial(words.x)],
                                 position, stroke, inputWords[values], params.grid.tick,
                                 params.grid.seed));
    if ((fields & kStrokeHasFilter) != 0u &&
        isExcluded(words.x, inputWords[offset + getFilterWordOffset(words.x)]))
        return words;
    if ((fields & (kStrokeHasCells | kStrokeHasWords)) != 0u) {
        if (!strokeCovers(stroke, position))
            return words;
        uint index = getRectCellIndex(stroke, position);
        if ((fields & kStrokeHasWords) != 0u) {
            uvec2 written =
                uvec2(inputWords[values + 2u * index], inputWords[values + 2u * index + 1u]);
            return getCellMaterial(written.x) == kNoMaterial ? words : written;
        }
        stroke = getRectCellStroke(stroke, index, inputWords[values + index / 4u]);
    }
    uint cell = paintCell(words.x, position, stroke, params.grid.tick, params.grid.seed);
    if (cell == words.x)
        return words;
    return uvec2(cell, getInitialState(tableWords[kProductsStart + stroke.material]));
}

// `words` are those of the cell at `position`, and of the next to its right.
uvec4 applyBatch(uvec4 words, ivec2 position, uint strokeCount) {
    for (uint slot = 0u; slot < strokeCount; ++slot) {
        ivec4 points = batchPoints[slot];
        uvec4 fields = batchFields[slot];
        Stroke stroke = unpackStroke(points.xy, points.zw, int(fields.x), fields.y);
        ivec2 right = position + ivec2(1, 0);
        if (any(lessThan(right, getStrokeMin(stroke))) ||
            any(greaterThan(position, getStrokeMax(stroke))))
            continue;
        words.xy = applyStroke(words.xy, position, stroke, fields.y, fields.z);
        words.zw = applyStroke(words.zw, right, stroke, fields.y, fields.z);
    }
    return words;
}

void main() {
    if (getGroupIndex() >= params.jobCount)
        return;
    uint job = params.inputOffset + getGroupIndex() * kJobWords;
    uvec2 tile = unpackTile(inputWords[job]);
    uint pair = gl_WorkGroupID.z * kGroupSize + gl_LocalInvocationIndex;
    uvec2 position = (tile - 1u) * kTileSide + uvec2(2u * pair % kTileSide, 2u * pair / kTileSide);

    // The two differ only at the seam.
    uint leftAddress = cellAddress(params.grid, position.x, position.y);
    uint rightAddress = cellAddress(params.grid, position.x + 1u, position.y);
    uint leftState = getCellStateAddress(params.grid, position.x, position.y);
    uint rightState = leftState + kTileSide;
    uvec4 before = uvec4(cellWords[leftAddress] & 0xffffu, 0u, cellWords[rightAddress] >> 16u, 0u);
    if (usesState())
        before.yw = uvec2(stateWords[leftState], stateWords[rightState]);
    uvec4 words = before;
    ivec2 worldPosition = ivec2(position + uvec2(params.grid.originX, params.grid.originY));
    uint end = inputWords[job + 2u];
    for (uint entry = inputWords[job + 1u]; entry < end; entry += kGroupSize) {
        if (entry + gl_LocalInvocationIndex < end)
            fetchStroke(gl_LocalInvocationIndex, inputWords[entry + gl_LocalInvocationIndex]);
        barrier();
        words = applyBatch(words, worldPosition, min(end - entry, kGroupSize));
        barrier();
    }
    if (position.x >= params.grid.width || position.y >= params.grid.height)
        return;
    words.zw = position.x + 1u < params.grid.width ? words.zw : before.zw;
    words.yw = usesState() ? words.yw : uvec2(0u);

    if (words != before) {
        cellWords[leftAddress] = words.x;
        cellWords[rightAddress] = words.x | (words.z << 16u);
    }
    if (words.yw != before.yw) {
        stateWords[leftState] = words.y;
        stateWords[rightState] = words.w;
    }
    stampIf(words != before, kLastChangeTable, tileIndex(tile));
}
