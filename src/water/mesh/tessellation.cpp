#include "water/mesh/tessellation.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace wildfire::water::mesh {
namespace {

constexpr float kChunkUnits = 12;
constexpr int kMaxChunks = 8;
constexpr int kMaxStrideRatio = 4;
constexpr std::array<ivec2, 4> kChunkSides = {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

vec2 getSideLengths(const Outline& outline) {
    return 2.0F * vec2(glm::length(outline.halfX), glm::length(outline.halfY));
}

float getDistance(const Patch& patch, const Outline& outline, glm::vec3 eye) {
    const auto along = [&](glm::vec3 axis) {
        return glm::dot(eye - outline.centre, axis) / glm::dot(axis, axis);
    };
    const vec2 under = {along(outline.halfX), along(outline.halfY)};
    return glm::distance(eye,
                         outline.getPoint(glm::clamp(under, patch.minCorner, patch.maxCorner)));
}

/// Returns the power of two that is nearest to `desired` on a logarithmic scale.
int roundStride(float desired) {
    const float possible = std::clamp(desired, 1.0F, static_cast<float>(kChunkSpan));
    return 1 << std::lround(std::log2(possible));
}

/// A chunk at the water's edge is its own neighbour there.
const WaterChunk& getNeighbour(const WaterChunk& chunk, ivec2 side,
                               const std::vector<WaterChunk>& chunks) {
    const ivec2 count = chunk.latticeSize / kChunkSpan;
    const ivec2 position = glm::clamp(chunk.corner / kChunkSpan + side, ivec2(0), count - 1);
    return chunks[position.y * count.x + position.x];
}

void refineBesideFineChunks(std::vector<WaterChunk>& chunks) {
    for (int reached = 1; reached < kChunkSpan; reached *= kMaxStrideRatio) {
        for (WaterChunk& chunk : chunks) {
            for (const ivec2 side : kChunkSides) {
                const ivec2 coarsest = getNeighbour(chunk, side, chunks).stride * kMaxStrideRatio;
                chunk.stride = glm::min(chunk.stride, coarsest);
            }
        }
    }
}

void matchEdges(std::vector<WaterChunk>& chunks) {
    for (WaterChunk& chunk : chunks) {
        for (int edge = 0; edge < 4; ++edge) {
            const ivec2 side = kChunkSides.at(edge);
            const ivec2 coarser = glm::max(chunk.stride, getNeighbour(chunk, side, chunks).stride);
            chunk.edgeStrides[edge] = side.x != 0 ? coarser.y : coarser.x;
        }
    }
}

} // namespace

Patch getPatch(const WaterChunk& chunk, const Outline& outline) {
    // The edges of a disc's chunks bulge most where they cross an axis, at a corner or half way.
    Patch patch;
    for (int point = 0; point < 9; ++point) {
        const ivec2 offset = ivec2(point % 3, point / 3) * (kChunkSpan / 2);
        const vec2 position =
            toUnitPosition(chunk.corner + offset, chunk.latticeSize, outline.isRound);
        patch = {glm::min(patch.minCorner, position), glm::max(patch.maxCorner, position)};
    }
    return patch;
}

ivec2 getChunkCounts(const Outline& outline) {
    const vec2 desired = glm::round(getSideLengths(outline) / kChunkUnits);
    return glm::clamp(desired, 1.0F, static_cast<float>(kMaxChunks));
}

void tessellate(const Outline& outline, glm::vec3 eye, float pixelAngle,
                std::vector<WaterChunk>& chunks) {
    const ivec2 count = getChunkCounts(outline);
    const ivec2 latticeSize = count * kChunkSpan;
    const vec2 latticeStep = getSideLengths(outline) / vec2(latticeSize);

    chunks.clear();
    for (int index = 0; index < count.x * count.y; ++index) {
        WaterChunk chunk = {.corner = ivec2(index % count.x, index / count.x) * kChunkSpan,
                            .latticeSize = latticeSize};
        const float distance = getDistance(getPatch(chunk, outline), outline, eye);
        const vec2 desired =
            std::max(distance * pixelAngle * outline.trianglePixels, outline.minEdge) / latticeStep;
        chunk.stride = {roundStride(desired.x), roundStride(desired.y)};
        chunks.push_back(chunk);
    }
    refineBesideFineChunks(chunks);
    matchEdges(chunks);
}

} // namespace wildfire::water::mesh
