// A fuse burns slowly to a trail of gunpowder, which forks three ways: through spilt oil to a
// haystack, into a store of kegs, and towards a second store, which a puddle across the trail
// saves.
#include "world/scenarios/builders.hpp"
#include "world/scenarios/grid_plan_builder.hpp"

#include <algorithm>
#include <initializer_list>

namespace wildfire::scene {
namespace {

constexpr Size kMinPowderTrailSize = {60, 44, 14};
constexpr Position kFuseStart = {-25, -14, 0};
constexpr double kPowderTrailSeconds = 45;

/// Lays a line one cell wide. Consecutive `corners` must share x or y.
void layTrail(GridPlanBuilder& builder, Block block, std::initializer_list<Position> corners) {
    Position from = *corners.begin();
    for (const Position to : corners) {
        builder.fill({{std::min(from.x, to.x), std::min(from.y, to.y), 0},
                      {std::max(from.x, to.x), std::max(from.y, to.y), 0}},
                     block);
        from = to;
    }
}

/// A shed that is open to the south, with kegs of gunpowder, centred on `x`, `y`.
void buildPowderStore(GridPlanBuilder& builder, int x, int y) {
    builder.fill({{x - 4, y - 3, 0}, {x + 4, y + 3, 3}}, getBlock("planks"));
    builder.fill({{x - 3, y - 3, 0}, {x + 3, y + 2, 3}}, kAirBlock);
    for (int step = 0; step < 3; ++step)
        builder.fill({{x - 5 + 2 * step, y - 3, 4 + step}, {x + 5 - 2 * step, y + 4, 4 + step}},
                     getBlock("thatch"));
    builder.fill({{x - 3, y - 1, 0}, {x + 3, y + 2, 1}}, getBlock("gunpowder"));
    builder.fill({{x - 3, y + 1, 2}, {x + 3, y + 2, 2}}, getBlock("gunpowder"));
}

void buildOilSpill(GridPlanBuilder& builder, int x, int y) {
    constexpr int kRadius = 5;
    forEachColumn(Area::around(0, 0, kRadius), [&](int east, int north) {
        if (east * east + 2 * north * north <= kRadius * kRadius + 2)
            builder.fill({{x + east, y + north, 0}, {x + east, y + north, 0}}, getBlock("oil"));
    });
    for (int z = 0; z < 5; ++z) {
        const int radius = std::min(2, 4 - z);
        builder.fill({{x - radius, y + 6 - radius, z}, {x + radius, y + 6 + radius, z}},
                     getBlock("thatch"));
    }
}

} // namespace

WorldPlan buildPowderTrail(Size size, std::uint32_t seed) {
    GridPlanBuilder builder("powder-trail", size, kMinPowderTrailSize, seed,
                            {size.width / 2, size.height / 2, 2});
    builder.fillGround(kLawnBlock);
    builder.fill({{-27, -18, -1}, {27, 19, -1}}, kPathBlock);
    buildPowderStore(builder, 1, 13);
    buildPowderStore(builder, 21, 1);

    const Block gunpowder = getBlock("gunpowder");
    layTrail(builder, getBlock("fuse"), {kFuseStart, {-21, -14}, {-21, -10}, {-16, -10}});
    layTrail(builder, gunpowder,
             {{-15, -10},
              {-12, -10},
              {-12, -15},
              {-4, -15},
              {-4, -10},
              {4, -10},
              {4, -4},
              {-3, -4},
              {-3, 2},
              {1, 2},
              {1, 11}});
    layTrail(builder, gunpowder, {{-3, -4}, {-17, -4}, {-17, 1}});
    layTrail(builder, gunpowder, {{4, -10}, {21, -10}, {21, -1}});
    builder.fill({{11, -12, 0}, {15, -8, 0}}, kAirBlock);
    builder.fill({{11, -12, -1}, {15, -8, -1}}, kWaterBlock);
    buildOilSpill(builder, -17, 4);

    builder.scheduleIgnition(0, {kFuseStart, kFuseStart});
    builder.setPresentation(kPowderTrailSeconds, {.azimuth = 190, .elevation = 30, .zoom = 1.1F},
                            {{-27, -18, 0}, {27, 19, 10}});
    return std::move(builder).finish();
}

} // namespace wildfire::scene
