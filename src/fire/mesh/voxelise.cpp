#include <wildfire/fire/mesh.hpp>

#include "base/checks.hpp"
#include "fire/mesh/coverage.hpp"
#include "fire/mesh/transform.hpp"

namespace wildfire {
namespace {

std::vector<meshes::Part> makeParts(std::span<const TriangleMesh> triangleMeshes,
                                    const GridPlacement& placement) {
    std::vector<meshes::Part> parts;
    for (const TriangleMesh& mesh : triangleMeshes) {
        const auto number = static_cast<std::uint32_t>(parts.size());
        parts.push_back({mesh.positions, mesh.indices, meshes::makeMeshToGrid(mesh, placement),
                         mesh.isSolid ? std::optional(number) : std::nullopt});
    }
    return parts;
}

template <typename Value>
void expandBackground(std::vector<Value>& values, const Grid& grid, const char* name) {
    if (!values.empty() && values.size() != grid.cellCount())
        fail(ErrorCode::InvalidArgument,
             "the background has {} {}, but its {} box needs {} or none", values.size(), name,
             toString(grid.size()), grid.cellCount());
    values.resize(grid.cellCount());
}

} // namespace

std::optional<Box> findCoveredBox(std::span<const TriangleMesh> meshes,
                                  const GridPlacement& placement) {
    return meshes::findCoveredBox(makeParts(meshes, placement));
}

FireBox voxelise(std::span<const TriangleMesh> meshes, const GridPlacement& placement,
                 FireBox background) {
    const Grid grid(background.box.size);
    expandBackground(background.cells, grid, "cells");
    expandBackground(background.materials, grid, "materials");
    const meshes::Coverage coverage =
        meshes::computeCoverage(makeParts(meshes, placement), background.box);
    for (std::uint32_t index = 0; index < grid.cellCount(); ++index) {
        if (coverage.isEmpty(index))
            continue;
        const TriangleMesh& mesh = meshes[coverage.getTriangle(index).part];
        background.cells[index] = mesh.cell;
        background.materials[index] = mesh.material;
    }
    return background;
}

} // namespace wildfire
