#include "sand/bodies/terrain.hpp"

#include <bit>

namespace wildfire::sand {
namespace {

constexpr std::uint32_t kLastBit = kTileSide - 1;

/// Bits of a material's entry in the table of Terrain::scan.
constexpr unsigned kSolidBit = 0;
constexpr unsigned kAnchorBit = 1;

std::uint32_t countTiles(const SandParams& grid) {
    return tilesAlong(grid.width) * tilesAlong(grid.height);
}

TerrainTile computeMasks(std::span<const SandId, kTileCellCount> ids,
                         const std::array<std::uint8_t, 256>& flags) {
    TerrainTile masks;
    for (std::uint32_t first = 0; first < kTileCellCount; first += 8) {
        std::uint64_t bytes = 0;
        for (std::uint32_t cell = 0; cell < 8; ++cell)
            bytes |= std::uint64_t{flags[ids[first + cell]]} << (8 * cell);
        // The product gathers the lowest bit of each byte in its top byte.
        const auto gatherBits = [&](unsigned bit) {
            const std::uint64_t gathered =
                (((bytes >> bit) & 0x0101010101010101U) * 0x0102040810204080U) >> 56U;
            return static_cast<std::uint32_t>(gathered) << (first % kTileSide);
        };
        masks.solid[first / kTileSide] |= gatherBits(kSolidBit);
        masks.anchor[first / kTileSide] |= gatherBits(kAnchorBit);
    }
    return masks;
}

/// The runs of consecutive bits of `row` that contain one of `seeds`.
std::uint32_t growToRuns(std::uint32_t seeds, std::uint32_t row) {
    std::uint32_t leftwards = row;
    std::uint32_t rightwards = row;
    seeds &= row;
    for (unsigned shift = 1; shift < kTileSide; shift *= 2) {
        seeds |= ((seeds << shift) & rightwards) | ((seeds >> shift) & leftwards);
        rightwards &= rightwards << shift;
        leftwards &= leftwards >> shift;
    }
    return seeds;
}

} // namespace

Terrain::Terrain(const SandParams& grid)
    : grid_(grid),
      tiles_(countTiles(grid)),
      edgeHashes_(countTiles(grid)),
      staleTiles_(countTiles(grid)),
      staleOutlines_(countTiles(grid)) {
    for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile) {
        staleTiles_.insert(tile);
        staleOutlines_.insert(tile);
    }
}

void Terrain::markStale(const SandParams& grid, const SandRect& worldRect) {
    forEachOverlappedTile(grid, worldRect,
                          [&](std::uint32_t tile) { markStale(toStoredTile(grid, tile)); });
}

void Terrain::recordTick(SandParams grid, const SandTick& tick) {
    for (const SandRectWords& departed : tick.departed) {
        // A tile between the tick's first and last windows was never stored.
        moveParams(grid, tick.previousWorldOrigin.value_or(SandPoint()));
        forEachOverlappedTile(grid, departed.rect, [&](std::uint32_t tile) {
            tiles_[toStoredTile(grid, tile)] = {};
            edgeHashes_[toStoredTile(grid, tile)] = 0;
        });
    }
    moveParams(grid, tick.worldOrigin.value_or(SandPoint()));
    const bool hasMoved = tick.worldOrigin != tick.previousWorldOrigin;
    const auto columns = static_cast<std::uint32_t>(tick.changed.columns());
    for (std::uint32_t word = 0; word < tick.changed.bits.size(); ++word) {
        for (std::uint32_t bits = tick.changed.bits[word]; bits != 0; bits &= bits - 1) {
            const std::uint32_t tile = (32 * word) + std::countr_zero(bits);
            markStale(getStoredTile(grid, (tile % columns) + 1, (tile / columns) + 1));
            if (!hasMoved)
                continue;
            grid_ = grid; // The window's edge, which has an outline, has come or gone.
            invalidateOutlines((tile % columns) + 1, (tile / columns) + 1);
        }
    }
}

void Terrain::requestStaleTiles(TileCache& cache) const {
    for (const std::uint32_t storedTile : staleTiles_.tiles()) {
        if (const std::uint32_t tile = fromStoredTile(cache.grid(), storedTile);
            isGridTile(cache.grid(), tile))
            cache.requestMaterials(tile);
    }
}

void Terrain::invalidateOutlines(std::uint32_t column, std::uint32_t row) {
    for (const auto [x, y] : {SandPoint{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}})
        staleOutlines_.insert(getStoredTile(grid_, column + x, row + y));
}

