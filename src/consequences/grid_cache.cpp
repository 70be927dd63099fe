#include "consequences/grid_cache.hpp"

#include "base/integers.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace wildfire::consequences {
namespace {

constexpr std::uint32_t kCellWords = 1U << 16U;

/// The side of a window can start anywhere in a tile.
std::uint32_t countTiles(int side, bool isWindow) {
    return divideRoundingUp(side, kTileSide) + (isWindow ? 1 : 0);
}

/// `to - from`, limited to `side` in each direction.
int getShift(int from, int to, int side) {
    return static_cast<int>(std::clamp<std::int64_t>(std::int64_t{to} - from, -side, side));
}

Position getLastCell(const Box& box) {
    return {box.origin.x + box.size.width - 1, box.origin.y + box.size.height - 1,
            box.origin.z + box.size.depth - 1};
}

} // namespace

int getGroundDistance(Position first, Position second) {
    return std::max(
        {first.x - second.x, second.x - first.x, first.y - second.y, second.y - first.y});
}

std::uint32_t findWindowCell(const Grid& grid, Position worldOrigin, Position position) {
    const int x = getShift(worldOrigin.x, position.x, grid.width());
    const int y = getShift(worldOrigin.y, position.y, grid.height());
    const int z = getShift(worldOrigin.z, position.z, grid.depth());
    return grid.contains(x, y, z) ? grid.index(x, y, z) : kOutsideWindow;
}

GridCache::GridCache(const FireSnapshot& fire, int dangerHeat, int washWater)
    : cells(fire.cells.size()),
      materials(fire.materials.size()),
      grid_(fire.settings.size),
      layerSize_(grid_.cellCount() / grid_.depth()),
      tileColumnCount_(countTiles(grid_.width(), fire.settings.worldOrigin.has_value())),
      tileRowCount_(countTiles(grid_.height(), fire.settings.worldOrigin.has_value())),
      rules_(fire.settings.rules),
      dangerHeat_(dangerHeat),
      washWater_(washWater) {
    for (std::uint32_t cell = 0; cell < grid_.cellCount(); ++cell) {
        cells.edit(cell) = {fire.cells[cell], fire.transport[cell]};
        materials.edit(cell) = fire.materials[cell];
    }
    setWorldOrigin(fire.settings.worldOrigin);
    rebuildTraits();
    rebuildTileStats();
}

void GridCache::setRules(const FireRules& rules) {
    rules_ = rules;
    rebuildTraits();
    rebuildTileStats();
}

void GridCache::restoreSettings(const FireRules& rules, std::optional<Position> worldOrigin) {
    setWorldOrigin(worldOrigin);
    if (std::exchange(rules_, rules) != rules)
        rebuildTraits();
}

void GridCache::setWorldOrigin(std::optional<Position> worldOrigin) {
    worldOrigin_ = worldOrigin;
    const Position origin = worldOrigin.value_or(Position());
    originIndex_ = static_cast<std::uint32_t>(origin.x + std::int64_t{origin.y} * grid_.width() +
                                              std::int64_t{origin.z} * layerSize_);
    tilePhase_ = {origin.x & (kTileSide - 1), origin.y & (kTileSide - 1)};
}

Position GridCache::getWorldPosition(std::uint32_t cell) const {
    const Position origin = worldOrigin_.value_or(Position());
    const auto [x, y, z] = grid_.position(cell);
    return {origin.x + x, origin.y + y, origin.z + z};
}

void GridCache::clearCells(std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t cell = first; cell < end; ++cell) {
        if (hasTrait(kBurning | kOpenWater, cell))
            updateTileStats(cell, getTraits(cells[cell].cell), 0);
        if (cells[cell] != CachedCell())
            cells.edit(cell) = {};
        if (materials[cell] != Material())
            materials.edit(cell) = {};
    }
}

Position GridCache::getWindowShift(Position worldOrigin) const {
    const Position old = worldOrigin_.value_or(Position());
    return {getShift(old.x, worldOrigin.x, grid_.width()),
            getShift(old.y, worldOrigin.y, grid_.height()),
            getShift(old.z, worldOrigin.z, grid_.depth())};
}

std::int64_t GridCache::getIndexShift(Position worldOrigin) const {
    const auto [x, y, z] = getWindowShift(worldOrigin);
    return x + std::int64_t{y} * grid_.width() + std::int64_t{z} * layerSize_;
}

