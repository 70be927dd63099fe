// Distinguishes the terrain's surface from roofs and props, at any height in the scene.
#include "fire/io/vox/passes.hpp"

#include <limits>

namespace wildfire::vox {
namespace {

/// A connected set of voxels that are open above, with steps of at most one layer between them.
struct Surface {
    std::vector<Position> positions;
    std::uint64_t turfCount = 0;
    std::uint64_t blueCount = 0;
    std::uint64_t rootedCount = 0;
    std::uint64_t totalHeight = 0; ///< Above the scene's lowest layer.

    // The edges of its perimeter, by what lies beyond them.
    std::uint64_t wallEdgeCount = 0;
    std::uint64_t dropEdgeCount = 0;
    std::uint64_t boundaryEdgeCount = 0; ///< The end of the model.
};

/// Terrain has turf on it, or else nothing lies below its perimeter, unlike that of a roof.
bool isTerrain(const Surface& surface) {
    const std::uint64_t area = surface.positions.size();
    if (surface.turfCount * 16 >= area)
        return true;
    const std::uint64_t perimeter =
        surface.wallEdgeCount + surface.dropEdgeCount + surface.boundaryEdgeCount;
    if (surface.dropEdgeCount * 8 > perimeter)
        return false;
    const bool isRooted = surface.rootedCount * 2 >= area;
    const bool isBasin = surface.wallEdgeCount * 4 >= perimeter;
    // This excludes the roof of a building that is the whole model.
    const std::uint64_t height = surface.totalHeight / area;
    const bool isSlab = 4 * height * height < area;
    return surface.turfCount > 0 || (isRooted && isSlab) ||
           (isBasin && (isRooted || surface.blueCount * 2 >= area));
}

class GroundFinder {
public:
    GroundFinder(VoxelGrid& voxels, const PaletteHues& hues, int minLayer)
        : voxels_(voxels), hues_(hues), minLayer_(minLayer) {}

    void markSurfaceAt(Position start) {
        Surface surface;
        if (!addIfOpenAbove(surface, start))
            return;
        // The loop appends to the list.
        for (std::size_t next = 0; next < surface.positions.size(); ++next) {
            for (const Position side : getSideNeighbours(surface.positions[next]))
                crossEdge(surface, side);
        }
        if (surface.positions.empty() || !isTerrain(surface))
            return;
        for (const Position position : surface.positions) {
            Voxel voxel = voxels_.get(position);
            // A bridge or a deck has air under it. Water is often a single sheet.
            voxel.isGround = hues_[voxel.index] == Hue::Blue || voxel.isRooted ||
                             !voxels_.isOpen({position.x, position.y, position.z - 1});
            voxels_.set(position, voxel);
        }
    }

private:
    /// Returns whether `position` is a voxel that is open above. Adds it unless it is visited.
    bool addIfOpenAbove(Surface& surface, Position position) {
        Voxel voxel = voxels_.get(position);
        if (voxel.index == 0 || !voxels_.isOpen({position.x, position.y, position.z + 1}))
            return false;
        if (voxel.isVisited)
            return true;
        voxel.isVisited = true;
        voxels_.set(position, voxel);
        const Hue hue = hues_[voxel.index];
        surface.positions.push_back(position);
        surface.turfCount += hue == Hue::Green && isLying(voxels_, hues_, position) ? 1 : 0;
        surface.blueCount += hue == Hue::Blue ? 1 : 0;
        surface.rootedCount += voxel.isRooted;
        surface.totalHeight += position.z - minLayer_;
        return true;
    }

    void crossEdge(Surface& surface, Position side) {
        constexpr int kMaxDropHeight = 256;
        const auto [x, y, z] = side;
        for (const int step : {0, 1, -1}) {
            if (addIfOpenAbove(surface, {x, y, z + step}))
                return;
        }
        // The highest voxel of the adjacent column that is at most one layer higher.
        const int minZ = std::max(minLayer_, z - kMaxDropHeight);
        int topZ = z + 1;
        while (topZ >= minZ && voxels_.get({x, y, topZ}).index == 0)
            --topZ;
        if (topZ >= z)
            ++surface.wallEdgeCount;
        else
            ++(topZ >= minZ ? surface.dropEdgeCount : surface.boundaryEdgeCount);
    }

    VoxelGrid& voxels_;
    const PaletteHues& hues_;
    int minLayer_;
};

} // namespace

LayerRange markGround(VoxelGrid& voxels, const PaletteHues& hues) {
    LayerRange layers = {.min = std::numeric_limits<int>::max()};
    voxels.forEachVoxel([&](Position position, Voxel) {
        layers = {std::min(layers.min, position.z), std::max(layers.max, position.z)};
    });
    voxels.forEachVoxel([&](Position position, Voxel voxel) {
        const auto [x, y, z] = position;
        voxel.isRooted = z == layers.min || voxels.get({x, y, z - 1}).isRooted;
        voxels.set(position, voxel);
    });
    GroundFinder finder(voxels, hues, layers.min);
    voxels.forEachVoxel([&](Position position, Voxel) { finder.markSurfaceAt(position); });
    return layers;
}

bool isLying(const VoxelGrid& voxels, const PaletteHues& hues, Position position) {
    const Voxel voxel = voxels.get(position);
    const Voxel below = voxels.get({position.x, position.y, position.z - 1});
    return voxel.isRooted || (below.index != 0 && hues[below.index] != hues[voxel.index]);
}

} // namespace wildfire::vox
