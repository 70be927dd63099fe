// Parts with fixed-point vertices, in the cells of a box.
#pragma once

#include "fire/mesh/geometry.hpp"

#include <wildfire/grid.hpp>

#include <optional>
#include <span>
#include <vector>

namespace wildfire::meshes {

/// Triangles that share a transform.
struct Part {
    std::span<const Vector3> positions;
    std::span<const std::uint32_t> indices;
    Affine toGrid;

    /// The closed surfaces of consecutive parts with an equal value are filled.
    std::optional<std::uint32_t> solid;

    std::uint32_t triangleCount() const { return static_cast<std::uint32_t>(indices.size() / 3); }

    VertexIndices getIndices(std::size_t triangle) const {
        return {indices[3 * triangle], indices[3 * triangle + 1], indices[3 * triangle + 2]};
    }

    /// Calls `visit(triangle, indices)`, with the winding of a mirrored part reversed.
    template <typename Visit>
    void forEachTriangle(const Visit& visit) const {
        const bool isMirrored = toGrid.isMirrored();
        for (std::uint32_t triangle = 0; triangle < triangleCount(); ++triangle) {
            const auto [a, b, c] = getIndices(triangle);
            visit(triangle, VertexIndices{a, isMirrored ? c : b, isMirrored ? b : c});
        }
    }

    /// A triangle with a repeated position, such as a join in a strip, covers nothing.
    bool isCollapsed(const VertexIndices& triangle) const {
        const auto [a, b, c] = triangle;
        return positions[a] == positions[b] || positions[b] == positions[c] ||
               positions[c] == positions[a];
    }
};

struct FixedMesh {
    std::span<const Part> parts = {};
    std::vector<FixedPoint> vertices = {}; ///< Those of each part in turn.

    /// Calls `visit(triangle, indices)` unless it is collapsed. Both count through all the parts.
    template <typename Visit>
    void forEachTriangle(const Visit& visit) const {
        std::uint32_t firstTriangle = 0;
        std::uint32_t firstVertex = 0;
        for (const Part& part : parts) {
            part.forEachTriangle([&](std::uint32_t triangle, const VertexIndices& indices) {
                const auto [a, b, c] = indices;
                if (!part.isCollapsed(indices))
                    visit(firstTriangle + triangle,
                          VertexIndices{firstVertex + a, firstVertex + b, firstVertex + c});
            });
            firstTriangle += part.triangleCount();
            firstVertex += static_cast<std::uint32_t>(part.positions.size());
        }
    }
};

} // namespace wildfire::meshes
