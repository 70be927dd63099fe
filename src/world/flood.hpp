#pragma once

#include "world/grid_mirror.hpp"
#include "world/water_layout.hpp"

namespace wildfire::world {

/// The cells that 3D water at rest covers. It is a flood fill within the bodies' volumes: it starts
/// at the cells under the open sky and those that are already soaked, passes through open cells,
/// and stops in solid ones. A body with no cell under the sky, being indoors, starts at all its
/// open cells above the ground.
class Flood {
public:
    Flood(const Ground& ground, const GridMirror& mirror, const WaterLayout& layout);

    bool covers(std::uint32_t cell) const { return isCovered_.test(cell); }

    /// A range of the covered cells, in the order covered, from index `first`.
    auto coveredCells(std::size_t first = 0) const {
        return std::views::iota(first, coveredCells_.size()) |
               std::views::transform([this](std::size_t index) { return coveredCells_[index]; });
    }

    /// Calls `visit` with the same array of each of `floods`.
    template <typename Visit, typename... Floods>
    static void forEachArray(const Visit& visit, Floods&... floods) {
        visit(floods.isInVolume_...);
        visit(floods.isAtWaterline_...);
        visit(floods.isCovered_...);
        visit(floods.coveredCells_...);
    }

    /// Continues the fill after `cell` has stopped being solid, and appends to `newlyCovered`.
    void openCell(const Ground& ground, const GridMirror& mirror, std::uint32_t cell,
                  std::vector<std::uint32_t>& newlyCovered);

private:
    void cover(std::uint32_t cell);
    void coverNeighbours(const Ground& ground, std::uint32_t cell);

    /// Returns whether the column has a cell under the open sky in the water's volume.
    bool coverFromAbove(const Ground& ground, const GridMirror& mirror, std::uint32_t column);

    /// Spreads from the covered cells at index `first` and later.
    void fill(const Ground& ground, const GridMirror& mirror, std::size_t first);

    VersionedBits isInVolume_;
    VersionedBits isAtWaterline_; ///< Ground that joins the volume if it is dug out.
    VersionedBits isCovered_;
    VersionedArray<std::uint32_t, 64> coveredCells_;
};

} // namespace wildfire::world
