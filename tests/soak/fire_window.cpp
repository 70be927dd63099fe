// Natural fire in a moving window, with its consequences, a collapse and flammable objects.
#include "subject.hpp"

#include "base/positions.hpp"
#include "support/require_value.hpp"

#include <wildfire/collapse.hpp>
#include <wildfire/consequences.hpp>
#include <wildfire/consequences/files.hpp>
#include <wildfire/fire/conditions.hpp>
#include <wildfire/flammable_objects.hpp>

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

constexpr Size kWindowSize = {32, 16, 6};
constexpr std::size_t kMaxWindowObjectCount = 8; ///< Of entities too.

FireSnapshot selectDispatch(FireSnapshot fire, Role role) {
    fire.settings.dispatch = role == Role::Replica ? Dispatch::Full : Dispatch::Frontier;
    return fire;
}

class FireWindowSubject : public Subject {
public:
    FireWindowSubject(const Device& device, const Save& save, Role role)
        : fire_(device, selectDispatch(requireValue(save.fire), role)),
          collapse_(fire_, requireValue(save.collapse)),
          objects_(fire_, requireValue(save.flammableObjects)),
          consequences_(fire_, requireValue(save.consequences)),
          cells_(fire_.cells()) {}

    void play(SoakRandom& random, int ticks) override {
        replaceObjects(random);
        queueChanges(random);
        for (int done = 0; done < ticks; ++done) {
            const FireTick tick = fire_.tick();
            applyBulkInputs(tick);
            ASSERT_TRUE(applyDeltas(cells_, tick.cells)) << "tick " << tick.tick;
            countReports(tick.cells.size());
            collapse_.tick(tick);
            objects_.tick(tick);
            consequences_.tick(tick);
            if (tick.worldOrigin != tick.previousWorldOrigin)
                rewriteEntityLayer();
        }
    }

    void checkReports() const override {
        EXPECT_TRUE(cells_ == fire_.cells());
        for (std::uint32_t index = 0; index < cells_.size(); ++index)
            ASSERT_EQ(consequences_.sample(index).cell, cells_[index]) << index;
    }

    RestoreFunction createCheckpoint() override {
        return [this, fire = fire_.createCheckpoint(), collapse = collapse_.createCheckpoint(),
                objects = objects_.createCheckpoint(),
                consequences = consequences_.createCheckpoint(), cells = cells_] {
            fire_.restoreCheckpoint(fire);
            collapse_.restoreCheckpoint(collapse);
            objects_.restoreCheckpoint(objects);
            consequences_.restoreCheckpoint(consequences);
            cells_ = cells;
        };
    }

    std::uint64_t tickCount() const override { return fire_.tickCount(); }

    Digest digest() const override {
        return combine(combine(fire_.digest(), objects_.digest()), consequences_.digest());
    }

    Save save() const override {
        return {.fire = fire_.snapshot(),
                .consequences = consequences_.snapshot(),
                .collapse = collapse_.snapshot(),
                .flammableObjects = objects_.snapshot()};
    }

    std::uint64_t deviceBytes() const override {
        const FireMemory memory = fire_.memory();
        return memory.state + memory.deltas + memory.changes + memory.checkpoints;
    }

private:
    static Position pickPosition(SoakRandom& random, int z) {
        return {random.below(kWindowSize.width - 3), random.below(kWindowSize.height), z};
    }

    void replaceObjects(SoakRandom& random) {
        const Position position = pickPosition(random, 1);
        const Position origin = requireValue(fire_.settings().worldOrigin);
        const auto removedIndex = static_cast<std::size_t>(random.below(kMaxWindowObjectCount));
        if (const auto ids = objects_.listObjects(); ids.size() == kMaxWindowObjectCount)
            objects_.remove(ids[removedIndex]);
        const ObjectPose pose = {origin.x + position.x + 0.5, origin.y + position.y + 0.5, 1.5};
        objects_.setBurning(objects_.add({.material = random.below(12), .pose = pose}),
                            random.oneIn(4));

        if (const auto ids = consequences_.entities(); ids.size() == kMaxWindowObjectCount)
            consequences_.remove(ids[removedIndex]);
        if (!consequences_.getOwner(fire_.grid().index(position)))
            consequences_.add({.name = "Crop", .place = position});
    }

