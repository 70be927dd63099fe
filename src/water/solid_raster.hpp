// What the solids do to each cell of one body of water, updated only where they change.
#pragma once

#include "water/body_grid.hpp"
#include "water/solid_collider.hpp"

#include <map>
#include <unordered_set>

namespace wildfire::water {

/// A half-open rectangle of a body's cells.
struct CellRange {
    int firstColumn = 0;
    int firstRow = 0;
    int endColumn = 0;
    int endRow = 0;
};

/// The cells in and next to `bounds`.
CellRange getCellRange(const BodyGrid& grid, const Bounds& bounds);

/// The nearest known point of a coast.
struct NearestCoast {
    static constexpr float kFar = 1e9F;

    Vector2 point = {kFar, kFar}; ///< In cells.
    float squaredDistance = kFar; ///< In square metres.

    /// Takes `candidate` if it is nearer to the cell at `column`, `row`.
    void consider(const BodyGrid& grid, int column, int row, Vector2 candidate) {
        const float x = (candidate.x - static_cast<float>(column)) * grid.u.cellSize;
        const float y = (candidate.y - static_cast<float>(row)) * grid.v.cellSize;
        if (x * x + y * y < squaredDistance)
            *this = {candidate, x * x + y * y};
    }
};

struct SolidCell {
    float bed = 0;                     ///< The depth of water, in metres.
    std::array<bool, 2> isWalled = {}; ///< Towards +u and +v.
    bool hasCoast = false;             ///< An outline lies between it and a neighbour.
    NearestCoast coast = {};           ///< Of those crossings.

    bool isLand() const { return bed == 0; }
};

/// What one solid does to the cells in and next to its bounds.
class SolidPatch {
public:
    /// Solids are tested this fraction of the depth below the surface, so that one flush with it is
    /// land.
    static constexpr float kProbeDepth = 1e-4F;

    /// All open water.
    SolidPatch(const BodyGrid& grid, const Bounds& bounds);

    const CellRange& range() const { return range_; }

    /// The patch has one more column and row than its range, for the far sides of the last faces.
    SolidCell& at(int column, int row) { return cells_[getIndex(column, row)]; }
    std::size_t getIndex(int column, int row) const {
        return (row - range_.firstRow) * stride_ + column - range_.firstColumn;
    }
    std::size_t size() const { return cells_.size(); }

    /// Records that the solid's outline passes through `point`, in cells, next to this cell.
    void addCoast(int column, int row, Vector2 point);

private:
    const BodyGrid& grid_;
    CellRange range_;
    std::size_t stride_;
    std::vector<SolidCell> cells_;
};

/// The result depends only on the present solids, and not on the order of the calls. Every call
/// must be given a grid of the same geometry.
class SolidRaster {
public:
    /// Does nothing if the solid is outside the grid. `solid.id` must not be present.
    void insert(const BodyGrid& grid, const WaterSolid& solid);

    /// Does nothing if `id` is not present.
    void erase(SolidId id);

    /// Row by row. It combines again only the cells that a change has touched.
    std::vector<SolidCell> getCells(const BodyGrid& grid);

private:
    /// What one solid alone does to a cell.
    struct Contribution {
        std::uint64_t serial = 0;
        SolidId id = {};
        SolidCell cell;
    };

    struct Entry {
        std::uint64_t serial = 0; ///< Tells a solid from an erased one with the same id.
        std::vector<std::uint32_t> cellIndices;
    };

    std::map<SolidId, Entry> entries_;
    std::uint64_t nextSerial_ = 0;
    std::unordered_set<std::uint64_t> erasedSerials_; ///< Still in the lists of dirty cells.

    // One for each cell, or empty until there is a solid.
    std::vector<std::vector<Contribution>> contributions_;
    std::vector<bool> isDirty_;
    std::vector<SolidCell> cells_;
};

} // namespace wildfire::water
