// A world of natural fire and flowing water, with boats.
#include "subject.hpp"

#include "support/require_value.hpp"
#include "water/flow_reader.hpp"

#include <wildfire/world.hpp>

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

constexpr Size kFloodSize = {40, 12, 5};

class FloodSubject : public Subject {
public:
    FloodSubject(const Device& device, const Save& save, Role /*role*/)
        : world_(device, save), cells_(world_.fire()->cells()) {}

    void play(SoakRandom& random, int ticks) override {
        const WorldChange change = makeRandomChange(random);
        world_.queue(change, random.after(tickCount()));
        changeWater(random);
        for (int done = 0; done < ticks; ++done) {
            const WorldTick tick = world_.tick();
            for (const FloaterForce& force : requireValue(tick.water).forces)
                ASSERT_TRUE(std::isfinite(force.force.y)) << "tick " << tick.tick;
            if (tick.fire) {
                ASSERT_TRUE(applyDeltas(cells_, tick.fire->cells)) << "tick " << tick.tick;
                countReports(tick.fire->cells.size());
            }
        }
        reader_.forEachChangedCell(*world_.water(), {}, [&](int column, int row, FlowCell cell) {
            flowCells_[row * kFloodSize.width + column] = cell;
        });
    }

    /// The flow starts dry.
    void checkReports() const override {
        const WaterSim& water = *world_.water();
        const FlowTotals totals = water.getFlowTotals({});
        EXPECT_EQ(totals.volume, totals.volumeIn - totals.volumeOut);
        EXPECT_TRUE(flowCells_ == water.readFlow({}, water.getFlow({}).getBounds()));
        EXPECT_TRUE(cells_ == world_.fire()->cells());
    }

    RestoreFunction createCheckpoint() override {
        return [this, checkpoint = world_.createCheckpoint(), cells = cells_] {
            world_.restoreCheckpoint(checkpoint);
            cells_ = cells;
        };
    }

    std::uint64_t tickCount() const override { return world_.tickCount(); }
    Digest digest() const override { return world_.digest(); }
    Save save() const override { return world_.save(); }

    std::uint64_t deviceBytes() const override {
        const WaterMemory memory = world_.water()->memory();
        return memory.state + memory.transfers + memory.checkpoints;
    }

private:
    WorldChange makeRandomChange(SoakRandom& random) const {
        const Position cell = {random.below(kFloodSize.width), random.below(kFloodSize.height),
                               1 + random.below(2)};
        const Vector3 position = world_.settings().placement.getCellCentre(cell);
        const FireMaterials& materials = world_.fire()->settings().fireMaterials;
        if (random.oneIn(30))
            return FireConditions{.rain = 100 * random.below(2)};
        if (random.oneIn(4))
            return FlowPour{.rect = {cell.x, cell.y, 2, 2},
                            .volume = 1 + random.around(3),
                            .contamination = 0.5F};
        if (random.oneIn(8))
            return Splash{position};
        if (random.oneIn(2))
            return FireChange{.cell = Grid(kFloodSize).index(cell),
                              .setCell = cells::kAir,
                              .setMaterial = Material()};
        return FireChange{.cell = Grid(kFloodSize).index(cell),
                          .setCell = materials.getCell("planks").withHeat(15),
                          .setMaterial = materials.getMaterial("planks")};
    }

    void changeWater(SoakRandom& random) {
        WaterSim& water = *world_.water();
        const Schedule when = random.after(tickCount());
        if (random.oneIn(4)) {
            const Motion motion = {.position = {random.around(20), 1.2F, random.around(6)},
                                   .velocity = {random.around(2), random.around(1), 0}};
            water.queue(Floater{.id = static_cast<FloaterId>(random.below(3)),
                                .hulls = {{.wallThickness = 0.05F}},
                                .motion = motion},
                        when);
        } else if (random.oneIn(20)) {
            water.queueFlowSettings(
                {}, {.evaporation = 1e4F, .openBorders = {random.oneIn(2), true}}, when);
        } else if (random.oneIn(20)) {
            water.queue(FlowingWater{.id = FlowId{1}, .columns = 8, .rows = 8, .rain = 1e4F}, when);
            water.queueRemoval(FlowId{1}, {when.tick + 20});
        }
    }

    World world_;
    std::vector<Cell> cells_;
    water::FlowReader reader_;
    std::vector<FlowCell> flowCells_ =
        std::vector<FlowCell>(std::size_t{kFloodSize.width} * kFloodSize.height);
};

Save startFlood(const Device& device, std::uint64_t tick) {
    FireMap map(kFloodSize);
    for (std::uint32_t index = 0; index < map.grid.index(0, 0, 1); ++index)
        map.set(map.grid.position(index), cells::kBare, {MaterialKind::Soil});
    WorldPlan plan = {.settings = {.placement = GridPlacement::centred(kFloodSize), .fireRate = 30},
                      .fire = WorldFire{std::move(map), FireRules::natural()}};
    addFlowingWater(plan, {.openBorders = {.maxX = true}}).sources = {
        {.rect = {0, 4, 2, 2}, .rate = 4}};
    return withTickCount(tick, World(device, plan).save());
}

} // namespace

SubjectKind makeFloodSubject() {
    return {"flood", startFlood, loadAs<FloodSubject>};
}

} // namespace wildfire::test