void GridCache::forEachDepartingRange(
    Position worldOrigin, const std::function<void(std::uint32_t, std::uint32_t)>& visit) const {
    const Position shift = getWindowShift(worldOrigin);
    // The ends of rows are too far apart for the processor to predict.
    const auto visitRowEnd = [&](std::uint32_t first, std::uint32_t end) {
        constexpr std::uint32_t kPrefetchRows = 8;
        for (const std::uint32_t cell : {first, first + (end - first) / 2, end - 1}) {
            const std::uint32_t ahead =
                std::min(cell + kPrefetchRows * grid_.width(), grid_.cellCount() - 1);
            prefetch(&cells[ahead]);
            prefetch(&materials[ahead]);
        }
        visit(first, end);
    };
    forEachPosition({{}, {1, grid_.height(), grid_.depth()}}, [&](Position row) {
        const std::uint32_t first = grid_.index(row);
        const std::uint32_t end = first + grid_.width();
        if (!grid_.contains(0, row.y - shift.y, row.z - shift.z))
            visit(first, end);
        else if (shift.x > 0)
            visitRowEnd(first, first + shift.x);
        else if (shift.x < 0)
            visitRowEnd(end + shift.x, end);
    });
}

void GridCache::shiftTileStats(Position shift, Position oldPhase) {
    const int columnShift = (shift.x + oldPhase.x - tilePhase_.x) / kTileSide;
    const int rowShift = (shift.y + oldPhase.y - tilePhase_.y) / kTileSide;
    for (auto* stats : {&fires_, &waters_}) {
        // A tile that wraps around has departed, so it is empty.
        stats->rotate(columnShift + std::int64_t{rowShift} * tileColumnCount_);
        for (std::uint32_t tile = 0; shift.z != 0 && tile < tileCount(); ++tile) {
            TileStats& moved = stats->edit(tile);
            moved.minLayer = std::clamp(moved.minLayer - shift.z, 0, grid_.depth() - 1);
            moved.maxLayer = std::clamp(moved.maxLayer - shift.z, 0, grid_.depth() - 1);
        }
    }
}

/// The index of every remaining cell changes by the same amount. So a rotation of the arrays moves
/// them all, and hands the elements of the departed cells to those that enter.
void GridCache::moveWindow(Position worldOrigin) {
    forEachDepartingRange(worldOrigin,
                          [&](std::uint32_t first, std::uint32_t end) { clearCells(first, end); });
    cells.rotate(getIndexShift(worldOrigin));
    materials.rotate(getIndexShift(worldOrigin));
    const Position shift = getWindowShift(worldOrigin);
    const Position oldPhase = tilePhase_;
    setWorldOrigin(worldOrigin);
    shiftTileStats(shift, oldPhase);
}

void GridCache::rebuildTraits() {
    traits_.resize(kCellWords);
    for (std::uint32_t bits = 0; bits < kCellWords; ++bits) {
        const Cell cell = Cell::fromBits(static_cast<std::uint16_t>(bits));
        const bool burns = rules_.isBurning(cell);
        const bool isWater = cell.water() > 0 && guessKind(cell) == MaterialKind::Water;
        traits_[bits] = static_cast<Traits>(cell.fuel() | (burns ? kBurning : 0) |
                                            (burns || cell.heat() >= dangerHeat_ ? kHot : 0) |
                                            (isWater ? kOpenWater : 0) |
                                            (cell.water() >= washWater_ ? kWashes : 0));
    }
}

void GridCache::rebuildTileStats() {
    const decltype(fires_) empty(std::size_t{tileColumnCount_} * tileRowCount_);
    fires_.assign(empty);
    waters_.assign(empty);
    for (std::uint32_t cell = 0; cell < grid_.cellCount(); ++cell) {
        if (hasTrait(kBurning | kOpenWater, cell))
            updateTileStats(cell, 0, getTraits(cells[cell].cell));
    }
}

void GridCache::requireCell(std::uint32_t cell) const {
    if (cell >= grid_.cellCount())
        detail::throwOutOfRange("cell index", cell, 0, grid_.cellCount() - 1);
}

std::optional<std::uint32_t> GridCache::findCellAbove(std::uint32_t cell) const {
    if (cell + layerSize_ >= grid_.cellCount())
        return std::nullopt;
    return cell + layerSize_;
}

std::uint32_t GridCache::getTileIndex(std::uint32_t cell) const {
    const std::uint32_t column = cell % layerSize_;
    const auto width = static_cast<std::uint32_t>(grid_.width());
    return (column % width + tilePhase_.x) / kTileSide +
           (column / width + tilePhase_.y) / kTileSide * tileColumnCount_;
}

