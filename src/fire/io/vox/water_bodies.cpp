// Separates water from the buildings that share its palette entries.
#include "fire/io/vox/passes.hpp"

#include "base/positions.hpp"

#include <queue>

namespace wildfire::vox {
namespace {

class WaterSeparator {
public:
    WaterSeparator(VoxelGrid& voxels, const PaletteHues& hues,
                   std::span<const MaterialKind> entryKinds)
        : voxels_(voxels), hues_(hues), entryKinds_(entryKinds) {}

    /// If `start` is on a water surface, flood-fills from it horizontally and downward.
    void fillWaterBody(Position start, Voxel startVoxel) {
        if (!startVoxel.isGround || !isUnassignedBlue(startVoxel))
            return;
        // For an entry that is mostly a building, this excludes doorsteps and floors.
        if (!hasWaterEntry(startVoxel) && (voxels_.hasOpenSide(start) || isCovered(start)))
            return;
        setKind(start, MaterialKind::Water);
        std::queue<Position> frontier;
        for (frontier.push(start); !frontier.empty(); frontier.pop()) {
            const Position position = frontier.front();
            const int index = voxels_.get(position).index;
            for (const Position next : getFaceNeighbours(position)) {
                const Voxel voxel = voxels_.get(next);
                if (next.z > position.z || !isUnassignedBlue(voxel))
                    continue;
                // Another blue is a deeper shade if it lies below, and may be a hull otherwise.
                if (next.z < position.z || voxel.index == index || hasWaterEntry(voxel)) {
                    setKind(next, MaterialKind::Water);
                    frontier.push(next);
                }
            }
        }
    }

    /// Classifies the component at `start`, if its entry is water and no flood fill reached it.
    void classifyComponent(Position start, Voxel startVoxel,
                           const InferComponentKind& inferComponentKind) {
        constexpr std::size_t kMinBuildingVolume = 8;
        constexpr int kMaxWaterfallThickness = 2;
        if (!isUnassignedBlue(startVoxel) || !hasWaterEntry(startVoxel))
            return;
        std::vector<Position> component = {start};
        setKind(start, MaterialKind::Building);
        bool touchesWater = false;
        // The loop appends to the list.
        for (std::size_t index = 0; index < component.size(); ++index) {
            for (const Position next : getFaceNeighbours(component[index])) {
                const Voxel voxel = voxels_.get(next);
                touchesWater = touchesWater || voxel.kind() == MaterialKind::Water;
                if (isUnassignedBlue(voxel) && hasWaterEntry(voxel)) {
                    setKind(next, MaterialKind::Building);
                    component.push_back(next);
                }
            }
        }
        const auto [west, east] = std::ranges::minmax(component, {}, &Position::x);
        const auto [south, north] = std::ranges::minmax(component, {}, &Position::y);
        const bool isThin = std::min(east.x - west.x, north.y - south.y) < kMaxWaterfallThickness;
        // Spray, fountains and waterfalls have no surface above them.
        if (component.size() < kMinBuildingVolume || (isThin && touchesWater) ||
            inferComponentKind(component) == MaterialKind::Water) {
            for (const Position position : component)
                setKind(position, MaterialKind::Water);
        }
    }

private:
    bool isUnassignedBlue(Voxel voxel) const {
        return hues_[voxel.index] == Hue::Blue && voxel.kind() == MaterialKind::Air;
    }

    bool hasWaterEntry(Voxel voxel) const {
        return entryKinds_[voxel.index] == MaterialKind::Water;
    }

    bool isCovered(Position position) const {
        constexpr int kMaxCeilingHeight = 256;
        for (int height = 1; height <= kMaxCeilingHeight; ++height) {
            if (!voxels_.isOpen({position.x, position.y, position.z + height}))
                return true;
        }
        return false;
    }

    /// Unlike Voxel::withKind, it keeps the flags.
    void setKind(Position position, MaterialKind kind) {
        Voxel voxel = voxels_.get(position);
        voxel.kindBits = voxel.withKind(kind).kindBits;
        voxels_.set(position, voxel);
    }

    VoxelGrid& voxels_;
    const PaletteHues& hues_;
    std::span<const MaterialKind> entryKinds_;
};

} // namespace

void separateWater(VoxelGrid& voxels, const PaletteHues& hues,
                   std::span<const MaterialKind> entryKinds,
                   const InferComponentKind& inferComponentKind) {
    WaterSeparator separator(voxels, hues, entryKinds);
    voxels.forEachVoxel(
        [&](Position position, Voxel voxel) { separator.fillWaterBody(position, voxel); });
    voxels.forEachVoxel([&](Position position, Voxel voxel) {
        separator.classifyComponent(position, voxel, inferComponentKind);
    });
}

} // namespace wildfire::vox
