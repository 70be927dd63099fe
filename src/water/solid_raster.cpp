#include "water/solid_raster.hpp"

#include "water/mesh_raster.hpp"

#include <tuple>

namespace wildfire::water {
namespace {

Vector3 getProbePosition(const BodyGrid& grid, int column, int row) {
    return grid.getCellPosition(column, row) -
           Vector3{0, SolidPatch::kProbeDepth * grid.params.depth, 0};
}

/// Writes the effect of one convex collider to a patch.
class ColliderRasterizer {
public:
    ColliderRasterizer(const BodyGrid& grid, const WaterSolid& solid, SolidPatch& patch)
        : grid_(grid), collider_(solid), patch_(patch) {}

    void run() {
        const CellRange range = patch_.range();
        for (int row = range.firstRow; row < range.endRow; ++row) {
            for (int column = range.firstColumn; column < range.endColumn; ++column) {
                SolidCell& cell = patch_.at(column, row);
                cell.isWalled = {crossFace(column, row, 1, 0), crossFace(column, row, 0, 1)};
                const LineInterval upright =
                    collider_.intersectLine(getProbePosition(grid_, column, row), {0, 1, 0});
                if (!upright.isEmpty() && upright.enter <= 0)
                    cell.bed =
                        std::min(cell.bed, static_cast<float>(std::max(-upright.leave, 0.0)));
            }
        }
    }

private:
    /// Whether the collider closes the face between two cells, as even a wall thinner than a cell
    /// does. Records each crossing of its outline in the cell on the outer side.
    bool crossFace(int column, int row, int right, int up) {
        if (column + right >= static_cast<int>(grid_.params.columns) ||
            row + up >= static_cast<int>(grid_.params.rows))
            return false;
        const Vector3 start = getProbePosition(grid_, column, row);
        const LineInterval inside = collider_.intersectLine(
            start, getProbePosition(grid_, column + right, row + up) - start);
        if (inside.isEmpty() || inside.leave < 0 || inside.enter > 1)
            return false;
        const auto getPoint = [&](double along) {
            return Vector2{static_cast<float>(column + right * along),
                           static_cast<float>(row + up * along)};
        };
        if (inside.enter > 0)
            patch_.addCoast(column, row, getPoint(inside.enter));
        if (inside.leave < 1)
            patch_.addCoast(column + right, row + up, getPoint(inside.leave));
        return true;
    }

    const BodyGrid& grid_;
    SolidCollider collider_;
    SolidPatch& patch_;
};

} // namespace

CellRange getCellRange(const BodyGrid& grid, const Bounds& bounds) {
    Bounds span = makeEmptyBounds();
    for (const float x : {bounds.minCorner.x, bounds.maxCorner.x}) {
        for (const float z : {bounds.minCorner.z, bounds.maxCorner.z}) {
            const Footprint& footprint = grid.params.footprint;
            const Vector2 cell = grid.toCellCoordinates(evaluateLinear(footprint.u, x, z),
                                                        evaluateLinear(footprint.v, x, z));
            extend(span, {cell.x, cell.y, 0});
        }
    }
    const auto clampCell = [](float cell, std::uint32_t count) {
        return static_cast<int>(std::clamp(cell, 0.0F, static_cast<float>(count)));
    };
    return {clampCell(span.minCorner.x - 1, grid.params.columns),
            clampCell(span.minCorner.y - 1, grid.params.rows),
            clampCell(span.maxCorner.x + 2, grid.params.columns),
            clampCell(span.maxCorner.y + 2, grid.params.rows)};
}

SolidPatch::SolidPatch(const BodyGrid& grid, const Bounds& bounds)
    : grid_(grid),
      range_(getCellRange(grid, bounds)),
      stride_(range_.endColumn - range_.firstColumn + 1),
      cells_(stride_ * (range_.endRow - range_.firstRow + 1), {.bed = grid.params.depth}) {}

void SolidPatch::addCoast(int column, int row, Vector2 point) {
    SolidCell& cell = at(column, row);
    cell.hasCoast = true;
    cell.coast.consider(grid_, column, row, point);
}

void SolidRaster::insert(const BodyGrid& grid, const WaterSolid& solid) {
    const Bounds bounds = getHullBounds(solid.hull);
    if (!intersect(bounds, grid.bounds))
        return;
    contributions_.resize(grid.cellCount());
    isDirty_.resize(grid.cellCount());
    cells_.resize(grid.cellCount(), {.bed = grid.params.depth});

    SolidPatch patch(grid, bounds);
    if (solid.hull.shape == HullShape::Mesh)
        rasterizeMesh(grid, solid.hull, patch);
    else
        ColliderRasterizer(grid, solid, patch).run();

    Entry& entry = entries_[solid.id] = {.serial = nextSerial_++};
    const CellRange range = patch.range();
    for (int row = range.firstRow; row <= range.endRow; ++row) {
        for (int column = range.firstColumn; column <= range.endColumn; ++column) {
            const SolidCell& cell = patch.at(column, row);
            if (cell.bed == grid.params.depth && !cell.isWalled[0] && !cell.isWalled[1] &&
                !cell.hasCoast)
                continue;
            const std::uint32_t index = row * grid.params.columns + column;
            contributions_[index].push_back({entry.serial, solid.id, cell});
            isDirty_[index] = true;
            entry.cellIndices.push_back(index);
        }
    }
}

void SolidRaster::erase(SolidId id) {
    const auto node = entries_.extract(id);
    if (node.empty())
        return;
    erasedSerials_.insert(node.mapped().serial);
    for (const std::uint32_t index : node.mapped().cellIndices)
        isDirty_[index] = true;
}

std::vector<SolidCell> SolidRaster::getCells(const BodyGrid& grid) {
    const SolidCell openWater = {.bed = grid.params.depth};
    if (cells_.empty())
        return std::vector(grid.cellCount(), openWater);
    for (std::size_t index = 0; index < cells_.size(); ++index) {
        if (!isDirty_[index])
            continue;
        isDirty_[index] = false;
        std::erase_if(contributions_[index],
                      [&](const Contribution& old) { return erasedSerials_.contains(old.serial); });
        SolidCell& total = cells_[index] = openWater;
        SolidId coastId = {};
        for (const auto& [serial, id, cell] : contributions_[index]) {
            total.bed = std::min(total.bed, cell.bed);
            total.isWalled = {total.isWalled[0] || cell.isWalled[0],
                              total.isWalled[1] || cell.isWalled[1]};
            total.hasCoast = total.hasCoast || cell.hasCoast;
            // Of equally near points, that of the lowest id wins.
            if (std::tie(cell.coast.squaredDistance, id) <
                std::tie(total.coast.squaredDistance, coastId)) {
                total.coast = cell.coast;
                coastId = id;
            }
        }
    }
    erasedSerials_ = std::unordered_set<std::uint64_t>(); // clear() would keep the buckets.
    return cells_;
}

} // namespace wildfire::water
