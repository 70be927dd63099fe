#include <wildfire/grid.hpp>

#include "base/checks.hpp"

namespace wildfire {

std::string toString(Size size) {
    return formatText("{}x{}x{}", size.width, size.height, size.depth);
}

Grid::Grid(Size size) : size_(size) {
    requireRange("width", size.width, 1, kMaxSide);
    requireRange("height", size.height, 1, kMaxSide);
    requireRange("depth", size.depth, 1, kMaxSide);

    const std::int64_t count = std::int64_t{size.width} * size.height * size.depth;
    if (count > kMaxCells)
        fail(ErrorCode::LimitExceeded, "a {} grid has {} cells, and the limit is {}",
             toString(size), count, kMaxCells);
    cellCount_ = static_cast<std::uint32_t>(count);
}

Position Grid::position(std::uint32_t index) const {
    requireRange("cell index", index, 0, cellCount_ - 1);
    const int row = static_cast<int>(index) / width();
    return {static_cast<int>(index) % width(), row % height(), row / height()};
}

void Grid::throwOutside(Position position) const {
    fail(ErrorCode::InvalidArgument, "{},{},{} is outside the {} grid", position.x, position.y,
         position.z, toString(size_));
}

} // namespace wildfire
