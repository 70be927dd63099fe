#include "subject.hpp"

#include "sand/archive.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace wildfire::test {
namespace {

constexpr int kTrayWidth = 100;
constexpr int kTrayHeight = 70;

class SandSubject : public Subject {
public:
    SandSubject(const Device& device, const Save& save, Role role)
        : sim_(device, save.sand.value_or(SandSnapshot()), {.sleep = role == Role::Original}),
          cells_(sim_.cells()) {}

    void play(SoakRandom& random, int ticks) override {
        paint(random);
        if (random.oneIn(200))
            sim_.queueMaterials(SandMaterials::standard(), random.after(tickCount()));
        sim_.submit(ticks);
        std::vector<SandRect> changed;
        while (sim_.ticksInFlight() > 0) {
            for (const SandRect& tile : sim_.wait().changed.rects()) {
                if (std::ranges::find(changed, tile) == changed.end())
                    changed.push_back(tile);
            }
        }
        countReports(changed.size());
        for (const SandRect& tile : changed)
            reread(tile);
    }

    void checkReports() const override { EXPECT_TRUE(cells_ == sim_.cells()); }

    std::uint64_t tickCount() const override { return sim_.tickCount(); }
    Digest digest() const override { return sim_.digest(); }
    Save save() const override { return {.sand = sim_.snapshot()}; }

    std::uint64_t deviceBytes() const override {
        const SandMemory memory = sim_.memory();
        return memory.state + memory.tables + memory.transfers;
    }

private:
    /// It erases more than it pours, so that tiles keep falling asleep and waking.
    void paint(SoakRandom& random) {
        const auto materials = static_cast<int>(sim_.materials().materials.size());
        const bool erases = random.oneIn(3);
        const SandStroke stroke = {
            .material = erases ? kSandEmpty : static_cast<SandId>(random.below(materials)),
            .from = {random.below(kTrayWidth), random.below(kTrayHeight)},
            .radius = random.below(erases ? 24 : 5)};
        sim_.queue(stroke, random.after(tickCount()));
        if (random.oneIn(10))
            sim_.queueEffect({.kind = static_cast<SandEffectKind>(random.below(3)),
                              .from = stroke.from,
                              .radius = 8,
                              .temperature = 400,
                              .velocity = {1, -1}},
                             random.after(tickCount()));
    }

    void reread(const SandRect& tile) {
        const std::vector<SandId> cells = sim_.cells(tile);
        for (std::ptrdiff_t row = 0; row < tile.height; ++row)
            std::copy_n(cells.begin() + row * tile.width, tile.width,
                        cells_.begin() + (tile.y + row) * kTrayWidth + tile.x);
    }

    SandSim sim_;
    std::vector<SandId> cells_;
};

Save startTray(const Device& device, std::uint64_t tick) {
    const SandSim sim(device, {.width = kTrayWidth, .height = kTrayHeight});
    sand::State state = sand::decodeState(sim.snapshot());
    state.tick = tick;
    return {.sand = sand::encodeState(state)};
}

} // namespace

SubjectKind sandSubject() {
    return {"sand", startTray, loadAs<SandSubject>};
}

} // namespace wildfire::test
