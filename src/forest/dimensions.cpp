#include "forest/dimensions.hpp"

#include "base/checks.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::forest {
namespace {

constexpr float kMinPatchSize = 0.25F;
constexpr float kMaxPatches = 1e6F;
constexpr float kMaxPatchesPerRow = 16384;

/// Coarsens until every cell is near an open boundary, where smoothing alone converges.
std::vector<Level> buildLevels(const ForestParams& params) {
    std::vector<Level> levels = {getLevel(params, 0)};
    const auto isThin = [](const Level& level) {
        return level.cellsY == 1 || std::min(level.cellsX, level.cellsZ) <= 2;
    };
    while (!isThin(levels.back()))
        levels.push_back(getLevel(params, static_cast<std::uint32_t>(levels.size())));
    return levels;
}

} // namespace

Dimensions::Dimensions(const Forest& forest, const ForestSettings& settings)
    : treeCount(static_cast<std::uint32_t>(forest.trees().size())),
      filterSize(getFilterSize(forest, settings)) {
    const ForestGround& ground = forest.ground();
    const ForestAir& air = settings.air;
    const float patchSize = std::max({filterSize / 2, kMinPatchSize,
                                      std::sqrt(ground.width * ground.length / kMaxPatches),
                                      std::max(ground.width, ground.length) / kMaxPatchesPerRow});
    const float patchesX = std::max(std::round(ground.width / patchSize), 1.0F);
    const float patchesZ = std::max(std::round(ground.length / patchSize), 1.0F);
    params = {.originX = -air.cellSize * static_cast<float>(air.cellsX) / 2,
              .originY = std::ranges::min(ground.height.values),
              .originZ = -air.cellSize * static_cast<float>(air.cellsZ) / 2,
              .cellSize = air.cellSize,
              .cellsX = static_cast<std::uint32_t>(air.cellsX),
              .cellsY = static_cast<std::uint32_t>(air.cellsY),
              .cellsZ = static_cast<std::uint32_t>(air.cellsZ),
              .ambientTemperature = settings.ambientTemperature,
              .patchOriginX = -patchSize * patchesX / 2,
              .patchOriginZ = -patchSize * patchesZ / 2,
              .patchSize = patchSize,
              .patchesX = static_cast<std::uint32_t>(patchesX),
              .patchesZ = static_cast<std::uint32_t>(patchesZ),
              .moduleCount = static_cast<std::uint32_t>(forest.modules().size())};
    if (forest.modules().size() > kMaxThreads - patchCount(params))
        fail(ErrorCode::LimitExceeded, "the forest has {} modules, but a solver takes at most {}",
             forest.modules().size(), kMaxThreads - patchCount(params));
    levels = buildLevels(params);
}

double getElapsedSeconds(std::uint64_t tick, float timeStep) {
    constexpr double kUnitsPerSecond = 1e7;
    return static_cast<double>(tick) * std::round(timeStep * kUnitsPerSecond) / kUnitsPerSecond;
}

std::vector<float> computeGroundHeights(const ForestGround& ground, const ForestParams& params) {
    // Heights are quantised to 1/16 cell, since a sliver of a cell would have almost closed faces.
    constexpr float kStepsPerCell = 16;
    const auto getCentre = [&](float origin, std::uint32_t cell) {
        return origin + (static_cast<float>(cell) + 0.5F) * params.cellSize;
    };
    std::vector<float> heights;
    for (std::uint32_t z = 0; z < params.cellsZ; ++z) {
        for (std::uint32_t x = 0; x < params.cellsX; ++x) {
            const float height =
                ground.heightAt(getCentre(params.originX, x), getCentre(params.originZ, z));
            const float cells = (height - params.originY) / params.cellSize;
            heights.push_back(std::clamp(std::round(cells * kStepsPerCell) / kStepsPerCell, 0.0F,
                                         static_cast<float>(params.cellsY - 1)));
        }
    }
    return heights;
}

std::vector<float> coarsenGroundHeights(const std::vector<float>& heights, const Level& level) {
    const auto at = [&](std::uint32_t x, std::uint32_t z) {
        return heights[std::min(x, level.cellsX - 1) +
                       level.cellsX * std::min(z, level.cellsZ - 1)];
    };
    std::vector<float> coarser;
    for (std::uint32_t z = 0; z < level.cellsZ; z += 2) {
        for (std::uint32_t x = 0; x < level.cellsX; x += 2)
            coarser.push_back((at(x, z) + at(x + 1, z) + at(x, z + 1) + at(x + 1, z + 1)) / 8);
    }
    return coarser;
}

} // namespace wildfire::forest