    void queueChanges(SoakRandom& random) {
        const FireMaterials& materials = fire_.settings().fireMaterials;
        if (random.oneIn(6)) {
            // Half of the origins are on the tiles' lattice.
            const bool isAligned = random.oneIn(2);
            fire_.queueWindowMove(isAligned ? Position{16 * random.below(3), 8 * random.below(3), 0}
                                            : Position{random.below(40), random.below(20), 0},
                                  random.after(tickCount()));
        }
        const Box row = {{0, random.below(kWindowSize.height), 0}, {kWindowSize.width, 1, 1}};
        fire_.queueBox(row, {std::vector(kWindowSize.width, cells::kGrass)},
                       random.after(tickCount()));

        // A beam in the air, which falls once a part of it has burnt through.
        const int material = random.below(materials.size());
        fire_.queueBox({pickPosition(random, 1 + random.below(4)), {3, 1, 1}},
                       {std::vector(3, materials.getCell(material).withHeat(15)),
                        std::vector(3, materials.getMaterial(material))},
                       random.after(tickCount()), BoxDeltas::Report);
        if (random.oneIn(20))
            fire_.queueRules(applyConditions(FireRules::natural(), {.rain = 50 * random.below(3)}),
                             random.after(tickCount()));
    }

    /// The consequences keep the removal of a departed entity until its cell is written back, or
    /// until more have accumulated than a soak makes.
    void rewriteEntityLayer() {
        const std::size_t layerSize = fire_.grid().index(0, 0, 1);
        fire_.queueBox({{0, 0, 1}, {kWindowSize.width, kWindowSize.height, 1}},
                       {std::span(cells_).subspan(layerSize, layerSize)});
    }

    void applyBulkInputs(const FireTick& tick) {
        const Grid& grid = fire_.grid();
        const Position from = requireValue(tick.previousWorldOrigin);
        const Position to = requireValue(tick.worldOrigin);
        if (from != to) {
            std::vector<Cell> moved(cells_.size());
            forEachPosition({.size = kWindowSize}, [&](Position position) {
                const int x = position.x + to.x - from.x;
                const int y = position.y + to.y - from.y;
                if (grid.contains(x, y, position.z))
                    moved[grid.index(position)] = cells_[grid.index(x, y, position.z)];
            });
            cells_ = std::move(moved);
        }
        for (const FireBoxWrite& write : tick.boxes) {
            if (write.deltas != BoxDeltas::Omit || write.content.cells.empty())
                continue;
            auto cell = write.content.cells.begin();
            forEachPosition(write.box,
                            [&](Position position) { cells_[grid.index(position)] = *cell++; });
        }
    }

    FireSim fire_;
    Collapse collapse_;
    FlammableObjects objects_;
    Consequences consequences_;
    std::vector<Cell> cells_;
};

Save startFireWindow(const Device& device, std::uint64_t tick) {
    const FireSettings settings = {.size = kWindowSize,
                                   .rules = FireRules::natural(),
                                   .allTransportDeltas = true,
                                   .worldOrigin = Position()};
    FireSim fire(device, FireSnapshot{settings, tick});
    return {.fire = fire.snapshot(),
            .consequences = Consequences(fire, defaultConsequences()).snapshot(),
            .collapse = Collapse(fire).snapshot(),
            .flammableObjects = FlammableObjects(fire).snapshot()};
}

} // namespace

SubjectKind makeFireWindowSubject() {
    return {"fireWindow", startFireWindow, loadAs<FireWindowSubject>};
}

} // namespace wildfire::test
