#include "sand/gpu/mirror.hpp"

#include "sand/gpu/storage.hpp"

#include <algorithm>
#include <cstring>

namespace wildfire::sand {
namespace {

/// Writes one tile of `grid` as tile number `slot` of `words`.
void packTile(const CellGrid& grid, std::uint32_t tile, std::uint32_t slot,
              std::span<std::uint32_t> words) {
    const std::uint16_t* cells = grid.getStoredTileCells(tile);
    for (std::uint32_t row = 0; row < kTileSide; ++row, cells += grid.pitch()) {
        words[seamAddress(slot, row)] = cells[0];
        for (std::uint32_t run = 0; run < kTileRuns; ++run)
            std::memcpy(&words[runAddress(slot, run, row)], cells + (std::size_t{run} * kRunCells),
                        kRunCells * sizeof(*cells));
    }
}

/// The same for its state words.
void packTileStates(const CellGrid& grid, std::uint32_t tile, std::uint32_t slot,
                    std::span<std::uint32_t> words) {
    const std::uint32_t* states = grid.getStates(grid.getStoredTileCells(tile));
    for (std::uint32_t row = 0; row < kTileSide; ++row, states += grid.pitch()) {
        for (std::uint32_t column = 0; column < kTileSide; ++column)
            words[getStateAddress(slot, column, row)] = states[column];
    }
}

} // namespace

GpuMirror::GpuMirror(std::shared_ptr<gpu::Context> context, const SandParams& grid)
    : context_(std::move(context)),
      cells_(createCellBuffer(*context_, grid)),
      transfer_(*context_) {}

void GpuMirror::update(CpuStorage& storage) {
    storage.jobs().waitForAll();
    TileSet& staleTiles = storage.staleMirrorTiles();
    if (storage.grid().hasStates() && states_.size() == 0) {
        states_ = createStateBuffer(*context_, storage.grid().params());
        for (std::uint32_t tile = 0; tile < storage.grid().tileCount(); ++tile)
            staleTiles.insert(tile);
    }
    bundles_.clear();
    for (const std::uint32_t tile : staleTiles.tiles())
        bundles_.push_back(tile / kBundleTiles);
    std::ranges::sort(bundles_);
    bundles_.erase(std::ranges::unique(bundles_).begin(), bundles_.end());

    for (std::span<const std::uint32_t> remaining = bundles_; !remaining.empty();) {
        const auto count = std::min<std::size_t>(remaining.size(), kTilesPerBand / kBundleTiles);
        uploadBundles(storage.grid(), remaining.first(count));
        if (storage.grid().hasStates())
            uploadStates(storage.grid(), remaining.first(count));
        remaining = remaining.subspan(count);
    }
    staleTiles.clear();
}

void GpuMirror::uploadBundles(const CellGrid& grid, std::span<const std::uint32_t> bundles) {
    words_.resize(bundles.size() * kBundleWords);
    extents_.clear();
    std::uint32_t slot = 0;
    for (const std::uint32_t bundle : bundles) {
        extents_.push_back({bundle * kBundleBytes, kBundleBytes});
        for (std::uint32_t member = 0; member < kBundleTiles; ++member, ++slot) {
            const std::uint32_t tile = (bundle * kBundleTiles) + member;
            if (tile < grid.tileCount())
                packTile(grid, tile, slot, words_);
        }
    }
    transfer_.upload(std::as_bytes(std::span(words_)), cells_, extents_);
}

void GpuMirror::uploadStates(const CellGrid& grid, std::span<const std::uint32_t> bundles) {
    words_.resize(bundles.size() * kBundleTiles * kTileCellCount);
    extents_.clear();
    std::uint32_t slot = 0;
    for (const std::uint32_t bundle : bundles) {
        extents_.push_back(
            {kStateTileBytes * kBundleTiles * bundle, kStateTileBytes * kBundleTiles});
        for (std::uint32_t member = 0; member < kBundleTiles; ++member, ++slot) {
            const std::uint32_t tile = (bundle * kBundleTiles) + member;
            if (tile < grid.tileCount())
                packTileStates(grid, tile, slot, words_);
        }
    }
    transfer_.upload(std::as_bytes(std::span(words_)), states_, extents_);
}

} // namespace wildfire::sand
