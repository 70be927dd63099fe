#include "water/flow/reads.hpp"

#include "base/checks.hpp"
#include "water/flow/scalar.hpp"
#include "water/flow/solid_cover.hpp"

namespace wildfire::flow {
namespace {

constexpr float kMetresPerUnit = 1.0F / FlowCell::kUnitsPerMetre;

/// The flux through a face, in depth units times velocity units.
std::int64_t getDischarge(const FlowGrid& grid, const CellWords& before, const CellWords& after,
                          int velocity) {
    return std::int64_t{velocity} * scalar::getFaceDepth(grid.scheme().params, velocity,
                                                         {before.getSurface(), after.getSurface()},
                                                         {before.ground, after.ground});
}

/// In cells, from the grid's corner.
Vector2 toCells(const FlowingWater& flow, Vector3 position) {
    constexpr float kLimit = 2 * flow_limits::kMaxSide;
    return {std::clamp((position.x - flow.origin.x) / flow.cellSize, -kLimit, kLimit),
            std::clamp((position.z - flow.origin.z) / flow.cellSize, -kLimit, kLimit)};
}

/// Calls `visit(column, row, weight)` for the four cells whose centres surround `position`.
template <typename Visit>
void interpolate(Vector2 position, const Visit& visit) {
    const float column = std::floor(position.x - 0.5F);
    const float row = std::floor(position.y - 0.5F);
    const Vector2 fraction = {position.x - 0.5F - column, position.y - 0.5F - row};
    for (int z = 0; z < 2; ++z) {
        for (int x = 0; x < 2; ++x)
            visit(static_cast<int>(column) + x, static_cast<int>(row) + z,
                  (x == 0 ? 1 - fraction.x : fraction.x) * (z == 0 ? 1 - fraction.y : fraction.y));
    }
}

/// Metres above the surface of `centre`. Land, and water above or below a fall, count as level.
float getRise(const FlowGrid& grid, const CellWords& centre, int column, int row) {
    const CellWords words = grid.getWords(column, row);
    const bool isConnected = words.depth > kFilmDepth && words.getSurface() > centre.ground &&
                             words.ground < centre.getSurface();
    return isConnected
               ? static_cast<float>(words.getSurface() - centre.getSurface()) * kMetresPerUnit
               : 0;
}

float interpolateRise(const FlowGrid& grid, const CellWords& centre, Vector2 position) {
    float rise = 0;
    interpolate(position, [&](int column, int row, float weight) {
        rise += weight * getRise(grid, centre, column, row);
    });
    return rise;
}

constexpr std::uint32_t kHighSeed = 0x7f4a7c15;

/// It hashes a whole row of the tile a word at a time, so that the compiler vectorises it.
std::uint64_t sumTileDigest(const FlowGrid& grid, FlowRect tile) {
    const std::array words = grid.getTileWords(tile.column, tile.row);
    std::uint64_t sum = 0;
    for (int row = 0; row < tile.rows; ++row) {
        const int firstIndex = (tile.row + row) * grid.description().columns + tile.column + 1;
        std::array<std::uint32_t, kTileSide> low = {};
        std::array<std::uint32_t, kTileSide> high = {};
        for (int x = 0; x < kTileSide; ++x) {
            low[x] = shared::scramble(firstIndex + x);
            high[x] = low[x] ^ kHighSeed;
        }
        for (const TileWords* values : words) {
            for (int x = 0; x < kTileSide; ++x) {
                const auto word = static_cast<std::uint32_t>((*values)[row * kTileSide + x]);
                low[x] = shared::scramble(low[x] ^ word);
                high[x] = shared::scramble(high[x] + word);
            }
        }
        for (int x = 0; x < tile.columns; ++x)
            sum += std::uint64_t{high[x]} << 32U | low[x];
    }
    return sum;
}

} // namespace

/// The velocity is the mean discharge through two faces over the cell's depth, so a thin waterfall
/// does not make the pool below it fast. An outlet has only one open face.
FlowCell getCell(const FlowGrid& grid, int column, int row) {
    const CellWords words = grid.getWords(column, row);
    FlowCell cell = {.ground = words.ground & ~kOutletBit,
                     .depth = words.depth,
                     .contamination = words.contamination};
    if (words.depth <= kFilmDepth)
        return cell;
    const Scheme& scheme = grid.scheme();
    const auto getVelocity = [&](std::int32_t CellWords::* velocity, int x, int z) {
        const CellWords before = grid.getWords(column - x, row - z);
        const CellWords after = grid.getWords(column + x, row + z);
        const auto discharge =
            static_cast<double>(getDischarge(grid, before, words, before.*velocity) +
                                getDischarge(grid, words, after, words.*velocity));
        const bool spills = (words.ground & kOutletBit) != 0 &&
                            std::max(before.ground, after.ground) == kMaxSurface;
        const double limit = scheme.params.maxVelocity;
        return static_cast<int>(
            std::clamp(discharge / ((spills ? 1.0 : 2.0) * words.depth), -limit, limit) *
            (FlowCell::kUnitsPerMetre / scheme.velocityUnitsPerSpeed));
    };
    cell.velocityX = getVelocity(&CellWords::velocityX, 1, 0);
    cell.velocityZ = getVelocity(&CellWords::velocityZ, 0, 1);
    return cell;
}

std::size_t requireInside(const FlowGrid& grid, FlowRect rect) {
    const FlowingWater& flow = grid.description();
    requireRange("rect.column", rect.column, 0, flow.columns - 1);
    requireRange("rect.row", rect.row, 0, flow.rows - 1);
    requireRange("rect.columns", rect.columns, 1, flow.columns);
    requireRange("rect.rows", rect.rows, 1, flow.rows);
    if (rect.column + rect.columns > flow.columns || rect.row + rect.rows > flow.rows)
        fail(ErrorCode::InvalidArgument,
             "rect.columns and rect.rows are {}x{} from ({}, {}), outside the {}x{} flowing water",
             rect.columns, rect.rows, rect.column, rect.row, flow.columns, flow.rows);
    return static_cast<std::size_t>(rect.columns) * rect.rows;
}

void readCells(FlowGrid& grid, FlowRect rect, std::span<FlowCell> cells) {
    if (const std::size_t count = requireInside(grid, rect); cells.size() != count)
        fail(ErrorCode::InvalidArgument, "cells has {} elements, expected {}", cells.size(), count);
    grid.fetch({rect.column - 1, rect.row - 1, rect.columns + 2, rect.rows + 2});
    auto output = cells.begin();
    for (int row = rect.row; row < rect.row + rect.rows; ++row) {
        for (int column = rect.column; column < rect.column + rect.columns; ++column)
            *output++ = getCell(grid, column, row);
    }
}

FlowRect getSurroundings(const FlowingWater& flow, Vector3 position, float radius) {
    const Vector2 cells = toCells(flow, position);
    const int reach = static_cast<int>(std::min(radius / flow.cellSize, kMaxRadiusCells)) + 3;
    return {static_cast<int>(std::floor(cells.x)) - reach,
            static_cast<int>(std::floor(cells.y)) - reach, 2 * reach + 1, 2 * reach + 1};
}

Vector2 getCellSlope(const FlowGrid& grid, int column, int row) {
    const CellWords centre = grid.getWords(column, row);
    const auto getSlope = [&](int x, int z) {
        return (getRise(grid, centre, column + x, row + z) -
                getRise(grid, centre, column - x, row - z)) /
               (2 * grid.description().cellSize);
    };
    return centre.depth > kFilmDepth ? Vector2{getSlope(1, 0), getSlope(0, 1)} : Vector2{};
}

std::optional<FlowSurface> sampleSurface(const FlowGrid& grid, Vector3 position, float radius) {
    const FlowingWater& flow = grid.description();
    const Vector2 at = toCells(flow, position);
    const CellWords centre =
        grid.getWords(static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y)));
    if (centre.depth <= kFilmDepth)
        return std::nullopt;

    const float span = std::clamp(radius / flow.cellSize, 0.5F, kMaxRadiusCells);
    const float west = interpolateRise(grid, centre, {at.x - span, at.y});
    const float east = interpolateRise(grid, centre, {at.x + span, at.y});
    const float south = interpolateRise(grid, centre, {at.x, at.y - span});
    const float north = interpolateRise(grid, centre, {at.x, at.y + span});
    const float meanWeight = std::min(radius / flow.cellSize, 1.0F) * 0.75F;
    const float rise = (1 - meanWeight) * interpolateRise(grid, centre, at) +
                       meanWeight * (west + east + south + north) / 4;
    const float perLength = 1 / (2 * span * flow.cellSize);
    FlowSurface surface = {
        .level = flow.origin.y + static_cast<float>(centre.getSurface()) * kMetresPerUnit + rise,
        .bottom = flow.origin.y + static_cast<float>(centre.ground) * kMetresPerUnit,
        .slope = {std::clamp((east - west) * perLength, -1.0F, 1.0F),
                  std::clamp((north - south) * perLength, -1.0F, 1.0F)}};

    float wetWeight = 0;
    interpolate(at, [&](int column, int row, float weight) {
        const FlowCell cell = getCell(grid, column, row);
        wetWeight += cell.depth > kFilmDepth ? weight : 0;
        surface.velocity.x += weight * static_cast<float>(cell.velocityX);
        surface.velocity.z += weight * static_cast<float>(cell.velocityZ);
    });
    surface.velocity.x *= kMetresPerUnit / wetWeight;
    surface.velocity.z *= kMetresPerUnit / wetWeight;
    return surface;
}

