#include "water/terrain.hpp"

#include <bit>
#include <utility>

namespace wildfire::water {
namespace {

/// The fraction of the height difference between linked bodies that a substep removes.
constexpr double kLinkCoupling = 0.15;

constexpr float kInfiniteDistance = 1e9F;

Vector2 getUv(const BodyGrid& grid, Vector3 position) {
    const Footprint& footprint = grid.params.footprint;
    return {evaluateLinear(footprint.u, position.x, position.z),
            evaluateLinear(footprint.v, position.x, position.z)};
}

bool containsPosition(const BodyGrid& grid, Vector3 position) {
    const Vector2 uv = getUv(grid, position);
    return containsUv(grid.isRound(), uv.x, uv.y);
}

/// Calls `visit(column, row, cell)` for the cells in and next to the bounds.
template <typename Visit>
void forEachCellIn(const BodyGrid& grid, const Bounds& bounds, const Visit& visit) {
    const CellRange range = getCellRange(grid, bounds);
    for (int row = range.firstRow; row < range.endRow; ++row) {
        for (int column = range.firstColumn; column < range.endColumn; ++column)
            visit(column, row, row * grid.params.columns + column);
    }
}

class TerrainBuilder {
public:
    TerrainBuilder(const BodyGrid& grid, std::span<const BorderCell> border,
                   std::vector<SolidCell> cells)
        : grid_(grid),
          columns_(static_cast<int>(grid.params.columns)),
          rows_(static_cast<int>(grid.params.rows)),
          border_(border),
          cells_(std::move(cells)) {}

    /// A distance transform: propagates the nearest coast point between cells, in two sweeps.
    std::vector<float> computeShoreDistances() {
        if (std::ranges::none_of(
                cells_, [](const SolidCell& cell) { return cell.hasCoast || cell.isLand(); }))
            return {};
        for (SolidCell& cell : cells_) {
            // Where two solids overlap, the outline of one runs through the other.
            if (cell.isLand())
                cell.coast = {};
        }
        for (const int direction : {1, -1}) {
            for (int step = 0; step < rows_; ++step) {
                const int row = direction > 0 ? step : rows_ - 1 - step;
                sweepRow<true>(row, direction, row - direction);
                sweepRow<false>(row, -direction, row - direction);
            }
        }
        std::vector<float> shore(cells_.size());
        std::ranges::transform(cells_, shore.begin(), [](const SolidCell& cell) {
            const float distance = std::min(std::sqrt(cell.coast.squaredDistance), kOpenWater);
            return cell.isLand() ? -distance : distance;
        });
        return shore;
    }

    float getBedDepth(std::size_t cell) const { return cells_[cell].bed; }

    /// The depth bytes of the cell's faces towards +u and +v.
    std::uint32_t getFaceDepths(int column, int row) {
        const std::size_t cell = row * columns_ + column;
        const auto isDeep = [&](std::size_t index) {
            return cells_[index].bed == grid_.params.depth && !border_[index].isOutside;
        };
        if (column + 1 < columns_ && row + 1 < rows_ &&
            cells_[cell].isWalled == std::array{false, false} && isDeep(cell) && isDeep(cell + 1) &&
            isDeep(cell + columns_))
            return kFullDepth | kFullDepth << 8U; // As most are.
        return getFaceDepth(column, row, 0) | getFaceDepth(column, row, 1) << 8U;
    }

private:
    /// The depth byte of the cell's face towards +u (`axis` 0) or +v (`axis` 1).
    std::uint32_t getFaceDepth(int column, int row, int axis) {
        const int nextColumn = column + 1 - axis;
        const int nextRow = row + axis;
        if (nextColumn >= columns_ || nextRow >= rows_)
            return 0;
        const SolidCell& current = at(column, row);
        const SolidCell& next = at(nextColumn, nextRow);
        if (current.isWalled.at(axis) || !isWet(column, row) || !isWet(nextColumn, nextRow))
            return 0;
        const float fraction = (current.bed + next.bed) / (2 * grid_.params.depth);
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is positive, and libm stays out.
        return std::max(static_cast<std::uint32_t>(fraction * kFullDepth + 0.5F), 1U);
    }

    SolidCell& at(int column, int row) { return cells_[row * columns_ + column]; }