void Terrain::scan(const TileCache& cache, const SandBodySettings& settings,
                   std::size_t materialCount) {
    grid_ = cache.grid();
    std::array<std::uint8_t, 256> flags = {};
    for (std::size_t index = 0; index < materialCount; ++index) {
        const auto id = static_cast<SandId>(index);
        if (cache.getMaterial(id).phase == SandPhase::Solid && !settings.ignored.contains(id))
            flags[id] = static_cast<std::uint8_t>(
                (1U << kSolidBit) | (unsigned{settings.anchors.contains(id)} << kAnchorBit));
    }
    flags[materialCount] = (1U << kSolidBit) | (1U << kAnchorBit);

    cuts_.clear();
    std::array<SandId, kTileCellCount> ids = {};
    for (const std::uint32_t storedTile : staleTiles_.tiles()) {
        const std::uint32_t tile = fromStoredTile(grid_, storedTile);
        if (!isGridTile(grid_, tile))
            continue;
        const std::uint32_t column = tile % tilesAlong(grid_.width);
        const std::uint32_t row = tile / tilesAlong(grid_.width);
        cache.copyTerrain(tile, ids);
        const TerrainTile previous = std::exchange(tiles_[storedTile], computeMasks(ids, flags));
        const TerrainTile& masks = tiles_[storedTile];
        if (masks.solid != previous.solid)
            invalidateOutlines(column, row);
        for (std::uint32_t y = 0; y < kTileSide; ++y) {
            if (const std::uint32_t cut =
                    (previous.solid[y] & ~masks.solid[y]) | (previous.anchor[y] & ~masks.anchor[y]))
                cuts_.push_back({column, (row * kTileSide) + y, cut});
        }
    }
    staleTiles_.clear();
}

template <typename Visit>
void Terrain::forEachNeighbourRun(const Run& run, const Visit& visit) {
    // The last is searched first, and anchors usually lie below.
    for (std::uint32_t y = run.y - 1; y <= run.y + 1; ++y) {
        if ((run.bits & 1U) != 0)
            visit({run.column - 1, y, 1U << kLastBit});
        if ((run.bits >> kLastBit) != 0)
            visit({run.column + 1, y, 1U});
        visit({run.column, y, run.bits | (run.bits << 1U) | (run.bits >> 1U)});
    }
}

bool Terrain::fillComponent(const Run& seed, int maxCellCount) {
    component_.clear();
    pendingRuns_.assign(1, seed);
    for (int cellCount = 0; !pendingRuns_.empty();) {
        Run run = pendingRuns_.back();
        pendingRuns_.pop_back();
        if (run.column - 1 >= tilesAlong(grid_.width) - 2 || run.y - kTileSide >= grid_.height)
            return false;
        TerrainTile& tile = getTile(run);
        std::uint32_t& solid = tile.solid[run.y % kTileSide];
        run.bits = growToRuns(run.bits, solid);
        if (run.bits == 0)
            continue;
        cellCount += std::popcount(run.bits);
        if ((run.bits & tile.anchor[run.y % kTileSide]) != 0 || cellCount > maxCellCount)
            return false;
        component_.push_back(run);
        solid &= ~run.bits;
        forEachNeighbourRun(run, [&](const Run& next) { pendingRuns_.push_back(next); });
    }
    return true;
}

