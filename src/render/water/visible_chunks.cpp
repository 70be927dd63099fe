#include "render/water/visible_chunks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wildfire::render {

std::vector<WaterChunk> tessellate(const Outline& outline, const CameraBasis& basis) {
    std::vector<WaterChunk> chunks;
    water::mesh::tessellate(outline, basis.eye, basis.pixelAngle, chunks);
    return chunks;
}

bool mayBeVisible(const WaterChunk& chunk, const Outline& outline, const CameraBasis& basis) {
    const water::mesh::Patch patch = getPatch(chunk, outline);
    const vec3 offset = outline.getPoint((patch.minCorner + patch.maxCorner) / 2.0F) - basis.eye;
    const vec2 half = (patch.maxCorner - patch.minCorner) / 2.0F;
    return std::ranges::all_of(
        std::array{basis.right, -basis.right, basis.up, -basis.up}, [&](vec3 edge) {
            const vec3 inwards = glm::normalize(basis.forward - edge / glm::dot(edge, edge));
            const float radius = half.x * std::abs(glm::dot(outline.halfX, inwards)) +
                                 half.y * std::abs(glm::dot(outline.halfY, inwards));
            return glm::dot(offset, inwards) + radius + outline.reach >= 0;
        });
}

} // namespace wildfire::render
