// A wooden dam catches fire, and the wind carries the fire through dry grass to the village below.
// The dam burns through, and its reservoir puts the village out. The layout keeps its size, in the
// centre of the map.
#include "base/random.hpp"
#include "world/scenarios/builders.hpp"
#include "world/scenarios/grid_plan_builder.hpp"

#include <cstdlib>

namespace wildfire::scene {
namespace {

constexpr Size kMinFloodSize = {96, 52, 22};

// In cells. x and y are from the map's centre, and heights from the village's ground.
constexpr int kVillageLayer = 3;
constexpr int kDamX = -8;
constexpr int kDamHalfWidth = 6;
constexpr int kReservoirBed = 3;
constexpr int kReservoirTop = 10;
constexpr int kOutletX = 38;
constexpr int kOutletHalfWidth = 7;
constexpr std::array<Position, 7> kHutCentres = {
    {{9, -7}, {9, 6}, {17, -8}, {18, 7}, {20, 0}, {26, -6}, {27, 5}}};

constexpr WorldWind kValleyWind = {5, 0};
constexpr double kFloodSeconds = 75;

/// Cells from the valley's axis to the foot of its sides.
int getValleyHalfWidth(int x) {
    if (x < kDamX)
        return std::min({kDamHalfWidth + (kDamX - x - 1) * 3 / 2, 17, 3 * (x + 43)});
    const int narrowing = kOutletHalfWidth + 2 * std::max(kOutletX - x, 0);
    return std::min({kDamHalfWidth + std::max(x - kDamX - 2, 0) * 2 / 3, 12, narrowing});
}

int getValleyFloor(int x) {
    return std::clamp(kReservoirBed - (x - kDamX) / 3, 0, kReservoirBed);
}

/// Only the valley's floor has fuel: the grass of the hills is green.
void buildFloodValley(GridPlanBuilder& builder, Size size, std::uint32_t seed) {
    const Noise hills(seed, Stream::Hills, 20);
    const Block grass = getBlock("grass");
    forEachColumn({0, 0, size.width - 1, size.height - 1}, [&](int column, int row) {
        const int x = column - size.width / 2;
        const int y = row - size.height / 2;
        const int inland = std::abs(y) - getValleyHalfWidth(x);
        const int noise = hills.at(column, row);
        const int plateau = kReservoirTop + 1 + scalePermille(5, noise) -
                            scalePermille(5, smoothstepPermille(kDamX + 2, kDamX + 22, x));
        const int steepness = std::abs(x - kDamX) <= 1 ? 16 : 1 + scalePermille(3, noise);
        const int height = std::min(getValleyFloor(x) + steepness * std::max(inland, 0), plateau);
        const bool isReservoir = x < kDamX && height < kReservoirTop;
        const bool isCliff = inland > 0 && height < plateau;
        builder.fill({{x, y, -kVillageLayer}, {x, y, height - 1}},
                     isCliff ? kRockBlock : kSoilBlock);
        if (isReservoir)
            builder.fill({{x, y, height}, {x, y, kReservoirTop - 1}}, kWaterBlock);
        else if (inland > 0)
            builder.fill({{x, y, height - 1}, {x, y, height - 1}}, kLawnBlock);
        else if (x > kDamX)
            builder.fill({{x, y, getValleyFloor(x + 1) - 1}, {x, y, height - 1}}, grass);
    });
}

void buildHut(GridPlanBuilder& builder, Position centre) {
    const auto [x, y, z] = centre;
    builder.fill({{x - 2, y - 2, z}, {x + 2, y + 2, z + 1}}, getBlock("planks"));
    builder.fill({{x - 1, y - 1, z}, {x + 1, y + 1, z + 1}}, kAirBlock);
    builder.fill({{x, y - 2, z}, {x, y - 2, z + 1}}, kAirBlock);
    builder.fill({{x - 2, y - 2, z + 2}, {x + 2, y + 2, z + 2}}, getBlock("planks"));
    builder.fill({{x - 2, y - 1, z + 3}, {x + 2, y + 1, z + 3}}, getBlock("thatch"));
}

} // namespace

WorldPlan buildFlood(Size size, std::uint32_t seed) {
    GridPlanBuilder builder("flood", size, kMinFloodSize, seed,
                            {size.width / 2, size.height / 2, kVillageLayer});
    buildFloodValley(builder, size, seed);
    for (const Position centre : kHutCentres)
        buildHut(builder, centre);
    const CellRange dam = {{kDamX, -kDamHalfWidth, kReservoirBed},
                           {kDamX, kDamHalfWidth, kReservoirTop}};
    builder.fill(dam, getBlock("planks"));
    builder.scheduleIgnition(0, dam);
    builder.plan().settings.wind = kValleyWind;
    builder.setPresentation(kFloodSeconds, {.azimuth = 125, .elevation = 36, .zoom = 1.2F},
                            {{-34, -20, 0}, {38, 20, 10}});
    WorldPlan plan = std::move(builder).finish();
    addFlowingWater(plan, {.openBorders = {.maxX = true}});
    return plan;
}

} // namespace wildfire::scene