Box GridCache::getTileBounds(std::uint32_t tile) const {
    const int x = static_cast<int>(tile % tileColumnCount_) * kTileSide - tilePhase_.x;
    const int y = static_cast<int>(tile / tileColumnCount_) * kTileSide - tilePhase_.y;
    const Position origin = {std::max(x, 0), std::max(y, 0), 0};
    return {origin,
            {std::min(x + kTileSide, grid_.width()) - origin.x,
             std::min(y + kTileSide, grid_.height()) - origin.y, grid_.depth()}};
}

void GridCache::TileStats::add(int change, int layer) {
    minLayer = count == 0 ? layer : std::min(minLayer, layer);
    maxLayer = count == 0 ? layer : std::max(maxLayer, layer);
    count += change;
}

void GridCache::updateTileStats(std::uint32_t cell, Traits before, Traits after) {
    const std::uint32_t tile = getTileIndex(cell);
    const auto layer = static_cast<int>(cell / layerSize_);
    if (((before ^ after) & kBurning) != 0)
        fires_.edit(tile).add((after & kBurning) != 0 ? 1 : -1, layer);
    if (((before ^ after) & kOpenWater) != 0)
        waters_.edit(tile).add((after & kOpenWater) != 0 ? 1 : -1, layer);
}

template <typename Visit>
void GridCache::forEachTile(Position min, Position max, const Visit& visit) const {
    const int lastX = (std::min(max.x, grid_.width() - 1) + tilePhase_.x) / kTileSide;
    const int lastY = (std::min(max.y, grid_.height() - 1) + tilePhase_.y) / kTileSide;
    for (int y = (std::max(min.y, 0) + tilePhase_.y) / kTileSide; y <= lastY; ++y) {
        for (int x = (std::max(min.x, 0) + tilePhase_.x) / kTileSide; x <= lastX; ++x)
            visit(x + y * tileColumnCount_);
    }
}

bool GridCache::hasFireIn(const Box& area) const {
    bool burns = false;
    forEachTile(area.origin, getLastCell(area),
                [&](std::uint32_t tile) { burns = burns || fires_[tile].count > 0; });
    return burns;
}

struct GridCache::SearchResult {
    std::int64_t score = std::numeric_limits<std::int64_t>::max();
    std::optional<std::uint32_t> cell;
};

void GridCache::searchTile(const Search& search, std::uint32_t tile, SearchResult& best) const {
    const Box area = getTileBounds(tile);
    const Position last = getLastCell(area);
    const TileStats& stats = getTileStats(search.trait, tile);
    for (int z = stats.minLayer; z <= stats.maxLayer; ++z) {
        for (int y = area.origin.y; y <= last.y; ++y) {
            std::uint32_t cell = grid_.index(area.origin.x, y, z);
            for (Position position = {area.origin.x, y, z}; position.x <= last.x;
                 ++position.x, ++cell) {
                if (!hasTrait(search.trait, cell) ||
                    getGroundDistance(position, search.centre) > search.range)
                    continue;
                const std::int64_t distance = getSquaredDistance(position, search.from);
                if (distance >= best.score)
                    continue;
                const std::optional<int> penalty = search.penalty(cell, position);
                if (penalty && distance + *penalty < best.score)
                    best = {distance + *penalty, cell};
            }
        }
    }
}

std::optional<std::uint32_t> GridCache::findNearest(const Search& search) {
    const Position min = {search.centre.x - search.range, search.centre.y - search.range};
    const Position max = {search.centre.x + search.range, search.centre.y + search.range};
    byDistance_.clear();
    forEachTile(min, max, [&](std::uint32_t tile) {
        if (getTileStats(search.trait, tile).count == 0)
            return;
        const Box area = getTileBounds(tile);
        const Position closest = {std::clamp(search.from.x, area.origin.x, getLastCell(area).x),
                                  std::clamp(search.from.y, area.origin.y, getLastCell(area).y),
                                  search.from.z};
        byDistance_.emplace_back(getSquaredDistance(closest, search.from), tile);
    });
    std::ranges::sort(byDistance_);

    SearchResult best;
    for (const auto& [distance, tile] : byDistance_) {
        if (distance < best.score)
            searchTile(search, tile, best);
    }
    return best.cell;
}

} // namespace wildfire::consequences
