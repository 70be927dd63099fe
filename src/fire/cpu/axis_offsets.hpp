#pragma once

#include "fire/cpu/tile_layout.hpp"

#include <array>
#include <vector>

namespace wildfire::fire {

/// TileLayout::getCellOffset as a sum of one table entry for each axis, which is far faster.
class AxisOffsets {
public:
    /// How far outside the grid a position may lie.
    static constexpr int kMargin = 8;

    struct View {
        std::array<const std::size_t*, 3> tables; ///< Each points at the entry of coordinate 0.
        std::size_t outsideOffset;

        std::size_t getOffset(int x, int y, int z) const {
            return std::min(tables[0][x] + tables[1][y] + tables[2][z], outsideOffset);
        }
    };

    explicit AxisOffsets(const TileLayout& layout) : outsideOffset_(layout.outsideOffset) {
        const std::array sides = {layout.shape.width, layout.shape.height, layout.shape.depth};
        for (std::size_t axis = 0; axis < sides.size(); ++axis)
            tables_[axis].assign(sides[axis] + 2 * kMargin, outsideOffset_);
        update(layout);
    }

    /// For the same layout with another placement.
    void update(const TileLayout& layout) {
        constexpr std::array kCoordinates = {&Coordinates::x, &Coordinates::y, &Coordinates::z};
        for (std::size_t axis = 0; axis < kCoordinates.size(); ++axis) {
            Placement placement;
            placement.rotation.*kCoordinates[axis] = layout.rotation.*kCoordinates[axis];
            placement.phase.*kCoordinates[axis] = layout.phase.*kCoordinates[axis];
            TileLayout alongAxis = layout;
            alongAxis.setPlacement(placement);
            for (Coordinates cell; layout.containsCell(cell); ++(cell.*kCoordinates[axis]))
                tables_[axis][kMargin + cell.*kCoordinates[axis]] = alongAxis.getCellOffset(cell);
        }
    }

    View getView() const {
        return {{&tables_[0][kMargin], &tables_[1][kMargin], &tables_[2][kMargin]}, outsideOffset_};
    }

private:
    std::array<std::vector<std::size_t>, 3> tables_;
    std::size_t outsideOffset_;
};

} // namespace wildfire::fire
