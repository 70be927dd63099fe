// Reads the materials of many rectangles in one readback.
#pragma once

#include "runtime/capacity.hpp"
#include "sand/storage.hpp"

#include <wildfire/sand.hpp>

#include <cstring>
#include <limits>

namespace wildfire::sand {

/// Appends the rectangles of the tiles from number `firstTile` on, until `rects` has `maxSize`.
void appendTileRects(const SandTiles& tiles, std::vector<SandRect>& rects, int firstTile = 0,
                     std::size_t maxSize = std::numeric_limits<std::size_t>::max());

/// The part of `rect` that is inside the grid, or an empty rectangle at 0,0. Throws if a side is
/// negative, or if `rect` has more cells than any grid.
SandRect clipReadRect(const SandRect& rect, const SandParams& grid);

/// Fills `target` with the cells of `rect`: `source` for its part `inside`, and wall for the rest.
/// The two may overlap, if `target` does not precede `source`.
template <typename Value>
void padWithWall(const SandRect& rect, const SandRect& inside, const Value* source, Value* target) {
    if (source == target && rect == inside)
        return;
    Value* end = target + (std::ptrdiff_t{rect.width} * rect.height);
    for (std::ptrdiff_t row = inside.height - 1; row >= 0; --row) {
        Value* const first = target + ((row + inside.y - rect.y) * rect.width) + inside.x - rect.x;
        std::memmove(first, source + (row * inside.width), inside.width * sizeof(Value));
        std::fill(first + inside.width, std::exchange(end, first), Value{kSandWall});
    }
    std::fill(target, end, Value{kSandWall});
}

/// Owns the result of its last read, and reuses that memory.
class RectReader {
public:
    std::span<const SandRectCells> read(Storage& storage, std::span<const SandRect> rects);

    std::uint64_t getLoadBytes() const { return getSizeBytes(cells_, results_); }
    std::uint64_t getHeapBytes() const { return getCapacityBytes(cells_, insideRects_, results_); }

private:
    std::vector<SandId> cells_;
    std::vector<SandRect> insideRects_;
    std::vector<SandRectCells> results_;
};

/// For a host that calls cells() for each changed tile in turn: a read of one such tile also reads
/// the next ones, which saves a GPU's round trip for each.
class TilePrefetcher {
public:
    /// `changed` belongs to the last tick submitted.
    void setChangedTiles(const SandTiles& changed);

    /// Call it when the grid changes.
    void invalidate();

    /// Empty unless `rect` is one of the changed tiles.
    std::span<const SandId> read(Storage& storage, const SandRect& rect);

    std::uint64_t getHeapBytes() const {
        return reader_.getHeapBytes() + getCapacityBytes(changedBits_, rects_);
    }

private:
    static constexpr std::size_t kMaxTileCount = 128;

    std::vector<std::uint32_t> changedBits_;
    SandTiles changed_;
    std::vector<SandRect> rects_;
    RectReader reader_;
    std::span<const SandRectCells> tiles_; ///< The last result of `reader_`.
};

} // namespace wildfire::sand
