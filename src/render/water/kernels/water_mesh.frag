// Writes the G-buffer that loadGBuffer() of gbuffer.glsl reads.
#version 460
#include "render/water/chunks.glsl"
#include "render/water/gbuffer_texel.glsl"
#include "render/water/meshes.glsl"

#define LAND_MAP_BINDING (kFirstWaterBinding + 2u)
#include "render/water/land_map.glsl"

layout(location = 0) in vec3 fromEye;
layout(location = 1) in float downSide;
layout(location = 2) flat in uint chunkIndex;
layout(location = 3) in vec2 onMesh;

layout(location = 0) out uvec4 encoded;

// The water goes on for this many cells into the land, under the rounded edges of its banks.
const float kBankOverlap = 0.4;

bool isOverLand(uint mesh) {
    // The mesh's sides lie on the borders of columns, so test just inside them.
    vec2 inside = onMesh * (1.0 - 0.02 * landMap.cellSize / getHalfSize(mesh));
    vec3 point = fromMeshSpace(mesh, vec3(inside, 0.0));
    if (!isInLand((point - landMap.origin) / landMap.cellSize))
        return false;
    for (int corner = 0; corner < 4; ++corner) {
        vec2 offset = vec2(corner & 1, corner >> 1) * 2.0 - 1.0;
        vec3 near = point + vec3(offset * kBankOverlap * landMap.cellSize, 0.0);
        if (getOutlineDistance(mesh, near) < 0.0 &&
            !isInLand((near - landMap.origin) / landMap.cellSize))
            return false;
    }
    return true;
}

void main() {
    if (isOverLand(chunks[chunkIndex].mesh))
        discard;
    encoded = packGBuffer(GBufferSample(length(fromEye), chunkIndex, downSide > 0.0));
}
