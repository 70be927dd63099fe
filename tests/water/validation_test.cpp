// Invalid arguments and calls.
#include "fixtures.hpp"

#include "support/expect_error.hpp"

#include <limits>

namespace wildfire::test {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

TEST(BadInput, IsRejectedWithoutSideEffects) {
    WaterSim water = makeRunningHarbour(3);
    const WaterSnapshot before = water.snapshot();
    const auto expectRejected = [](std::initializer_list<std::string_view> substrings,
                                   const std::function<void()>& call) {
        EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, substrings, call));
    };
    const std::vector<FloaterMove> moves = {{FloaterId{10}},
                                            {FloaterId{11}, {.velocity = {kNan, 0, 0}}}};
    const Hull flat = {.shape = HullShape::Convex,
                       .points = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0.3F, 0.3F, 0.4F}}};

    expectRejected({"floater 11", "velocity"}, [&] { water.queueAll(moves); });
    expectRejected({"rotation"},
                   [&] { water.queue(FloaterMove{.motion = {.rotation = {0, 0, 0, 0}}}); });
    expectRejected({"floater 4", "density is 0"}, [&] { water.queue(makeCrate(4, {}, 0)); });
    expectRejected({"no hull"}, [&] { water.queue(Floater{.hulls = {}}); });
    expectRejected({"2D and 3D"},
                   [&] { water.queue(Floater{.hulls = {{}, {.shape = HullShape::Circle}}}); });
    expectRejected({"solid 0", "one plane"}, [&] { water.queue(WaterSolid{.hull = flat}); });
    expectRejected({"vectors"},
                   [&] { water.queue(WaterEmitter{.profile = EmitterProfile::Custom}); });
    expectRejected({"splash", "radius"}, [&] { water.queue(Splash{.radius = -1}); });
    expectRejected({"tick 2"}, [&] { water.queue(Splash{}, {2}); });
    expectRejected({"camera"}, [&] { water.queueCamera(Vector3{kNan, 0, 0}); });
    expectRejected({"body 3"}, [&] { water.queueBody(3, {}); });
    expectRejected({"body 3"}, [&] { water.field(3); });
    expectRejected({"quality"}, [&] { water.queueBody(0, {.quality = WaterQuality::High}); });
    expectRejected({"\"Sea\"", "depth"}, [&] { water.queueBody(0, {.name = "Sea", .depth = 0}); });
    expectRejected({"vertical"}, [&] {
        validate(WaterBody{.transform = {.rotation = makeRotation({1, 0, 0}, 90)}});
    });
    expectRejected({"probe"}, [&] { water.sample({{kNan, 0, 0}}); });
    expectRejected({"ticks"}, [&] { water.submit(0); });
    expectRejected({"latency"}, [&] { WaterSim(getSharedDevice(), {.latency = 0}, {}); });
    expectRejected({"threads"}, [&] { WaterSim(getSharedDevice(), {.threads = -1}, {}); });
    expectRejected({"two floaters", "id 0"},
                   [&] { WaterSim(getSharedDevice(), {}, {.floaters = {{}, {}}}); });
    EXPECT_TRUE(water.snapshot() == before);
}

TEST(BadInput, CallsOutOfSequenceAreRejected) {
    WaterSim water = makeRunningHarbour(3);
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"no tick"}, [&] { water.wait(); }));
    water.submit();
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"in flight"}, [&] { water.tick(); }));
    const Subscription subscription = water.subscribe([&](const WaterTick&) { water.tick(); });
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"listener"}, [&] { water.wait(); }));
}

} // namespace
} // namespace wildfire::test
