// Bins strokes by the tiles that they overlap, so that tiles are painted in parallel.
#pragma once

#include "runtime/change_queue.hpp"
#include "sand/state.hpp"
#include "sand/window.hpp"

#include <span>
#include <vector>

namespace wildfire::sand {

using PaintEntry = ChangeQueue<Paint>::Entry;

/// Jobs on distinct tiles. On a GPU, one dispatch of the paint kernel.
struct PaintPass {
    std::uint32_t jobsOffset = 0;
    std::uint32_t jobCount = 0;
};

/// A stroke's part in a tile that lies outside the window at the end of the tick.
struct DepartingStroke {
    int y = 0; ///< With `x`, the tile's corner in the world.
    int x = 0;
    std::uint32_t strokeOffset = 0;

    auto operator<=>(const DepartingStroke&) const = default;
};

class StrokeBins {
public:
    /// Appends to the input words and to the passes, which must run in order after the move to the
    /// window of `grid`. The first of `paints` refers to the window at `previousOrigin`. An id that
    /// is not below `materialCount` paints nothing.
    void add(std::span<const PaintEntry> paints, SandPoint previousOrigin, const SandParams& grid,
             std::uint32_t materialCount, std::vector<std::uint32_t>& words,
             std::vector<PaintPass>& passes);

    /// The same for effects, which refer to the window of `grid`.
    void addEffects(std::span<const ChangeQueue<SandEffect>::Entry> effects, const SandParams& grid,
                    std::vector<std::uint32_t>& words, std::vector<PaintPass>& passes);

    /// Those of the last add(), sorted.
    std::span<const DepartingStroke> departingStrokes() const { return departingStrokes_; }

    std::uint64_t getHeapBytes() const {
        return getCapacityBytes(entries_, sortedEntries_, bucketEnds_, departingStrokes_);
    }

private:
    /// `origin` is that of the window to which `paint` refers.
    void addPaint(const Paint& paint, SandPoint origin, const SandParams& grid,
                  std::vector<std::uint32_t>& words);

    /// A stable counting sort of `entries_` by the 16 bits of their tile at `shift`.
    void sortEntries(std::uint32_t shift, std::uint32_t bucketCount);
    PaintPass finishPass(const SandParams& grid, std::vector<std::uint32_t>& words);

    std::vector<std::pair<std::uint32_t, std::uint32_t>> entries_; ///< Tile, stroke offset.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> sortedEntries_;
    std::vector<std::uint32_t> bucketEnds_;
    std::vector<DepartingStroke> departingStrokes_;
};

} // namespace wildfire::sand
