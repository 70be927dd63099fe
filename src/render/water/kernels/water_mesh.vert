// Positions the vertices of chunks with equal strides. An instance is one strip of one chunk.
#version 460
#include "render/common/raster.glsl"
#include "render/water/chunks.glsl"
#include "render/water/waves.glsl"

layout(binding = 0) readonly buffer FrameBuffer {
    Frame frame;
};

// Chunks of different draws share vertices.
invariant gl_Position;

layout(location = 0) out vec3 fromEye;
layout(location = 1) out float downSide;
layout(location = 2) flat out uint chunkIndex;
layout(location = 3) out vec2 onMesh;

void main() {
    int strips = getStripCounts(chunks[constants.item]).y;
    chunkIndex = constants.item + uint(gl_InstanceIndex / strips);
    WaterChunk chunk = chunks[chunkIndex];
    uint mesh = chunk.mesh;
    ivec2 vertex = getStripVertex(gl_InstanceIndex % strips, gl_VertexIndex);
    ivec2 onGrid = getLatticePoint(chunk, vertex);
    vec2 position =
        toUnitPosition(onGrid, chunk.latticeSize, meshes[mesh].isRound != 0u) * getHalfSize(mesh);

    bool isLow = isOnBed(chunk, vertex);
    vec3 point = fromMeshSpace(mesh, vec3(position, -meshes[mesh].depth));
    point.z = isLow ? point.z : max(getSurfaceHeight(mesh, point.xy), point.z);
    fromEye = point - frame.eye;
    onMesh = position;
    downSide = float(isLow);
    gl_Position = toClipSpace(point, frame, constants.sampleInfo);
}
