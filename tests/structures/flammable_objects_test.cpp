#include <wildfire/flammable_objects.hpp>

#include "fire/worlds.hpp"
#include "support/expect_error.hpp"
#include "support/require_value.hpp"

#include <wildfire/fire/conditions.hpp>
#include <wildfire/save.hpp>

#include <cmath>

namespace wildfire::test {
namespace {

using EventKind = ObjectEvent::Kind;

/// Standing on the ground of makeYard, in the middle of a column.
ObjectPose standAt(double x, double y) {
    return {x + 0.5, y + 0.5, 1.5};
}

/// A layer of rock, with a bonfire of one cell at 4,4,1.
FireMap makeYard() {
    FireMap map({24, 16, 6});
    fill(map, {{}, {24, 16, 1}}, cells::kBare, {.kind = MaterialKind::Rock});
    fill(map, {{4, 4, 1}}, cells::kBuilding.withHeat(15), {.kind = MaterialKind::Building});
    return map;
}

struct ObjectRun {
    explicit ObjectRun(const FireMap& map = makeYard(), std::optional<Position> worldOrigin = {})
        : fire(device(), {.size = map.grid.size(), .worldOrigin = worldOrigin},
               getFireContent(map)),
          objects(fire) {}

    ObjectId add(const char* material, const ObjectPose& pose, Vector3 size = {1, 1, 1}) {
        return objects.add({FireMaterials().getIndex(material), size, pose});
    }

    std::vector<ObjectEvent> advance(int tickCount) {
        std::vector<ObjectEvent> events;
        for (int index = 0; index < tickCount; ++index) {
            for (const ObjectEvent& event : objects.tick(fire.tick()).events)
                events.push_back(event);
        }
        return events;
    }

    bool isBurning(ObjectId object) const { return objects.getState(object).isBurning; }

