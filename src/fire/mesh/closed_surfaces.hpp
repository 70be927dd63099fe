// Finds the connected components of a triangle mesh that enclose a volume.
#pragma once

#include "fire/mesh/fixed_mesh.hpp"

namespace wildfire::meshes {

enum class Closure : std::uint8_t {
    Open,
    Oriented,   ///< Each edge is used equally often in both directions.
    Unoriented, ///< Each edge is used an even number of times, but the winding is inconsistent.
};

/// The closure of each vertex's component. Vertices at equal positions are joined, and an edge that
/// is parallel to an axis may have T-junctions.
std::vector<Closure> findClosures(const FixedMesh& mesh);

} // namespace wildfire::meshes
