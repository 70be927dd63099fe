// Sand in a moving window, with rigid bodies.
#include "subject.hpp"

#include "sand/archive.hpp"
#include "support/require_value.hpp"

#include <wildfire/sand/bodies.hpp>

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

constexpr int kSandWindowSide = 64;
constexpr std::size_t kMaxSandBodyCount = 3;

class SandWindowSubject : public Subject {
public:
    SandWindowSubject(const Device& device, const Save& save, Role role)
        : sim_(device, requireValue(save.sand), {.sleep = role == Role::Original}),
          bodies_(sim_),
          cells_(sim_.cells()) {}

    /// A loaded host knows no body, so the first update only lists them.
    void play(SoakRandom& random, int ticks) override {
        queueChanges(random);
        std::vector<SandBodyMotion> motions;
        for (int done = 0; done < ticks; ++done) {
            applyTick(sim_.tick());
            const std::span<const SandBodyReport> reports = bodies_.update(motions).bodies;
            motions.clear();
            for (const SandBodyReport& body : reports)
                motions.push_back({.id = body.id,
                                   .position = {5 + random.around(3), 5 + random.around(3)},
                                   .angle = random.around(3),
                                   .mass = 100,
                                   .inertia = 10});
        }
        if (motions.size() < kMaxSandBodyCount)
            bodies_.add({SandShape::box(sim_.materials().id("wood"), 0.8F, 0.5F)});
        else if (random.oneIn(4))
            bodies_.remove(motions.front().id, random.oneIn(2));
    }

    void checkReports() const override { EXPECT_TRUE(cells_ == sim_.cells()); }

    RestoreFunction createCheckpoint() override {
        return [this, checkpoint = sim_.createCheckpoint()] {
            std::vector<SandRect> changedTiles;
            sim_.restoreCheckpoint(checkpoint, changedTiles);
            copyRects(sim_.readRects(changedTiles));
        };
    }

    std::uint64_t tickCount() const override { return sim_.tickCount(); }
    Digest digest() const override { return sim_.digest(); }
    Save save() const override { return {.sand = sim_.snapshot()}; }

    std::uint64_t deviceBytes() const override {
        const SandMemory memory = sim_.memory();
        return memory.state + memory.tables + memory.transfers + memory.checkpoints;
    }

private:
    void queueChanges(SoakRandom& random) {
        const auto materialCount = static_cast<int>(sim_.materials().materials.size());
        const SandPoint point = {random.below(kSandWindowSide), random.below(kSandWindowSide)};
        sim_.queue({.material = static_cast<SandId>(random.below(materialCount)),
                    .from = point,
                    .radius = 4},
                   random.after(tickCount()));
        if (random.oneIn(5))
            sim_.queueEffect({.kind = SandEffectKind::Blast, .from = point, .radius = 8});
        if (random.oneIn(5))
            sim_.queueWords({0, point.y, 16, 1},
                            sim_.words({point.x / 2, kSandWindowSide - 1, 16, 1}),
                            random.after(tickCount()));
        if (random.oneIn(10))
            sim_.queueWindowMove(
                {SandTiles::kSide * random.below(2), SandTiles::kSide * random.below(2)},
                random.after(tickCount()));
    }

    void applyTick(const SandTick& tick) {
        const SandPoint from = requireValue(tick.previousWorldOrigin);
        const SandPoint to = requireValue(tick.worldOrigin);
        if (from != to) {
            std::vector<SandId> moved(cells_.size());
            for (int index = 0; index < std::ssize(moved); ++index) {
                const int x = index % kSandWindowSide + to.x - from.x;
                const int y = index / kSandWindowSide + to.y - from.y;
                if (x >= 0 && x < kSandWindowSide && y >= 0 && y < kSandWindowSide)
                    moved[index] = cells_[y * kSandWindowSide + x];
            }
            cells_ = std::move(moved);
        }
        copyRects(sim_.readTiles(tick.changed));
    }

    void copyRects(std::span<const SandRectCells> rects) {
        countReports(rects.size());
        for (const auto& [rect, cells] : rects) {
            for (std::ptrdiff_t row = 0; row < rect.height; ++row)
                std::copy_n(cells.begin() + row * rect.width, rect.width,
                            cells_.begin() + (rect.y + row) * kSandWindowSide + rect.x);
        }
    }

    SandSim sim_;
    SandBodies bodies_;
    std::vector<SandId> cells_;
};

Save startSandWindow(const Device& device, std::uint64_t tick) {
    const SandSim sim(
        device, {.width = kSandWindowSide, .height = kSandWindowSide, .worldOrigin = SandPoint()});
    sand::State state = sand::decodeState(sim.snapshot());
    state.tick = tick;
    return {.sand = sand::encodeState(state)};
}

} // namespace

SubjectKind makeSandWindowSubject() {
    return {"sandWindow", startSandWindow, loadAs<SandWindowSubject>};
}

} // namespace wildfire::test
