// Fans, which move smoke and drive flames along their lanes.
#include "consequences/services.hpp"

#include <algorithm>

namespace wildfire::consequences {
namespace {

constexpr int kFanHeight = 3;
constexpr int kFannedFlameReach = 2; ///< Cells that a fan leans a flame along its lane.
constexpr int kFannedHeat = 2;       ///< That such a flame adds to fuel in a tick.

/// The open cells in a row ahead of a fan. The last is where the smoke of the others goes.
std::span<const std::uint32_t> listFanLane(World& world, const Entity& fan, int side, int up) {
    const Grid& grid = world.cache.grid();
    const Position start = grid.position(fan.getAnchorCell(world.cache));
    std::vector<std::uint32_t>& lane = world.scratch.lane;
    lane.clear();
    for (int ahead = 1; ahead <= world.rules.fanRange + 1; ++ahead) {
        const Position offset = rotateOffset({side, ahead, up}, fan.quarterTurns);
        const Position position = {start.x + offset.x, start.y + offset.y, start.z + offset.z};
        if (!grid.contains(position.x, position.y, position.z))
            break;
        const CachedCell& cached = world.cache.cells[grid.index(position)];
        if (!cached.cell.terrain())
            lane.push_back(grid.index(position));
        else if (world.findOwner(grid.index(position)) != &fan)
            break;
    }
    return lane;
}

void blowAlong(World& world, std::span<const std::uint32_t> lane) {
    if (lane.size() < 2)
        return;
    const auto isSmoky = [&](std::uint32_t cell) {
        return world.cache.cells[cell].transport.smoke() > 0;
    };
    // With ticks in flight the smoke will have moved on, so a smoky lane is swept whole.
    const bool sweepsAll = world.settings.ticksInFlight > 0 && std::ranges::any_of(lane, isSmoky);
    for (const std::uint32_t cell : lane.first(lane.size() - 1)) {
        if (sweepsAll || isSmoky(cell))
            world.queue(PendingAction{
                .kind = PendingAction::Kind::Fan, .cell = cell, .outlet = lane.back()});
    }
}

/// Heats the fuel just downwind of a flame, and cools all other fuel under a lane, so that fire
/// runs with the fan and does not advance against it.
void driveFlames(World& world, std::span<const std::uint32_t> lane) {
    int remainingReach = 0;
    for (const std::uint32_t open : lane) {
        const std::optional<std::uint32_t> ground = world.cache.findGround(open);
        const bool isDownwind = remainingReach-- > 0;
        if (!ground)
            continue;
        const Cell fuel = world.cache.cells[*ground].cell;
        if (world.cache.hasTrait(kBurning, *ground))
            remainingReach = kFannedFlameReach;
        else if (fuel.canBurn() && isDownwind && fuel.water() == 0)
            world.queue({.cell = *ground, .addHeat = kFannedHeat});
        else if (fuel.canBurn() && fuel.heat() > 0)
            world.queue({.cell = *ground, .setHeat = 0});
    }
}

} // namespace

void runFans(World& world) {
    for (const std::uint32_t index : *world.fans) {
        const Entity& fan = world.entities.items[index];
        if (!fan.active || fan.closed || !fan.departedParts.empty())
            continue;
        for (int up = 0; up < kFanHeight; ++up) {
            for (int side = -1; side <= 1; ++side) {
                const std::span<const std::uint32_t> lane = listFanLane(world, fan, side, up);
                blowAlong(world, lane);
                if (world.cache.rules().materialSpread)
                    driveFlames(world, lane);
            }
        }
    }
}

/// Vents only the smoke that was actually removed, so a fan never creates any.
void completeFan(World& world, const PendingAction& action, Transport found) {
    if (found.smoke() == 0 || action.outlet == kOutsideWindow)
        return;
    world.queue(PendingAction{.kind = PendingAction::Kind::Vent,
                              .cell = action.outlet,
                              .smoke = found.smoke(),
                              .contamination = found.smokeContamination()});
}

/// Smoke above the outlet's capacity is discarded, as where two plumes meet.
void completeVent(World& world, const PendingAction& action, Transport found) {
    const int room = static_cast<int>(shared::kGasMax) - found.smoke();
    world.counters.smokeMoved += std::min(action.smoke, room);
}

} // namespace wildfire::consequences
