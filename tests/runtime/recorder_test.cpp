#include "runtime/recorder.hpp"

#include <gtest/gtest.h>

#include <functional>

namespace wildfire {
namespace {

struct CounterTick {
    std::uint64_t tick = 0;
    std::uint64_t sum = 0;
};

using CounterListener = std::function<void(const CounterTick&)>;

/// Adds `step` to a sum in each tick.
struct CounterSim {
    std::uint64_t step = 1;
    CounterTick last = {};
    CounterListener listener = {};

    std::uint64_t tickCount() const { return last.tick; }
    Digest digest() const { return {last.sum}; }

    Subscription subscribe(CounterListener added) {
        listener = std::move(added);
        return {};
    }

    CounterTick tick() {
        last = {last.tick + 1, last.sum + step};
        if (listener)
            listener(last);
        return last;
    }
};

TickOutcome computeCounterOutcome(const CounterTick& tick) {
    return {.deltas = {tick.sum}};
}

void appendCounterTick(ReplayLog& log, const CounterTick& tick) {
    log.sandTicks.push_back({{}, computeCounterOutcome(tick)});
}

TEST(Recorder, SkipsTicksSubmittedBeforeItStarted) {
    CounterSim sim = {.last = {.tick = 5}};
    Recorder recorder(sim, {}, appendCounterTick);
    sim.listener({.tick = 5});
    sim.tick();
    EXPECT_EQ(recorder.getLog().sandTicks.size(), 1U);
}

TEST(Recorder, RerunStopsAtFirstDifference) {
    CounterSim recorded;
    Recorder recorder(recorded, {}, appendCounterTick);
    for (const std::uint64_t step : {1U, 2U, 1U}) {
        recorded.step = step;
        recorded.tick();
    }
    CounterSim sim;
    const ReplayResult result = rerunRecords(
        sim, recorder.getLog().sandTicks, CounterListener(), [](const auto& /*calls*/) {},
        computeCounterOutcome);
    EXPECT_EQ(result.tick, 2U);
    EXPECT_TRUE(result.difference);
}

} // namespace
} // namespace wildfire
