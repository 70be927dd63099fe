#include "sand/window.hpp"

#include "base/checks.hpp"

#include <algorithm>

namespace wildfire::sand {
namespace {

constexpr int kSignedTileSide = kTileSide;

/// Not a multiple of a small stride, so that nearby cells of the world have distinct indices.
constexpr std::uint32_t kWorldIndexStride = 0x6a09e667U;

int getPositiveRemainder(int value, int divisor) {
    return ((value % divisor) + divisor) % divisor;
}

/// A move along one axis, in the tile coordinates of tiles.h before the move.
struct AxisMove {
    AxisMove(std::uint32_t cellCount, int previousOrigin, int origin)
        : tileCount(static_cast<int>(tilesAlong(cellCount))),
          offset((origin / kSignedTileSide) - (previousOrigin / kSignedTileSide)),
          firstInner(std::max(1, offset + 2)),
          lastInner(std::min(tileCount - 2, offset + tileCount - 3)) {}

    bool isInGrid(int tile) const { return tile >= 1 && tile <= tileCount - 2; }
    bool isKept(int tile) const { return isInGrid(tile) && isInGrid(tile - offset); }
    bool isInner(int tile) const { return tile >= firstInner && tile <= lastInner; }

    /// The coordinate, after the move, of the tile that takes the storage of `tile`.
    int getSuccessor(int tile) const { return getPositiveRemainder(tile - offset, tileCount); }

    int tileCount;
    int offset;
    int firstInner; ///< These bound the kept tiles that are not along an edge of the new window.
    int lastInner;
};

} // namespace

void validateWorldOrigin(SandPoint worldOrigin) {
    constexpr int kMax = SandSettings::kMaxWorldCoordinate;
    requireRange("worldOrigin.x", worldOrigin.x, -kMax, kMax);
    requireRange("worldOrigin.y", worldOrigin.y, -kMax, kMax);
    if (worldOrigin.x % kSignedTileSide != 0 || worldOrigin.y % kSignedTileSide != 0)
        fail(ErrorCode::InvalidArgument,
             "worldOrigin is {},{}, but both coordinates must be multiples of {}", worldOrigin.x,
             worldOrigin.y, kSignedTileSide);
}

void validateWindow(const SandSettings& settings) {
    if (!settings.worldOrigin)
        return;
    validateWorldOrigin(*settings.worldOrigin);
    if (settings.width % kSignedTileSide != 0 || settings.height % kSignedTileSide != 0)
        fail(ErrorCode::InvalidArgument,
             "the grid is {}x{}, but with a worldOrigin both sides must be multiples of {}",
             settings.width, settings.height, kSignedTileSide);
}

void validateWindowMove(SandPoint worldOrigin, bool hasWindow) {
    if (!hasWindow)
        fail(ErrorCode::InvalidState,
             "the window cannot move, because SandSettings::worldOrigin was not set");
    validateWorldOrigin(worldOrigin);
}

SandParams makeParams(const SandSettings& settings) {
    const auto width = static_cast<std::uint32_t>(settings.width);
    SandParams grid = {.width = width,
                       .height = static_cast<std::uint32_t>(settings.height),
                       .seed = settings.seed,
                       .indexStride = settings.worldOrigin ? kWorldIndexStride : width};
    moveParams(grid, settings.worldOrigin.value_or(SandPoint()));
    return grid;
}

void moveParams(SandParams& grid, SandPoint worldOrigin) {
    const auto getRotation = [](int origin, std::uint32_t cellCount) {
        return static_cast<std::uint32_t>(getPositiveRemainder(
            origin / kSignedTileSide, static_cast<int>(tilesAlong(cellCount))));
    };
    grid.originX = static_cast<std::uint32_t>(worldOrigin.x);
    grid.originY = static_cast<std::uint32_t>(worldOrigin.y);
    grid.rotation =
        getRotation(worldOrigin.x, grid.width) | (getRotation(worldOrigin.y, grid.height) << 16U);
}

void appendMoveJobs(const SandParams& previous, const SandParams& grid, std::uint32_t outside,
                    std::vector<std::uint32_t>& words, std::vector<SandPoint>& departedCorners) {
    const SandPoint previousOrigin = getWorldOrigin(previous);
    const AxisMove alongX(grid.width, previousOrigin.x, getWorldOrigin(grid).x);
    const AxisMove alongY(grid.height, previousOrigin.y, getWorldOrigin(grid).y);
    for (int row = 0; row < alongY.tileCount; ++row) {
        for (int column = 0; column < alongX.tileCount; ++column) {
            if (alongY.isInner(row) && alongX.isInner(column)) {
                column = alongX.lastInner;
                continue;
            }
            const SandPoint successor = {alongX.getSuccessor(column), alongY.getSuccessor(row)};
            const bool wasInGrid = alongX.isInGrid(column) && alongY.isInGrid(row);
            const bool isInGrid = alongX.isInGrid(successor.x) && alongY.isInGrid(successor.y);
            const bool isKept = alongX.isKept(column) && alongY.isKept(row);
            if (!wasInGrid && !isInGrid)
                continue;
            std::uint32_t departedIndex = kDoesNotDepart;
            if (wasInGrid && !isKept) {
                departedIndex = static_cast<std::uint32_t>(departedCorners.size());
                departedCorners.push_back({previousOrigin.x + ((column - 1) * kSignedTileSide),
                                           previousOrigin.y + ((row - 1) * kSignedTileSide)});
            }
            const std::uint32_t fill = isInGrid ? kSandEmpty : outside;
            words.insert(words.end(), {packJobTile(successor.x, successor.y),
                                       isKept ? kKeepsCells : fill, departedIndex});
        }
    }
}

} // namespace wildfire::sand
