#include "sand/cpu/tile_slots.hpp"

#include <algorithm>
#include <cstring>

namespace wildfire::sand {
namespace {

constexpr std::size_t kTileRowBytes = kTileSide * sizeof(std::uint16_t);

/// Fewer tiles are copied sooner than a worker wakes.
constexpr std::size_t kMinTilesPerCopyTask = 32;

std::uint64_t loadFourCells(const std::uint16_t* cells) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, cells, sizeof(bits));
    return bits;
}

ChangedRows loadStates(const std::uint32_t* slot, std::uint32_t* states, std::size_t pitch) {
    ChangedRows changes;
    for (std::size_t row = 0; row < kTileSide; ++row) {
        for (std::size_t half = 0; half < 2; ++half) {
            const std::uint32_t* const saved = slot + (row * kTileSide) + (half * kStripWidth);
            std::uint32_t* const target = states + (row * pitch) + (half * kStripWidth);
            const bool isInteriorEqual = std::equal(saved + 1, saved + kStripWidth, target + 1);
            changes.seam[half] |= std::uint32_t{*saved != *target} << row;
            changes.interior[half] |= std::uint32_t{!isInteriorEqual} << row;
            std::copy_n(saved, kStripWidth, target);
        }
    }
    return changes;
}

} // namespace

CpuTileSlots::CpuTileSlots(const CellGrid& grid, cpu::ThreadPool& threadPool)
    : grid_(grid),
      threadPool_(threadPool),
      pages_(grid.tileCount(), kTileSide * kTileRowBytes),
      statePages_(grid.tileCount(), kTileCellCount * sizeof(std::uint32_t)),
      savedEpochs_(grid.tileCount()) {}

void CpuTileSlots::grow(const SlotAllocator& slots) {
    pages_.grow(slots, [](std::size_t bytes) {
        return cpu::ZeroedArray<std::uint16_t>(bytes / sizeof(std::uint16_t));
    });
    // A slot that was saved before the grid had states has the right ones: 0.
    if (grid_.hasStates())
        statePages_.grow(slots, [](std::size_t bytes) {
            return cpu::ZeroedArray<std::uint32_t>(bytes / sizeof(std::uint32_t));
        });
    // The rest of a page is not resident.
    bytes_ = slots.getSlotCount() *
             (pages_.slotBytes() + (grid_.hasStates() ? statePages_.slotBytes() : 0));
}

void CpuTileSlots::release(SlotAllocator& slots) {
    pages_.release(slots);
    statePages_.release(slots);
    bytes_ = 0;
}

void CpuTileSlots::startSubmission(std::uint64_t epoch, std::span<SavedTile> freeSlots) {
    epoch_ = epoch;
    freeSlots_ = freeSlots;
    assignedCount_ = 0;
    savedCount_ = 0;
}

void CpuTileSlots::saveAssigned() {
    save(freeSlots_.first(assignedCount_).subspan(std::exchange(savedCount_, assignedCount_)));
}

template <typename Copy>
void CpuTileSlots::forEachTile(std::span<const SavedTile> tiles, const Copy& copy) const {
    if (tiles.empty())
        return;
    const std::size_t taskCount = std::max<std::size_t>(tiles.size() / kMinTilesPerCopyTask, 1);
    threadPool_.parallelFor(taskCount, [&](std::size_t task, std::size_t) {
        const std::size_t end = tiles.size() * (task + 1) / taskCount;
        for (std::size_t index = tiles.size() * task / taskCount; index < end; ++index) {
            const auto [tile, slot] = tiles[index];
            const std::size_t page = slot / pages_.slotsInPage();
            const std::size_t offset = slot % pages_.slotsInPage() * std::size_t{kTileCellCount};
            copy(index, grid_.getStoredTileCells(tile), &pages_.pages()[page][offset],
                 grid_.hasStates() ? &statePages_.pages()[page][offset] : nullptr);
        }
    });
}

void CpuTileSlots::save(std::span<const SavedTile> tiles) const {
    forEachTile(tiles, [&](std::size_t, const std::uint16_t* cells, std::uint16_t* slot,
                           std::uint32_t* slotStates) {
        const std::size_t pitch = grid_.pitch();
        for (std::size_t row = 0; slotStates != nullptr && row < kTileSide; ++row)
            std::copy_n(grid_.getStates(cells + (row * pitch)), kTileSide,
                        slotStates + (row * kTileSide));
        for (std::size_t row = 0; row < kTileSide; ++row)
            std::memcpy(slot + (row * kTileSide), cells + (row * pitch), kTileRowBytes);
    });
}

void CpuTileSlots::load(std::span<const SavedTile> tiles, std::span<TileUpdate> updates) const {
    forEachTile(tiles, [&](std::size_t index, std::uint16_t* cells, const std::uint16_t* slot,
                           const std::uint32_t* slotStates) {
        const std::size_t pitch = grid_.pitch();
        ChangedRows changes;
        if (slotStates != nullptr)
            changes = loadStates(slotStates, grid_.getStates(cells), pitch);
        for (std::size_t half = 0; half < 2; ++half) {
            for (std::size_t row = 0; row < kTileSide; ++row) {
                const std::uint16_t* const saved = slot + (row * kTileSide) + (half * kStripWidth);
                std::uint16_t* const target = cells + (row * pitch) + (half * kStripWidth);
                const auto getDifference = [&](std::size_t column) {
                    return loadFourCells(saved + column) ^ loadFourCells(target + column);
                };
                const std::uint64_t interiorDifference = (getDifference(0) >> 16U) |
                                                         getDifference(4) | getDifference(8) |
                                                         getDifference(12);
                changes.seam[half] |= std::uint32_t{*saved != *target} << row;
                changes.interior[half] |= std::uint32_t{interiorDifference != 0} << row;
                std::memcpy(target, saved, kTileRowBytes / 2);
            }
        }
        updates[index] = {.tile = fromStoredTile(grid_.params(), tiles[index].tile),
                          .changes = changes};
    });
}

} // namespace wildfire::sand
