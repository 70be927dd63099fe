#include "fire/model/ignition.hpp"

#include "base/checks.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace wildfire::fire {

std::vector<std::uint32_t> widenIgnition(std::span<const std::uint32_t> indices, const Grid& grid,
                                         std::span<const Cell> cells) {
    constexpr auto kSides = std::to_array<std::pair<int, int>>({{1, 0}, {-1, 0}, {0, 1}, {0, -1}});
    const std::uint32_t columnCount = grid.cellCount() / grid.depth();
    std::vector<std::uint32_t> columns;
    columns.reserve(indices.size());
    for (const std::uint32_t index : indices)
        columns.push_back(index % columnCount);
    std::ranges::sort(columns);

    std::vector<std::uint32_t> result(indices.begin(), indices.end());
    for (const std::uint32_t index : indices) {
        const auto [x, y, z] = grid.position(index);
        const std::size_t oldSize = result.size();
        bool isAlone = true;
        for (const auto& [east, north] : kSides) {
            if (!grid.contains(x + east, y + north, z))
                continue;
            result.push_back(grid.index(x + east, y + north, z));
            isAlone = isAlone && !std::ranges::binary_search(columns, result.back() % columnCount);
        }
        if (!isAlone)
            result.resize(oldSize);
    }
    std::erase_if(result, [&](std::uint32_t index) { return !cells[index].canBurn(); });
    std::ranges::sort(result);
    result.erase(std::ranges::unique(result).begin(), result.end());
    return result;
}

WeightedChoice::WeightedChoice(std::span<const std::uint32_t> weights)
    : runningSums_(weights.begin(), weights.end()) {
    std::partial_sum(runningSums_.begin(), runningSums_.end(), runningSums_.begin());
    if (runningSums_.empty() || runningSums_.back() == 0)
        fail(ErrorCode::InvalidArgument, "the ignition weights sum to 0");
}

std::size_t WeightedChoice::selectIndex(std::uint32_t high, std::uint32_t low) const {
    const std::uint64_t target = (std::uint64_t{high} << 32U | low) % runningSums_.back();
    return std::ranges::upper_bound(runningSums_, target) - runningSums_.begin();
}

} // namespace wildfire::fire
