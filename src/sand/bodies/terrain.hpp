// The solid cells that belong to no body, at one bit each: their outlines and their loose pieces.
#pragma once

#include "sand/bodies/body.hpp"
#include "sand/bodies/outline.hpp"
#include "sand/cpu/tile_set.hpp"

namespace wildfire::sand {

struct TerrainTile {
    TileMask solid = {};
    TileMask anchor = {}; ///< A subset of `solid`.
};

/// A tile as of the last update, by its stored index. Cuts are found by comparing with it.
struct TerrainBaseline {
    std::uint32_t storedTile = 0;
    TerrainTile masks = {};
};

/// Tiles are kept by their stored index of tiles.h, so a window move leaves them where they are.
class Terrain {
public:
    /// Every tile starts empty and stale.
    explicit Terrain(const SandParams& grid);

    /// A stale tile may differ from the grid.
    void markStale(std::uint32_t storedTile) {
        if (storedTile < tiles_.size()) // A GPU stores tiles of padding after the last.
            staleTiles_.insert(storedTile);
    }
    void markStale(const SandParams& grid, const SandRect& worldRect);

    /// `grid` may have any window.
    void recordTick(SandParams grid, const SandTick& tick);

    void requestStaleTiles(TileCache& cache) const;

    /// Reads the stale tiles, and notes the cells that were cut from them.
    void scan(const TileCache& cache, const SandBodySettings& settings, std::size_t materialCount);

    /// Removes the pieces that those cuts have left loose, and appends them as bodies without ids.
    void extractPieces(const SandBodySettings& settings, std::vector<Body>& bodies);

    /// Those that differ from the last call's. They are valid until the next call.
    std::span<const SandOutline> traceOutlines();

    /// Of the stale tiles. setBaselines makes those stale again.
    void copyBaselines(std::vector<TerrainBaseline>& baselines) const;
    void setBaselines(std::span<const TerrainBaseline> baselines);

    std::uint64_t getHeapBytes() const;

private:
    /// Cells of one row of a tile. Both coordinates count the border.
    struct Run {
        std::uint32_t column = 0; ///< In tiles.
        std::uint32_t y = 0;      ///< In cells.
        std::uint32_t bits = 0;

        auto operator<=>(const Run&) const = default;
    };

    TerrainTile& getTile(const Run& run) {
        return tiles_[getStoredTile(grid_, run.column, run.y / kTileSide)];
    }

    /// Calls `visit(run)` for the cells of `run` and their eight neighbours.
    template <typename Visit>
    static void forEachNeighbourRun(const Run& run, const Visit& visit);

    /// Moves the component of the cell `seed` from the tiles to `component_`. It stops early and
    /// returns false at an anchor, or at more than `maxCellCount` cells.
    bool fillComponent(const Run& seed, int maxCellCount);

    /// Of `component_`. Empty if it is too small, or too wide for a body.
    std::optional<Body> makePiece(int minCellCount);

    /// Schedules the outlines that depend on a tile.
    void invalidateOutlines(std::uint32_t column, std::uint32_t row);

    SandParams grid_; ///< As of the last scan.
    std::vector<TerrainTile> tiles_;
    std::vector<std::uint64_t> edgeHashes_; ///< Of the outlines that the host has.
    TileSet staleTiles_;
    TileSet staleOutlines_;

    std::vector<Run> cuts_;
    std::vector<Run> component_;
    std::vector<Run> pendingRuns_;
    std::vector<Run> heldRuns_; ///< Marked as anchors until extractPieces returns.

    OutlineTracer tracer_;
    std::vector<std::uint32_t> sortedTiles_;
    std::vector<SandSegment> segments_;
    std::vector<std::size_t> segmentEnds_;
    std::vector<SandOutline> outlines_;
};

} // namespace wildfire::sand
