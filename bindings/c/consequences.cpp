// The life cycle of the consequences, their events, and the ash services.
#include "consequences.hpp"

#include "checkpoint.hpp"

#include <wildfire/consequences/files.hpp>

namespace wildfire::c {
namespace {

WfEntityEvent toCEntityEvent(const EntityEvent& event) {
    return {fromEnum<EntityEvent::Kind::Demolished, WF_ENTITY_EVENT_DEMOLISHED>(event.kind),
            toCEntityId(event.entity), event.stage};
}

WfBlast toCBlast(const Blast& blast) {
    return {toCEntityId(blast.entity), blast.cell, blast.radius};
}

WfSpark toCSpark(const Spark& spark) {
    return {fromEnum<Spark::Cause::DryPlant, WF_SPARK_DRY_PLANT>(spark.cause),
            toCEntityId(spark.entity), spark.cell};
}

WfCreatureEvent toCCreatureEvent(const CreatureEvent& event) {
    return {fromEnum<CreatureEvent::Kind::FoughtFire, WF_CREATURE_FOUGHT_FIRE>(event.kind),
            toCCreatureId(event.creature), event.cell, toCEntityId(event.entity)};
}

WfAshEvent toCAshEvent(const AshEvent& event) {
    return {fromEnum<AshEvent::Kind::SoilPoisoned, WF_ASH_SOIL_POISONED>(event.kind), event.cell,
            toCEntityId(event.store), toCCreatureId(event.worker)};
}

WfAlert toCAlert(const Alert& alert) {
    return {.kind = fromEnum<Alert::Kind::Ash, WF_ALERT_ASH>(alert.kind),
            .number = alert.number,
            .cell = alert.cell,
            .area = toCBox(alert.area),
            .count = alert.count,
            .firstTick = alert.firstTick,
            .lastTick = alert.lastTick};
}

WfFieldStatus toCStatus(FieldStatus status) {
    return fromEnum<FieldStatus::Undesignated, WF_FIELD_UNDESIGNATED>(status);
}

WfDesignatedCell toCDesignatedCell(const DesignatedCell& cell) {
    return {cell.cell, fromEnum<Designation::Forestry, WF_DESIGNATION_FORESTRY>(cell.designation),
            toCStatus(cell.status)};
}

ConsequenceSettings toConsequenceSettings(const WfConsequenceSettings* given) {
    if (given == nullptr)
        return defaultConsequences();
    const char* toml = requireSized(given, "settings").toml;
    ConsequenceSettings settings =
        toml != nullptr ? readConsequences({asBytes(toml), "toml"}) : defaultConsequences();
    settings.ticksInFlight = given->ticksInFlight;
    return settings;
}

template <typename Start>
ConsequencesObject attachToFire(WfFire fire, const Start& start) {
    const auto object = find(fire);
    return {object, std::make_shared<Consequences>(object->getTickableSolver(), start),
            Parent::of(fire)};
}

/// Throws InvalidState if they are part of a world.
std::shared_ptr<Consequences> getRestorableConsequences(WfConsequences consequences) {
    const auto object = findMutable(consequences);
    getRestorableSolver(*object->fire);
    return object->sim;
}

} // namespace

const WfConsequenceTick* ConsequenceReport::convertTick(const ConsequenceTick& tick) {
    const auto toCLoss = [&](const GoodsLoss& loss) {
        return WfGoodsLoss{internName(loss.good),
                           fromEnum<GoodsLoss::From::Stock, WF_LOSS_STOCK>(loss.from),
                           toCEntityId(loss.entity), loss.amount};
    };
    tick_ = {.structSize = sizeof(WfConsequenceTick),
             .tick = tick.tick,
             .entities = convertInto(entities_, tick.entities, toCEntityEvent),
             .entityCount = tick.entities.size(),
             .losses = convertInto(losses_, tick.losses, toCLoss),
             .lossCount = tick.losses.size(),
             .blasts = convertInto(blasts_, tick.blasts, toCBlast),
             .blastCount = tick.blasts.size(),
             .sparks = convertInto(sparks_, tick.sparks, toCSpark),
             .sparkCount = tick.sparks.size(),
             .creatures = convertInto(creatures_, tick.creatures, toCCreatureEvent),
             .creatureCount = tick.creatures.size(),
             .ash = convertInto(ash_, tick.ash, toCAshEvent),
             .ashCount = tick.ash.size(),
             .alerts = convertInto(alerts_, tick.alerts, toCAlert),
             .alertCount = tick.alerts.size()};
    return &tick_;
}

const char* ConsequenceReport::internName(std::string_view name) {
    const auto found = names_.find(name);
    return (found != names_.end() ? found : names_.emplace(name).first)->c_str();
}

extern "C" {

WF_API WfResult wfDefaultConsequenceSettings(WfConsequenceSettings* settings, size_t size) {
    return guard(__func__, [&] { writeDefault(settings, size, {}); });
}

WF_API WfResult wfConsequencesCreate(WfFire fire, const WfConsequenceSettings* settings,
                                     WfConsequences* consequences) {
    return create(__func__, consequences,
                  [&] { return attachToFire(fire, toConsequenceSettings(settings)); });
}

WF_API WfResult wfConsequencesLoad(WfFire fire, WfSave save, WfConsequences* consequences) {
    return create(__func__, consequences, [&] {
        return attachToFire(fire, requireSavedPart(find(save)->save.consequences, "consequences"));
    });
}

WF_API WfResult wfConsequencesSave(WfConsequences consequences, WfSave save) {
    return saveSolver(__func__, consequences, save, &Save::consequences);
}

WF_API WfResult wfConsequencesCreateCheckpoint(WfConsequences consequences,
                                               WfCheckpoint* checkpoint) {
    return create(__func__, checkpoint, [&] {
        return CheckpointObject(getRestorableConsequences(consequences)->createCheckpoint());
    });
}

WF_API WfResult wfConsequencesRestoreCheckpoint(WfConsequences consequences,
                                                WfCheckpoint checkpoint) {
    return guard(__func__, [&] {
        const auto sim = getRestorableConsequences(consequences);
        sim->restoreCheckpoint(findCheckpoint(*sim, checkpoint));
    });
}

WF_API WfResult wfConsequencesRestoreSave(WfConsequences consequences, WfSave save) {
    return guard(__func__, [&] {
        getRestorableConsequences(consequences)
            ->restoreSnapshot(requireSavedPart(find(save)->save.consequences, "consequences"));
    });
}

WF_API WfResult wfConsequencesDestroy(WfConsequences consequences) {
    return destroy(__func__, consequences);
}

WF_API WfResult wfConsequencesTick(WfConsequences consequences, const WfConsequenceTick** tick) {
    return guard(__func__, [&] {
        const auto object = findMutable(consequences);
        object->fire->getTickableSolver();
        const std::optional<FireTick>& collected = object->fire->report.last();
        if (!collected)
            fail(ErrorCode::InvalidState, "its fire has no tick that was just collected");
        const WfConsequenceTick* result = object->report.convertTick(object->sim->tick(*collected));
        if (tick != nullptr)
            *tick = result;
    });
}

WF_API WfResult wfConsequencesAlerts(WfConsequences consequences, WfAlert* alerts, size_t capacity,
                                     size_t* count) {
    return guard(__func__, [&] {
        fill(alerts, capacity, count, find(consequences)->sim->alerts(), toCAlert);
    });
}

WF_API WfResult wfConsequencesCounters(WfConsequences consequences, WfAmount* counters,
                                       size_t capacity, size_t* count) {
    return guard(__func__, [&] {
        const ConsequenceCounters all = find(consequences)->sim->counters();
        fill(counters, capacity, count, counterFields(), [&](const CounterField& field) {
            return WfAmount{field.name, static_cast<std::int64_t>(all.*field.member)};
        });
    });
}

WF_API WfResult wfConsequencesPathCost(WfConsequences consequences, uint32_t cell, int32_t* cost) {
    return guard(__func__,
                 [&] { required(cost, "cost") = find(consequences)->sim->pathCost(cell); });
}

WF_API WfResult wfConsequencesSetDrought(WfConsequences consequences, bool drought) {
    return guard(__func__, [&] { findMutable(consequences)->sim->setDrought(drought); });
}

WF_API WfResult wfConsequencesDigest(WfConsequences consequences, uint64_t* digest) {
    return digestSolver(__func__, consequences, digest);
}

WF_API WfResult wfAshHarvest(WfConsequences consequences, uint32_t cell, WfEntityId store,
                             WfCreatureId worker, bool* queued) {
    return guard(__func__, [&] {
        bool& result = required(queued, "queued");
        result = findMutable(consequences)->sim->harvest(cell, toId(store), toId(worker));
    });
}

WF_API WfResult wfAshDesignate(WfConsequences consequences, const WfBox* box,
                               WfDesignation designation) {
    return guard(__func__, [&] {
        const Designation chosen =
            toEnum<Designation::Forestry, WF_DESIGNATION_FORESTRY>(designation, "designation");
        findMutable(consequences)->sim->designate(toBox(required(box, "box")), chosen);
    });
}

WF_API WfResult wfAshDesignations(WfConsequences consequences, WfDesignatedCell* cells,
                                  size_t capacity, size_t* count) {
    return guard(__func__, [&] {
        fill(cells, capacity, count, find(consequences)->sim->designations(), toCDesignatedCell);
    });
}

WF_API WfResult wfAshFertilize(WfConsequences consequences, uint32_t cell, WfEntityId store,
                               WfCreatureId worker, WfFieldStatus* status) {
    return guard(__func__, [&] {
        WfFieldStatus& result = required(status, "status");
        result =
            toCStatus(findMutable(consequences)->sim->fertilize(cell, toId(store), toId(worker)));
    });
}

WF_API WfResult wfAshGrowthBonus(WfConsequences consequences, uint32_t cell, int32_t* percent) {
    return guard(__func__, [&] {
        required(percent, "percent") = find(consequences)->sim->growthBonus(cell);
    });
}

} // extern "C"
} // namespace wildfire::c
