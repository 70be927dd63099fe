// Plants that have no cells, such as a forest's trees. Their owner reports how they burn, and
// updateDamage derives their losses and events as for any plant.
#include "consequences/services.hpp"

#include "base/checks.hpp"

#include <algorithm>

namespace wildfire::consequences {
namespace {

int getIntegrityAfter(int damage) {
    return kFullIntegrity - kFullIntegrity * damage / kPercent;
}

void setBurningExternally(World& world, EntityId id, bool isBurning) {
    if (!world.entities.at(id).isExternal)
        fail(ErrorCode::InvalidArgument, "entity {} is not a tree of a forest", id.index);
    Entity& plant = world.entities.edit(id);
    plant.isBurningExternally = isBurning;
    if (isBurning)
        world.burningExternalPlants.emplace(plant.lastCell, id.index);
    else
        world.burningExternalPlants.erase({plant.lastCell, id.index});
    countCells(world, id.index);
    world.markDirty(id.index);
}

} // namespace

void requirePlantTemplate(const World& world, const std::string& name) {
    if (!isPlant(world.templates[world.getTemplateIndex(name)].kind))
        fail(ErrorCode::InvalidArgument, "the template \"{}\" is not a tree, bush or crop", name);
}

EntityId addExternalPlant(World& world, const std::string& name, std::uint32_t cell,
                          std::uint64_t user) {
    requirePlantTemplate(world, name);
    world.cache.requireCell(cell);
    requireEntityCapacity(world, 1);
    if (world.cache.worldOrigin())
        fail(ErrorCode::InvalidState, "a fire with a worldOrigin cannot hold a forest's trees");
    const std::uint32_t type = world.getTemplateIndex(name);
    const EntityId id = world.entities.add({.type = type,
                                            .goods = makeStacks(world, world.templates[type].goods),
                                            .lastCell = cell,
                                            .user = user,
                                            .isExternal = true});
    world.burnStates.resize(world.entities.size());
    return id;
}

bool changesExternalPlant(const World& world, EntityId id, int damage, bool isBurning) {
    const Entity& plant = world.entities.at(id);
    return plant.isExternal && (plant.isBurningExternally != isBurning ||
                                getIntegrityAfter(damage) < world.burnStates[id.index].integrity);
}

void burnExternalPlant(World& world, EntityId id, int damage, bool isBurning) {
    requireRange("damage", damage, 0, kPercent);
    setBurningExternally(world, id, isBurning);
    int& integrity = world.burnStates.edit(id.index).integrity;
    integrity = std::min(integrity, getIntegrityAfter(damage));
}

void demolishExternalPlant(World& world, EntityId id) {
    setBurningExternally(world, id, false);
    Entity& plant = world.entities.edit(id);
    plant.isExternal = false;
    plant.active = false;
}

} // namespace wildfire::consequences
