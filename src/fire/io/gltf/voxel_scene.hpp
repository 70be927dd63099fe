// A scene's triangles in a grid, and the passes that make a map of them, by their files.
#pragma once

#include "fire/io/gltf/scene.hpp"
#include "fire/mesh/coverage.hpp"

namespace wildfire::gltf {

/// One primitive of one instance of a node's mesh.
struct PartSource {
    std::size_t node = 0;
    std::size_t instance = 0;
    const Primitive* primitive = nullptr;
};

/// The cosine of a slope that counts as level.
inline constexpr double kMinLevelCosine = 0.98;

struct VoxelScene {
    std::vector<meshes::Part> parts = {};
    std::vector<PartSource> sources = {}; ///< One for each part.
    Box box = {};                         ///< Of the grid, in the parts' cells.
    meshes::Coverage coverage = {Grid()};

    // voxel_scene.cpp

    /// Whether it is on a surface whose slope has a cosine above `minCosine`.
    bool isFacingUp(std::uint32_t cell, double minCosine) const;

    /// The base colour, as 0xRRGGBB, of the point of the cell's triangle nearest to its centre.
    /// The cell must not be empty.
    int sampleColour(const Scene& scene, std::uint32_t cell) const;
};

// ground.cpp

using CellPredicate = std::function<bool(std::uint32_t cell)>;

/// The top layer of each column's ground, or -1 where it has none. Water is never ground, because a
/// sea is often one plane under the whole terrain.
std::vector<int> findGroundLayers(const VoxelScene& voxels, const CellPredicate& isWater);

/// Gives sheets their volume: fills the air under a water surface, and under terrain that has
/// nothing below it. Also makes soil of the cover under anything that does not burn.
void completeGround(FireMap& map, const VoxelScene& voxels, std::span<const int> groundLayers);

// entities.cpp

/// Nothing if no node is an entity.
std::optional<Settlement> collectEntities(const Scene& scene, const VoxelScene& voxels,
                                          std::span<const std::string> patterns, GltfLevel& level);

} // namespace wildfire::gltf
