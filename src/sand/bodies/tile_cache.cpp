#include "sand/bodies/tile_cache.hpp"

#include "runtime/capacity.hpp"

#include <bit>
#include <cmath>

namespace wildfire::sand {
namespace {

constexpr double kMinFlow = 1.0 / 32;

} // namespace

void TileCache::start(const SandParams& grid, const SandMaterials& set) {
    grid_ = grid;
    columnCount_ = tilesAlong(grid.width);
    slots_.resize(std::size_t{columnCount_} * tilesAlong(grid.height));
    for (const std::uint32_t tile : tiles_)
        slots_[tile] = 0;
    tiles_.clear();
    rects_.clear();
    wordSlotCount_ = 1;

    materials_ = {};
    for (std::size_t id = 0; id < set.materials.size(); ++id) {
        const SandMaterial& material = set.materials[id];
        materials_[id] = {material.phase, static_cast<int>(std::lround(material.density)),
                          static_cast<int>(std::lround(1 / std::max(material.flow, kMinFlow)))};
    }
    materials_[kSandEmpty].phase = SandPhase::Gas;
}

void TileCache::requestTile(std::uint32_t tile) {
    if (slots_[tile] != 0)
        return;
    const auto [x, y] = getTileCorner(grid_, tile);
    rects_.push_back({x, y, kTileSide, kTileSide});
    tiles_.push_back(tile);
    slots_[tile] = static_cast<std::uint32_t>(tiles_.size());
}

void TileCache::requestWords(const SandRect& rect) {
    forEachOverlappedTile(grid_, rect, [&](std::uint32_t tile) { requestTile(tile); });
    wordSlotCount_ = static_cast<std::uint32_t>(tiles_.size()) + 1;
}

void TileCache::requestMaterials(std::uint32_t tile) {
    requestTile(tile);
}

void TileCache::fetch(CellReader& reader) {
    words_.assign(kTileCellCount, kSandWall);
    ids_.clear();
    reader.readMixed(rects_, wordSlotCount_ - 1, words_, ids_);
    editedRows_.assign(std::size_t{wordSlotCount_} * kTileSide, 0);
    ownedRows_.assign(editedRows_.size(), 0);
}

void TileCache::copyTerrain(std::uint32_t tile, std::span<SandId, kTileCellCount> ids) const {
    const std::uint32_t slot = slots_[tile];
    if (slot >= wordSlotCount_) {
        std::copy_n(&ids_[std::size_t{slot - wordSlotCount_} * kTileCellCount], kTileCellCount,
                    ids.begin());
        return;
    }
    const Index first = slot * kTileCellCount;
    for (Index cell = 0; cell < kTileCellCount; ++cell)
        ids[cell] = isOwned(first + cell) ? kSandEmpty : getId(first + cell);
}

void TileCache::appendWrites(WordWrites& writes) const {
    for (std::size_t slot = 1; slot < wordSlotCount_; ++slot) {
        std::uint32_t columns = 0;
        std::uint32_t rows = 0;
        for (std::size_t row = 0; row < kTileSide; ++row) {
            columns |= editedRows_[(slot * kTileSide) + row];
            rows |= std::uint32_t{editedRows_[(slot * kTileSide) + row] != 0} << row;
        }
        if (rows == 0)
            continue;
        const int left = std::countr_zero(columns);
        const int top = std::countr_zero(rows);
        const int width = static_cast<int>(std::bit_width(columns)) - left;
        const int height = static_cast<int>(std::bit_width(rows)) - top;
        writes.rects.push_back(
            {rects_[slot - 1].x + left, rects_[slot - 1].y + top, width, height});
        for (std::size_t row = top; std::cmp_less(row, top + height); ++row) {
            const SandWord* first = &words_[(((slot * kTileSide) + row) * kTileSide) + left];
            writes.words.insert(writes.words.end(), first, first + width);
        }
    }
}

std::uint64_t TileCache::getLoadBytes() const {
    return getSizeBytes(words_, ids_);
}

std::uint64_t TileCache::getHeapBytes() const {
    return getCapacityBytes(slots_, tiles_, rects_, words_, ids_, editedRows_, ownedRows_);
}

} // namespace wildfire::sand
