// A failed tick() or submit() leaves the solver unchanged.
#include "fixtures.hpp"

#include "support/expect_error.hpp"
#include "support/faulty_device.hpp"

namespace wildfire::test {
namespace {

/// The parameters are the tick count of the failing call, WaterSettings::digests, and whether
/// that call adds and removes bodies.
class Rollback : public testing::TestWithParam<std::tuple<int, bool, bool>> {
protected:
    /// Has pending readbacks, a sleeping body, and changes of every kind in its next nine ticks.
    WaterSim makeBusySim() const {
        WaterContent content = makeHarbour();
        content.bodies.push_back(makePool(16, 2));
        content.bodies.back().transform.position.x = 300;
        WaterSim water(faulty.device(), {.readback = Readback::Exact, .digests = hasDigests},
                       content);
        water.watch(kCentreProbes);
        for (int tick = 0; tick < 28; ++tick)
            tickAndMove(water);
        queueAllChangeKinds(water, water.tickCount());
        water.queue(Splash{{300, 0, 0}});
        water.queue(WaterSolid{SolidId{2}, makeHull(HullShape::Circle, {2, 2, 0}, {4, 0, 0})});
        if (changesBodies) {
            const Schedule when = {water.tickCount() + 1 + tickCount / 2};
            water.queueNewBody(5, makePool(8, 2), when);
            water.queueBodyRemoval(2, when);
        }
        if (tickCount == 1)
            water.queueRemoval(FloaterId{12});
        return water;
    }

    /// Makes the vkQueueSubmit with this zero-based index, and every later one, fail.
    void failSubmissionsFrom(int index) const {
        faulty.faults().injectFault = [index](std::string_view function) mutable {
            return function == "vkQueueSubmit" && index-- <= 0 ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                                                               : VK_SUCCESS;
        };
    }

    /// Submits and collects the ticks, and returns everything that they report.
    auto runSubmission(WaterSim& water) const {
        std::vector<FloaterForce> forces;
        std::vector<WaterEvent> events;
        std::vector<WaterSample> watched;
        for (water.submit(tickCount); water.ticksInFlight() > 0;) {
            const WaterTick tick = water.wait();
            forces.insert(forces.end(), tick.forces.begin(), tick.forces.end());
            events.insert(events.end(), tick.events.begin(), tick.events.end());
            watched.insert(watched.end(), tick.watched.begin(), tick.watched.end());
        }
        return std::tuple(forces, events, watched, water.snapshot());
    }

    const int tickCount = std::get<0>(GetParam());
    const bool hasDigests = std::get<1>(GetParam());
    const bool changesBodies = std::get<2>(GetParam());
    const FaultyDevice faulty;
};

INSTANTIATE_TEST_SUITE_P(, Rollback,
                         testing::Values(std::tuple(1, false, false), std::tuple(1, true, false),
                                         std::tuple(10, false, false), std::tuple(10, true, false),
                                         std::tuple(1, true, true), std::tuple(10, false, true)));

TEST_P(Rollback, FailedSubmitLeavesTheSnapshotUnchanged) {
    WaterSim water = makeBusySim();
    const WaterSnapshot expected = water.snapshot();
    const int submissionCount = tickCount + (hasDigests ? 1 : 0) + (changesBodies ? 2 : 0);
    for (int index = 0; index < submissionCount; ++index) {
        failSubmissionsFrom(index);
        ASSERT_TRUE(failsWith(ErrorCode::OutOfMemory, {}, [&] { water.submit(tickCount); }));
        faulty.faults().injectFault = {};
        EXPECT_EQ(water.ticksInFlight(), 0);
        EXPECT_TRUE(water.snapshot() == expected) << index;
    }
}

TEST_P(Rollback, RetryMatchesARunWithoutFailures) {
    WaterSim reference = makeBusySim();
    WaterSim water = makeBusySim();
    // The index 0 also fails the restoration of the checkpoint.
    for (const int index : {tickCount - (hasDigests ? 0 : 1), 0}) {
        failSubmissionsFrom(index);
        ASSERT_TRUE(failsWith(ErrorCode::OutOfMemory, {}, [&] { water.submit(tickCount); }));
    }
    faulty.faults().injectFault = {};
    EXPECT_TRUE(runSubmission(water) == runSubmission(reference));
}

TEST_P(Rollback, FailedAllocationCanBeRetried) {
    WaterSim reference(faulty.device(), {.readback = Readback::Exact, .digests = hasDigests},
                       makeHarbour());
    WaterSim water(faulty.device(), reference.snapshot());
    faulty.faults().allocationsLeft = 0;
    ASSERT_TRUE(failsWith(ErrorCode::OutOfMemory, {}, [&] { water.submit(tickCount); }));
    faulty.faults().allocationsLeft = Faults().allocationsLeft;
    EXPECT_TRUE(runSubmission(water) == runSubmission(reference));
}

} // namespace
} // namespace wildfire::test
