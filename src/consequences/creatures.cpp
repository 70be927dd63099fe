// Effects on creatures: exposure, fleeing, conditions and recovery.
#include "consequences/services.hpp"

#include <algorithm>

namespace wildfire::consequences {
namespace {

using CreatureKind = CreatureEvent::Kind;

constexpr int kCostPerHeat = 2;

Exposure getExposure(const GridCache& cache, std::uint32_t cell) {
    const CachedCell& here = cache.cells[cell];
    const std::optional<std::uint32_t> ground = cache.findGround(cell);
    const CachedCell under = ground ? cache.cells[*ground] : CachedCell();
    const auto burns = [&](Cell which) {
        return (cache.getTraits(which) & kBurning) != 0 ? 1 : 0;
    };
    return {.fire = burns(here.cell) + burns(under.cell),
            .heat = std::max(here.cell.heat(), under.cell.heat()),
            .smoke = here.transport.smoke(),
            .toxicSmoke = here.transport.smokeContamination(),
            .steam = here.transport.steam(),
            .ash = here.transport.ash() + under.transport.ash(),
            .taintedAsh =
                std::max(here.transport.ashContamination(), under.transport.ashContamination()),
            .wet = std::max(here.cell.water(), under.cell.water())};
}

void countExposure(ConsequenceCounters& counters, const Exposure& before, const Exposure& now) {
    counters.exposureFire += now.fire > 0 ? 1 : 0;
    counters.exposureHeat += now.heat > 0 ? 1 : 0;
    counters.exposureSmoke += now.smoke > 0 ? 1 : 0;
    counters.exposureToxicSmoke += now.toxicSmoke > 0 ? 1 : 0;
    counters.exposureSteam += now.steam > 0 ? 1 : 0;
    counters.exposureAsh += now.ash > 0 ? 1 : 0;
    counters.exposureWet += now.wet > 0 ? 1 : 0;
    counters.creaturesObserved += before == Exposure() && now != Exposure() ? 1 : 0;
}

int scaleDose(int dose, int percent) {
    return static_cast<int>(divideRoundingUp(std::int64_t{dose} * std::max(percent, 0), kPercent));
}

void accumulateDoses(const World& world, CreatureState& state) {
    const ConsequenceRules& rules = world.rules;
    const Exposure& exposure = state.exposure;
    const int poison =
        kPercent + rules.toxicWeight * std::max(exposure.toxicSmoke, exposure.taintedAsh);
    const int protection =
        state.role == CrewRole::None ? 0 : getCrewRules(world, state.role).protection;
    const auto take = [&](int& dose, int added, int recovery) {
        added = scaleDose(scaleDose(added, poison), kPercent - protection);
        dose = std::clamp(added > 0 ? dose + added : dose - recovery, 0, rules.lethalDose);
    };
    const int burns = (exposure.fire > 0 ? rules.flameDose : 0) +
                      std::max(exposure.heat - rules.singeHeat + 1, 0);
    take(state.smokeDose, exposure.smoke, rules.breathRecovery);
    take(state.burnDose, scaleDose(burns, kPercent - rules.wetProtection * exposure.wet),
         rules.burnRecovery);
}

/// A condition starts when `dose` reaches `threshold`, and ends at half of `threshold`.
bool applyHysteresis(bool held, int dose, int threshold) {
    return held ? 2 * dose > threshold : dose >= threshold;
}

template <typename Condition>
Condition computeCondition(Condition old, int dose, int mild, int severe) {
    const auto level = static_cast<int>(old);
    if (applyHysteresis(level == 2, dose, severe))
        return static_cast<Condition>(2);
    return static_cast<Condition>(applyHysteresis(level > 0, dose, mild) ? 1 : 0);
}

void reportHarm(World& world, std::uint32_t index, CreatureKind kind, std::uint64_t& counter) {
    ++counter;
    world.report(kind, index);
    addAlertOccurrence(world, Alert::Kind::Creature, world.creatures.items[index].state.cell);
}

void updateConditions(World& world, std::uint32_t index) {
    const ConsequenceRules& rules = world.rules;
    ConsequenceCounters& counters = world.counters;
    CreatureState& state = world.creatures.items.edit(index).state;
    const Breath breath =
        std::exchange(state.breath, computeCondition(state.breath, state.smokeDose,
                                                     rules.coughingDose, rules.chokingDose));
    const Burns burns =
        std::exchange(state.burns, computeCondition(state.burns, state.burnDose, rules.singedDose,
                                                    rules.burnedDose));

    if (breath == Breath::Clear && state.breath != Breath::Clear)
        reportHarm(world, index, CreatureKind::Coughing, counters.creaturesCoughing);
    if (breath != Breath::Choking && state.breath == Breath::Choking)
        reportHarm(world, index, CreatureKind::Choking, counters.creaturesChoking);
    if (burns == Burns::Unhurt && state.burns != Burns::Unhurt)
        reportHarm(world, index, CreatureKind::Singed, counters.creaturesSinged);
    if (burns != Burns::Burned && state.burns == Burns::Burned)
        reportHarm(world, index, CreatureKind::Burned, counters.creaturesBurned);

    const int steps = static_cast<int>(state.breath) + static_cast<int>(state.burns);
    if (steps == 0 && (breath != Breath::Clear || burns != Burns::Unhurt)) {
        ++counters.creaturesRecovered;
        world.report(CreatureKind::Recovered, index);
    }
    state.speed = kPercent;
    for (int step = 0; step < steps; ++step)
        state.speed = scaleDose(state.speed, kPercent - rules.slowdown);
}

/// A creature dies only if its dose is still lethal in a tick after it became a death candidate.
void updateSurvival(World& world, std::uint32_t index) {
    const ConsequenceRules& rules = world.rules;
    Creature& creature = world.creatures.items.edit(index);
    CreatureState& state = creature.state;
    const int dose = std::max(state.smokeDose, state.burnDose);
    if (rules.harm == HarmStage::Death && creature.deathCandidate && dose >= rules.lethalDose) {
        state.dead = true;
        reportHarm(world, index, CreatureKind::Died, world.counters.creaturesDead);
    }
    const bool wasCandidate = creature.deathCandidate;
    creature.deathCandidate = applyHysteresis(wasCandidate, dose, rules.lethalDose);
    if (creature.deathCandidate && !wasCandidate)
        reportHarm(world, index, CreatureKind::DeathCandidate,
                   world.counters.creaturesDeathCandidate);

    const bool falls = rules.harm >= HarmStage::Incapacitation &&
                       (state.breath == Breath::Choking || creature.deathCandidate);
    if (!std::exchange(state.incapacitated, falls) && falls)
        reportHarm(world, index, CreatureKind::Incapacitated,
                   world.counters.creaturesIncapacitated);
    if (falls)
        state.speed = 0;
}

bool isFit(const CreatureState& state) {
    return state.breath != Breath::Choking && state.burns != Burns::Burned && !state.incapacitated;
}

/// A fit firefighter flees only from flames, not from smoke or heat.
bool isInDanger(const ConsequenceRules& rules, const CreatureState& state) {
    const Exposure& exposure = state.exposure;
    if (state.role != CrewRole::None && isFit(state))
        return exposure.fire > 0;
    return exposure.fire > 0 || exposure.heat >= rules.dangerHeat ||
           exposure.smoke >= rules.dangerSmoke || exposure.toxicSmoke > 0;
}

void updateFleeing(World& world, std::uint32_t index) {
    Creature& creature = world.creatures.items.edit(index);
    CreatureState& state = creature.state;
    if (state.dead) {
        state.fleeing = false;
    } else if (isInDanger(world.rules, state)) {
        creature.safeTicks = 0;
        if (!std::exchange(state.fleeing, true))
            reportHarm(world, index, CreatureKind::Fled, world.counters.creaturesAvoided);
    } else if (state.fleeing && ++creature.safeTicks >= world.rules.calmTicks) {
        state.fleeing = false;
        world.report(CreatureKind::Calmed, index);
    }
}

void exposeCreature(World& world, std::uint32_t index) {
    Creature& creature = world.creatures.items.edit(index);
    CreatureState& state = creature.state;
    const Exposure exposure = getExposure(world.cache, state.cell);
    countExposure(world.counters, std::exchange(state.exposure, exposure), exposure);

    accumulateDoses(world, state);
    if (world.rules.harm >= HarmStage::Debuffs)
        updateConditions(world, index);
    updateSurvival(world, index);
    if (world.rules.harm >= HarmStage::Avoidance)
        updateFleeing(world, index);
    state.canWork = !state.fleeing && isFit(state);
    creature.isIdle =
        exposure == Exposure() && state.smokeDose == 0 && state.burnDose == 0 && !state.fleeing;
}

void checkJob(World& world, std::uint32_t index) {
    const CreatureState& state = world.creatures.items[index].state;
    const auto clearJob = [&] {
        return std::exchange(world.creatures.items.edit(index).state.job, {});
    };
    if (!world.entities.contains(state.job)) {
        clearJob();
    } else if (world.rules.harm >= HarmStage::Avoidance &&
               (!state.canWork || world.burnStates[state.job.index].hotCells > 0)) {
        ++world.counters.creaturesInterrupted;
        world.report(CreatureKind::WorkCancelled, index, clearJob());
    }
}

} // namespace

CreatureId addCreature(World& world, const CreatureDefinition& definition) {
    world.cache.requireCell(definition.cell);
    return world.creatures.add({.state = {.cell = definition.cell, .user = definition.user}});
}

void removeCreature(World& world, CreatureId id) {
    world.creatures.remove(id);
}

void moveCreature(World& world, CreatureId id, std::uint32_t cell) {
    world.cache.requireCell(cell);
    world.creatures.edit(id).state.cell = cell;
}

void assignJob(World& world, CreatureId id, EntityId job) {
    if (job)
        world.entities.at(job);
    world.creatures.edit(id).state.job = job;
}

void treatCreature(World& world, CreatureId id) {
    CreatureState& state = world.creatures.edit(id).state;
    if (!state.dead)
        state.smokeDose = state.burnDose = 0;
}

int pathCost(const World& world, std::uint32_t cell) {
    world.cache.requireCell(cell);
    if (world.rules.harm < HarmStage::Avoidance)
        return 0;
    const Exposure exposure = getExposure(world.cache, cell);
    if (exposure.fire > 0)
        return Consequences::kImpassable;
    return kCostPerHeat * exposure.heat + exposure.smoke * (1 + exposure.toxicSmoke) +
           exposure.taintedAsh;
}

void exposeCreatures(World& world) {
    for (std::uint32_t index = 0; index < world.creatures.size(); ++index) {
        if (const std::uint32_t cell = world.creatures.items[index].state.cell;
            cell != kOutsideWindow)
            world.cache.prefetchWithGround(cell);
    }
    for (std::uint32_t index = 0; index < world.creatures.size(); ++index) {
        if (!world.creatures.isUsed(index))
            continue;
        const Creature& creature = world.creatures.items[index];
        const CreatureState& state = creature.state;
        if (state.cell == kOutsideWindow)
            continue;
        if (!state.dead && !(creature.isIdle && world.cache.isCalm(state.cell)))
            exposeCreature(world, index);
        if (state.job)
            checkJob(world, index);
    }
}

} // namespace wildfire::consequences
