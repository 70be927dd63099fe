#include "world/coast.hpp"

#include <cmath>
#include <deque>

namespace wildfire::world {

Coast::Coast(const Ground& ground, const WaterLayout& layout, float shoreWidth)
    : shores_(ground.columnCount()) {
    layout.forEachWaterColumn(ground, [&](const WaterColumn& water) {
        std::optional<Shore>& shore = shores_[water.column];
        if (!water.isLand && ground.getHeight(water.column) < water.level &&
            (!shore || shore->level < water.level))
            shore = Shore{.water = water.column, .level = water.level};
    });
    spreadInland(ground, shoreWidth);
}

/// Propagates each column's nearest water to its neighbours, while that shortens their distance.
void Coast::spreadInland(const Ground& ground, float shoreWidth) {
    std::deque<std::pair<std::uint32_t, Shore>> front;
    for (std::uint32_t column = 0; column < ground.columnCount(); ++column) {
        if (const std::optional<Shore>& shore = shores_[column])
            front.emplace_back(column, *shore);
    }
    for (; !front.empty(); front.pop_front()) {
        const auto [column, shore] = front.front();
        const Position position = ground.grid.position(column);
        const Position water = ground.grid.position(shore.water);
        for (const auto& [east, north] : {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
            const int x = position.x + east;
            const int y = position.y + north;
            const std::optional<std::uint32_t> beside = ground.findColumn(x, y);
            const float distance =
                ground.placement.cellSize *
                std::hypot(static_cast<float>(x - water.x), static_cast<float>(y - water.y));
            if (!beside || distance > shoreWidth)
                continue;
            std::optional<Shore>& known = shores_[*beside];
            if (!known || distance < known->distance)
                front.emplace_back(*beside,
                                   known.emplace(Shore{shore.water, distance, shore.level}));
        }
    }
}

} // namespace wildfire::world
