#include "subject.hpp"

#include "forest/archive.hpp"

#include <wildfire/forest/growth.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace wildfire::test {
namespace {

class ForestSubject : public Subject {
public:
    ForestSubject(const Device& device, const Save& save, Role /*role*/)
        : sim_(device, save.forest.value_or(ForestSnapshot())),
          isStanding_(readStanding()),
          deadTrees_(sim_.totals().deadTrees) {}

    void play(SoakRandom& random, int ticks) override {
        const ForestChange change = makeRandomChange(random);
        sim_.queue(change, random.after(tickCount()));
        sim_.submit(ticks);
        while (sim_.ticksInFlight() > 0) {
            const ForestTick tick = sim_.wait();
            for (const ForestChange& applied : tick.changes) {
                if (const auto* felling = std::get_if<ForestFelling>(&applied))
                    fell(felling->area);
            }
            for (const ForestEvent& event : tick.events)
                hear(event);
        }
    }

    void checkReports() const override {
        const ForestTotals& totals = sim_.totals();
        EXPECT_TRUE(isStanding_ == readStanding());
        EXPECT_EQ(totals.standingModules, std::ranges::count(isStanding_, true));
        EXPECT_EQ(totals.deadTrees, deadTrees_);
        const double mass = sim_.forest().mass();
        EXPECT_NEAR(totals.mass + totals.burnt + totals.evaporated + totals.fallen, mass,
                    1e-4 * mass);
        EXPECT_NEAR(totals.time, static_cast<double>(tickCount()) * sim_.settings().timeStep, 1e-3);
    }

    std::uint64_t tickCount() const override { return sim_.tickCount(); }
    Digest digest() const override { return sim_.digest(); }
    Save save() const override { return {.forest = sim_.snapshot()}; }
    std::uint64_t deviceBytes() const override {
        return sim_.memory().state + sim_.memory().changes;
    }

private:
    /// Nothing grows back, so what uses up trees is rare, and burners keep the air moving.
    static ForestChange makeRandomChange(SoakRandom& random) {
        const ForestArea area = {random.around(6), random.around(4), 1};
        if (random.oneIn(1000))
            return ForestFelling{area};
        if (random.oneIn(20))
            return ForestIgnition{area};
        if (random.oneIn(20))
            return ForestWeather{.rain = 10 + random.around(10),
                                 .humidity = 50 + random.around(50)};
        if (random.oneIn(3))
            return ForestBurner{{area.x, 0.5F, area.z}, 200'000, 3};
        if (random.oneIn(2))
            return ForestWater{area};
        return ForestWind{random.around(6), random.around(6)};
    }

    std::vector<bool> readStanding() const {
        std::vector<bool> isStanding;
        for (const ModuleState& state : sim_.modules())
            isStanding.push_back(state.standing);
        return isStanding;
    }

    /// Felled modules have not burnt out, so no event names them.
    void fell(const ForestArea& area) {
        const Forest& forest = sim_.forest();
        for (std::size_t index = 0; index < isStanding_.size(); ++index) {
            const ForestPoint foot = forest.trees()[forest.modules()[index].tree].foot;
            if (std::hypot(foot.x - area.x, foot.z - area.z) <= area.radius)
                isStanding_[index] = false;
        }
    }

    void hear(const ForestEvent& event) {
        countReports(1);
        deadTrees_ += event.kind == ForestEventKind::TreeDead ? 1 : 0;
        if (event.kind == ForestEventKind::BurntOut || event.kind == ForestEventKind::Fell)
            isStanding_.at(event.module) = false;
    }

    ForestSim sim_;
    std::vector<bool> isStanding_;
    std::uint32_t deadTrees_;
};

Save startCopse(const Device& device, std::uint64_t tick) {
    const Forest copse(growStand({.width = 12, .length = 8, .height = 5, .moisture = 0.3F}));
    ForestSim sim(device, copse, {.timeStep = 0.125F, .air = {2, 8, 4, 4}});
    sim.queue(ForestIgnition{{.x = -4, .radius = 3}});
    return {.forest = withTickCount(tick, sim.snapshot())};
}

} // namespace

ForestSnapshot withTickCount(std::uint64_t tick, const ForestSnapshot& snapshot) {
    forest::State saved = forest::decode(snapshot);
    saved.outline.tick = tick;
    for (ScheduledForestChange& queued : saved.outline.queued)
        queued.when.tick += tick;
    return forest::encode(saved);
}

SubjectKind forestSubject() {
    return {"forest", startCopse, loadAs<ForestSubject>};
}

} // namespace wildfire::test
