#include "sand/cpu/activity.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace wildfire::sand {
namespace {

/// The strips that contain these rows of the left and right halves.
std::uint32_t getStripsOfRows(std::uint32_t leftRows, std::uint32_t rightRows) {
    constexpr std::uint32_t kLeftStrips = 0x55555555;
    return ((leftRows | (leftRows >> 1U)) & kLeftStrips) |
           ((rightRows | (rightRows << 1U)) & ~kLeftStrips);
}

} // namespace

ActivityTracker::ActivityTracker(std::uint32_t tileColumns, std::uint32_t tileRows, bool hasWindow)
    : tileColumns_(tileColumns),
      tileRows_(tileRows),
      pendingStrips_(std::size_t{tileColumns} * tileRows),
      awakeTickCounts_(pendingStrips_.size()),
      changedTiles_(tileColumns * tileRows) {
    awakeTiles_.reserve(pendingStrips_.size());
    mergeBuffer_.reserve(pendingStrips_.size());
    movedTiles_.reserve(hasWindow ? pendingStrips_.size() : 0);
}

/// The top and left borders are stepped too, for the blocks that hang over the grid's edge.
template <typename Visit>
void ActivityTracker::forEachSteppedTile(const Visit& visit) const {
    for (std::uint32_t row = 0; row + 1 < tileRows_; ++row) {
        for (std::uint32_t column = 0; column + 1 < tileColumns_; ++column)
            visit((row * tileColumns_) + column);
    }
}

void ActivityTracker::scheduleAll() {
    forEachSteppedTile([&](std::uint32_t tile) {
        pendingStrips_[tile] = {{{kAllStrips, kAllStrips}, {kAllStrips, kAllStrips}}};
        wakeTile(tile, kPhaseCount);
    });
}

void ActivityTracker::renewAwakeTiles() {
    for (const std::uint32_t tile : awakeTiles_)
        awakeTickCounts_[tile] = kPhaseCount + 1;
}

inline void ActivityTracker::wakeTile(std::uint32_t tile, std::uint8_t tickCount) {
    if (std::exchange(awakeTickCounts_[tile], tickCount) == 0)
        awakeTiles_.push_back(tile);
}

void ActivityTracker::moveWindow(const SandParams& previous, const SandParams& grid) {
    movedTiles_.clear();
    for (const std::uint32_t tile : awakeTiles_)
        movedTiles_.push_back({fromStoredTile(grid, toStoredTile(previous, tile)),
                               std::exchange(pendingStrips_[tile], {}),
                               std::exchange(awakeTickCounts_[tile], 0)});
    awakeTiles_.clear();
    for (const auto& [tile, strips, tickCount] : movedTiles_) {
        if (tile % tileColumns_ + 1 < tileColumns_ && tile / tileColumns_ + 1 < tileRows_) {
            pendingStrips_[tile] = strips;
            wakeTile(tile, tickCount);
        }
    }
}

inline void ActivityTracker::scheduleRows(std::uint32_t tile, std::uint32_t offsetX,
                                          std::uint32_t leftRows, std::uint32_t rightRows) {
    pendingStrips_[tile][offsetX][0] |= getStripsOfRows(leftRows, rightRows);
    pendingStrips_[tile][offsetX][1] |= getStripsOfRows(leftRows >> 1U, rightRows >> 1U);
    // At an odd y offset, row 0 is in the last strips of the tile above.
    pendingStrips_[tile - tileColumns_][offsetX][1] |=
        getStripsOfRows(leftRows << 31U, rightRows << 31U);
}

void ActivityTracker::recordChanges(std::uint32_t tile, const ChangedRows& changes) {
    const auto& [seam, interior] = changes;
    if (changes.isEmpty())
        return;
    scheduleRows(tile, 0, seam[0] | interior[0], seam[1] | interior[1]);
    scheduleRows(tile, 1, interior[0] | seam[1], interior[1]);
    scheduleRows(tile - 1, 1, 0, seam[0]);
    markChanged(tile);
}

void ActivityTracker::markChanged(std::uint32_t tile) {
    if (!changedTiles_.insert(tile))
        return;
    wakeTile(tile - tileColumns_ - 1);
    wakeTile(tile - tileColumns_);
    wakeTile(tile - 1);
    wakeTile(tile);
}

void ActivityTracker::sortAwakeTiles() {
    const auto unsorted = std::ranges::is_sorted_until(awakeTiles_);
    if (unsorted == awakeTiles_.end())
        return;
    std::sort(unsorted, awakeTiles_.end());
    mergeBuffer_.clear();
    std::merge(awakeTiles_.begin(), unsorted, unsorted, awakeTiles_.end(),
               std::back_inserter(mergeBuffer_));
    awakeTiles_.swap(mergeBuffer_);
}

void ActivityTracker::takeSteps(std::uint32_t tick, std::vector<TileUpdate>& steps) {
    if (!isSleepEnabled_) {
        forEachSteppedTile([&](std::uint32_t tile) { steps.push_back({tile, kAllStrips}); });
        return;
    }
    sortAwakeTiles();
    for (const std::uint32_t tile : awakeTiles_) {
        std::uint32_t& strips = pendingStrips_[tile][getPhaseOffsetX(tick)][getPhaseOffsetY(tick)];
        if (strips != 0)
            steps.push_back({tile, std::exchange(strips, 0)});
    }
}

void ActivityTracker::recordStep(std::uint32_t tick, const TileUpdate& step) {
    const std::uint32_t offsetX = getPhaseOffsetX(tick);
    const std::uint32_t offsetY = getPhaseOffsetY(tick);
    if (step.strips != 0) {
        pendingStrips_[step.tile][offsetX][offsetY] |= step.strips;
        wakeTile(step.tile);
    }

    const auto recordRows = [&](std::uint32_t tile, const auto& shiftRows) {
        const auto& [seam, interior] = step.changes;
        ChangedRows changes = {.seam = {shiftRows(seam[0]), shiftRows(seam[1])},
                               .interior = {shiftRows(interior[0]), shiftRows(interior[1])}};
        if (offsetX != 0) {
            // Each strip ends with the next seam.
            recordChanges(tile + 1, {.seam = {changes.seam[1], 0}});
            changes.seam = {0, changes.seam[0]};
        }
        recordChanges(tile, changes);
    };
    recordRows(step.tile, [&](std::uint32_t rows) { return rows << offsetY; });
    if (offsetY != 0)
        recordRows(step.tile + tileColumns_, [](std::uint32_t rows) { return rows >> 31U; });
}

void ActivityTracker::finishTick() {
    changedTiles_.clear();
    std::erase_if(awakeTiles_, [&](std::uint32_t tile) { return --awakeTickCounts_[tile] == 0; });
}

std::uint64_t ActivityTracker::bytes() const {
    return getCapacityBytes(pendingStrips_, awakeTickCounts_, movedTiles_) +
           (2 * pendingStrips_.size() * sizeof(std::uint32_t)) + changedTiles_.bytes();
}

} // namespace wildfire::sand
