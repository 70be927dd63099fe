#include "base/fields.hpp"
#include "forest/dimensions.hpp"
#include "forest/substeps.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire {
namespace forest {
namespace {

constexpr float kMinDerivedCellSize = 0.3F; ///< Metres: the range of derived cell sizes.
constexpr float kMaxDerivedCellSize = 2.5F;
constexpr float kCellsAcross = 20; ///< Across a plot whose cell size is within that range.
constexpr float kMinCellSize = 0.02F;
constexpr float kMaxCellSize = 2000;
constexpr int kMinCells = 4; ///< Along one side.
constexpr int kMaxCells = 2048;
constexpr double kMaxDerivedCellCount = 2e6; ///< Total. A larger plot gets larger cells.
constexpr float kMaxFilterCells = 4;         ///< Over more, the modules would be too sparse.
constexpr float kMarginCells = 4;
constexpr float kMarginFactor = 1.1F;
constexpr float kHeadroom = 1.5F; ///< Air height over tree height.

struct Extents {
    float width;
    float length;
    float treeHeight;
    float relief;
};

Extents measureExtents(const Forest& forest) {
    const auto [min, max] = std::ranges::minmax(forest.ground().height.values);
    float treeHeight = 0;
    for (const ForestTree& tree : forest.trees()) {
        const float ground = forest.ground().heightAt(tree.foot.x, tree.foot.z);
        treeHeight = std::max(treeHeight, tree.foot.y + tree.height - ground);
    }
    return {forest.ground().width, forest.ground().length, treeHeight, max - min};
}

/// Rounds up to a multiple of 4, which multigrid coarsens evenly.
int roundCellCount(float cells) {
    constexpr float kTolerance = 0.01F;
    return 4 * static_cast<int>(std::ceil(std::max(cells, 8.0F) / 4 - kTolerance));
}

/// The cell size for a forest's extents, before the limit on the cell count.
float getNaturalCellSize(const Extents& extents) {
    const float longest = std::max({extents.width, extents.length, extents.treeHeight});
    return std::clamp(longest / kCellsAcross, kMinDerivedCellSize, kMaxDerivedCellSize);
}

/// The margin does not shrink with the cells, since a nearer boundary would speed up the wind.
int deriveCellCount(float side, float cellSize, const Extents& extents) {
    const float filterCells =
        std::clamp(getNaturalCellSize(extents) / cellSize, 1.0F, kMaxFilterCells);
    return roundCellCount(
        std::max(side / cellSize + kMarginCells * filterCells, kMarginFactor * side / cellSize));
}

float fitCellSize(float side, int cells) {
    const auto count = static_cast<float>(cells);
    return side / std::min(std::max(count - kMarginCells, count / 2), count / kMarginFactor);
}

ForestAir deriveCounts(ForestAir air, const Extents& extents) {
    if (air.cellsX == 0)
        air.cellsX = deriveCellCount(extents.width, air.cellSize, extents);
    if (air.cellsY == 0)
        air.cellsY =
            roundCellCount((extents.relief + kHeadroom * extents.treeHeight) / air.cellSize);
    if (air.cellsZ == 0)
        air.cellsZ = deriveCellCount(extents.length, air.cellSize, extents);
    return air;
}

float deriveCellSize(ForestAir air, const Extents& extents) {
    if (air.cellsX != 0 || air.cellsZ != 0)
        return std::max({air.cellsX != 0 ? fitCellSize(extents.width, air.cellsX) : 0,
                         air.cellsZ != 0 ? fitCellSize(extents.length, air.cellsZ) : 0,
                         kMinCellSize});
    air.cellSize = getNaturalCellSize(extents);
    const auto isTooLarge = [](const ForestAir& grid) {
        return static_cast<double>(grid.cellsX) * grid.cellsY * grid.cellsZ >
                   kMaxDerivedCellCount ||
               std::max({grid.cellsX, grid.cellsY, grid.cellsZ}) > kMaxCells;
    };
    constexpr float kGrowth = 1.25F;
    while (isTooLarge(deriveCounts(air, extents)))
        air.cellSize *= kGrowth;
    return air.cellSize;
}

ForestAir resolveAir(ForestAir air, const Forest& forest) {
    const Extents extents = measureExtents(forest);
    if (air.cellSize == 0)
        air.cellSize = deriveCellSize(air, extents);
    requireRange("air.cellSize", air.cellSize, kMinCellSize, kMaxCellSize);
    air = deriveCounts(air, extents);
    requireRange("air.cellsX", air.cellsX, kMinCells, kMaxCells);
    requireRange("air.cellsY", air.cellsY, kMinCells, kMaxCells);
    requireRange("air.cellsZ", air.cellsZ, kMinCells, kMaxCells);
    if (std::int64_t{air.cellsX + 1} * (air.cellsY + 1) * (air.cellsZ + 1) > kMaxThreads)
        fail(ErrorCode::LimitExceeded, "the air has {}x{}x{} cells, but may have about {} at most",
             air.cellsX, air.cellsY, air.cellsZ, kMaxThreads);
    return air;
}

/// Plume speed scales with the square root of the cell size. In this step it crosses about one
/// cell.
float deriveTimeStep(float cellSize) {
    constexpr float kStepsPerSecond = 200;
    constexpr float kStepAtOneMetre = 0.063F;
    const float step = std::min(kStepAtOneMetre * std::sqrt(cellSize), 0.2F);
    return std::round(step * kStepsPerSecond) / kStepsPerSecond;
}

} // namespace

float getFilterSize(const Forest& forest, const ForestSettings& settings) {
    const float size =
        std::min(getNaturalCellSize(measureExtents(forest)), settings.physics.maxFilterSize);
    return std::clamp(size, settings.air.cellSize, kMaxFilterCells * settings.air.cellSize);
}

std::uint32_t countSubsteps(const ForestSettings& settings) {
    constexpr float kTolerance = 1e-3F; // Rounding must not add a substep to an exact multiple.
    const float ratio = settings.timeStep / deriveTimeStep(settings.air.cellSize);
    return static_cast<std::uint32_t>(std::max(std::ceil(ratio - kTolerance), 1.0F));
}

} // namespace forest

ForestSettings resolve(const ForestSettings& settings, const Forest& forest) {
    validateFields(settings);
    const ForestPhysics& physics = settings.physics;
    if (physics.pyrolysisFull < physics.pyrolysisStart + 1)
        fail(ErrorCode::InvalidArgument,
             "pyrolysisFull is {}, but must be above pyrolysisStart, {}", physics.pyrolysisFull,
             physics.pyrolysisStart);
    ForestSettings resolved = settings;
    resolved.air = forest::resolveAir(settings.air, forest);
    if (resolved.timeStep == 0)
        resolved.timeStep = forest::deriveTimeStep(resolved.air.cellSize);
    requireRange("timeStep", resolved.timeStep, 1e-4F, 10);
    return resolved;
}

} // namespace wildfire
