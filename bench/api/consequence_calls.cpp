// The consequences' calls, on a burning wood in a window, with an entity for every 10 columns and a
// creature for every 1,000. A tick is the fire's and theirs.
#include "api/api_call.hpp"

#include <wildfire/consequences.hpp>
#include <wildfire/fire/replay.hpp>

namespace wildfire::bench {
namespace {

constexpr EntityId kBarn = {0, 1};
constexpr WfEntityId kCBarn = {0, 1};
constexpr EntityId kTree = {1, 1};
constexpr WfEntityId kCTree = {1, 1};
constexpr CreatureId kCreature = {0, 1};
constexpr WfCreatureId kCCreature = {0, 1};

struct ConsequenceSubject : ApiSubject {
    static Save makeSave(const Device& device, Size size) {
        const Grid grid(size);
        std::vector<Cell> land(grid.cellCount());
        std::fill_n(land.begin(), size.width * size.height, cells::kTimber);
        FireSim wood(device, {.size = size, .allTransportDeltas = true, .worldOrigin = Position{}},
                     land);
        Consequences colony(
            wood, {.goods = {{"Log", {.fuel = 6, .flammability = 1}}},
                   .templates = {{"Tree", {.kind = EntityKind::Tree, .goods = {{"Log", 2}}}},
                                 {"Barn", {.goods = {{"Log", 20}}}}}});
        // Cell 0 stays free, and the first entity is a barn.
        for (std::uint32_t first = 1; std::cmp_less(first + 10, size.width * size.height);
             first += 10) {
            EntityDefinition definition = {.name = first % 200 == 1 ? "Barn" : "Tree"};
            for (std::uint32_t cell = first; cell < first + 10; ++cell)
                definition.cells.push_back(cell);
            colony.add(definition);
            if (first % 1000 == 1)
                colony.addCreature({first + size.width * size.height});
        }
        wood.queue({.cell = grid.index(size.width / 2, size.height / 2, 0), .addHeat = 15});
        while (wood.tickCount() < 100)
            colony.tick(wood.tick());
        return {.fire = wood.snapshot(), .consequences = colony.snapshot()};
    }

    explicit ConsequenceSubject(const ApiStart& start) : ApiSubject(start) {
        if (isC) {
            checkResult(wfFireLoad(cDevice, cSave, cFire.reset()));
            checkResult(wfConsequencesLoad(cFire, cSave, cWorld.reset()));
        } else {
            fire = std::make_unique<FireSim>(device, requirePart(save.fire));
            world = std::make_unique<Consequences>(*fire, requirePart(save.consequences));
        }
    }

    void tick() {
        if (isC) {
            checkResult(wfFireTick(cFire, nullptr));
            checkResult(wfConsequencesTick(cWorld, getOutput<const WfConsequenceTick*>()));
        } else {
            world->tick(fire->tick());
        }
    }

    Digest digest() const {
        return isC ? getCDigest(wfConsequencesDigest, cWorld) : world->digest();
    }

    WfResult createCheckpoints() {
        if (isC) {
            checkResult(wfFireCreateCheckpoint(cFire, cFireCheckpoint.reset()));
            return wfConsequencesCreateCheckpoint(cWorld, cCheckpoint.reset());
        }
        fireCheckpoint = fire->createCheckpoint();
        checkpoint = world->createCheckpoint();
        return WF_OK;
    }

    /// Alternates between two windows that are one tile apart.
    int getNextOriginX() { return originX = 16 - originX; }
    bool toggleDrought() { return isDrought = !isDrought; }