    bool isWet(int column, int row) {
        return !at(column, row).isLand() && !border_[row * columns_ + column].isOutside;
    }

    /// Only a row's first sweep needs the same column of `previousRow`.
    template <bool IsFirstSweep>
    void sweepRow(int row, int direction, int previousRow) {
        const bool hasPreviousRow = previousRow >= 0 && previousRow < rows_;
        int column = direction > 0 ? 0 : columns_ - 1;
        Vector2 pointBehind = at(column, row).coast.point;
        Vector2 pointAcross = at(column, hasPreviousRow ? previousRow : row).coast.point;
        for (int step = 0; step < columns_; ++step, column += direction) {
            NearestCoast coast = at(column, row).coast;
            coast.consider(grid_, column, row, pointBehind);
            if (hasPreviousRow) {
                const Vector2 diagonalPoint =
                    std::exchange(pointAcross, at(column, previousRow).coast.point);
                if (IsFirstSweep)
                    coast.consider(grid_, column, row, pointAcross);
                coast.consider(grid_, column, row, diagonalPoint);
            }
            at(column, row).coast = coast;
            pointBehind = coast.point;
        }
    }

    const BodyGrid& grid_;
    int columns_;
    int rows_;
    std::span<const BorderCell> border_;
    std::vector<SolidCell> cells_;
};

/// Along u and along v. A border inside a linked body is no coast.
Vector2 getBorderDistance(std::span<const BodyGrid> grids, const BodyGrid& grid, Vector3 position) {
    for (const std::uint32_t link : grid.links) {
        if (containsPosition(grids[link], position))
            return {kInfiniteDistance, kInfiniteDistance};
    }
    const Vector2 uv = getUv(grid, position);
    const float radius = length({uv.x, uv.y, 0});
    const Footprint& footprint = grid.params.footprint;
    return {(1 - (grid.isRound() ? radius : std::abs(uv.x))) * footprint.halfWidth,
            (1 - (grid.isRound() ? radius : std::abs(uv.y))) * footprint.halfLength};
}

/// At these distances from a coast along u and along v. It never rises with them.
std::array<std::uint8_t, 2> getFaceFrictions(const BodyGrid& grid, const WaterBody& body,
                                             Vector2 distance) {
    return {static_cast<std::uint8_t>(getFaceFriction(body.coastline, grid.u, distance.x)),
            static_cast<std::uint8_t>(getFaceFriction(body.coastline, grid.v, distance.y))};
}

/// Empty unless all four cells around `uv` hold water.
std::optional<Texel> makeLinkTexel(const BodyGrid& other, Vector2 uv, double coupling) {
    const auto lastColumn = static_cast<float>(other.params.columns - 1);
    const auto lastRow = static_cast<float>(other.params.rows - 1);
    const Vector2 cell = other.toCellCoordinates(uv.x, uv.y);
    const auto x = static_cast<int>(std::clamp(cell.x, 0.0F, lastColumn) * kProbeUnits);
    const auto y = static_cast<int>(std::clamp(cell.y, 0.0F, lastRow) * kProbeUnits);
    const int column = x / kProbeUnits;
    const int row = y / kProbeUnits;
    const int right = x % kProbeUnits > 0 ? 1 : 0;
    const int up = y % kProbeUnits > 0 ? 1 : 0;
    const std::uint32_t columns = other.params.columns;
    for (const int cornerRow : {row, row + up}) {
        for (const int cornerColumn : {column, column + right}) {
            const bool isLand =
                !other.shore.empty() && other.shore[cornerRow * columns + cornerColumn] <= 0;
            if (isLand || !containsPosition(other, other.getCellPosition(cornerColumn, cornerRow)))
                return std::nullopt;
        }
    }
    return Texel{other.params.firstCell + row * columns + column, right | (up * columns) << 16U,
                 static_cast<std::uint32_t>(x % kProbeUnits | y % kProbeUnits << 8),
                 toQ32(coupling)};
}

} // namespace

std::vector<BorderCell> buildBorder(std::span<const BodyGrid> grids, std::uint32_t index,
                                    const WaterBody& body) {
    const BodyGrid& grid = grids[index];
    std::vector<BorderCell> border(grid.cellCount());
    forEachCellIn(grid, grid.bounds, [&](int column, int row, std::size_t cell) {
        const Vector3 position = grid.getCellPosition(column, row);
        border[cell] = {getFaceFrictions(grid, body, getBorderDistance(grids, grid, position)),
                        !containsPosition(grid, position)};
    });
    return border;
}

[[gnu::flatten]] Terrain buildTerrain(const BodyGrid& grid, const WaterBody& body,
                                      std::span<const BorderCell> border, SolidRaster& solids) {
    TerrainBuilder builder(grid, border, solids.getCells(grid));

    Terrain terrain = {std::vector<Texel>(grid.cellCount()), builder.computeShoreDistances()};
    float frictionlessShore = kOpenWater; // The least that is known to add no friction.
    forEachCellIn(grid, grid.bounds, [&](int column, int row, std::size_t cell) {
        const float shore = terrain.shore.empty() ? kOpenWater : terrain.shore[cell];
        std::array friction = border[cell].friction;
        if (shore < frictionlessShore) {
            const auto [alongU, alongV] = getFaceFrictions(grid, body, {shore, shore});
            friction = {std::max(friction[0], alongU), std::max(friction[1], alongV)};
            if (alongU == 0 && alongV == 0)
                frictionlessShore = shore;
        }
        Texel& texel = terrain.texels[cell];
        texel = {builder.getFaceDepths(column, row), friction[0] | std::uint32_t{friction[1]} << 8U,
                 std::bit_cast<std::uint32_t>(builder.getBedDepth(cell)),
                 std::bit_cast<std::uint32_t>(shore)};

        // The faces towards -u and -v are those of the cells before.
        for (std::size_t word = 0; word < 2; ++word) {
            if (column > 0)
                texel[word] |= (terrain.texels[cell - 1][word] & 0xffU) << 16U;
            if (row > 0)
                texel[word] |= (terrain.texels[cell - grid.params.columns][word] & 0xff00U) << 16U;
        }
    });
    return terrain;
}

std::vector<Texel> buildLinkTexels(std::span<const BodyGrid> grids, std::uint32_t index) {
    const BodyGrid& grid = grids[index];
    std::vector<Texel> texels(grid.cellCount());
    std::vector<float> weights(grid.cellCount());
    for (const std::uint32_t link : grid.links) {
        const BodyGrid& other = grids[link];
        const double transfer = std::min(other.params.waveTransfer, 1.0F);
        forEachCellIn(grid, other.bounds, [&](int column, int row, std::size_t cell) {
            const Vector3 position = grid.getCellPosition(column, row);
            const bool isLand = !grid.shore.empty() && grid.shore[cell] <= 0;
            if (isLand || !containsPosition(grid, position) || !containsPosition(other, position))
                return;
            const Vector2 uv = getUv(other, position);
            const float weight = blendWeight(other.params.footprint, other.isRound(), uv.x, uv.y);
            const std::optional<Texel> texel =
                makeLinkTexel(other, uv, kLinkCoupling * transfer * transfer);
            if (texel && weight > weights[cell]) {
                weights[cell] = weight;
                texels[cell] = *texel;
            }
        });
    }
    return texels;
}

float getOverlapWidth(const BodyGrid& grid, const BodyGrid& other) {
    Bounds span = makeEmptyBounds();
    forEachCellIn(grid, other.bounds, [&](int column, int row, std::size_t) {
        const Vector3 position = grid.getCellPosition(column, row);
        if (!containsPosition(grid, position) || !containsPosition(other, position))
            return;
        const float rest = restHeight(other.params.footprint, position.x, position.z);
        if (rest > grid.getBottomHeight(position.x, position.y) &&
            position.y > other.getBottomHeight(position.x, rest))
            extend(span, {static_cast<float>(column), static_cast<float>(row), 0});
    });
    if (span.minCorner.x > span.maxCorner.x)
        return 0;
    const float width = (span.maxCorner.x - span.minCorner.x + 1) * grid.u.cellSize;
    const float breadth = (span.maxCorner.y - span.minCorner.y + 1) * grid.v.cellSize;
    return grid.planar ? width : std::min(width, breadth);
}

} // namespace wildfire::water
