#include "fire/cpu/tile_slots.hpp"

#include <cstring>

namespace wildfire::fire {
namespace {

/// Fewer tiles are copied sooner than a worker wakes.
constexpr std::size_t kMinTilesInCopyTask = 64;

} // namespace

CpuTileSlots::CpuTileSlots(const CpuStorage& storage, cpu::ThreadPool& threadPool)
    : storage_(storage),
      threadPool_(threadPool),
      pages_(storage.layout.getTileCount(),
             (storage.hasTransport ? 4 : 1) * storage.layout.tileBytes + cpu::kCacheLineBytes),
      savedEpochs_(storage.tiles.size()) {}

void CpuTileSlots::grow(const SlotAllocator& slots) {
    pages_.grow(slots, [](std::size_t bytes) { return cpu::ZeroedArray<std::uint8_t>(bytes); });
    bytes_ = slots.getSlotCount() * pages_.slotBytes(); // The rest of a page is not resident.
}

void CpuTileSlots::release(SlotAllocator& slots) {
    pages_.release(slots);
    bytes_ = 0;
}

std::uint8_t* CpuTileSlots::getSlot(uint slot) const {
    return &pages_.pages()[slot / pages_.slotsInPage()]
                          [slot % pages_.slotsInPage() * pages_.slotBytes()];
}

std::size_t CpuTileSlots::assign(std::span<const uint> tiles, std::uint64_t epoch,
                                 std::span<SavedTile> freeSlots) const {
    std::size_t count = 0;
    for (const uint tile : tiles) {
        const uint storedTile = storage_.layout.getStoredIndex(tile);
        if (std::exchange(savedEpochs_[storedTile], epoch) != epoch)
            freeSlots[count++].tile = storedTile;
    }
    return count;
}

template <typename Copy>
void CpuTileSlots::forEachTile(std::span<const SavedTile> tiles, const Copy& copy) const {
    const TileLayout& layout = storage_.layout;
    threadPool_.parallelForRanges(
        tiles.size(), kMinTilesInCopyTask, [&](std::size_t first, std::size_t end) {
            for (const auto [storedIndex, slot] : tiles.subspan(first, end - first))
                copy(layout.getTileIndex(layout.findStoredTile(storedIndex)), storedIndex,
                     getSlot(slot));
        });
}

void CpuTileSlots::save(std::span<const SavedTile> tiles, std::uint64_t step) const {
    const std::size_t tileBytes = storage_.layout.tileBytes;
    const std::array planes = {storage_.getPlane(kCellStream, step),
                               storage_.getPlane(kTransportStream, step),
                               storage_.materialLowPlane(), storage_.materialHighPlane()};
    forEachTile(tiles, [&](uint tile, uint storedIndex, std::uint8_t* slot) {
        for (const std::uint8_t* plane : planes) {
            if (plane != nullptr)
                slot = std::copy_n(plane + storedIndex * tileBytes, tileBytes, slot);
        }
        const Activity activity = {storage_.frontier.getRows(tile),
                                   storage_.tiles[storedIndex].openAirRows};
        std::memcpy(slot, &activity, sizeof(activity));
    });
}

void CpuTileSlots::load(std::span<const SavedTile> tiles, std::uint64_t changedAt) const {
    const std::size_t tileBytes = storage_.layout.tileBytes;
    forEachTile(tiles, [&](uint tile, uint storedIndex, const std::uint8_t* slot) {
        const auto loadPlanes = [&](std::initializer_list<std::uint8_t*> planes) {
            for (std::uint8_t* plane : planes)
                std::copy_n(slot, tileBytes, plane + storedIndex * tileBytes);
            slot += tileBytes;
        };
        loadPlanes({storage_.getPlane(kCellStream, 0), storage_.getPlane(kCellStream, 1)});
        if (storage_.hasTransport) {
            loadPlanes(
                {storage_.getPlane(kTransportStream, 0), storage_.getPlane(kTransportStream, 1)});
            loadPlanes({storage_.materialLowPlane()});
            loadPlanes({storage_.materialHighPlane()});
        }
        Activity activity = {};
        std::memcpy(&activity, slot, sizeof(activity));
        storage_.tiles[storedIndex] = {.openAirRows = activity.openAirRows};
        storage_.markOverwritten(storedIndex, static_cast<uint>(changedAt));
        storage_.frontier.wake(tile, activity.awakeRows, true);
    });
}

} // namespace wildfire::fire
