// Splits a water surface into chunks, and chooses each chunk's level of detail.
#pragma once

#include "water/mesh/lattice.h"

#include <glm/vec3.hpp>

#include <vector>

namespace wildfire::water::mesh {

/// A water body's resting surface, in the same space as the eye.
struct Outline {
    glm::vec3 centre = {};
    glm::vec3 halfX = {}; ///< From the centre to an edge.
    glm::vec3 halfY = {};
    bool isRound = false;
    float reach = 0;          ///< How far waves and sides may lie from that surface.
    float trianglePixels = 0; ///< The length to aim for, on screen.
    float minEdge = 0;        ///< The least length to aim for, in the outline's space.

    /// `position` is from -1 to 1.
    glm::vec3 getPoint(vec2 position) const {
        return centre + position.x * halfX + position.y * halfY;
    }

    bool operator==(const Outline&) const = default;
};

/// The part of an outline that a chunk covers, from -1 to 1.
struct Patch {
    vec2 minCorner = vec2(1);
    vec2 maxCorner = vec2(-1);
};

Patch getPatch(const WaterChunk& chunk, const Outline& outline);

/// About 12 units each, and at most 8 an axis.
ivec2 getChunkCounts(const Outline& outline);

/// Overwrites `chunks` with every chunk, row by row. Neighbours differ by at most 4 times along
/// each axis. `pixelAngle` is the width of a pixel at a depth of 1.
void tessellate(const Outline& outline, glm::vec3 eye, float pixelAngle,
                std::vector<WaterChunk>& chunks);

} // namespace wildfire::water::mesh
