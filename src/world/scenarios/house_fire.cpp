// A fire in a closed bedroom fills it with smoke and dies down. The door opens, the fire revives,
// and it takes the other room and the thatch. The roof falls, and the stone chimney stays.
#include "world/scenarios/builders.hpp"
#include "world/scenarios/grid_plan_builder.hpp"

#include <cstdlib>

namespace wildfire::scene {
namespace {

constexpr Size kMinHouseFireSize = {40, 36, 24};

// In cells, from the centre of the floor.
constexpr int kGableX = 10;
constexpr int kFacadeY = 6;
constexpr int kCeilingZ = 5;
constexpr int kChimneyTopZ = 15;
constexpr CellRange kClosedDoor = {{-6, -kFacadeY, 0}, {-4, -kFacadeY, 3}};
constexpr CellRange kOpenDoor = {{-6, -kFacadeY, 0}, {-6, 2 - kFacadeY, 3}};
constexpr CellRange kBedding = {{-6, -2, 1}, {-4, 2, 1}};

constexpr double kDoorSeconds = 8;
constexpr double kHouseFireSeconds = 85;

void buildRooms(GridPlanBuilder& builder) {
    const Block planks = getBlock("planks");
    builder.fill({{-kGableX, -kFacadeY, 0}, {kGableX, kFacadeY, kCeilingZ}}, planks);
    // The west room is lined. Fire in a single layer would breathe through its outer face.
    builder.fill({{2 - kGableX, 2 - kFacadeY, 0}, {-2, kFacadeY - 2, kCeilingZ - 2}}, kAirBlock);
    builder.fill({{-6, 1 - kFacadeY, 0}, {-4, 1 - kFacadeY, 3}}, kAirBlock);
    builder.fill({{1, 1 - kFacadeY, 0}, {kGableX - 1, kFacadeY - 1, kCeilingZ - 1}}, kAirBlock);
    builder.fill(kClosedDoor, getBlock("logs"));

    // Only the east room has open windows.
    for (const int y : {-kFacadeY, kFacadeY}) {
        for (const int x : {2, 7})
            builder.fill({{x, y, 2}, {x + 1, y, 3}}, kAirBlock);
    }
    builder.fill({{kGableX, -1, 2}, {kGableX, 1, 3}}, kAirBlock);

    builder.fill({{-6, -2, 0}, {-4, 2, 0}}, planks);
    builder.fill(kBedding, getBlock("cloth"));
    builder.fill({{-5, -4, 0}, {-5, -3, 1}}, getBlock("cloth"));
    builder.fill({{1, 2, 0}, {5, 5, 0}}, planks);
    builder.fill({{1, 2, 1}, {5, 5, 1}}, getBlock("cloth"));
}

/// Thatch on rafters, with the ridge along x.
void buildRoof(GridPlanBuilder& builder) {
    constexpr int kRafterSpacing = 4;
    for (int y = -kFacadeY - 1; y <= kFacadeY + 1; ++y) {
        const int z = kCeilingZ + kFacadeY + 1 - std::abs(y);
        builder.fill({{-kGableX - 1, y, z}, {kGableX + 1, y, z + 1}}, getBlock("thatch"));
        if (std::abs(y) > kFacadeY)
            continue;
        for (int x = -kGableX; x <= kGableX; x += kRafterSpacing) {
            const bool isGable = std::abs(x) == kGableX;
            builder.fill({{x, y, isGable ? kCeilingZ : z - 1}, {x, y, z}}, getBlock("planks"));
        }
    }
}

void buildGarden(GridPlanBuilder& builder) {
    builder.fillGround(kLawnBlock);
    builder.fill({{-kGableX - 1, -kFacadeY - 1, -1}, {kGableX + 1, kFacadeY + 1, -1}}, kSoilBlock);
    builder.fill({{-6, -builder.fire().map.grid.height() / 2, -1}, {-4, -kFacadeY - 1, -1}},
                 kPathBlock);
}

} // namespace

WorldPlan buildHouseFire(Size size, std::uint32_t seed) {
    GridPlanBuilder builder("house-fire", size, kMinHouseFireSize, seed,
                            {size.width / 2, size.height / 2, 2});
    buildGarden(builder);
    buildRooms(builder);
    buildRoof(builder);
    builder.fill({{-kGableX - 2, -2, 0}, {-kGableX, 2, 4}}, kRockBlock);
    builder.fill({{-kGableX - 2, -1, 5}, {-kGableX, 1, kChimneyTopZ}}, kRockBlock);

    builder.plan().settings.wind = {1.5F, 1.5F};
    builder.scheduleIgnition(0, kBedding);
    builder.scheduleFill(kDoorSeconds, kClosedDoor, kAirBlock);
    builder.scheduleFill(kDoorSeconds, kOpenDoor, getBlock("planks"));
    builder.setPresentation(kHouseFireSeconds, {.azimuth = 205, .elevation = 16},
                            {{-16, -10, 0}, {16, 10, 20}});
    return std::move(builder).finish();
}

} // namespace wildfire::scene
