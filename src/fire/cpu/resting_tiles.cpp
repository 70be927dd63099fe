#include "fire/cpu/resting_tiles.hpp"

namespace wildfire::fire {
namespace {

/// The amount of work that is worth a task.
constexpr std::size_t kTilesInRestTask = 128;

/// The union of the bits of a layer's words.
uint mergeWords(const std::uint8_t* layer) {
    std::uint8_t low = 0;
    std::uint8_t high = 0;
    for (std::size_t index = 0; index < kHighByteOffset; ++index) {
        low |= layer[index];
        high |= layer[kHighByteOffset + index];
    }
    return low | uint{high} << 8U;
}

TileActivity findActivity(const CpuStorage& storage, std::size_t tileOffset, uint step) {
    for (const uint stream : {kCellStream, kTransportStream})
        storage.layout.prefetchTile(storage.getPlane(stream, step - 1), tileOffset);
    uint cellBits = 0;
    for (std::size_t layer = tileOffset; layer < tileOffset + storage.layout.tileBytes;
         layer += kLayerBytes) {
        cellBits |= mergeWords(storage.getPlane(kCellStream, step - 1) + layer);
        if ((cellBits & kHeatBits) != 0 ||
            (storage.hasTransport &&
             mergeWords(storage.getPlane(kTransportStream, step - 1) + layer) != 0))
            return TileActivity::Active;
    }
    return getBitField(cellBits, kWaterShift, kWaterMax) != 0 ? TileActivity::Wet
                                                              : TileActivity::None;
}

/// Thread-safe.
void markNeighbourhood(const CpuStorage& storage, Coordinates tile, uint step) {
    const auto [x, y, z] = tile;
    forEachTileBetween({std::max(x, 1U) - 1, std::max(y, 1U) - 1, std::max(z, 1U) - 1},
                       {x + 1, y + 1, z + 1}, storage.layout.usedTiles, [&](Coordinates other) {
                           storeShared(storage.nearActivityAt[storage.layout.getTileIndex(other)],
                                       step);
                       });
}

} // namespace

// A tile that is not in the work list holds nothing that can affect another.
void skipRestingTiles(const CpuStorage& storage, cpu::ThreadPool& threadPool,
                      std::span<const uint> tiles, const TickState& state) {
    if (state.rules.rain > 0)
        return;
    const auto step = static_cast<uint>(state.step);
    const TileActivity minActivity =
        state.rules.drying > 0 ? TileActivity::Wet : TileActivity::Active;
    const auto forEachTile = [&](const auto& visit) {
        threadPool.parallelForRanges(
            tiles.size(), kTilesInRestTask, [&](std::size_t first, std::size_t end) {
                std::ranges::for_each(tiles.subspan(first, end - first), visit);
            });
    };
    forEachTile([&](uint tile) {
        const Coordinates position = storage.layout.getTilePosition(tile);
        if (!storage.layout.containsTile(position))
            return;
        TileActivity& activity = storage.getState(position).activity;
        if (activity == TileActivity::Unknown)
            activity = findActivity(storage, storage.layout.getTileOffset(position), step);
        if (activity >= minActivity)
            markNeighbourhood(storage, position, step);
    });
    forEachTile([&](uint tile) {
        if (storage.nearActivityAt[tile] == step)
            return;
        storage.frontier.takeRows(tile);
        // Only a step would bring it up to date.
        storage.tiles[storage.layout.getStoredIndex(tile)].openAirRows = 0;
    });
}

} // namespace wildfire::fire
