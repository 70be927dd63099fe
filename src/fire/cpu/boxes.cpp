#include "fire/cpu/boxes.hpp"

#include <cstring>

namespace wildfire::fire {
namespace {

/// The amount of work that is worth a task.
constexpr std::size_t kTilesInBoxTask = 64;

/// The part of a box that lies in one tile.
struct TilePart {
    /// Calls `visit(offset, valueIndex, count)` for each row, with its first cell's offset in a
    /// plane and index in the box. `count` is a constant for a whole row, which then vectorises.
    template <typename Visit>
    void forEachRow(const Visit& visit) const {
        const auto visitRows = [&, part = *this](auto count) {
            for (int z = 0; z < part.size.depth; ++z) {
                for (std::size_t y = 0; std::cmp_less(y, part.size.height); ++y)
                    visit(part.firstOffset + z * kLayerBytes + y * kTileWidth,
                          part.firstValue + z * part.valuesInLayer + y * part.valuesInRow, count);
            }
        };
        if (size.width == kTileWidth)
            visitRows(std::integral_constant<uint, kTileWidth>());
        else
            visitRows(static_cast<uint>(size.width));
    }

    uint storedIndex;
    Size size;
    std::size_t firstOffset;
    std::size_t firstValue;
    std::size_t valuesInRow;
    std::size_t valuesInLayer;
};

TilePart getTilePart(const TileLayout& layout, const Box& box, Coordinates tile) {
    const Box tileBox = {toPosition(layout.getRowStart(tile, 0)),
                         {kTileWidth, kTileHeight, kTileDepth}};
    const Box part = intersect(box, tileBox).value_or(Box());
    return {.storedIndex = layout.getStoredIndex(tile),
            .size = part.size,
            .firstOffset = layout.getCellOffset(toCoordinates(part.origin)),
            .firstValue = getIndexInBox(box, part.origin),
            .valuesInRow = static_cast<std::size_t>(box.size.width),
            .valuesInLayer = static_cast<std::size_t>(box.size.width) * box.size.height};
}

/// The planes that a visit of a tile accesses. Any may be null.
using AccessedPlanes = std::array<const std::uint8_t*, 4>;

AccessedPlanes getPlanesAfter(const CpuStorage& storage, std::uint64_t step) {
    return {storage.getPlane(kCellStream, step), storage.getPlane(kTransportStream, step),
            storage.materialLowPlane(), storage.materialHighPlane()};
}

template <typename Visit>
void forEachTilePart(const BoxAccess& access, const Box& box, const AccessedPlanes& planes,
                     const Visit& visit) {
    if (countCells(box.size) == 0)
        return;
    const Box tileBox = getTilesCovering(box, access.layout.phase);
    const Shape tileCounts = {static_cast<uint>(tileBox.size.width),
                              static_cast<uint>(tileBox.size.height),
                              static_cast<uint>(tileBox.size.depth)};
    const auto getTile = [&](uint index) {
        return toCoordinates(
            translate(tileBox.origin, toPosition(getCoordinates(tileCounts, index))));
    };
    access.threadPool.parallelForRanges(
        countCells(tileBox.size), kTilesInBoxTask, [&](std::size_t first, std::size_t end) {
            for (auto index = static_cast<uint>(first); index < end; ++index) {
                if (index + 1 < end) {
                    const std::size_t nextOffset = access.layout.getTileOffset(getTile(index + 1));
                    for (const std::uint8_t* plane : planes)
                        access.layout.prefetchTile(plane, nextOffset);
                }
                visit(getTilePart(access.layout, box, getTile(index)));
            }
        });
}

template <typename Value>
using ValuePlanes = std::array<std::uint8_t*, sizeof(Value) / 2>; ///< For each 16 bits, from 0.

template <typename Value>
[[gnu::flatten]] void readValues(const TilePart& part, ValuePlanes<Value> planes,
                                 std::span<Value> values) {
    if (values.empty())
        return;
    using Bits = decltype(Value().bits());
    part.forEachRow([=]<typename Count>(std::size_t offset, std::size_t valueIndex, Count count) {
        const auto load = [&](uint x) {
            return static_cast<Bits>(loadWord(planes.front() + offset + x) |
                                     loadWord(planes.back() + offset + x) << 16U);
        };
        if constexpr (std::is_integral_v<Count>) {
            for (uint x = 0; x < count; ++x)
                values[valueIndex + x] = Value::fromBits(load(x));
        } else {
            std::array<Bits, kTileWidth> row; // A local cannot alias the planes.
            for (uint x = 0; x < count; ++x)
                row[x] = load(x);
            std::memcpy(static_cast<void*>(&values[valueIndex]), row.data(), sizeof row);
        }
    });
}

/// Writes sixteen bits of each value, from `Shift` up, to each of `planes`.
template <uint Shift, typename Value, std::size_t PlaneCount>
[[gnu::flatten]] void writeValues(const TilePart& part, std::span<const Value> values,
                                  std::array<std::uint8_t*, PlaneCount> planes) {
    if (values.empty())
        return;
    part.forEachRow([=]<typename Count>(std::size_t offset, std::size_t valueIndex, Count count) {
        if constexpr (std::is_integral_v<Count>) {
            for (uint x = 0; x < count; ++x) {
                for (std::uint8_t* plane : planes)
                    storeWord(plane + offset + x, values[valueIndex + x].bits() >> Shift);
            }
        } else {
            std::array<std::uint8_t, kTileWidth> low;
            std::array<std::uint8_t, kTileWidth> high;
            for (std::size_t x = 0; x < count; ++x) {
                low[x] = static_cast<std::uint8_t>(values[valueIndex + x].bits() >> Shift);
                high[x] = static_cast<std::uint8_t>(values[valueIndex + x].bits() >> (Shift + 8));
            }
            for (std::uint8_t* plane : planes) {
                std::memcpy(plane + offset, low.data(), kTileWidth);
                std::memcpy(plane + offset + kHighByteOffset, high.data(), kTileWidth);
            }
        }
    });
}

/// Zeroes a part of a tile, a layer at a time.
class PartEraser {
public:
    explicit PartEraser(const TilePart& part)
        : firstLayer_(part.firstOffset - part.firstOffset % kLayerBytes),
          layerCount_(part.size.depth) {
        std::array<std::uint8_t, kTileWidth> row = {};
        std::fill_n(&row[part.firstOffset % kTileWidth], part.size.width, 255);
        const std::size_t firstRow = part.firstOffset % kLayerBytes / kTileWidth;
        for (std::size_t y = firstRow; y < firstRow + part.size.height; ++y)
            std::memcpy(&mask_[y * kTileWidth], row.data(), kTileWidth);
    }

