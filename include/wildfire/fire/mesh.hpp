// An engine's own triangles as cells, and the fire at their vertices. Link wildfire::fire;
// docs/meshes.md is the guide.
//
//     const FireBox values = voxelise(colliders, placement, {.box = chunk});
//     fire.queueBox(values.box, values.content());
#pragma once

#include <wildfire/fire/box.hpp>
#include <wildfire/world/placement.hpp>

#include <optional>
#include <span>
#include <vector>

namespace wildfire {

class FireSim;

/// An affine transform, as the columns of its matrix. It may scale, shear and mirror.
struct MeshTransform {
    Vector3 xAxis = {1, 0, 0};
    Vector3 yAxis = {0, 1, 0};
    Vector3 zAxis = {0, 0, 1};
    Vector3 translation = {};
};

struct TriangleMesh {
    std::span<const Vector3> positions = {};
    std::span<const std::uint32_t> indices = {}; ///< Three a triangle, anticlockwise from outside.
    MeshTransform transform = {};                ///< To the world of GridPlacement, where y is up.

    Cell cell = cells::kTimber; ///< What each of its cells becomes.
    Material material = Material({.kind = MaterialKind::Building});
    bool isSolid = true; ///< Whether its closed surfaces are filled.
};

/// The bounding box of the cells that the meshes cover, or nothing if they have no triangles.
std::optional<Box> findCoveredBox(std::span<const TriangleMesh> meshes,
                                  const GridPlacement& placement);

/// Returns `background` with the meshes written over it. Its empty `cells` or `materials` start as
/// air. The meshes may extend past its box, and adjacent boxes join without a seam. Throws
/// InvalidArgument for an index out of range, or a position that is not finite or is 2^22 cells
/// from the box.
FireBox voxelise(std::span<const TriangleMesh> meshes, const GridPlacement& placement,
                 FireBox background);

/// The cell that a vertex shows.
struct VertexBinding {
    Position cell = {};
    int initialFuel = 0;

    bool operator==(const VertexBinding&) const = default;
};

/// Each channel is 0 to 255, so that it can be uploaded as a vertex colour.
struct VertexFire {
    std::uint8_t charring = 0; ///< The fraction of the initial fuel that is gone.
    std::uint8_t heat = 0;     ///< 255 is 15.
    std::uint8_t flame = 0;    ///< The heat of a burning cell, and 0 for any other.
    std::uint8_t wetness = 0;  ///< 255 is 3.

    bool operator==(const VertexFire&) const = default;
};

/// Binds each of the mesh's positions to the nearest solid cell that is within a cell of it,
/// preferring those equal to `mesh.cell`. `unburntCells` has the initial value of each cell of
/// `box`, so bindings stay valid over saves and restores.
std::vector<VertexBinding> bindVertices(const TriangleMesh& mesh, const GridPlacement& placement,
                                        const Box& box, std::span<const Cell> unburntCells);

/// For a host that follows the cells by their deltas or with FireSim::watch, and so never waits.
VertexFire getVertexFire(const VertexBinding& binding, Cell cell, const FireRules& rules);

/// Sets one of `values` for each binding; it waits as FireSim::query does. If the fire has a world
/// origin, the bindings count world cells. The values of those outside the grid are left unchanged.
void sampleVertices(const FireSim& fire, std::span<const VertexBinding> bindings,
                    std::span<VertexFire> values);

} // namespace wildfire