    FireSim fire;
    FlammableObjects objects;
};

TEST(FlammableObjects, CatchesFromAFlameThatItTouchesAndBurnsDown) {
    ObjectRun run;
    const ObjectId crate = run.add("planks", standAt(5, 4));
    const ObjectId distant = run.add("oil", standAt(4, 9));
    EXPECT_TRUE(run.advance(19).empty());
    EXPECT_EQ(run.advance(1), (std::vector{ObjectEvent{EventKind::Ignited, crate}}));
    EXPECT_TRUE(run.advance(159).empty());
    EXPECT_EQ(run.advance(1), (std::vector{ObjectEvent{EventKind::BurntOut, crate}}));
    run.objects.setBurning(crate, true);
    EXPECT_EQ(run.objects.getState(crate), (ObjectState{.burnTicks = 160}));
    EXPECT_FALSE(run.isBurning(distant));
}

TEST(FlammableObjects, CoolsAfterABriefContact) {
    ObjectRun run;
    const ObjectId runner = run.add("cloth", standAt(5, 4));
    run.advance(4);
    EXPECT_GT(run.objects.getState(runner).exposure, 0);
    run.objects.setPose(runner, standAt(9, 4));
    EXPECT_TRUE(run.advance(10).empty());
    EXPECT_EQ(run.objects.getState(runner).exposure, 0);
}

TEST(FlammableObjects, CatchesFromHotAir) {
    const FireMap map = makeYard();
    FireSim fire(device(), {.size = map.grid.size(), .rules = FireRules::natural()});
    FlammableObjects objects(fire);
    const ObjectId rag =
        objects.add({.material = FireMaterials().getIndex("oil"), .pose = standAt(9, 9)});
    for (int index = 0; index < 10; ++index) {
        for (const int x : {8, 9, 10})
            fire.queue({.cell = map.grid.index(x, 9, 1), .setHeat = 15});
        objects.tick(fire.tick());
    }
    EXPECT_TRUE(objects.getState(rag).isBurning);
}

TEST(FlammableObjects, LightsTheCellsAndObjectsThatItPasses) {
    FireMap map = makeYard();
    fill(map, {{12, 10, 0}}, cells::kBuilding, {.kind = MaterialKind::Building});
    fill(map, {{12, 13, 0}}, cells::kBuilding, {.kind = MaterialKind::Building});
    ObjectRun run(map);
    const ObjectId cart = run.add("planks", standAt(8, 10));
    const ObjectId keg = run.add("gunpowder", standAt(18, 11));
    const ObjectId spared = run.add("gunpowder", standAt(18, 8));
    run.objects.setBurning(cart, true);
    for (int x = 8; x < 21; ++x) {
        run.objects.setPose(cart, standAt(x, 10));
        run.advance(1);
    }
    EXPECT_TRUE(run.fire.rules().isBurning(run.fire.cell(map.grid.index(12, 10, 0))));
    EXPECT_EQ(run.fire.cell(map.grid.index(12, 13, 0)), cells::kBuilding);
    EXPECT_TRUE(run.isBurning(keg));
    EXPECT_FALSE(run.isBurning(spared));
}

TEST(FlammableObjects, RainPutsOutThoseWithoutARoof) {
    FireMap map = makeYard();
    fill(map, {{18, 10, 5}}, cells::kBare, {.kind = MaterialKind::Rock});
    ObjectRun run(map);
    const ObjectId cart = run.add("planks", standAt(12, 10));
    const ObjectId neighbour = run.add("oil", standAt(13, 10));
    const ObjectId sheltered = run.add("planks", standAt(18, 10));
    run.objects.setBurning(cart, true);
    run.objects.setBurning(sheltered, true);
    run.fire.queueRules(applyConditions(FireRules::natural(), {.rain = 100}));
    EXPECT_TRUE(run.advance(39).empty());
    EXPECT_EQ(run.advance(1), (std::vector{ObjectEvent{EventKind::Extinguished, cart}}));
    EXPECT_GT(run.objects.getState(cart).remainingTicks, 0);
    EXPECT_FALSE(run.isBurning(neighbour));
    EXPECT_TRUE(run.isBurning(sheltered));

    run.objects.remove(neighbour);
    run.objects.setBurning(cart, true);
    run.fire.queueRules(applyConditions(FireRules::natural(), {.rain = 40}));
    EXPECT_TRUE(run.advance(99).empty());
    EXPECT_EQ(run.advance(1), (std::vector{ObjectEvent{EventKind::Extinguished, cart}}));
}

TEST(FlammableObjects, GoesOutInWaterButNotBesideIt) {
    FireMap map = makeYard();
    fill(map, {{12, 2, 1}, {3, 3, 1}}, cells::kWater, {.kind = MaterialKind::Water});
    ObjectRun run(map);
    const ObjectId crate = run.add("planks", standAt(11, 3));
    run.objects.setBurning(crate, true);
    EXPECT_TRUE(run.advance(5).empty());
    run.objects.setPose(crate, standAt(13, 3));
    EXPECT_EQ(run.advance(5), (std::vector{ObjectEvent{EventKind::Extinguished, crate}}));
    EXPECT_EQ(run.objects.getState(crate).remainingTicks, 155);
}

TEST(FlammableObjects, RotatedBoxTouchesOnlyWhatItCovers) {
    // Both beams have the bonfire in their axis-aligned bounds, and one points at it.
    for (const float angle : {0.785F, -0.785F}) {
        ObjectRun run;
        ObjectPose pose = standAt(7, 7);
        pose.rotation = {0, 0, std::sin(angle / 2), std::cos(angle / 2)};
        const ObjectId beam = run.add("oil", pose, {9, 0.5F, 0.5F});
        run.advance(4);
        EXPECT_EQ(run.isBurning(beam), angle > 0);
    }
}

TEST(FlammableObjects, KeepsItsWorldPositionWhenTheWindowMoves) {
    constexpr int kFar = 1'000'000'000;
    ObjectRun run(makeYard(), Position{kFar, -kFar, 0});
    const ObjectId crate = run.add("planks", standAt(kFar + 5, -kFar + 4));
    const ObjectId outside = run.add("planks", standAt(kFar + 5 + 512, -kFar + 4));
    run.advance(5);
    run.fire.queueWindowMove({kFar + 3, -kFar - 7, 0});
    EXPECT_EQ(run.advance(15), (std::vector{ObjectEvent{EventKind::Ignited, crate}}));

    const std::vector<Cell> water(1, cells::kWater);
    run.fire.queueBox({{2, 11, 1}}, {water});
    EXPECT_EQ(run.advance(1), (std::vector{ObjectEvent{EventKind::Extinguished, crate}}));
    EXPECT_EQ(run.objects.getState(outside).exposure, 0);
}

TEST(FlammableObjects, SavesAndCheckpointsContinueExactly) {
    FireMap map = makeYard();
    fill(map, {{10, 0, 0}, {14, 16, 1}}, cells::kGrass, {.kind = MaterialKind::Grass});
    ObjectRun run(map);
    for (int x = 5; x < 20; ++x)
        run.add("thatch", {x + 0.4, 4.3, 1.5, {0.1F, 0, 0.2F, 0.9F}});
    run.objects.remove(run.add("coal", standAt(1, 1)));
    run.advance(20);
    const Save save = decodeSave(
        encodeSave({.fire = run.fire.snapshot(), .flammableObjects = run.objects.snapshot()}));
    const FireCheckpoint fireCheckpoint = run.fire.createCheckpoint();
    const ObjectCheckpoint checkpoint = run.objects.createCheckpoint();
    const auto finish = [&] {
        run.add("cloth", standAt(9, 5));
        EXPECT_GT(run.advance(60).size(), 5U);
        return combine(run.fire.digest(), run.objects.digest());
    };
    const Digest expected = finish();

    run.fire.restoreCheckpoint(fireCheckpoint);
    run.objects.restoreCheckpoint(checkpoint);
    EXPECT_EQ(finish(), expected);

    run.fire = FireSim(device(), requireValue(save.fire));
    run.objects = FlammableObjects(run.fire, requireValue(save.flammableObjects));
    EXPECT_EQ(finish(), expected);
}

TEST(FlammableObjects, RejectsStaleIdsAndBadValues) {
    ObjectRun run;
    const ObjectId removed = run.add("planks", {});
    run.objects.remove(removed);
    const ObjectId crate = run.add("planks", {});
    EXPECT_FALSE(run.objects.contains(removed));
    EXPECT_EQ(run.objects.listObjects(), std::vector{crate});

    const Digest digest = run.objects.digest();
    const auto isRejected = [](std::string_view fragment, const std::function<void()>& call) {
        return failsWith(ErrorCode::InvalidArgument, {fragment}, call);
    };
    EXPECT_TRUE(isRejected("removed", [&] {
        run.objects.setPoses(std::vector<ObjectMove>{{crate, standAt(1, 1)}, {removed, {}}});
    }));
    EXPECT_TRUE(isRejected("pose.y", [&] { run.objects.setPose(crate, {.y = NAN}); }));
    EXPECT_TRUE(
        isRejected("rotation", [&] { run.objects.setPose(crate, {.rotation = {0, 0, 0, 0}}); }));
    EXPECT_TRUE(isRejected("size.z", [&] { run.add("planks", {}, {1, 1, 65}); }));
    EXPECT_TRUE(isRejected("fire material", [&] { run.objects.add({.material = 200}); }));
    EXPECT_EQ(run.objects.digest(), digest);
}

} // namespace
} // namespace wildfire::test
