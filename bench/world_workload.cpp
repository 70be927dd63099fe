// The overhead of a World: a world's tick against the ticks of its solvers, each alone.
#include "frames.hpp"

#include "session/camera_space.hpp"
#include "world/clock.hpp"

#include <wildfire/world/scenarios.hpp>

#include <iterator>

namespace wildfire::bench {
namespace {

constexpr int kWorldWarmUpTicks = 120;
constexpr int kWorldTicksPerRound = 30; ///< Holds a whole number of each solver's ticks.
constexpr int kCpuRounds = 7;
constexpr int kGpuRounds = 41;

/// The scenario, lit also in its wood and along its shore, so that every link is busy at once.
WorldPlan makeBusyLakeside(Size size) {
    WorldPlan plan = makeWorldScenario("lakeside", {size.width, size.height, size.depth});
    const GridPlacement& placement = plan.settings.placement;
    const Vector3 start = placement.getCellCentre({size.width / 4, size.height * 2 / 5 + 2, 0});
    const float sweep = placement.cellSize * static_cast<float>(size.width) * 0.6F;
    plan.events.push_back({1, WorldIgnition{{start.x, start.z, 2, sweep, 0}}});
    return plan;
}

/// The water's tick leaves its kernels running, and the measurement must include them.
void waitForWater(const WaterSim& water) {
    static_cast<void>(water.sample({}));
}

/// What reached the solvers in one of the world's ticks, so that they have the same work alone.
struct TickInputs {
    std::vector<FireChange> fire = {};
    std::vector<ForestChange> forest = {};
    std::vector<Floater> floaters = {};
};

/// A world's solvers without its links.
class StandaloneSolvers {
public:
    StandaloneSolvers(const Device& device, const World& world, const Save& save)
        : clock_(world.settings(), true, world.forest()->settings().timeStep),
          fire_(device, save.fire.value_or(FireSnapshot())),
          consequences_(fire_, save.consequences.value_or(ConsequenceSnapshot())),
          forest_(device, save.forest.value_or(ForestSnapshot())),
          water_(device, save.water.value_or(WaterSnapshot())) {}

    /// Each returns microseconds.
    double tick(const TickInputs& inputs) {
        fire_.queueAll(inputs.fire);
        forest_.queueAll(inputs.forest);
        const std::vector<Floater>& floaters = inputs.floaters;
        for (std::size_t index = 0; index < floaters.size(); ++index) {
            if (index >= water_.content().floaters.size())
                water_.queue(floaters[index]);
            water_.queue(FloaterMove{floaters[index].id, floaters[index].motion});
        }
        const std::uint64_t tick = water_.tickCount() + 1;
        return measureMicroseconds([&] {
            if (clock_.fire.countDueTicks(tick) > 0)
                consequences_.tick(fire_.tick());
            for (int remaining = clock_.forest.countDueTicks(tick); remaining > 0; --remaining)
                forest_.tick();
            water_.tick();
        });
    }

    double finish() const {
        return measureMicroseconds([&] { waitForWater(water_); });
    }

private:
    world::Clock clock_;
    FireSim fire_;
    Consequences consequences_;
    ForestSim forest_;
    WaterSim water_;
};

/// Rounds of the world and of the standalone solvers alternate. Neither time includes the colony
/// or the physics engine.
Result timeWorld(const Device& device, const Case& row, Pacing /*pacing*/) {
    Session session(device, makeBusyLakeside(row.size));
    for (int tick = 0; tick < kWorldWarmUpTicks; ++tick)
        session.tick();
    World& world = session.world();
    StandaloneSolvers standalone(device, world, world.save());

    std::vector<TickInputs> inputs;
    const Subscription onForest = world.forest()->subscribe([&](const ForestTick& tick) {
        std::ranges::copy(tick.changes, std::back_inserter(inputs.back().forest));
    });

    Samples worldTimes;
    Samples standaloneTimes;
    const int rounds = device.info().kind == DeviceKind::Cpu ? kCpuRounds : kGpuRounds;
    for (int round = 0; round < rounds; ++round) {
        inputs.clear();
        double microseconds = 0;
        for (int done = 0; done < kWorldTicksPerRound; ++done) {
            TickInputs& tickInputs = inputs.emplace_back();
            session.beginTick();
            WorldTick tick;
            microseconds += measureMicroseconds([&] { tick = world.tick(); });
            if (tick.fire)
                tickInputs.fire.assign(tick.fire->changes.begin(), tick.fire->changes.end());
            tickInputs.floaters = world.water()->content().floaters;
            session.endTick(tick);
        }
        microseconds += measureMicroseconds([&] { waitForWater(*world.water()); });
        worldTimes.add(microseconds / kWorldTicksPerRound);

        microseconds = 0;
        for (const TickInputs& tickInputs : inputs)
            microseconds += standalone.tick(tickInputs);
        standaloneTimes.add((microseconds + standalone.finish()) / kWorldTicksPerRound);
    }
    const double microseconds = worldTimes.median().value_or(0);
    return {.row = row,
            .microseconds = microseconds,
            .floorMicroseconds = standaloneTimes.median(),
            .hostMicroseconds = microseconds,
            .digest = world.digest()};
}

/// Frames of the scenario while its wood burns. Before each, every solver has ticked.
Result timeWorldFrames(const Device& device, const Case& row, Pacing /*pacing*/) {
    constexpr double kWarmUpSeconds = 8;
    constexpr int kWorldFrames = 7;
    const Resolution resolution = getResolution(row);
    const WorldPlan plan = makeWorldScenario("lakeside");
    Session session(device, plan);
    while (session.world().seconds() < kWarmUpSeconds)
        session.tick();
    const RenderOptions options = {
        .resolution = resolution,
        .camera = frame(session::toCameraBounds(plan.show.subject.value_or(Bounds())), resolution,
                        plan.show.viewpoint.value_or(Viewpoint()))};
    const auto advance = [&] {
        while (!session.tick().fire) {
        }
        waitForWater(*session.world().water());
    };
    Result result = timeFrames(device, row, kWorldFrames, advance, [&](Renderer& renderer) {
        renderer.submit(session.world().ensemble(1), options);
    });
    result.digest = session.world().digest();
    return result;
}

} // namespace

std::vector<Workload> worldWorkloads() {
    return {{"world", "lakeside", {{64, 48, 16}}, {listWorldScenarios().front().size}, timeWorld},
            {"world", "lakeside-render", {}, {{1920, 1080}}, timeWorldFrames}};
}

} // namespace wildfire::bench
