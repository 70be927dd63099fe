// Fire, with its transport and its consequences.
#include "subject.hpp"

#include <wildfire/consequences.hpp>
#include <wildfire/consequences/files.hpp>

#include <gtest/gtest.h>

#include <array>

namespace wildfire::test {
namespace {

constexpr Size kYard = {32, 16, 6};
constexpr std::size_t kYardCreatures = 6;
constexpr std::array kYardEntityCount = {"Tree", "Crop", "Building", "Grill", "Dynamite", "Fan"};

FireSnapshot withDispatchForRole(Role role, FireSnapshot fire) {
    fire.settings.dispatch = role == Role::Replica ? Dispatch::Full : Dispatch::Frontier;
    return fire;
}

class FireSubject : public Subject {
public:
    FireSubject(const Device& device, const Save& save, Role role)
        : fire_(device, withDispatchForRole(role, save.fire.value_or(FireSnapshot()))),
          world_(fire_, save.consequences.value_or(ConsequenceSnapshot())),
          cells_(fire_.cells()),
          transport_(fire_.transport()),
          goodsLost_(world_.counters().goodsLost) {}

    void play(SoakRandom& random, int ticks) override {
        changeCells(random);
        if (random.oneIn(4))
            rebuild(random);
        directCreatures(random);
        for (int done = 0; done < ticks; ++done) {
            const FireTick tick = fire_.tick();
            ASSERT_TRUE(applyDeltas(cells_, tick.cells)) << "tick " << tick.tick;
            ASSERT_TRUE(applyDeltas(transport_, tick.transport)) << "tick " << tick.tick;
            countReports(tick.cells.size() + tick.transport.size());
            for (const GoodsLoss& loss : world_.tick(tick).losses)
                goodsLost_ += loss.amount;
        }
    }

    void checkReports() const override {
        EXPECT_TRUE(cells_ == fire_.cells());
        EXPECT_TRUE(transport_ == fire_.transport());
        EXPECT_EQ(goodsLost_, world_.counters().goodsLost);
        EXPECT_EQ(world_.tickCount(), fire_.tickCount());
    }

    std::uint64_t tickCount() const override { return fire_.tickCount(); }
    Digest digest() const override { return combine(fire_.digest(), world_.digest()); }

    Save save() const override {
        return {.fire = fire_.snapshot(), .consequences = world_.snapshot()};
    }

    std::uint64_t deviceBytes() const override {
        const FireMemory memory = fire_.memory();
        return memory.state + memory.deltas + memory.changes;
    }

private:
    std::uint32_t pickRandomCell(SoakRandom& random, int z) const {
        return fire_.grid().index(
            Position{random.below(kYard.width), random.below(kYard.height), z});
    }

    void changeCells(SoakRandom& random) {
        const std::array<FireChange, 4> changes = {{
            {.cell = pickRandomCell(random, 0), .setCell = cells::kGrass, .removeAsh = 3},
            {.cell = pickRandomCell(random, random.below(2)), .addHeat = 15},
            {.cell = pickRandomCell(random, 0), .setWater = random.below(4)},
            {.cell = pickRandomCell(random, 3),
             .addAsh = 1,
             .ashContamination = random.below(2),
             .addSmoke = 5},
        }};
        for (const FireChange& change : changes)
            fire_.queue(change, random.after(tickCount()));
        if (random.oneIn(20)) {
            const Wind wind = {random.around(0.7F), random.around(0.7F)};
            fire_.queueWind(wind, random.after(tickCount()));
        }
    }

    /// Entities are on plots that are too far apart to overlap.
    void rebuild(SoakRandom& random) {
        const Position position = {4 * random.below(8), 4 * random.below(4), 1};
        if (const EntityId old = world_.getOwner(fire_.grid().index(position)))
            world_.remove(old);
        const char* name = kYardEntityCount.at(random.below(kYardEntityCount.size()));
        const EntityId entity = world_.add({.name = name, .place = position});
        if (!isPlant(world_.state(entity).kind))
            world_.store(entity, "Log", 1 + random.below(20));
    }

    void directCreatures(SoakRandom& random) {
        const std::vector<CreatureId> creatures = world_.creatures();
        if (creatures.size() < kYardCreatures) {
            const CreatureId creature = world_.addCreature({pickRandomCell(random, 1)});
            world_.enlist(creature, static_cast<CrewRole>(random.below(4)));
            return;
        }
        const CreatureId creature = creatures.at(random.below(kYardCreatures));
        world_.move(creature, pickRandomCell(random, 1));
        world_.harvest(pickRandomCell(random, 0), {}, creature);
        if (random.oneIn(5))
            world_.giveUp(creature);
        if (random.oneIn(10))
            world_.remove(creature);
    }

    FireSim fire_;
    Consequences world_;
    std::vector<Cell> cells_;
    std::vector<Transport> transport_;
    std::uint64_t goodsLost_;
};

Save startYard(const Device& device, std::uint64_t tick) {
    FireMap map(kYard);
    for (int y = 0; y < kYard.height; ++y) {
        for (int x = 0; x < kYard.width; ++x)
            map.set({x, y, 0}, cells::kGrass, {MaterialKind::Grass});
    }
    const FireSettings settings = {.size = kYard, .allTransportDeltas = true};
    FireSim fire(device, FireSnapshot{settings, tick, map.cells, map.materials});
    const Consequences world(fire, defaultConsequences());
    return {.fire = fire.snapshot(), .consequences = world.snapshot()};
}

} // namespace

SubjectKind fireSubject() {
    return {"fire", startYard, loadAs<FireSubject>};
}

} // namespace wildfire::test
