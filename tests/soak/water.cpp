#include "subject.hpp"

#include "water/state.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>
#include <utility>

namespace wildfire::test {
namespace {

constexpr float kLakeHalfSide = 8; ///< Metres from its middle to its edge.
constexpr int kMaxLakeObjects = 6; ///< Of each kind, at most.

class WaterSubject : public Subject {
public:
    WaterSubject(const Device& device, const Save& save, Role /*role*/)
        : sim_(device, save.water.value_or(WaterSnapshot())), level_(idleLevel()) {}

    void play(SoakRandom& random, int ticks) override {
        changeObjects(random);
        sim_.submit(ticks);
        while (sim_.ticksInFlight() > 0)
            hear(sim_.wait());

        // A clock that jumped or stuck would show in the idle waves.
        constexpr float kMaxRisePerTick = 0.01F;
        const float before = std::exchange(level_, idleLevel());
        EXPECT_LT(std::abs(level_ - before), kMaxRisePerTick * static_cast<float>(ticks));
        stillPlays_ = level_ == before ? stillPlays_ + 1 : 0;
        EXPECT_LT(stillPlays_, 2);
    }

    void checkReports() const override {
        constexpr int kMaxRippleHeight = 3 * WaterField::kUnitsPerMetre;
        const auto [minHeight, maxHeight] = std::ranges::minmax(sim_.field(0).heights);
        EXPECT_LT(std::max(-minHeight, maxHeight), kMaxRippleHeight);
        for (const FloaterId floater : inside_.value_or(Floaters()))
            EXPECT_EQ(std::ranges::count(sim_.content().floaters, floater, &Floater::id), 1);
    }

    std::uint64_t tickCount() const override { return sim_.tickCount(); }
    Digest digest() const override { return combine(sim_.digest(), lastLift_); }
    Save save() const override { return {.water = sim_.snapshot()}; }

    std::uint64_t deviceBytes() const override {
        return sim_.memory().state + sim_.memory().transfers;
    }

private:
    using Floaters = std::set<FloaterId>;

    /// In the east, since a solid shelters the water near it, and those stand in the west.
    float idleLevel() const { return sim_.idleSample({{5, 0, 2}}).height; }

    void changeObjects(SoakRandom& random) {
        const auto id = static_cast<std::uint32_t>(random.below(kMaxLakeObjects));
        const Vector3 position = {random.around(kLakeHalfSide), random.around(1),
                                  random.around(kLakeHalfSide)};
        const Motion motion = {.position = position,
                               .velocity = {random.around(2), random.around(2), 0}};
        const Schedule when = random.after(tickCount());
        if (random.oneIn(5)) {
            sim_.queueRemoval(FloaterId{id}, when);
            sim_.queueRemoval(SolidId{id}, when);
        } else if (random.oneIn(30)) {
            const Vector3 inWest = {-std::abs(position.x), position.y, position.z};
            sim_.queue(WaterSolid{SolidId{id}, {.transform = {inWest}}}, when);
        } else if (random.oneIn(10)) {
            sim_.queue(WaterEmitter{.id = EmitterId{id}, .position = position, .duration = 1},
                       when);
        } else if (random.oneIn(4)) {
            sim_.queue(Splash{position}, when);
        } else if (random.oneIn(2)) {
            sim_.queue(Floater{.id = FloaterId{id}, .density = 0.5F, .motion = motion}, when);
        } else {
            sim_.queue(FloaterMove{FloaterId{id}, motion}, when);
        }
    }

    /// Those that have entered and not left must be those that the tick finds inside.
    void hear(const WaterTick& tick) {
        Floaters expected = inside_.value_or(Floaters());
        Floaters found;
        for (const WaterEvent& event : tick.events) {
            if (event.kind == WaterEventKind::Entered)
                expected.insert(event.floater);
            else if (event.kind == WaterEventKind::Exited)
                expected.erase(event.floater);
            else
                found.insert(event.floater);
        }
        EXPECT_TRUE(!inside_ || expected == found) << "tick " << tick.tick;
        inside_ = found;
        countReports(tick.events.size());

        lastLift_ = {};
        for (const FloaterForce& push : tick.forces) {
            EXPECT_TRUE(std::isfinite(push.force.y)) << "tick " << tick.tick;
            lastLift_ = combine(lastLift_, {std::bit_cast<std::uint32_t>(push.force.y)});
        }
    }

    WaterSim sim_;
    float level_;
    int stillPlays_ = 0;
    std::optional<Floaters> inside_; ///< Unknown until the first tick after a load.
    Digest lastLift_;
};

Save startLake(const Device& device, std::uint64_t tick) {
    const WaterBody lake = {
        .size = {2 * kLakeHalfSide, 2 * kLakeHalfSide}, .depth = 3, .quality = WaterQuality::Low};
    const WaterSim sim(device, {.readback = Readback::Exact}, {.bodies = {lake}});
    return {.water = withTickCount(tick, sim.snapshot())};
}

} // namespace

WaterSnapshot withTickCount(std::uint64_t tick, const WaterSnapshot& snapshot) {
    water::State state = water::decodeState(snapshot);
    state.tick = tick;
    for (auto& waiting : state.changes)
        waiting.when.tick += tick;
    return water::encodeState(state);
}

SubjectKind waterSubject() {
    return {"water", startLake, loadAs<WaterSubject>};
}

} // namespace wildfire::test