    std::unique_ptr<FireSim> fire;
    std::unique_ptr<Consequences> world;
    FireCheckpoint fireCheckpoint;
    ConsequenceCheckpoint checkpoint;
    CHandle<WfFire, wfFireDestroy> cFire;
    CHandle<WfConsequences, wfConsequencesDestroy> cWorld;
    CHandle<WfCheckpoint, wfCheckpointDestroy> cFireCheckpoint;
    int originX = 0;
    bool isDrought = false;
};

constexpr auto kConsequenceCalls = std::to_array<ApiCall<ConsequenceSubject>>({
    {"entity.addAndRemove", Timing::Alone,
     [](ConsequenceSubject& s) { s.world->remove(s.world->add({.name = "Tree", .cells = {0}})); },
     [](ConsequenceSubject& s) {
         const std::uint32_t cell = 0;
         const WfEntityDefinition tree = {
             .structSize = sizeof tree, .name = "Tree", .cells = &cell, .cellCount = 1};
         checkResult(wfEntityAdd(s.cWorld, &tree, s.getOutput<WfEntityId>()));
         return wfEntityRemove(s.cWorld, *s.getOutput<WfEntityId>());
     }},
    {"entity.update", Timing::Alone,
     [](ConsequenceSubject& s) { s.world->update(kBarn, {.active = true}); },
     [](ConsequenceSubject& s) { return wfEntitySetFlag(s.cWorld, kCBarn, WF_FLAG_ACTIVE, true); }},
    {"entity.setYield", Timing::Alone,
     [](ConsequenceSubject& s) { s.world->update(kTree, {.yield = Goods{{"Log", 2}}}); },
     [](ConsequenceSubject& s) {
         const WfAmount logs = {"Log", 2};
         return wfEntitySetYield(s.cWorld, kCTree, &logs, 1);
     }},
    {"entity.storeAndTake", Timing::Alone,
     [](ConsequenceSubject& s) {
         s.world->store(kBarn, "Log", 5);
         s.world->take(kBarn, "Log", 5);
     },
     [](ConsequenceSubject& s) {
         checkResult(wfEntityStore(s.cWorld, kCBarn, "Log", 5));
         return wfEntityTake(s.cWorld, kCBarn, "Log", 5, s.getOutput<std::int32_t>());
     }},
    {"entity.deliver", Timing::Alone,
     [](ConsequenceSubject& s) { s.world->deliver(kBarn, "Log", 5); },
     [](ConsequenceSubject& s) {
         return wfEntityDeliver(s.cWorld, kCBarn, "Log", 5, s.getOutput<std::int32_t>());
     }},
    {"entity.state", Timing::Alone, [](ConsequenceSubject& s) { s.world->state(kBarn); },
     [](ConsequenceSubject& s) {
         return wfEntityState(s.cWorld, kCBarn, s.getOutput<WfEntityState>());
     }},
    {"entity.goods", Timing::Alone, [](ConsequenceSubject& s) { s.world->goods(kBarn); },
     [](ConsequenceSubject& s) {
         return s.readList<WfAmount>(wfEntityGoods, s.cWorld, kCBarn, WF_GOODS_LEFT);
     }},
    {"entity.footprint", Timing::Alone, [](ConsequenceSubject& s) { s.world->footprint(kBarn); },
     [](ConsequenceSubject& s) {
         return s.readList<std::uint32_t>(wfEntityFootprint, s.cWorld, kCBarn);
     }},
    {"entity.getOwner", Timing::Alone, [](ConsequenceSubject& s) { s.world->getOwner(1); },
     [](ConsequenceSubject& s) { return wfEntityOwnerOf(s.cWorld, 1, s.getOutput<WfEntityId>()); }},
    {"entity.list", Timing::Alone, [](ConsequenceSubject& s) { s.world->entities(); },
     [](ConsequenceSubject& s) { return s.readList<WfEntityId>(wfEntityList, s.cWorld); }},
    {"creature.addAndRemove", Timing::Alone,
     [](ConsequenceSubject& s) { s.world->remove(s.world->addCreature({})); },
     [](ConsequenceSubject& s) {
         checkResult(wfCreatureAdd(s.cWorld, 0, 0, s.getOutput<WfCreatureId>()));
         return wfCreatureRemove(s.cWorld, *s.getOutput<WfCreatureId>());
     }},
    {"creature.move", Timing::Alone, [](ConsequenceSubject& s) { s.world->move(kCreature, 0); },
     [](ConsequenceSubject& s) { return wfCreatureMove(s.cWorld, kCCreature, 0); }},
    {"creature.assign", Timing::Alone,
     [](ConsequenceSubject& s) { s.world->assign(kCreature, kBarn); },
     [](ConsequenceSubject& s) { return wfCreatureAssign(s.cWorld, kCCreature, kCBarn); }},
    {"creature.treat", Timing::Alone, [](ConsequenceSubject& s) { s.world->treat(kCreature); },
     [](ConsequenceSubject& s) { return wfCreatureTreat(s.cWorld, kCCreature); }},
    {"creature.enlistAndGiveUp", Timing::WithTick,
     [](ConsequenceSubject& s) {
         s.world->enlist(kCreature, CrewRole::Stamper);
         s.world->giveUp(kCreature);
     },
     [](ConsequenceSubject& s) {
         checkResult(wfCreatureEnlist(s.cWorld, kCCreature, WF_CREW_STAMPER, {}));
         return wfCreatureGiveUp(s.cWorld, kCCreature);
     }},
    {"creature.state", Timing::Alone, [](ConsequenceSubject& s) { s.world->state(kCreature); },
     [](ConsequenceSubject& s) {
         return wfCreatureState(s.cWorld, kCCreature, s.getOutput<WfCreatureState>());
     }},
    {"creature.list", Timing::Alone, [](ConsequenceSubject& s) { s.world->creatures(); },
     [](ConsequenceSubject& s) { return s.readList<WfCreatureId>(wfCreatureList, s.cWorld); }},
    {"ash.harvest", Timing::Alone, [](ConsequenceSubject& s) { s.world->harvest(0); },
     [](ConsequenceSubject& s) { return wfAshHarvest(s.cWorld, 0, {}, {}, s.getOutput<bool>()); }},
    {"ash.designate", Timing::Alone,
     [](ConsequenceSubject& s) {
         s.world->designate({{}, {8, 8, 1}}, Designation::Crops);
         s.world->designations();
     },
     [](ConsequenceSubject& s) {
         const WfBox box = {{}, {8, 8, 1}};
         checkResult(wfAshDesignate(s.cWorld, &box, WF_DESIGNATION_CROPS));
         return s.readList<WfDesignatedCell>(wfAshDesignations, s.cWorld);
     }},
    {"ash.fertilize", Timing::Alone, [](ConsequenceSubject& s) { s.world->fertilize(0, kBarn); },
     [](ConsequenceSubject& s) {
         return wfAshFertilize(s.cWorld, 0, kCBarn, {}, s.getOutput<WfFieldStatus>());
     }},
    {"ash.growthBonus", Timing::Alone, [](ConsequenceSubject& s) { s.world->growthBonus(0); },
     [](ConsequenceSubject& s) {
         return wfAshGrowthBonus(s.cWorld, 0, s.getOutput<std::int32_t>());
     }},
    {"colony.pathCost", Timing::Alone, [](ConsequenceSubject& s) { s.world->pathCost(0); },
     [](ConsequenceSubject& s) {
         return wfConsequencesPathCost(s.cWorld, 0, s.getOutput<std::int32_t>());
     }},
    {"colony.setDrought", Timing::WithTick,
     [](ConsequenceSubject& s) { s.world->setDrought(s.toggleDrought()); },
     [](ConsequenceSubject& s) { return wfConsequencesSetDrought(s.cWorld, s.toggleDrought()); }},
    {"colony.alerts", Timing::Alone, [](ConsequenceSubject& s) { s.world->alerts(); },
     [](ConsequenceSubject& s) { return s.readList<WfAlert>(wfConsequencesAlerts, s.cWorld); }},
    {"colony.counters", Timing::Alone,
     [](ConsequenceSubject& s) {
         s.world->counters();
         s.world->goodsLost();
     },
     [](ConsequenceSubject& s) { return s.readList<WfAmount>(wfConsequencesCounters, s.cWorld); }},
    {"colony.windowMove", Timing::WithTick,
     [](ConsequenceSubject& s) { s.fire->queueWindowMove({s.getNextOriginX(), 0, 0}); },
     [](ConsequenceSubject& s) {
         const WfPosition origin = {s.getNextOriginX(), 0, 0};
         return wfFireQueueWindowMove(s.cFire, &origin, nullptr);
     }},
    {"colony.createCheckpoint", Timing::WithTick,
     [](ConsequenceSubject& s) { s.createCheckpoints(); },
     [](ConsequenceSubject& s) { return s.createCheckpoints(); }},
    {"colony.restoreCheckpoint", Timing::Alone,
     [](ConsequenceSubject& s) {
         s.fire->restoreCheckpoint(s.fireCheckpoint);
         s.world->restoreCheckpoint(s.checkpoint);
     },
     [](ConsequenceSubject& s) {
         checkResult(wfFireRestoreCheckpoint(s.cFire, s.cFireCheckpoint));
         return wfConsequencesRestoreCheckpoint(s.cWorld, s.cCheckpoint);
     },
     [](ConsequenceSubject& s) {
         checkResult(s.createCheckpoints());
         s.tick();
     }},
    {"colony.restoreSnapshot", Timing::Alone,
     [](ConsequenceSubject& s) {
         s.fire->restoreSnapshot(requirePart(s.save.fire));
         s.world->restoreSnapshot(requirePart(s.save.consequences));
     },
     [](ConsequenceSubject& s) {
         checkResult(wfFireRestoreSave(s.cFire, s.cSave));
         return wfConsequencesRestoreSave(s.cWorld, s.cSave);
     }},
    {"colony.sample", Timing::Alone, [](ConsequenceSubject& s) { s.world->sample(0); }},
    {"colony.createRecorder", Timing::Alone,
     [](ConsequenceSubject& s) { const FireRecorder recorder(*s.fire, *s.world); },
     [](ConsequenceSubject& s) {
         return createAndDestroy(wfRecorderDestroy, wfConsequencesCreateRecorder, s.cWorld, "");
     }},
    {"colony.digest", Timing::Alone, [](ConsequenceSubject& s) { s.world->digest(); },
     [](ConsequenceSubject& s) {
         return wfConsequencesDigest(s.cWorld, s.getOutput<std::uint64_t>());
     }},
    {"colony.snapshot", Timing::Alone, [](ConsequenceSubject& s) { s.world->snapshot(); },
     [](ConsequenceSubject& s) { return wfConsequencesSave(s.cWorld, s.cSave); }},
});

} // namespace

void addConsequenceApiWorkloads(std::vector<Workload>& workloads) {
    addApiWorkloads<ConsequenceSubject, kConsequenceCalls>(workloads,
                                                           {{256, 256, 2}, {1024, 1024, 2}});
}

} // namespace wildfire::bench