std::optional<Body> Terrain::makePiece(int minCellCount) {
    int cellCount = 0;
    SandPoint min = {std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
    SandPoint end;
    for (const auto& [column, y, bits] : component_) {
        const auto left = static_cast<int>(column * kTileSide);
        const auto row = static_cast<int>(y);
        cellCount += std::popcount(bits);
        min = {std::min(min.x, left + std::countr_zero(bits)), std::min(min.y, row)};
        end = {std::max(end.x, left + static_cast<int>(std::bit_width(bits))),
               std::max(end.y, row + 1)};
    }
    if (cellCount < minCellCount ||
        std::max(end.x - min.x, end.y - min.y) > 2 * SandShape::kMaxExtent)
        return std::nullopt;

    const SandPoint centre = {(min.x + end.x) / 2, (min.y + end.y) / 2};
    const SandPoint origin = getWorldOrigin(grid_);
    constexpr int kBorder = kTileSide;
    Body piece = {.pose = BodyPose{{origin.x + centre.x - kBorder, origin.y + centre.y - kBorder}}};
    for (auto [column, y, bits] : component_) {
        invalidateOutlines(column, y / kTileSide);
        for (; bits != 0; bits &= bits - 1)
            piece.cells.push_back({.x = static_cast<std::int16_t>(
                                       (column * kTileSide) + std::countr_zero(bits) - centre.x),
                                   .y = static_cast<std::int16_t>(y - centre.y),
                                   .isPlaced = true});
    }
    std::ranges::sort(piece.cells, {},
                      [](const BodyCell& cell) { return std::pair(cell.y, cell.x); });
    piece.radius = computeRadius(piece.cells);
    computeBoxes(piece);
    return piece;
}

void Terrain::extractPieces(const SandBodySettings& settings, std::vector<Body>& bodies) {
    std::ranges::sort(cuts_);
    heldRuns_.clear();
    const auto searchFrom = [&](const Run& seeds) {
        if (seeds.column - 1 >= tilesAlong(grid_.width) - 2 || seeds.y - kTileSide >= grid_.height)
            return;
        const TerrainTile& tile = getTile(seeds);
        const std::uint32_t y = seeds.y % kTileSide;
        for (std::uint32_t bits = seeds.bits; (bits &= tile.solid[y] & ~tile.anchor[y]) != 0;
             bits &= bits - 1) {
            if (fillComponent({seeds.column, seeds.y, bits & -bits}, settings.maxPieceCells)) {
                if (std::optional<Body> piece = makePiece(settings.minPieceCells)) {
                    bodies.push_back(std::move(*piece));
                    continue;
                }
            }
            for (const Run& run : component_) {
                getTile(run).solid[run.y % kTileSide] |= run.bits;
                getTile(run).anchor[run.y % kTileSide] |= run.bits;
                heldRuns_.push_back(run);
            }
        }
    };
    for (const Run& cut : cuts_)
        forEachNeighbourRun(cut, searchFrom);
    for (const Run& run : heldRuns_)
        getTile(run).anchor[run.y % kTileSide] &= ~run.bits;
}

std::span<const SandOutline> Terrain::traceOutlines() {
    TileMask border = {};
    border.fill(~0U);
    const auto getSolids = [&](std::uint32_t tile) -> const TileMask& {
        return isGridTile(grid_, tile) ? tiles_[toStoredTile(grid_, tile)].solid : border;
    };
    sortedTiles_.clear();
    for (const std::uint32_t storedTile : staleOutlines_.tiles())
        sortedTiles_.push_back(fromStoredTile(grid_, storedTile));
    std::ranges::sort(sortedTiles_);
    staleOutlines_.clear();

    segments_.clear();
    segmentEnds_.assign(1, 0);
    outlines_.clear();
    const SandPoint origin = getWorldOrigin(grid_);
    const std::uint32_t columns = tilesAlong(grid_.width);
    for (const std::uint32_t tile : sortedTiles_) {
        if (!isGridTile(grid_, tile))
            continue;
        const TileEdges edges =
            findEdges({getSolids(tile), getSolids(tile - 1), getSolids(tile + 1),
                       getSolids(tile - columns), getSolids(tile + columns)});
        const std::uint64_t hash = hashEdges(edges);
        if (std::exchange(edgeHashes_[toStoredTile(grid_, tile)], hash) == hash)
            continue;
        const auto [x, y] = getTileCorner(grid_, tile);
        outlines_.push_back({{origin.x + x, origin.y + y}});
        tracer_.appendSegments(edges, outlines_.back().tile, segments_);
        segmentEnds_.push_back(segments_.size());
    }
    for (std::size_t index = 0; index < outlines_.size(); ++index)
        outlines_[index].segments =
            std::span(segments_).first(segmentEnds_[index + 1]).subspan(segmentEnds_[index]);
    return outlines_;
}

void Terrain::copyBaselines(std::vector<TerrainBaseline>& baselines) const {
    baselines.clear();
    for (const std::uint32_t storedTile : staleTiles_.tiles())
        baselines.push_back({storedTile, tiles_[storedTile]});
}

void Terrain::setBaselines(std::span<const TerrainBaseline> baselines) {
    for (const auto& [storedTile, masks] : baselines) {
        const std::uint32_t tile = fromStoredTile(grid_, storedTile);
        markStale(storedTile);
        if (!isGridTile(grid_, tile))
            continue;
        tiles_[storedTile] = masks;
        invalidateOutlines(tile % tilesAlong(grid_.width), tile / tilesAlong(grid_.width));
    }
}

std::uint64_t Terrain::getHeapBytes() const {
    return staleTiles_.bytes() + staleOutlines_.bytes() +
           getCapacityBytes(tiles_, edgeHashes_, cuts_, component_, pendingRuns_, heldRuns_,
                            sortedTiles_, segments_, segmentEnds_, outlines_);
}

} // namespace wildfire::sand
