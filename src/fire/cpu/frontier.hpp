#pragma once

#include "cpu/zeroed_array.hpp"
#include "fire/cpu/shared_words.hpp"
#include "fire/cpu/tile_layout.hpp"

#include <utility>

namespace wildfire::fire {

/// Two RowSets: the rows that need the full step in the low half, and in the high half those that
/// need at least gas transport.
using WakeRows = std::uint64_t;

inline constexpr uint kGasRowsShift = 32;

/// The tiles that the next tick must visit, and the rows in them. A row sleeps only if stepping it
/// would change nothing.
class Frontier {
public:
    /// `layout` must outlive it.
    explicit Frontier(const TileLayout& layout);

    /// Schedules a visit even if `rows` is empty. If `isConcurrent`, other threads may call it too.
    void wake(uint tile, WakeRows rows, bool isConcurrent) const {
        setBits(nextRows_[tile], rows, isConcurrent);
        if (setBits(tileBits_[tile / kWordBits], Word{1} << tile % kWordBits, isConcurrent))
            setBits(groupBits_[tile / kGroupTiles], Word{1} << tile / kWordBits % kWordBits,
                    isConcurrent);
    }

    /// Wakes all rows of the tiles that hold a cell of `box` or a neighbour of one.
    void wakeAround(const Box& box) const;

    /// Wakes all rows of the tiles from `min` to `max`, as far as they lie in the grid.
    void wakeBox(Coordinates min, Coordinates max, bool isConcurrent) const;

    bool isAwake(uint tile) const {
        return (tileBits_[tile / kWordBits] >> tile % kWordBits & 1) != 0;
    }
    uint countAwakeTiles() const;

    /// Starts a tick: returns the awake tiles in ascending order, and empties the frontier.
    std::span<const uint> takeTiles();

    /// The tile's awake rows, in the tick that takeTiles() has started or else in the next.
    WakeRows getRows(uint tile) const { return currentRows_[tile] | nextRows_[tile]; }

    /// Call it once for each tile that takeTiles() returned.
    WakeRows takeRows(uint tile) const { return std::exchange(currentRows_[tile], 0); }

    std::uint64_t getBytes() const;

private:
    using Word = std::uint64_t;
    static constexpr uint kWordBits = 64;
    static constexpr uint kGroupTiles = kWordBits * kWordBits;

    template <typename Visit>
    void forEachNonZeroWord(const Visit& visit) const;

    const TileLayout& layout_;
    cpu::ZeroedArray<WakeRows> currentRows_;
    cpu::ZeroedArray<WakeRows> nextRows_;
    cpu::ZeroedArray<Word> tileBits_;
    cpu::ZeroedArray<Word> groupBits_; ///< One bit for each word of `tileBits_` that is not 0.
    cpu::ZeroedArray<uint> tiles_;
};

} // namespace wildfire::fire
