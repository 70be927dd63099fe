// The host time of a collapse and of flammable objects. The floor is the fire's own tick.
#include "front.hpp"
#include "workload.hpp"

#include "base/checks.hpp"
#include "base/positions.hpp"

#include <wildfire/collapse.hpp>
#include <wildfire/flammable_objects.hpp>

namespace wildfire::bench {
namespace {

constexpr Size kHouseSize = {16, 14, 12};
constexpr int kStiltHeight = 8;
constexpr int kHouseRepetitions = 9;
constexpr int kObjectCount = 10'000;
constexpr int kTimedObjectTicks = 60;

/// Builds a burning house of 1,008 cells on stilts, and returns the changes that cut them.
std::vector<FireChange> buildStiltHouse(const Grid& grid, std::vector<Cell>& land) {
    const Position corner = {(grid.width() - kHouseSize.width) / 2,
                             (grid.height() - kHouseSize.height) / 2, grid.depth() / 4 + 1};
    std::vector<FireChange> cuts;
    forEachPosition({{}, {kHouseSize.width, kHouseSize.height, kStiltHeight + kHouseSize.depth}},
                    [&](Position offset) {
                        const bool isWallX = offset.x == 0 || offset.x == kHouseSize.width - 1;
                        const bool isWallY = offset.y == 0 || offset.y == kHouseSize.height - 1;
                        const bool isSlab = offset.z == kStiltHeight ||
                                            offset.z == kStiltHeight + kHouseSize.depth - 1;
                        const std::uint32_t index = grid.index(
                            corner.x + offset.x, corner.y + offset.y, corner.z + offset.z);
                        if (offset.z >= kStiltHeight && (isWallX || isWallY || isSlab)) {
                            land[index] = cells::kBuilding.withHeat(isSlab ? 15 : 0);
                        } else if (isWallX && isWallY) {
                            land[index] = cells::kBuilding;
                            cuts.push_back({.cell = index, .setCell = cells::kAir});
                        }
                    });
    return cuts;
}

/// The time is that of the slowest tick from the cut to the landing, as the median of several
/// falls.
Result timeCollapse(const Device& device, const Case& row, Pacing /*pacing*/) {
    const Grid grid(row.size);
    if (grid.width() < kHouseSize.width || grid.height() < kHouseSize.height || grid.depth() < 28)
        fail(ErrorCode::InvalidArgument, "the workload collapse needs at least 16x14x28 cells");
    std::vector<Cell> land = makeGrassland(grid);
    const std::vector<FireChange> cuts = buildStiltHouse(grid, land);
    FireSim fire(device, {.size = row.size, .rules = FireRules::natural()}, land);
    Collapse collapse(fire);
    collapse.tick(fire.tick());
    const FireCheckpoint fireStart = fire.createCheckpoint();
    const CollapseCheckpoint collapseStart = collapse.createCheckpoint();

    Samples slowestTicks;
    Samples fireTicks;
    for (int repetition = 0; repetition < kHouseRepetitions; ++repetition) {
        fire.restoreCheckpoint(fireStart);
        collapse.restoreCheckpoint(collapseStart);
        fire.queueAll(cuts);
        double slowest = 0;
        CollapseTick result;
        do {
            FireTick tick;
            fireTicks.add(measureMicroseconds([&] { tick = fire.tick(); }));
            slowest = std::max(slowest, measureMicroseconds([&] { result = collapse.tick(tick); }));
        } while (!result.fallingCells.empty());
        slowestTicks.add(slowest);
    }
    const double microseconds = slowestTicks.median().value_or(0);
    return {.row = row,
            .microseconds = microseconds,
            .floorMicroseconds = fireTicks.median(),
            .hostMicroseconds = microseconds,
            .bytesPerCell = static_cast<double>(fire.memory().state) / grid.cellCount(),
            .digest = fire.digest()};
}

/// Crates all over the grassland of `front`. Each tick moves and turns every one of them.
Result timeObjects(const Device& device, const Case& row, Pacing /*pacing*/) {
    const Grid grid(row.size);
    FireSim fire(device, {.size = row.size, .seed = kFireSeed, .rules = FireRules::natural()},
                 makeFrontCells(grid));
    FlammableObjects objects(fire);
    const int groundLayer = grid.depth() / 4;
    std::vector<ObjectMove> moves;
    for (std::uint32_t index = 0; index < kObjectCount; ++index) {
        const ObjectPose pose = {cellHash(index, 0, kFireSeed) % (grid.width() * 16) / 16.0,
                                 cellHash(index, 1, kFireSeed) % (grid.height() * 16) / 16.0,
                                 groundLayer + 1.5};
        moves.push_back(
            {objects.add({.material = FireMaterials().getIndex("planks"), .pose = pose}), pose});
    }

    Samples objectTicks;
    Samples fireTicks;
    for (int index = 0; index < kFrontWarmUpTicks + kTimedObjectTicks; ++index) {
        for (ObjectMove& move : moves) {
            move.pose.x += move.object.index % 2 == 0 ? 1.0 / 32 : -1.0 / 32;
            move.pose.rotation.z += 1.0F / 128;
        }
        FireTick tick;
        const double fireTime = measureMicroseconds([&] { tick = fire.tick(); });
        const double objectTime = measureMicroseconds([&] {
            objects.setPoses(moves);
            objects.tick(tick);
        });
        if (index >= kFrontWarmUpTicks) {
            fireTicks.add(fireTime);
            objectTicks.add(objectTime);
        }
    }
    const double microseconds = objectTicks.median().value_or(0);
    return {.row = row,
            .microseconds = microseconds,
            .floorMicroseconds = fireTicks.median(),
            .hostMicroseconds = microseconds,
            .bytesPerCell = static_cast<double>(fire.memory().state) / grid.cellCount(),
            .digest = combine(fire.digest(), objects.digest())};
}

} // namespace

std::vector<Workload> structureWorkloads() {
    const Size small = {256, 256, 32};
    const Size large = {1024, 1024, 64};
    return {{"fire", "collapse", {small}, {small, large}, timeCollapse},
            {"fire", "objects", {small}, {small}, timeObjects}};
}

} // namespace wildfire::bench
