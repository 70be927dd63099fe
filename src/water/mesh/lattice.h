// The vertex layout of a water mesh, compiled as both C++ and GLSL. Vertices lie on one integer
// lattice over the whole body, so adjacent chunks compute identical positions for shared points.
#ifndef WILDFIRE_WATER_MESH_LATTICE_H
#define WILDFIRE_WATER_MESH_LATTICE_H

#include <wildfire/shared/words.h>

#ifdef __cplusplus
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#define LATTICE_FUNCTION inline
namespace wildfire::water::mesh {
using glm::clamp;
using glm::ivec2;
using glm::ivec4;
using glm::sqrt;
using glm::vec2;
using shared::uint;
#else
#define LATTICE_FUNCTION
#endif

const int kChunkSpan = 512; // Lattice steps along a chunk, and so its most triangles in a row.

// Every stride is a power of two.
struct WaterChunk {
    ivec4 edgeStrides; // Along the edges at low x, high x, low y and high y.
    ivec2 corner;
    ivec2 stride;
    ivec2 latticeSize; // Of the whole water.
    uint mesh;
    uint unused;
};

LATTICE_FUNCTION ivec2 getSegmentCounts(WaterChunk chunk) {
    return kChunkSpan / chunk.stride;
}

// Vertices count from 0 to getSegmentCounts(chunk). Those on an edge fall back to the nearest
// vertex of a coarser neighbour. A ring beyond that range repeats the edge, for the water's sides.
LATTICE_FUNCTION ivec2 getLatticePoint(WaterChunk chunk, ivec2 vertex) {
    ivec2 point = clamp(vertex * chunk.stride, 0, kChunkSpan);
    ivec2 stride = chunk.stride;
    if (point.x % kChunkSpan == 0)
        stride.y = point.x == 0 ? chunk.edgeStrides.x : chunk.edgeStrides.y;
    if (point.y % kChunkSpan == 0)
        stride.x = point.y == 0 ? chunk.edgeStrides.z : chunk.edgeStrides.w;
    return chunk.corner + (point & -stride);
}

// Whether a vertex of that ring lies at the foot of the water's side.
LATTICE_FUNCTION bool isOnBed(WaterChunk chunk, ivec2 vertex) {
    ivec2 point = chunk.corner + vertex * chunk.stride;
    return clamp(point, ivec2(0), chunk.latticeSize) != point;
}

// A chunk is a triangle strip for each row. Every diagonal runs from low to high, or the triangles
// in the maximum corner would fold over.
LATTICE_FUNCTION ivec2 getStripVertex(int row, int index) {
    return ivec2(index / 2 - 1, row - index % 2);
}

// The vertices in a strip, and the strips.
LATTICE_FUNCTION ivec2 getStripCounts(WaterChunk chunk) {
    ivec2 segments = getSegmentCounts(chunk);
    return ivec2(2 * (segments.x + 3), segments.y + 2);
}

// From -1 to 1 across the water. A round one has its square lattice pressed into a disc.
LATTICE_FUNCTION vec2 toUnitPosition(ivec2 point, ivec2 latticeSize, bool isRound) {
    vec2 square = vec2(2 * point - latticeSize) / vec2(latticeSize);
    vec2 other = vec2(square.y, square.x);
    return isRound ? square * sqrt(1.0F - 0.5F * other * other) : square;
}

#ifdef __cplusplus
} // namespace wildfire::water::mesh
#endif

#endif
