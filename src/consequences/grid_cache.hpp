// The host's copy of the fire grid, kept by deltas. It is never saved: a load reads it from the
// fire.
#pragma once

#include "base/positions.hpp"
#include "cpu/prefetch.hpp"
#include "runtime/versioned_array.hpp"

#include <wildfire/consequences/entities.hpp>
#include <wildfire/fire.hpp>

#include <functional>
#include <utility>
#include <vector>

namespace wildfire::consequences {

/// A tick starts with cold caches after the fire's tick, so it is bound by memory latency.
using cpu::prefetch;

/// The data that a delta accesses, packed so that it costs one cache line.
struct CachedCell {
    Cell cell;
    Transport transport;
    std::uint32_t owner : 31 = 0; ///< The entity's index plus one, or 0 for none.
    std::uint32_t hasDecayTimer : 1 = 0;

    bool operator==(const CachedCell&) const = default;
};

/// A cell's fuel in the low four bits, and these flags.
using Traits = std::uint8_t;
inline constexpr Traits kBurning = 1U << 4U;
inline constexpr Traits kHot = 1U << 5U;
inline constexpr Traits kOpenWater = 1U << 6U;
inline constexpr Traits kWashes = 1U << 7U;

/// The side of a tile, in columns. Searches and alerts skip empty tiles. Tiles are aligned in world
/// coordinates, so a window move leaves their contents alone.
inline constexpr int kTileSide = 16;

/// The distance along the farther ground axis.
int getGroundDistance(Position first, Position second);

struct Search {
    Traits trait = kBurning; ///< Or kOpenWater.
    Position centre;
    int range = 0; ///< From the centre, by getGroundDistance.
    Position from; ///< The result is the nearest to this.

    /// Added to a cell's squared distance. std::nullopt excludes the cell.
    std::function<std::optional<int>(std::uint32_t cell, Position position)> penalty;
};

/// The index of a world position in the window of `grid` at `worldOrigin`, or kOutsideWindow.
std::uint32_t findWindowCell(const Grid& grid, Position worldOrigin, Position position);

/// A cell of the window, by a number that stays the same when the window moves.
enum class FixedCell : std::uint32_t {};

class GridCache {
public:
    GridCache(const FireSnapshot& fire, int dangerHeat, int washWater);

    const Grid& grid() const { return grid_; }
    const FireRules& rules() const { return rules_; }
    void setRules(const FireRules& rules);

    /// Empty if the grid is not a window.
    const std::optional<Position>& worldOrigin() const { return worldOrigin_; }
    Position getWorldPosition(std::uint32_t cell) const;

    /// The index of a world position, or kOutsideWindow.
    std::uint32_t findCell(Position position) const {
        return findWindowCell(grid_, worldOrigin_.value_or(Position()), position);
    }

    /// These convert from and to a cell's index in the current window.
    FixedCell getFixedCell(std::uint32_t cell) const { return FixedCell{cell + originIndex_}; }
    std::uint32_t getCell(FixedCell fixedCell) const {
        return static_cast<std::uint32_t>(fixedCell) - originIndex_;
    }

    /// What a move to `worldOrigin` subtracts from the index of each cell that stays in the window.
    std::int64_t getIndexShift(Position worldOrigin) const;

    /// Calls `visit(first, end)` for each range of cells that a move to `worldOrigin` leaves
    /// behind.
    void
    forEachDepartingRange(Position worldOrigin,
                          const std::function<void(std::uint32_t, std::uint32_t)>& visit) const;

    /// Cells keep their world positions, and those that enter are air. It visits only the latter.
    void moveWindow(Position worldOrigin);

    /// Sets what a restore of the arrays does not cover.
    void restoreSettings(const FireRules& rules, std::optional<Position> worldOrigin);

    /// Calls `visit` with the same array of each of `caches`.
    template <typename Visit, typename... Caches>
    static void forEachArray(const Visit& visit, Caches&... caches) {
        visit(caches.cells...);
        visit(caches.materials...);
        visit(caches.fires_...);
        visit(caches.waters_...);
    }

