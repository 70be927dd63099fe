#include "consequences/services.hpp"

#include "base/checks.hpp"

#include <algorithm>

namespace wildfire::consequences {
namespace {

ConsequenceSettings addDefaultGoods(ConsequenceSettings settings) {
    settings.goods.try_emplace(settings.ashGood);
    settings.goods.try_emplace(settings.waterGood);
    validate(settings);
    return settings;
}

} // namespace

void failStaleId(const char* noun, std::uint32_t index, std::uint32_t generation) {
    fail(ErrorCode::InvalidArgument, "{} {} of generation {} was removed, or was never added", noun,
         index, generation);
}

FireChange PendingAction::change() const {
    switch (kind) {
    case Kind::Fertilize:
        return {.cell = cell, .addAsh = 1};
    case Kind::Wash:
        return {.cell = cell, .removeAsh = shared::kAshMax};
    case Kind::Fan:
        return {.cell = cell, .removeSmoke = shared::kGasMax};
    case Kind::Vent:
        return {.cell = cell, .addSmoke = smoke, .smokeContamination = contamination};
    case Kind::Harvest:
    case Kind::Decay:
        break;
    }
    return {.cell = cell, .removeAsh = 1};
}

World::World(const FireSnapshot& fire, ConsequenceSettings given)
    : CopiedState(&nodes),
      settings(addDefaultGoods(std::move(given))),
      seed(fire.settings.seed),
      cache(fire, rules.dangerHeat, rules.washWater),
      alertBuckets(std::size_t{cache.tileCount()} * kAlertClasses) {
    tick = fire.tick;
    fireMaterials = fire.settings.fireMaterials;
    lostByGood.resize(settings.goods.size());
    for (int flammability = shared::kFlammabilityMax; flammability >= 0; --flammability) {
        for (const auto& [name, good] : settings.goods) {
            if (good.flammability != flammability)
                continue;
            goodIndices[name] = static_cast<std::uint32_t>(goods.size());
            goods.push_back({good, name});
        }
    }
    for (const auto& [name, type] : settings.templates)
        templates.push_back({type, name});
    ashGood = getGoodIndex(settings.ashGood);
    waterGood = getGoodIndex(settings.waterGood);
}

void World::queue(const FireChange& change) {
    if (change.setMaterial)
        queuedMaterials[change.cell] = {*change.setMaterial, getApplyTick()};
    changes.push_back(change);
    if (cache.worldOrigin())
        outgoingChanges.push_back({change, cache.getWorldPosition(change.cell), getApplyTick()});
}

void World::queue(PendingAction action) {
    action.tick = getApplyTick();
    if (cache.worldOrigin())
        action.position = cache.getWorldPosition(action.cell);
    pendingActions.push_back(action);
    actionChanges.push_back(action.change());
    reserveAsh(action, 1);
}

void World::reserveAsh(const PendingAction& action, int sign) {
    const FireChange change = action.change();
    AshReservations& reservations = ashReservations[action.cell];
    reservations.leaving += sign * change.removeAsh;
    reservations.arriving += sign * change.addAsh;
    if (reservations.leaving == 0 && reservations.arriving == 0)
        ashReservations.erase(action.cell);
}

AshReservations World::getAshReservations(std::uint32_t cell) const {
    const auto found = ashReservations.find(cell);
    return found == ashReservations.end() ? AshReservations() : found->second;
}

MaterialFields World::getPendingMaterial(std::uint32_t cell) const {
    const auto queued = queuedMaterials.find(cell);
    return (queued == queuedMaterials.end() ? cache.materials[cell] : queued->second.material)
        .fields();
}

std::uint32_t World::getGoodIndex(std::string_view name) const {
    const auto found = goodIndices.find(name);
    if (found == goodIndices.end())
        fail(ErrorCode::InvalidArgument, "the settings list no good \"{}\"", name);
    return found->second;
}

std::uint32_t World::getTemplateIndex(std::string_view name) const {
    const auto found = std::ranges::lower_bound(templates, name, {}, &Template::name);
    if (found == templates.end() || found->name != name)
        fail(ErrorCode::InvalidArgument, "the settings list no template \"{}\"", name);
    return static_cast<std::uint32_t>(found - templates.begin());
}

void World::markDirty(std::uint32_t index) {
    BurnState& burn = burnStates.edit(index);
    burn.updateThreshold = kFullIntegrity;
    if (!std::exchange(burn.dirty, true))
        dirty.push_back(index);
}

void World::report(EntityEvent::Kind kind, std::uint32_t index) {
    events.entities.push_back({kind, entities.getId(index), entities.items[index].stage});
}

void World::report(CreatureEvent::Kind kind, std::uint32_t index, EntityId entity) {
    events.creatures.push_back(
        {kind, creatures.getId(index), creatures.items[index].state.cell, entity});
}

std::uint32_t World::getRandom(std::uint32_t number, std::uint32_t salt) const {
    return cellHash(number, static_cast<std::uint32_t>(tick), cellHash(salt, 0, seed));
}

} // namespace wildfire::consequences
