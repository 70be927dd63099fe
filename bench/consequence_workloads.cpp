// A tick of the consequences, on a real fire in a land that is all entities. At 1000x1000x2 there
// are 100,000 of ten cells each, or 1,000,000 of one cell, and 1,000 creatures.
#include "workload.hpp"

#include <wildfire/consequences.hpp>

namespace wildfire::bench {
namespace {

constexpr int kTargetDeltaCount = 10'000;
constexpr int kDeltasAtEnd = 12'000;
constexpr int kMaxTicks = 2000;
constexpr std::size_t kTimedHostTicks =
    31; ///< The sampled ticks are those whose delta counts are nearest to kTargetDeltaCount.
constexpr int kColumnsPerCreature = 1000;
constexpr int kCreatureSpread = 400; ///< The side of the square around the fire that they stand in.
constexpr int kEntitiesPerBuilding = 20;
constexpr Size kLargePlot = {5, 2, 1};
constexpr Size kSmallPlot = {1, 1, 1};

ConsequenceSettings settings() {
    return {.goods = {{"Log", {.fuel = 6, .flammability = 1}},
                      {"Wheat", {.fuel = 1, .flammability = 3}}},
            .templates = {{"Tree", {.kind = EntityKind::Tree, .goods = {{"Log", 2}}}},
                          {"Barn", {.goods = {{"Log", 20}}}}}};
}

std::vector<Cell> woods(Size size) {
    std::vector<Cell> land(Grid(size).cellCount());
    std::fill_n(land.begin(), size.width * size.height, cells::kTimber);
    return land;
}

struct TickTiming {
    int deltas = 0;
    double library = 0;
    double floorLoop = 0;
};

class EntityScene {
public:
    EntityScene(const Device& device, Size size, Size plot)
        : fire(device, {.size = size, .allTransportDeltas = true}, woods(size)),
          world(fire, settings()),
          owners_(fire.grid().cellCount()) {
        for (int y = 0; y + plot.height <= size.height; y += plot.height) {
            for (int x = 0; x + plot.width <= size.width; x += plot.width)
                settle({{x, y, 0}, plot});
        }
        const auto nearMiddle = [](std::uint32_t roll, int side) {
            const int spread = std::min(side, kCreatureSpread);
            return (side - spread) / 2 + static_cast<int>(roll % spread);
        };
        for (int creature = 0; creature < size.width * size.height / kColumnsPerCreature;
             ++creature)
            world.addCreature({fire.grid().index(nearMiddle(cellHash(creature, 0, 1), size.width),
                                                 nearMiddle(cellHash(creature, 1, 1), size.height),
                                                 std::min(1, size.depth - 1))});
        world.tick(fire.tick()); // Applies the fuel of the stored goods.
        fire.queue({.cell = fire.grid().index(size.width / 2, size.height / 2, 0), .addHeat = 15});
    }

    /// Times the library and the bare loop on the same deltas. False once there are enough.
    bool step() {
        const FireTick tick = fire.tick();
        const int deltas = static_cast<int>(tick.cells.size() + tick.transport.size());
        // Warm the cache, so that neither measurement includes the first access to the deltas.
        readBoth(tick, [](const auto& delta) { return delta.index; });
        const double floorLoop = measureMicroseconds(
            [&] { readBoth(tick, [&](const auto& delta) { return owners_[delta.index]; }); });
        timings_.emplace(
            std::abs(deltas - kTargetDeltaCount),
            TickTiming{deltas, measureMicroseconds([&] { world.tick(tick); }), floorLoop});
        return deltas <= kDeltasAtEnd && tick.burningCells > 0 && tick.tick < kMaxTicks;
    }

    template <typename Value>
    double median(Value TickTiming::* member) const {
        Samples samples;
        auto timing = timings_.begin();
        for (std::size_t left = std::min(timings_.size(), kTimedHostTicks); left > 0;
             --left, ++timing)
            samples.add(timing->second.*member);
        return samples.median().value_or(0);
    }

    Result result(const Case& row, double floor) const {
        return {.row = row,
                .microseconds = median(&TickTiming::library),
                .floorMicroseconds = floor,
                .hostMicroseconds = median(&TickTiming::library),
                .deltasPerTick = median(&TickTiming::deltas),
                .bytesPerCell = static_cast<double>(fire.memory().state) / fire.grid().cellCount(),
                .digest = combine(fire.digest(), world.digest())};
    }

    FireSim fire;
    Consequences world;

private:
    template <typename Read>
    static void readBoth(const FireTick& tick, const Read& read) {
        readAll(tick.cells, read);
        readAll(tick.transport, read);
    }

    void settle(const Box& plot) {
        const bool isBuilding =
            cellHash(fire.grid().index(plot.origin), 0, 2) % kEntitiesPerBuilding == 0;
        EntityDefinition definition = {.name = isBuilding ? "Barn" : "Tree"};
        if (isBuilding)
            definition.stored = {{"Wheat", 30}};
        for (int y = 0; y < plot.size.height; ++y) {
            for (int x = 0; x < plot.size.width; ++x)
                definition.cells.push_back(
                    fire.grid().index(plot.origin.x + x, plot.origin.y + y, 0));
        }
        const EntityId entity = world.add(definition);
        for (const std::uint32_t cell : definition.cells)
            owners_[cell] = entity.index;
    }

    std::vector<std::uint32_t> owners_;
    std::multimap<int, TickTiming> timings_; ///< By how far they are from kTargetDeltaCount.
};

/// The floor is a bare loop that looks up each delta's owner.
Result timeEntities(const Device& device, const Case& row, Pacing /*pacing*/) {
    EntityScene scene(device, row.size, kLargePlot);
    for (bool needsMoreSamples = true; needsMoreSamples;)
        needsMoreSamples = scene.step();
    return scene.result(row, scene.median(&TickTiming::floorLoop));
}

/// Ten times the entities, at the same density. The floor is the other row's tick, interleaved with
/// it.
Result timeTenfoldEntities(const Device& device, const Case& row, Pacing /*pacing*/) {
    EntityScene few(device, row.size, kLargePlot);
    EntityScene many(device, row.size, kSmallPlot);
    for (bool needsMoreSamples = true; needsMoreSamples;) {
        few.step();
        needsMoreSamples = many.step();
    }
    return many.result(row, few.median(&TickTiming::library));
}

} // namespace

std::vector<Workload> consequenceWorkloads() {
    const std::vector<Size> sizes = {{1000, 1000, 2}};
    return {{"fire", "entities", sizes, sizes, timeEntities},
            {"fire", "entities-x10", sizes, sizes, timeTenfoldEntities}};
}

} // namespace wildfire::bench
