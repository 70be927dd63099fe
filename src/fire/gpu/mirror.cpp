#include "fire/gpu/mirror.hpp"

#include "fire/cpu/grid_tiles.hpp"

#include <bit>
#include <limits>

namespace wildfire::fire {
namespace {

/// Bounds the staging memory.
constexpr std::size_t kMaxTilesInUpload = 4096;

} // namespace

GpuMirror::GpuMirror(std::shared_ptr<gpu::Context> context, Size size, bool hasTransport)
    : state_(std::move(context), {.size = size, .transport = hasTransport}),
      transfer_(*state_.context) {}

void GpuMirror::update(const CpuStorage& storage, std::uint64_t step) {
    if (uploadedStep_ == step)
        return;
    // The tiles that `uploadedStep_` changed are included: the next tick overwrote their old plane.
    listChangedGridTiles(storage, step,
                         uploadedStep_ ? step - *uploadedStep_ + 1
                                       : std::numeric_limits<std::uint64_t>::max(),
                         changedTiles_);
    for (std::span<const uint> remaining = changedTiles_; !remaining.empty();) {
        const std::size_t count = std::min(remaining.size(), kMaxTilesInUpload);
        listRows(TileLayout(storage.layout.shape), remaining.first(count));
        remaining = remaining.subspan(count);
        for (const std::uint64_t planeStep : {step - 1, step}) {
            uploadRows(storage.layout, storage.getPlane(kCellStream, planeStep),
                       state_.getCellPlane(planeStep));
            uploadRows(storage.layout, storage.getPlane(kTransportStream, planeStep),
                       state_.getTransportPlane(planeStep));
        }
        uploadRows(storage.layout, storage.materialLowPlane(), state_.materialLow);
        uploadRows(storage.layout, storage.materialHighPlane(), state_.materialHigh);
    }
    uploadTileTables(storage, step);
    const auto lastStep = static_cast<uint>(step);
    static_assert(offsetof(Control, lastStep) == 0);
    transfer_.upload(std::span(&lastStep, 1), state_.control);
    uploadedStep_ = step;
}

void GpuMirror::listRows(const TileLayout& layout, std::span<const uint> tiles) {
    rows_.clear();
    extents_.clear();
    const auto pitch = static_cast<uint>(state_.rowPitch());
    const auto appendRow = [&](Coordinates start) {
        const uint cellCount = std::min(pitch - start.x, kTileWidth);
        rows_.push_back({start, cellCount});
        const std::uint64_t row = start.y + std::uint64_t{layout.shape.height} * start.z;
        const gpu::Extent extent = {(row * pitch + start.x) * sizeof(std::uint16_t),
                                    cellCount * sizeof(std::uint16_t)};
        if (!extents_.empty() && extents_.back().offset + extents_.back().size == extent.offset)
            extents_.back().size += extent.size;
        else
            extents_.push_back(extent);
    };
    // Tiles that are adjacent along x share an extent for each row.
    while (!tiles.empty()) {
        const Coordinates first = layout.getTilePosition(tiles.front());
        const std::size_t maxCount =
            std::min<std::size_t>(tiles.size(), layout.tiles.width - first.x);
        uint count = 1;
        while (count < maxCount && tiles[count] == tiles.front() + count)
            ++count;
        for (RowSet rows = layout.getValidRows(first); rows != 0; rows &= rows - 1) {
            const auto row = static_cast<uint>(std::countr_zero(rows));
            for (uint x = first.x; x < first.x + count; ++x)
                appendRow(layout.getRowStart({x, first.y, first.z}, row));
        }
        tiles = tiles.subspan(count);
    }
}

void GpuMirror::uploadRows(const TileLayout& layout, const std::uint8_t* source,
                           const gpu::Buffer& plane) {
    if (source == nullptr)
        return;
    planeWords_.resize(rows_.size() * kTileWidth);
    std::size_t wordCount = 0;
    for (const TileRow& row : rows_) {
        std::array<std::uint8_t, kHighByteOffset + kTileWidth> bytes;
        copyGridRow(layout, source, row.start, bytes.data());
        std::array<std::uint16_t, kTileWidth> words = {};
        for (uint x = 0; x < kTileWidth; ++x)
            words[x] = static_cast<std::uint16_t>(loadWord(&bytes[x]));
        std::ranges::copy(words, &planeWords_[wordCount]);
        wordCount += row.cellCount;
    }
    transfer_.upload(std::as_bytes(std::span(planeWords_).first(wordCount)), plane, extents_);
}

void GpuMirror::uploadTileTables(const CpuStorage& storage, std::uint64_t step) {
    const TileLayout& layout = storage.layout;
    const std::size_t count = tileCount(layout.shape);
    const std::size_t awakeTable = kAwakeFlagTables + (step + 1) % 2;
    tableWords_.resize(count); // Keeps the first table, and the next resize zeroes the second.
    tableWords_.resize(2 * count);
    for (const uint tile : changedTiles_)
        tableWords_[tile] =
            findLastChange(storage, getCoordinates(countTilesAlongAxes(layout.shape), tile),
                           static_cast<uint>(step));
    awakeTiles_.clear();
    for (uint tile = 0; tile < layout.getTileCount(); ++tile) {
        if (storage.frontier.isAwake(tile))
            appendGridTiles(layout.shape, layout.phase, layout.getTilePosition(tile), awakeTiles_);
    }
    for (const uint tile : awakeTiles_)
        tableWords_[count + tile] = 1;
    const std::uint64_t tableBytes = count * sizeof(uint);
    const std::array<gpu::Extent, 2> tables = {
        {{kChangedAtTable * tableBytes, tableBytes}, {awakeTable * tableBytes, tableBytes}}};
    transfer_.upload(std::as_bytes(std::span(tableWords_)), state_.tiles, tables);
}

} // namespace wildfire::fire
