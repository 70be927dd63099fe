// Tracks which blocks the CPU back end must step.
//
// A strip is a row of eight blocks: 16x2 cells. In each phase, a tile has two columns of 16 strips,
// displaced by the phase's offset. A strip is stepped only if one of its blocks could change the
// last time (Outcome::canChange), or if one of its cells has changed since.
#pragma once

#include "sand/cpu/tile_set.hpp"
#include "sand/tile_geometry.hpp"

#include <array>

namespace wildfire::sand {

inline constexpr std::uint32_t kStripWidth = kTileSide / 2;

/// A strip mask has bit `row + half` for the strip that starts at an even `row` of a tile, in its
/// left (0) or right (1) half.
inline constexpr std::uint32_t kAllStrips = ~0U;

/// The changed cells of each half of a tile, with one bit per row. The seam is the column whose x
/// is a multiple of kStripWidth, and which therefore belongs to another strip in odd phases.
struct ChangedRows {
    std::array<std::uint32_t, 2> seam = {};
    std::array<std::uint32_t, 2> interior = {};

    static ChangedRows all() { return {.seam = {~0U, ~0U}, .interior = {~0U, ~0U}}; }

    bool isEmpty() const { return (seam[0] | seam[1] | interior[0] | interior[1]) == 0; }
};

/// The input and the result of stepping, painting or restoring one tile.
struct TileUpdate {
    std::uint32_t tile = 0;
    std::uint32_t strips = 0; ///< Those to step, and afterwards those that can change.
    ChangedRows changes = {}; ///< A step's are displaced by the phase's offset.
};

/// Allocates only in its constructor.
class ActivityTracker {
public:
    ActivityTracker(std::uint32_t tileColumns, std::uint32_t tileRows, bool hasWindow);

    /// Schedules every strip, as if all cells had changed in the previous tick.
    void scheduleAll();

    /// Keeps each awake tile awake as if it changed in the current tick, for a jump to a tick of
    /// another phase.
    void renewAwakeTiles();

    /// Renumbers the tiles between ticks, as the window moves from that of `previous` to that of
    /// `grid`.
    void moveWindow(const SandParams& previous, const SandParams& grid);

    /// Records changes to the cells of `tile` in the current tick.
    void recordChanges(std::uint32_t tile, const ChangedRows& changes);

    /// Lists `tile` in changedTiles() and wakes it, but schedules no strip.
    void markChanged(std::uint32_t tile);

    /// Appends the tiles that have strips to step in `tick`, in ascending order.
    void takeSteps(std::uint32_t tick, std::vector<TileUpdate>& steps);

    /// Records the result of an element of takeSteps.
    void recordStep(std::uint32_t tick, const TileUpdate& step);

    /// Clears changedTiles(), and removes the tiles that were at rest in all phases.
    void finishTick();

    std::span<const std::uint32_t> changedTiles() const { return changedTiles_.tiles(); }

    /// Equal to the count of the GPU's plan kernel.
    std::uint32_t awakeTileCount() const { return static_cast<std::uint32_t>(awakeTiles_.size()); }

    /// Makes takeSteps return every strip of every tile, without waking any.
    void disableSleep() { isSleepEnabled_ = false; }

    std::uint64_t bytes() const;

private:
    /// The strips to step, by a phase's x offset and y offset.
    using PendingStrips = std::array<std::array<std::uint32_t, 2>, 2>;

    struct AwakeTile {
        std::uint32_t tile = 0;
        PendingStrips strips = {};
        std::uint8_t tickCount = 0;
    };

    template <typename Visit>
    void forEachSteppedTile(const Visit& visit) const;

    void wakeTile(std::uint32_t tile, std::uint8_t tickCount = kPhaseCount + 1);
    void scheduleRows(std::uint32_t tile, std::uint32_t offsetX, std::uint32_t leftRows,
                      std::uint32_t rightRows);
    void sortAwakeTiles();

    std::uint32_t tileColumns_;
    std::uint32_t tileRows_;
    bool isSleepEnabled_ = true;
    std::vector<PendingStrips> pendingStrips_;
    std::vector<std::uint8_t> awakeTickCounts_; ///< Calls of finishTick until the tile sleeps.
    std::vector<std::uint32_t> awakeTiles_;
    std::vector<std::uint32_t> mergeBuffer_;
    std::vector<AwakeTile> movedTiles_; ///< Scratch for moveWindow.
    TileSet changedTiles_;
};

} // namespace wildfire::sand
