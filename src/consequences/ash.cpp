// The ash services. The fire's transport field is the only record of ash: each service queues a
// PendingAction, and adds or removes a good according to the cell's state when that action applies.
#include "consequences/services.hpp"

#include "base/checks.hpp"

#include <algorithm>

namespace wildfire::consequences {
namespace {

using AshKind = AshEvent::Kind;

bool isCleanAsh(Transport word) {
    return word.ash() > 0 && word.ashContamination() == 0;
}

/// The ash and contamination of a plant's cell and the ground under it.
struct SoilState {
    int ash = 0;
    bool isTainted = false;
};

SoilState getSoilState(const World& world, std::uint32_t cell) {
    SoilState soil;
    for (const auto part : {std::optional(cell), world.cache.findGround(cell)}) {
        if (!part)
            continue;
        const Transport word = world.cache.cells[*part].transport;
        soil.ash += word.ash();
        soil.isTainted |=
            word.ashContamination() > 0 || world.cache.materials[*part].soilContamination() > 0;
    }
    return soil;
}

bool isPlantingCell(const World& world, std::uint32_t cell) {
    const std::optional<std::uint32_t> ground = world.cache.findGround(cell);
    if (!ground || world.findOwner(*ground) != nullptr)
        return false;
    if (const Entity* owner = world.findOwner(cell))
        return isPlant(world.getTemplate(*owner).kind);
    return !world.cache.cells[cell].cell.terrain();
}

FieldStatus getFieldStatus(const World& world, std::uint32_t cell, Designation designation) {
    const SoilState soil = getSoilState(world, cell);
    if (soil.isTainted)
        return FieldStatus::Blocked;
    const Entity* plant = world.findOwner(cell);
    if (plant == nullptr || plant->dead)
        return FieldStatus::NoGrowable;
    const EntityKind kind = world.getTemplate(*plant).kind;
    if (!isPlant(kind) || (kind == EntityKind::Crop) != (designation == Designation::Crops))
        return FieldStatus::NoGrowable;
    const bool hasEnough =
        soil.ash + world.getAshReservations(cell).arriving >= world.rules.fertileAsh;
    return hasEnough ? FieldStatus::Applied : FieldStatus::Pending;
}

void requireStoreAndWorker(const World& world, EntityId store, CreatureId worker) {
    if (worker)
        world.creatures.at(worker);
    if (store && isPlant(world.getTemplate(world.entities.at(store)).kind))
        fail(ErrorCode::InvalidArgument, "the store is a plant, and holds no goods");
}

void report(World& world, AshKind kind, const PendingAction& action) {
    world.events.ash.push_back({kind, action.cell, action.store, action.worker});
}

/// If the store was removed, the event has the default id, and the host places the good.
void depositAsh(World& world, AshKind kind, PendingAction action) {
    if (world.entities.contains(action.store))
        changeStock(world, action.store.index, world.ashGood, 1);
    else
        action.store = {};
    report(world, kind, action);
}

/// The cell whose water reaches the ash in this one.
std::optional<std::uint32_t> findWashingCell(const GridCache& cache, std::uint32_t cell) {
    if (cache.hasTrait(kWashes, cell))
        return cell;
    const std::optional<std::uint32_t> ground = cache.findGround(cell);
    if (ground && !cache.cells[cell].cell.terrain() && cache.hasTrait(kWashes, *ground))
        return ground;
    return std::nullopt;
}

void taintWater(World& world, std::uint32_t ashCell) {
    ++world.counters.waterTaintAttempts;
    const std::uint32_t cell = findWashingCell(world.cache, ashCell).value_or(ashCell);
    MaterialFields water = world.getPendingMaterial(cell);
    if (!world.cache.hasTrait(kOpenWater, cell) || water.fireMaterial ||
        water.sourceContamination >= world.rules.waterTaintCap) {
        ++world.counters.waterTaintSkipped;
        return;
    }
    ++water.sourceContamination;
    world.queue({.cell = cell, .setMaterial = Material(water)});
    world.events.ash.push_back({AshKind::WaterTainted, cell});
}

void completeWash(World& world, const PendingAction& action, Transport found) {
    if (found.ash() == 0)
        return;
    report(world, AshKind::WashedOut, action);
    if (isCleanAsh(found)) {
        world.counters.ashWaterWashoutClean += found.ash();
        return;
    }
    world.counters.ashWaterWashoutTainted += found.ash();
    taintWater(world, action.cell);
}

void poisonSoil(World& world, std::uint32_t ashCell, int contamination) {
    const CachedCell& cached = world.cache.cells[ashCell];
    const bool isSoil = cached.cell.terrain() && cached.owner == 0;
    const std::optional<std::uint32_t> cell = isSoil ? ashCell : world.cache.findGround(ashCell);
    if (!cell || world.findOwner(*cell) != nullptr)
        return;
    const auto poison = static_cast<int>(
        divideRoundingUp(std::int64_t{contamination} * world.rules.soilPoisoning, kPercent));
    MaterialFields soil = world.getPendingMaterial(*cell);
    if (soil.fireMaterial || std::exchange(soil.soilContamination, poison) >= poison)
        return;
    world.queue({.cell = *cell, .setMaterial = Material(soil)});
    world.events.ash.push_back({AshKind::SoilPoisoned, *cell});
    ++world.counters.soilPoisoned;
}

void updateAshCell(World& world, std::uint32_t cell) {
    const Transport word = world.cache.cells[cell].transport;
    if (word.ash() == 0 || !world.cache.holdsAsh(cell))
        return;
    if (findWashingCell(world.cache, cell)) {
        if (world.getAshReservations(cell).leaving < static_cast<int>(shared::kAshMax))
            world.queue(PendingAction{.kind = PendingAction::Kind::Wash, .cell = cell});
    } else if (word.ashContamination() > 0) {
        poisonSoil(world, cell, word.ashContamination());
    } else if (world.cache.cells[cell].hasDecayTimer == 0) {
        world.cache.cells.edit(cell).hasDecayTimer = 1;
        world.decayTimers.append({world.tick + world.rules.ashDecayTicks, cell});
    }
}

bool hasUnclaimedCleanAsh(const World& world, std::uint32_t cell) {
    const Transport word = world.cache.cells[cell].transport;
    return isCleanAsh(word) && world.cache.holdsAsh(cell) &&
           word.ash() > world.getAshReservations(cell).leaving;
}

} // namespace

bool harvestAsh(World& world, std::uint32_t cell, EntityId store, CreatureId worker) {
    world.cache.requireCell(cell);
    requireStoreAndWorker(world, store, worker);
    if (!hasUnclaimedCleanAsh(world, cell))
        return false;
    world.queue(PendingAction{
        .kind = PendingAction::Kind::Harvest, .cell = cell, .store = store, .worker = worker});
    return true;
}

void designate(World& world, const Box& box, Designation designation) {
    requireRange("the designation", static_cast<int>(designation), 0,
                 static_cast<int>(Designation::Forestry));
    const Grid& grid = world.cache.grid();
    const auto end = [](int origin, int length, int side) {
        return std::min<std::int64_t>(std::int64_t{origin} + length, side);
    };
    const auto [west, south, bottom] = box.origin;
    for (int z = std::max(bottom, 0); z < end(bottom, box.size.depth, grid.depth()); ++z) {
        for (int y = std::max(south, 0); y < end(south, box.size.height, grid.height()); ++y) {
            for (int x = std::max(west, 0); x < end(west, box.size.width, grid.width()); ++x) {
                const std::uint32_t cell = grid.index(x, y, z);
                if (designation == Designation::None)
                    world.designations.edit().erase(cell);
                else if (isPlantingCell(world, cell))
                    world.designations.edit()[cell] = designation;
            }
        }
    }
}

std::vector<DesignatedCell> listDesignatedCells(const World& world) {
    std::vector<DesignatedCell> cells;
    cells.reserve(world.designations->size());
    for (const auto& [cell, designation] : *world.designations)
        cells.push_back({cell, designation, getFieldStatus(world, cell, designation)});
    return cells;
}

FieldStatus fertilize(World& world, std::uint32_t cell, EntityId store, CreatureId worker) {
    world.cache.requireCell(cell);
    const Entity& holder = world.entities.at(store);
    requireStoreAndWorker(world, store, worker);
    const auto marked = world.designations->find(cell);
    if (marked == world.designations->end())
        return FieldStatus::Undesignated;

    FieldStatus status = getFieldStatus(world, cell, marked->second);
    if (status == FieldStatus::Pending && getStock(holder, world.ashGood) == 0)
        status = FieldStatus::NoGoods;
    world.counters.skippedNoGoods += status == FieldStatus::NoGoods ? 1 : 0;
    world.counters.skippedNoGrowable += status == FieldStatus::NoGrowable ? 1 : 0;
    world.counters.contaminatedAshBlocked += status == FieldStatus::Blocked ? 1 : 0;
    if (status == FieldStatus::Pending) {
        changeStock(world, store.index, world.ashGood, -1);
        world.queue(PendingAction{.kind = PendingAction::Kind::Fertilize,
                                  .cell = cell,
                                  .store = store,
                                  .worker = worker});
    }
    return status;
}

int growthBonus(const World& world, std::uint32_t cell) {
    world.cache.requireCell(cell);
    const SoilState soil = getSoilState(world, cell);
    return soil.isTainted ? 0
                          : std::min(soil.ash * world.rules.growthPerAsh, world.rules.growthCap);
}

void completeAshAction(World& world, const PendingAction& action, std::optional<Transport> found) {
    const Transport word = found.value_or(Transport());
    ConsequenceCounters& counters = world.counters;
    if (action.kind == PendingAction::Kind::Wash) {
        completeWash(world, action, word);
    } else if (action.kind == PendingAction::Kind::Decay) {
        counters.ashDecayed += word.ash() > 0 ? 1 : 0;
    } else if (action.kind == PendingAction::Kind::Harvest && isCleanAsh(word)) {
        ++counters.ashHarvested;
        depositAsh(world, AshKind::Harvested, action);
    } else if (action.kind == PendingAction::Kind::Harvest) {
        ++counters.ashHarvestsMissed;
        report(world, AshKind::HarvestMissed, action);
    } else if (found && word.ashContamination() == 0 &&
               word.ash() < static_cast<int>(shared::kAshMax)) {
        ++counters.consumedGoods;
        report(world, AshKind::Applied, action);
    } else {
        counters.contaminatedAshBlocked += word.ashContamination() > 0 ? 1 : 0;
        depositAsh(world, AshKind::Refunded, action);
    }
    // New ash may have replaced the removed ash within the tick, which produces no delta.
    if (action.cell != kOutsideWindow)
        world.dirtyAshCells.push_back(action.cell);
}

void compactDecayTimers(World& world) {
    std::size_t keptCount = 0;
    for (std::size_t index = world.firstDecayTimer; index < world.decayTimers.size(); ++index) {
        if (const Timer timer = world.decayTimers[index]; timer.cell != kOutsideWindow)
            world.decayTimers.edit(keptCount++) = timer;
    }
    world.decayTimers.resize(keptCount);
    world.firstDecayTimer = 0;
}

void updateAsh(World& world) {
    if (2 * world.firstDecayTimer > world.decayTimers.size())
        compactDecayTimers(world);
    while (world.firstDecayTimer < world.decayTimers.size() &&
           world.decayTimers[world.firstDecayTimer].tick <= world.tick) {
        const std::uint32_t cell = world.decayTimers[world.firstDecayTimer++].cell;
        world.cache.cells.edit(cell).hasDecayTimer = 0;
        if (hasUnclaimedCleanAsh(world, cell))
            world.queue(PendingAction{.kind = PendingAction::Kind::Decay, .cell = cell});
    }
    for (const std::uint32_t cell : world.dirtyAshCells)
        updateAshCell(world, cell);
    world.dirtyAshCells.clear();
}

} // namespace wildfire::consequences