    Traits getTraits(Cell cell) const { return traits_[cell.bits()]; }
    bool hasTrait(Traits trait, std::uint32_t cell) const {
        return (getTraits(cells[cell].cell) & trait) != 0;
    }

    void setOwner(std::uint32_t cell, std::uint32_t owner) {
        cells.edit(cell).owner = owner & shared::kOwnerMax;
    }

    void requireCell(std::uint32_t cell) const;
    std::optional<std::uint32_t> findCellAbove(std::uint32_t cell) const;

    /// The cell below, if that is solid.
    std::optional<std::uint32_t> findGround(std::uint32_t cell) const {
        if (cell < layerSize_ || !cells[cell - layerSize_].cell.terrain())
            return std::nullopt;
        return cell - layerSize_;
    }

    void prefetchWithGround(std::uint32_t cell) const {
        prefetch(&cells[cell]);
        prefetch(&cells[cell < layerSize_ ? cell : cell - layerSize_]);
    }

    /// No heat, water, gas or ash, in the cell or the one below it.
    bool isCalm(std::uint32_t cell) const {
        const CachedCell& here = cells[cell];
        const CachedCell& under = cells[cell < layerSize_ ? cell : cell - layerSize_];
        const Cell both = Cell::fromBits(here.cell.bits() | under.cell.bits());
        return (both.heat() | both.water() | here.transport.bits() | under.transport.bits()) == 0;
    }

    /// Whether ash in this cell is settled.
    bool holdsAsh(std::uint32_t cell) const {
        return cell < layerSize_ || cells[cell].cell.terrain() || findGround(cell).has_value();
    }

    /// Visits the cells of the grid that lie within `radius` along every axis.
    template <typename Visit>
    void forEachAround(std::uint32_t cell, int radius, const Visit& visit) const {
        forEachPosition(makeCube(grid_.position(cell), radius), [&](Position position) {
            if (grid_.contains(position.x, position.y, position.z))
                visit(grid_.index(position));
        });
    }

    std::uint32_t tileCount() const { return static_cast<std::uint32_t>(fires_.size()); }
    std::uint32_t getTileIndex(std::uint32_t cell) const;
    Box getTileBounds(std::uint32_t tile) const;

    /// Call it when a cell's traits have changed.
    void updateTileStats(std::uint32_t cell, Traits before, Traits after);
    bool hasFireIn(const Box& area) const;
    std::optional<std::uint32_t> findNearest(const Search& search);

    VersionedArray<CachedCell, 16, true> cells;
    VersionedArray<Material, 64, true> materials;

private:
    /// The number of a tile's cells with one trait, and a layer range that contains them.
    struct TileStats {
        int count = 0;
        int minLayer = 0;
        int maxLayer = 0;

        void add(int change, int layer);
    };

    struct SearchResult;

    void rebuildTraits();
    void rebuildTileStats();
    void setWorldOrigin(std::optional<Position> worldOrigin);
    Position getWindowShift(Position worldOrigin) const;
    void clearCells(std::uint32_t first, std::uint32_t end);
    void shiftTileStats(Position shift, Position oldPhase);
    template <typename Visit>
    void forEachTile(Position min, Position max, const Visit& visit) const;
    void searchTile(const Search& search, std::uint32_t tile, SearchResult& best) const;
    const TileStats& getTileStats(Traits trait, std::uint32_t tile) const {
        return trait == kBurning ? fires_[tile] : waters_[tile];
    }

    Grid grid_;
    std::uint32_t layerSize_;
    std::optional<Position> worldOrigin_;
    std::uint32_t originIndex_ = 0; ///< The world origin as an index of the grid, modulo 2^32.
    std::uint32_t tileColumnCount_;
    std::uint32_t tileRowCount_;
    Position tilePhase_; ///< The offset of column 0 in its tile.
    FireRules rules_;
    int dangerHeat_;
    int washWater_;
    std::vector<Traits> traits_; ///< By the cell's bits.
    VersionedArray<TileStats, 8, true> fires_;
    VersionedArray<TileStats, 8, true> waters_;
    std::vector<std::pair<std::int64_t, std::uint32_t>> byDistance_; ///< Scratch for findNearest.
};

} // namespace wildfire::consequences
