// Overlap events and layer masks.
#include "fixtures.hpp"

namespace wildfire::test {
namespace {

TEST(Events, SignalNamesFollowTheOverlap) {
    WaterSim water = makeFloatingSim(makePool(32, 4), {makeCrate(7, {0, 0.6F, 0})});
    const auto after = [&](Vector3 position) {
        water.queue(FloaterMove{FloaterId{7}, {position}});
        std::string names;
        for (const WaterEvent& event : water.tick().events)
            names +=
                water.signalName(event) + std::to_string(static_cast<int>(event.floater)) + " ";
        return names;
    };
    EXPECT_EQ(after({0, 0.6F, 0}), "");
    EXPECT_EQ(after({0, 0.4F, 0}), "Pool_Entered7 Pool_Occupied7 ");
    EXPECT_EQ(after({0, -4.4F, 0}), "Pool_Occupied7 ");
    EXPECT_EQ(after({0, -4.6F, 0}), "Pool_Exited7 ");
    EXPECT_EQ(after({15, 0, 0}), "Pool_Entered7 Pool_Occupied7 ");
    EXPECT_EQ(after({17, 0, 0}), "Pool_Exited7 ");
    EXPECT_EQ(after({}), "Pool_Entered7 Pool_Occupied7 ");
    water.queueRemoval(FloaterId{7});
    water.queue(makeCrate(9, {}));
    water.queue(makeCrate(3, {}));
    EXPECT_EQ(after({}), "Pool_Entered3 Pool_Occupied3 Pool_Exited7 Pool_Entered9 Pool_Occupied9 ");
}

TEST(Events, ChangesToUnknownIdsAreCounted) {
    WaterSim water = makeFloatingSim(makePool(32, 4), {makeCrate(3, {})});
    water.queueRemoval(FloaterId{7});
    water.queueRemoval(SolidId{7});
    water.queueRemoval(EmitterId{7});
    water.queue(FloaterMove{FloaterId{7}});
    EXPECT_EQ(water.tick().ignoredChanges, 4U);
}

TEST(Masks, MaskOrDimensionMismatchDisablesAllInteraction) {
    WaterBody body = makePool(32, 4);
    body.wakeStrength = 1;
    body.collision = {.layers = 1, .mask = 2};
    const auto countEffects = [&](LayerFilter filter, HullShape shape) {
        Floater floater = makeCrate(1, {});
        floater.hulls[0].shape = shape;
        floater.collision = filter;
        floater.motion.velocity.y = -5;
        WaterSim water = makeFloatingSim(body, {floater});
        const WaterTick tick = water.tick();
        const std::size_t effects = tick.forces.size() + tick.events.size() + tick.awakeBodies;
        WaterSim splashed = makeFloatingSim(body, {});
        splashed.queue(Splash{.planar = isPlanar(shape), .collision = filter});
        return effects + splashed.tick().awakeBodies;
    };
    EXPECT_EQ(countEffects({.layers = 4, .mask = 8}, HullShape::Box), 5U);
    EXPECT_EQ(countEffects({.layers = 6}, HullShape::Box), 0U);
    EXPECT_EQ(countEffects({.layers = 4, .mask = 1}, HullShape::Box), 0U);
    EXPECT_EQ(countEffects({.layers = 4}, HullShape::Rectangle), 0U);
}

} // namespace
} // namespace wildfire::test