    /// Returns whether any word was not 0. It writes only such layers, so empty space stays
    /// unmapped.
    bool erase(std::uint8_t* plane) const {
        const auto mask = mask_; // A local cannot alias the plane.
        bool hasErased = false;
        for (int z = 0; z < layerCount_; ++z) {
            std::uint8_t* const layer = plane + firstLayer_ + z * kLayerBytes;
            std::uint8_t merged = 0;
            for (std::size_t index = 0; index < mask.size(); ++index)
                merged |= static_cast<std::uint8_t>(
                    (layer[index] | layer[kHighByteOffset + index]) & mask[index]);
            if (merged == 0)
                continue;
            hasErased = true;
            for (std::size_t index = 0; index < mask.size(); ++index) {
                layer[index] &= static_cast<std::uint8_t>(~mask[index]);
                layer[kHighByteOffset + index] &= static_cast<std::uint8_t>(~mask[index]);
            }
        }
        return hasErased;
    }

private:
    std::size_t firstLayer_;
    int layerCount_;
    std::array<std::uint8_t, kHighByteOffset> mask_ = {};
};

void readPart(const CpuStorage& storage, std::uint64_t step, const TilePart& part,
              FireBox& values) {
    readValues<Cell>(part, {storage.getPlane(kCellStream, step)}, values.cells);
    readValues<Transport>(part, {storage.getPlane(kTransportStream, step)}, values.transport);
    readValues<Material>(part, {storage.materialLowPlane(), storage.materialHighPlane()},
                         values.materials);
}

void clearPart(const CpuStorage& storage, std::uint64_t step, const TilePart& part) {
    const PartEraser eraser(part);
    for (uint stream = 0; stream < (storage.hasTransport ? 2U : 1U); ++stream) {
        if (eraser.erase(storage.getPlane(stream, step)) ||
            storage.tiles[part.storedIndex].changes[stream].rows != 0)
            eraser.erase(storage.getPlane(stream, step + 1));
    }
    if (storage.hasTransport) {
        eraser.erase(storage.materialLowPlane());
        eraser.erase(storage.materialHighPlane());
    }
}

} // namespace

void BoxAccess::read(std::uint64_t step, const Box& box, FireBox& values) const {
    forEachTilePart(*this, box, getPlanesAfter(storage, step),
                    [&](const TilePart& part) { readPart(storage, step, part, values); });
}

void BoxAccess::clear(std::uint64_t step, const Box& box, FireBox* values) const {
    forEachTilePart(*this, box, getPlanesAfter(storage, step), [&](const TilePart& part) {
        if (values != nullptr)
            readPart(storage, step, part, *values);
        clearPart(storage, step, part);
    });
}

void BoxAccess::write(const Box& box, const FireContent& content) const {
    const auto getPlanes = [&](uint stream) {
        return std::array{storage.getPlane(stream, 0), storage.getPlane(stream, 1)};
    };
    const AccessedPlanes planes = {storage.getPlane(kCellStream, 0),
                                   storage.getPlane(kCellStream, 1), storage.materialLowPlane(),
                                   storage.materialHighPlane()};
    forEachTilePart(*this, box, planes, [&](const TilePart& part) {
        writeValues<0>(part, content.cells, getPlanes(kCellStream));
        if (!storage.hasTransport)
            return;
        writeValues<0>(part, content.transport, getPlanes(kTransportStream));
        writeValues<0>(part, content.materials, std::array{storage.materialLowPlane()});
        writeValues<16>(part, content.materials, std::array{storage.materialHighPlane()});
    });
}

} // namespace wildfire::fire