FlowTotals computeTotals(FlowGrid& grid) {
    const FlowingWater& flow = grid.description();
    const VolumeLedger ledger = grid.getLedger();
    FlowTotals totals = {.volumeIn = ledger.volumeIn, .volumeOut = ledger.volumeOut};
    grid.fetch(flow.getBounds());
    for (int row = 0; row < flow.rows; ++row) {
        for (int column = 0; column < flow.columns; ++column) {
            const int depth = grid.getWords(column, row).depth;
            totals.volume += depth;
            totals.wetCells += depth > kFilmDepth ? 1 : 0;
        }
    }
    return totals;
}

Digest computeDigest(FlowGrid& grid) {
    const FlowingWater& flow = grid.description();
    const int tileColumnCount = countTiles(flow.columns);
    TileDigests& tiles = grid.tileDigests();
    tiles.sums.resize(static_cast<std::size_t>(tileColumnCount) * countTiles(flow.rows));
    const std::uint64_t revision = grid.findChanges(tiles.revision, tiles.staleTiles);
    for (const FlowRect tile : tiles.staleTiles)
        grid.requestFetch(tile);
    grid.fetchRequested();
    for (const FlowRect tile : tiles.staleTiles)
        tiles.sums[tile.row / kTileSide * tileColumnCount + tile.column / kTileSide] =
            sumTileDigest(grid, tile);
    tiles.revision = revision;

    std::uint64_t sum = 0;
    for (const std::uint64_t tileSum : tiles.sums)
        sum += tileSum;
    for (const auto [cell, ground] : grid.solidCover()->cells)
        sum += shared::scramble(shared::scramble(cell + kHighSeed) ^
                                static_cast<std::uint32_t>(ground));
    return combine(
        {std::uint64_t{toBodyIndex(flow.id)} << 32U | static_cast<unsigned>(flow.columns)}, {sum});
}

} // namespace wildfire::flow
