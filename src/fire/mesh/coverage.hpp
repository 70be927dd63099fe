// The geometry of voxelisation: which triangle each cell of a box belongs to.
#pragma once

#include "fire/mesh/fixed_mesh.hpp"

namespace wildfire::meshes {

struct TriangleReference {
    std::uint32_t part = 0;
    std::uint32_t triangle = 0; ///< Within the part.
};

/// Its vectors have a value for each cell, in the order of `grid`.
struct Coverage {
    static constexpr std::uint16_t kEmpty = 0;
    static constexpr std::uint16_t kInterior = 1;

    Grid grid;
    /// kEmpty, kInterior, or more for a cell on a surface.
    std::vector<std::uint16_t> priorities = {};
    /// Numbered through all parts. An interior cell has the triangle above it.
    std::vector<std::uint32_t> triangles = {};
    /// The number of each part's first triangle.
    std::vector<std::uint32_t> firstTriangles = {};

    bool isEmpty(std::uint32_t cell) const { return priorities[cell] == kEmpty; }
    bool isInterior(std::uint32_t cell) const { return priorities[cell] == kInterior; }

    /// The cell must not be empty.
    TriangleReference getTriangle(std::uint32_t cell) const;
};

// Each of these throws InvalidArgument for an index or a position that is out of range.

/// The bounding box of the cells that the parts cover. Nothing if they cover none.
std::optional<Box> findCoveredBox(std::span<const Part> parts);

/// Also throws LimitExceeded if the triangles overlap so much that it would take minutes.
Coverage computeCoverage(std::span<const Part> parts, const Box& box);

} // namespace wildfire::meshes
