// A meadow with a pond and a fir, on one clock.
#include "subject.hpp"

#include "support/require_value.hpp"
#include "world/state.hpp"

#include <wildfire/forest/growth.hpp>

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

constexpr Size kShore = {16, 16, 4};
constexpr int kShoreGrassLayer = 1; ///< The layer of the grass, and of the pond.

class WorldSubject : public Subject {
public:
    WorldSubject(const Device& device, const Save& save, Role /*role*/)
        : world_(device, save), cells_(world_.fire()->cells()) {}

    void play(SoakRandom& random, int ticks) override {
        const WorldChange change = makeRandomChange(random);
        world_.queue(change, random.after(tickCount()));
        for (int done = 0; done < ticks; ++done) {
            const WorldTick tick = world_.tick();
            if (!tick.fire)
                continue;
            ASSERT_TRUE(applyDeltas(cells_, tick.fire->cells)) << "tick " << tick.tick;
            countReports(tick.fire->cells.size());
        }
    }

    void checkReports() const override {
        EXPECT_TRUE(cells_ == world_.fire()->cells());
        const auto gridTicks = static_cast<double>(world_.fire()->tickCount());
        const auto forestTicks = static_cast<double>(world_.forest()->tickCount());
        const WorldSettings& settings = world_.settings();
        EXPECT_NEAR(gridTicks, world_.seconds() * settings.fireRate, 1);
        EXPECT_NEAR(forestTicks,
                    world_.seconds() * settings.forestSpeed / world_.forest()->settings().timeStep,
                    1);
    }

    std::uint64_t tickCount() const override { return world_.tickCount(); }
    Digest digest() const override { return world_.digest(); }
    Save save() const override { return world_.save(); }

    std::uint64_t deviceBytes() const override {
        return world_.fire()->memory().deltas + world_.fire()->memory().changes +
               world_.forest()->memory().changes + world_.water()->memory().transfers;
    }

private:
    WorldChange makeRandomChange(SoakRandom& random) const {
        const Position cell = {random.below(kShore.width), random.below(kShore.height),
                               kShoreGrassLayer};
        const Vector3 position = world_.settings().placement.getCellCentre(cell);
        if (random.oneIn(20))
            return WorldWind{random.around(8), random.around(8)};
        if (random.oneIn(8))
            return WorldDousing{{position.x, position.z, 2}};
        if (random.oneIn(4))
            return WorldIgnition{{position.x, position.z, 2}};
        if (cell.y < kShore.height / 2)
            return Splash{position};
        return FireChange{.cell = Grid(kShore).index(cell), .setCell = cells::kGrass};
    }

    World world_;
    std::vector<Cell> cells_;
};

WorldPlan planShore() {
    FireMap map(kShore);
    for (int y = 0; y < kShore.height; ++y) {
        const MaterialKind top = y < kShore.height / 2 ? MaterialKind::Water : MaterialKind::Grass;
        for (int x = 0; x < kShore.width; ++x) {
            map.set({x, y, 0}, getDefaultCell(MaterialKind::Soil), {MaterialKind::Soil});
            map.set({x, y, kShoreGrassLayer}, getDefaultCell(top), {top});
        }
    }
    WorldPlan plan = {.settings = {.placement = {.origin = {-8.5F, 0, 12.5F}}},
                      .fire = WorldFire{std::move(map)}};
    addLake(plan, {.quality = WaterQuality::Low});
    plan.forest = WorldForest{Forest(standOnGrid(growDouglasFir(), plan)),
                              {.timeStep = 0.125F, .air = {1, 6, 6, 6}}};
    requireValue(plan.water).settings.readback = Readback::Exact;
    return plan;
}

Save startShore(const Device& device, std::uint64_t tick) {
    return withTickCount(tick, World(device, planShore()).save());
}

} // namespace

Save withTickCount(std::uint64_t tick, Save worldSave) {
    world::State state = world::decodeState(requireValue(worldSave.world));
    state.tick = tick;
    worldSave.world = world::encodeState(state);

    const world::Clock clock = state.clock();
    FireSnapshot& fire = requireValue(worldSave.fire);
    fire.tick = clock.fire.getSolverTickCount(tick);
    for (ScheduledFireChange& queued : fire.changes)
        queued.when.tick += fire.tick;
    if (std::optional<ForestSnapshot>& forest = worldSave.forest)
        forest = withTickCount(clock.forest.getSolverTickCount(tick), *forest);
    worldSave.water = withTickCount(tick, requireValue(worldSave.water));
    return worldSave;
}

SubjectKind worldSubject() {
    return {"world", startShore, loadAs<WorldSubject>};
}

} // namespace wildfire::test
