#include <wildfire/renderer.hpp>

#include <wildfire/fire.hpp>

#include <algorithm>
#include <array>

namespace wildfire {
namespace {

constexpr float kMinSide = 56;    ///< Cells; the minimum extent around a small fire.
constexpr float kFlameHeight = 6; ///< Cells.

/// The fraction of cells excluded at each end of an axis. The image shows more than the bounds.
constexpr double kOutliers = 0.06;

/// Above this ratio of burnt to burning cells, the burnt area is framed instead of the flames.
constexpr std::uint64_t kMaxBurntPerBurningCell = 100;

/// Histograms of cell positions along each axis.
class CellHistogram {
public:
    explicit CellHistogram(Size size)
        : counts_{Counts(size.width), Counts(size.height), Counts(size.depth)} {}

    void add(int x, int y, int z) {
        ++counts_[0][x];
        ++counts_[1][y];
        ++counts_[2][z];
        ++total_;
    }

    bool isEmpty() const { return total_ == 0; }
    std::uint64_t total() const { return total_; }

    Bounds bounds(double outliers) const {
        const auto skipped = static_cast<std::uint64_t>(static_cast<double>(total_) * outliers);
        const auto [west, east] = findRange(counts_[0], skipped, kMinSide);
        const auto [south, north] = findRange(counts_[1], skipped, kMinSide);
        const auto [bottom, top] = findRange(counts_[2], skipped, 0);
        return {{west, south, bottom}, {east, north, top}};
    }

private:
    using Counts = std::vector<std::uint64_t>;

    /// Excludes `skipped` cells at each end, and widens the range to `minLength` within the grid.
    static std::array<float, 2> findRange(const Counts& counts, std::uint64_t skipped,
                                          float minLength) {
        std::size_t first = 0;
        for (std::uint64_t passed = counts[first]; passed <= skipped; passed += counts[first])
            ++first;
        std::size_t last = counts.size() - 1;
        for (std::uint64_t passed = counts[last]; passed <= skipped; passed += counts[last])
            --last;
        const auto side = static_cast<float>(counts.size());
        const float length =
            std::min(std::max(static_cast<float>(last + 1 - first), minLength), side);
        const float centre = static_cast<float>(first + last + 1) / 2;
        const float start = std::clamp(centre - length / 2, 0.0F, side - length);
        return {start, start + length};
    }

    std::array<Counts, 3> counts_;
    std::uint64_t total_ = 0;
};

/// Calls `visit(cell, x, y, z)` for each solid cell.
template <typename Visit>
void forEachSolidCell(std::span<const Cell> cells, Size size, const Visit& visit) {
    auto cell = cells.begin();
    for (int z = 0; z < size.depth; ++z) {
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x, ++cell) {
                if (cell->terrain())
                    visit(*cell, x, y, z);
            }
        }
    }
}

} // namespace

Bounds findAction(const FireSim& sim) {
    const std::vector<Cell> cells = sim.cells();
    const Size size = sim.grid().size();
    const FireRules rules = sim.rules();
    CellHistogram burning(size);
    CellHistogram burnt(size);
    forEachSolidCell(cells, size, [&](Cell cell, int x, int y, int z) {
        if (cell.fuel() > 0 && rules.isBurning(cell))
            burning.add(x, y, z);
        else if (cell.fuel() == 0 && cell.flammability() > 0)
            burnt.add(x, y, z);
    });
    if (burning.total() * kMaxBurntPerBurningCell > burnt.total()) {
        Bounds bounds = burning.bounds(kOutliers);
        bounds.maxCorner.z += kFlameHeight;
        return bounds;
    }
    if (!burnt.isEmpty())
        return burnt.bounds(kOutliers);
    CellHistogram solid(size);
    forEachSolidCell(cells, size, [&](Cell, int x, int y, int z) { solid.add(x, y, z); });
    if (!solid.isEmpty())
        return solid.bounds(0);
    return {{}, {static_cast<float>(size.width), static_cast<float>(size.height), 1}};
}

} // namespace wildfire
