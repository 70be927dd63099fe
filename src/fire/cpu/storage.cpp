#include "fire/cpu/storage.hpp"

#include "fire/state_reader.hpp"

#include <bit>
#include <cstring>

namespace wildfire::fire {
namespace {

/// Offsets each plane from the last, so that the same row of each is in a different cache set.
constexpr std::size_t kPlaneStaggerBytes = 5 * cpu::kCacheLineBytes;

/// Smaller grids are loaded sooner than a worker wakes.
constexpr uint kMinTilesInLoadTask = 256;

/// Copies `count` values from `first` to a row at `offset` of both `planes`: each value to both, or
/// if it has 32 bits its low half to the first and its high half to the second. Returns the union
/// of the values' bits. A row of zeros is not written, which leaves empty space unmapped.
template <typename Value>
uint loadRow(std::span<const Value> values, std::size_t first, uint count, std::size_t offset,
             std::array<std::uint8_t*, 2> planes) {
    if (values.empty())
        return 0;
    using Bits = decltype(Value().bits());
    std::array<Bits, kTileWidth> row = {};
    if (count == kTileWidth)
        std::memcpy(row.data(), &values[first], sizeof row); // A constant size is inlined.
    else
        std::memcpy(row.data(), &values[first], count * sizeof(Value));
    Bits merged = 0;
    for (const Bits bits : row)
        merged |= bits;
    if (merged == 0)
        return 0;
    const auto storeBytes = [&](std::uint8_t* target, uint shift) {
        std::array<std::uint8_t, kTileWidth> bytes;
        for (uint x = 0; x < kTileWidth; ++x)
            bytes[x] = static_cast<std::uint8_t>(row[x] >> shift);
        std::memcpy(target + offset, bytes.data(), kTileWidth);
    };
    constexpr uint kSecondShift = 8 * sizeof(Value) - 16;
    storeBytes(planes[0], 0);
    storeBytes(planes[0] + kHighByteOffset, 8);
    storeBytes(planes[1], kSecondShift);
    storeBytes(planes[1] + kHighByteOffset, kSecondShift + 8);
    return merged;
}

} // namespace

CpuStorage::CpuStorage(cpu::ThreadPool& threadPool, const FireSettings& settings,
                       const FireContent& content, std::uint64_t step)
    : layout(makeCpuTorus(toShape(Grid(settings.size)), settings.worldOrigin.has_value())),
      axisOffsets(layout),
      hasTransport(settings.transport),
      frontier(layout),
      tiles(layout.getTileCount()),
      groupChangedAt(divideUp(layout.getTileCount(), kTilesInGroup)),
      movedAt(static_cast<uint>(step)),
      nearActivityAt(layout.getTileCount()) {
    const std::size_t planeCount = hasTransport ? planes_.size() : 2;
    const std::size_t planeBytes = layout.outsideOffset + kFullTileBytes + kPlaneStaggerBytes;
    bytes_ = cpu::ZeroedArray<std::uint8_t>(planeCount * planeBytes);
    for (std::size_t plane = 0; plane < planeCount; ++plane)
        planes_[plane] = &bytes_[plane * planeBytes];

    std::ranges::fill(tiles.span(), TileState{.changedAt = static_cast<uint>(step)});
    std::ranges::fill(groupChangedAt.span(), static_cast<uint>(step));

    const Shape& counts = layout.usedTiles;
    threadPool.parallelForRanges(
        std::size_t{counts.height} * counts.depth, divideUp(kMinTilesInLoadTask, counts.width),
        [&](std::size_t first, std::size_t end) {
            for (auto index = static_cast<uint>(first); index < end; ++index)
                loadTiles(getCoordinates(counts, index * counts.width), content);
        });
}

[[gnu::flatten]] void CpuStorage::loadTiles(Coordinates firstTile,
                                            const FireContent& content) const {
    // A store of bytes could alias any object but a local one.
    const auto planes = planes_;
    const uint width = layout.shape.width;
    const std::size_t tileBytes = layout.tileBytes;
    const std::span<const Cell> cells = content.cells;
    const auto transport = content.transport.first(hasTransport ? content.transport.size() : 0);
    const auto materials = content.materials.first(hasTransport ? content.materials.size() : 0);
    for (RowSet rows = layout.getValidRows(firstTile); rows != 0; rows &= rows - 1) {
        const auto row = static_cast<uint>(std::countr_zero(rows));
        const uint first = layout.getCellIndex(layout.getRowStart(firstTile, row));
        std::size_t offset = layout.getTileOffset(firstTile) + TileLayout::getRowOffset(row);
        for (uint x = 0; x < width; x += kTileWidth, offset += tileBytes) {
            const uint count = std::min(width - x, kTileWidth);
            const uint cellBits = loadRow(cells, first + x, count, offset, {planes[0], planes[1]});
            loadRow(materials, first + x, count, offset, {planes[4], planes[5]});
            if ((loadRow(transport, first + x, count, offset, {planes[2], planes[3]}) |
                 (cellBits & kHeatBits)) != 0)
                wakeLoadedTile({x / kTileWidth, firstTile.y, firstTile.z});
        }
    }
}

void CpuStorage::wakeLoadedTile(Coordinates tile) const {
    if (std::exchange(getState(tile).activity, TileActivity::Active) != TileActivity::Active)
        frontier.wakeBox(
            {std::max(tile.x, 1U) - 1, std::max(tile.y, 1U) - 1, std::max(tile.z, 1U) - 1},
            {tile.x + 1, tile.y + 1, tile.z + 1}, true);
}

void CpuStorage::markOverwritten(const Box& box, uint step) const {
    frontier.wakeAround(box);
    forEachCell(getTilesCovering(box, layout.phase), [&](Position tile, std::size_t) {
        markOverwritten(layout.getStoredIndex(toCoordinates(tile)), step);
    });
}

void CpuStorage::setPlacement(const Placement& placement, uint step) {
    const TileLayout before = layout;
    layout.setPlacement(placement);
    axisOffsets.update(layout);
    movedAt = step;
    if (layout.rotation == before.rotation)
        return;
    for (const uint oldIndex : frontier.takeTiles()) {
        const Coordinates stored =
            rotate(before.getTilePosition(oldIndex), before.rotation, layout.tiles);
        frontier.wake(layout.getTileIndex(unrotate(stored, layout.rotation, layout.tiles)),
                      frontier.takeRows(oldIndex), false);
    }
}

FireSample CpuStorage::getSample(std::uint64_t step, uint cellIndex, Position cellOffset) const {
    const auto [x, y, z] = layout.getCellPosition(cellIndex);
    const std::size_t offset =
        layout.getCellOffset({x + cellOffset.x, y + cellOffset.y, z + cellOffset.z});
    const auto load = [offset](const std::uint8_t* plane) {
        return static_cast<std::uint16_t>(plane != nullptr ? loadWord(plane + offset) : 0);
    };
    return {.cell = Cell::fromBits(load(getPlane(kCellStream, step))),
            .transport = Transport::fromBits(load(getPlane(kTransportStream, step))),
            .material = Material::fromBits(uint{load(materialHighPlane())} << 16U |
                                           load(materialLowPlane()))};
}

std::uint64_t CpuStorage::getBytes() const {
    return bytes_.sizeBytes() + frontier.getBytes() + tiles.sizeBytes() +
           groupChangedAt.sizeBytes() + nearActivityAt.sizeBytes();
}

} // namespace wildfire::fire
