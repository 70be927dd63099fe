#include "fire/placement.hpp"

#include "base/huge_pages.hpp"
#include "runtime/capacity.hpp"

#include <algorithm>
#include <array>

namespace wildfire::fire {
namespace {

struct Axis {
    int Position::* coordinate;
    int Size::* length;
};

constexpr std::array<Axis, 3> kAxes = {
    {{&Position::x, &Size::width}, {&Position::y, &Size::height}, {&Position::z, &Size::depth}}};

template <typename Value>
void copyRegion(const Box& region, const Box& sourceBox, std::span<const Value> source,
                const Box& targetBox, std::vector<Value>& target) {
    if (source.empty() || target.empty())
        return;
    for (int z = 0; z < region.size.depth; ++z) {
        for (int y = 0; y < region.size.height; ++y) {
            const Position start = translate(region.origin, {0, y, z});
            std::copy_n(&source[getIndexInBox(sourceBox, start)], region.size.width,
                        &target[getIndexInBox(targetBox, start)]);
        }
    }
}

} // namespace

Shape toShape(const Grid& grid) {
    return {static_cast<uint>(grid.width()), static_cast<uint>(grid.height()),
            static_cast<uint>(grid.depth())};
}

IndexMap getIndexMap(Shape shape, const Placement& placement) {
    if (!placement.worldOrigin)
        return makeIndexMap(shape, false, 0);
    const auto [x, y, z] = *placement.worldOrigin;
    return makeIndexMap(shape, true,
                        static_cast<uint>(x) + static_cast<uint>(y) * kWorldStrideY +
                            static_cast<uint>(z) * kWorldStrideZ);
}

Position getWindowOffset(std::optional<Position> from, std::optional<Position> to) {
    if (!from || !to)
        return {};
    const auto getOffset = [](std::int64_t minuend, std::int64_t subtrahend) {
        constexpr std::int64_t kMaxOffset = 4 * std::int64_t{Grid::kMaxSide};
        return static_cast<int>(std::clamp(minuend - subtrahend, -kMaxOffset, kMaxOffset));
    };
    return {getOffset(from->x, to->x), getOffset(from->y, to->y), getOffset(from->z, to->z)};
}

bool contains(const Box& box, Position position) {
    const auto isWithin = [](int coordinate, int first, int length) {
        return coordinate >= first && coordinate < first + length;
    };
    return isWithin(position.x, box.origin.x, box.size.width) &&
           isWithin(position.y, box.origin.y, box.size.height) &&
           isWithin(position.z, box.origin.z, box.size.depth);
}

std::size_t getIndexInBox(const Box& box, Position position) {
    const auto [x, y, z] = translate(position, negate(box.origin));
    return x + box.size.width * (y + box.size.height * static_cast<std::size_t>(z));
}

std::optional<Box> intersect(const Box& one, const Box& other) {
    Box shared;
    for (const auto [coordinate, length] : kAxes) {
        const int first = std::max(one.origin.*coordinate, other.origin.*coordinate);
        const int end = std::min(one.origin.*coordinate + one.size.*length,
                                 other.origin.*coordinate + other.size.*length);
        if (end <= first)
            return std::nullopt;
        shared.origin.*coordinate = first;
        shared.size.*length = end - first;
    }
    return shared;
}

std::vector<Box> subtract(std::span<const Box> boxes, const Box& hole) {
    std::vector<Box> parts;
    for (Box remaining : boxes) {
        const std::optional<Box> removed = intersect(remaining, hole);
        if (!removed) {
            parts.push_back(remaining);
            continue;
        }
        for (const auto [coordinate, length] : kAxes) {
            Box lower = remaining;
            lower.size.*length = removed->origin.*coordinate - remaining.origin.*coordinate;
            Box upper = remaining;
            upper.origin.*coordinate = removed->origin.*coordinate + removed->size.*length;
            upper.size.*length -= lower.size.*length + removed->size.*length;
            for (const Box& part : {lower, upper}) {
                if (part.size.*length > 0)
                    parts.push_back(part);
            }
            remaining.origin.*coordinate = removed->origin.*coordinate;
            remaining.size.*length = removed->size.*length;
        }
    }
    return parts;
}

Box getTileBox(const Grid& grid, uint index) {
    const Shape shape = toShape(grid);
    const uint row = index / tilesAlongX(shape);
    const Position origin = {static_cast<int>(index % tilesAlongX(shape) * kTileWidth),
                             static_cast<int>(row % tilesAlongY(shape) * kTileHeight),
                             static_cast<int>(row / tilesAlongY(shape) * kTileDepth)};
    return {origin,
            {std::min<int>(kTileWidth, grid.width() - origin.x),
             std::min<int>(kTileHeight, grid.height() - origin.y),
             std::min<int>(kTileDepth, grid.depth() - origin.z)}};
}

Box getTilesCovering(const Box& box, Coordinates phase) {
    constexpr Size kTile = {kTileWidth, kTileHeight, kTileDepth};
    const auto [origin, size] = translate(box, toPosition(phase));
    const Position first = {origin.x / kTile.width, origin.y / kTile.height,
                            origin.z / kTile.depth};
    return {first,
            {(origin.x + size.width - 1) / kTile.width - first.x + 1,
             (origin.y + size.height - 1) / kTile.height - first.y + 1,
             (origin.z + size.depth - 1) / kTile.depth - first.z + 1}};
}

Box getTilesAround(const Box& box, Shape shape, Coordinates phase) {
    const Box dilated = {translate(box.origin, {-1, -1, -1}),
                         {box.size.width + 2, box.size.height + 2, box.size.depth + 2}};
    const Box whole = {{},
                       {static_cast<int>(shape.width), static_cast<int>(shape.height),
                        static_cast<int>(shape.depth)}};
    return getTilesCovering(intersect(dilated, whole).value_or(Box()), phase);
}

void appendGridTiles(Shape shape, Coordinates phase, Coordinates tile,
                     std::vector<uint>& gridTiles) {
    const auto getFirst = [](uint coordinate, uint axisPhase) {
        return coordinate - std::min({coordinate, axisPhase, 1U});
    };
    const Shape tileCounts = countTilesAlongAxes(shape);
    forEachTileBetween(
        {getFirst(tile.x, phase.x), getFirst(tile.y, phase.y), getFirst(tile.z, phase.z)}, tile,
        tileCounts,
        [&](Coordinates gridTile) { gridTiles.push_back(getLinearIndex(tileCounts, gridTile)); });
}

void sortAndDeduplicate(std::vector<uint>& tiles) {
    if (!std::ranges::is_sorted(tiles))
        std::ranges::sort(tiles);
    tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
}

FireBox createFireBox(const Box& box, bool hasTransport) {
    FireBox values;
    resizeFireBox(values, box, hasTransport);
    return values;
}

void resizeFireBox(FireBox& values, const Box& box, bool hasTransport) {
    values.box = box;
    resizeForOverwrite(values.cells, countCells(box.size));
    resizeForOverwrite(values.materials, hasTransport ? values.cells.size() : 0);
    resizeForOverwrite(values.transport, values.materials.size());
}

std::uint64_t getValueBytes(const FireBox& values) {
    return getCapacityBytes(values.cells, values.materials, values.transport);
}

std::uint64_t getValueBytes(const std::vector<FireBox>& boxes) {
    std::uint64_t bytes = getCapacityBytes(boxes);
    for (const FireBox& values : boxes)
        bytes += getValueBytes(values);
    return bytes;
}

void copyOverlap(const Box& sourceBox, const FireContent& source, FireBox& target) {
    if (const std::optional<Box> region = intersect(sourceBox, target.box)) {
        copyRegion(*region, sourceBox, source.cells, target.box, target.cells);
        copyRegion(*region, sourceBox, source.materials, target.box, target.materials);
        copyRegion(*region, sourceBox, source.transport, target.box, target.transport);
    }
}

} // namespace wildfire::fire
