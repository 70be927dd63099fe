#include "fire/sweep/ignitions.hpp"

#include "base/checks.hpp"
#include "fire/state_reader.hpp"

#include <algorithm>

namespace wildfire::fire {
namespace {

std::vector<std::uint32_t> findDryTopCells(const FireMap& map) {
    std::vector<std::uint32_t> tops;
    for (int y = 0; y < map.grid.height(); ++y) {
        for (int x = 0; x < map.grid.width(); ++x) {
            const std::optional<int> z = map.findTopBurnableLayer(x, y);
            if (z && map.cells[map.grid.index(x, y, *z)].water() == 0)
                tops.push_back(map.grid.index(x, y, *z));
        }
    }
    if (tops.empty())
        fail(ErrorCode::InvalidArgument, "{} has no dry fuel in the open to light", map.name);
    return tops;
}

} // namespace

SweepIgnitions::SweepIgnitions(const FireMap& map, const SweepSettings& settings)
    : grid_(map.grid), candidates_(settings.ignitions) {
    validateIndices(settings.ignitions, grid_);
    validateIndices(settings.commonIgnitions, grid_);
    if (const std::size_t weightCount = settings.ignitionWeights.size(); weightCount > 0) {
        if (weightCount != candidates_.size())
            fail(ErrorCode::InvalidArgument, "ignitionWeights has {} elements, expected {}",
                 weightCount, candidates_.size());
        weightedChoice_.emplace(settings.ignitionWeights);
    }
    commonCells_ = widenIgnition(settings.commonIgnitions, grid_, map.cells);
    if (candidates_.empty() && settings.commonIgnitions.empty())
        candidates_ = findDryTopCells(map);
    if (candidates_.empty()) {
        candidates_ = {settings.commonIgnitions.front()};
        drawsStart_ = false;
    }
}

Position SweepIgnitions::selectStart(std::uint32_t random) const {
    const std::size_t index =
        weightedChoice_
            ? weightedChoice_->selectIndex(random, shared::scramble(random))
            : static_cast<std::size_t>(std::uint64_t{random} * candidates_.size() >> 32U);
    return grid_.position(candidates_[index]);
}

std::vector<FireChange> SweepIgnitions::makeChanges(Position start,
                                                    std::span<const Cell> cells) const {
    const std::uint32_t index = grid_.index(start);
    std::vector<std::uint32_t> ignited;
    std::ranges::set_union(commonCells_,
                           widenIgnition({&index, drawsStart_ ? 1U : 0U}, grid_, cells),
                           std::back_inserter(ignited));
    std::vector<FireChange> changes;
    changes.reserve(ignited.size());
    for (const std::uint32_t cell : ignited)
        changes.push_back({.cell = cell, .setHeat = shared::kHeatMax});
    return changes;
}

} // namespace wildfire::fire
