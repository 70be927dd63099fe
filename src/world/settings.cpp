// The ranges of a world's settings, changes and plan.
#include "world/checks.hpp"

#include "base/fields.hpp"
#include "forest/substeps.hpp"
#include "water/flow/changes.hpp"

#include <wildfire/world.hpp>

#include <cmath>
#include <limits>

namespace wildfire {
namespace world {
namespace {

constexpr float kMaxWindSpeed = 60;

void validateWind(WorldWind wind) {
    requireRange("the wind's speed", std::hypot(wind.east, wind.north), 0, kMaxWindSpeed);
}

struct ChangeValidator {
    const SolverSet& available;

    static void requireSolver(bool isPresent, const char* change, const char* solver) {
        if (!isPresent)
            fail(ErrorCode::InvalidArgument, "{} needs {}, and the world has none", change, solver);
    }

    void requireFuel(const char* change, const WorldArea& area) const {
        requireSolver(available.grid || available.hasForest, change, "a fire grid or a forest");
        validate(ForestChange(ForestIgnition{area}));
    }

    void operator()(WorldWind wind) const { validateWind(wind); }
    void operator()(const WorldLinks& /*links*/) const {}
    void operator()(const WorldIgnition& change) const { requireFuel("an ignition", change.area); }
    void operator()(const WorldDousing& change) const { requireFuel("a dousing", change.area); }

    void operator()(const FireChange& change) const {
        requireSolver(available.grid.has_value(), "a change to a cell", "a fire grid");
        validate(change, available.grid.value_or(Grid()));
    }

    void operator()(const FireConditions& conditions) const {
        requireSolver(available.grid || available.hasForest, "a change of conditions",
                      "a fire grid or a forest");
        validateFields(conditions);
    }

    void operator()(const ForestChange& change) const {
        requireSolver(available.hasForest, "a change to trees", "a forest");
        validate(change);
    }

    void operator()(const Splash& splash) const {
        requireSolver(available.hasWater, "a splash", "water");
        validate(splash);
    }

    void operator()(const WaterEmitter& emitter) const {
        requireSolver(available.hasWater, "an emitter", "water");
        validate(emitter);
    }

    void operator()(const FlowPour& pour) const {
        requireSolver(available.hasWater, "a pour", "water");
        flow::validate(flow::FlowChange{pour});
    }

    void operator()(const FlowEdit& edit) const {
        requireSolver(available.hasWater, "an edit of flowing water", "water");
        flow::validate(flow::FlowChange{edit});
    }
};

void validateFire(const WorldFire& fire) {
    const FireMap& map = fire.map;
    const std::size_t count = map.grid.cellCount();
    if (map.cells.size() != count || map.materials.size() != count ||
        (!map.transport.empty() && map.transport.size() != count))
        fail(ErrorCode::InvalidArgument, "the sizes of the map's lists do not match its grid of {}",
             toString(map.grid.size()));
    validate(fire.rules);
    validate(map.wind);
    if (fire.consequences)
        validate(*fire.consequences);
}

void validateWater(const WaterScene& scene) {
    const auto validateAll = [](const auto& objects) {
        for (const auto& object : objects)
            validate(object);
    };
    validateAll(scene.content.bodies);
    flow::validateFlows(scene.content.flows);
    validateAll(scene.content.solids);
    validateAll(scene.content.floaters);
    validateAll(scene.content.emitters);
    for (const DelayedEmitter& delayed : scene.delayedEmitters)
        validate(delayed.emitter);
}

} // namespace

ForestSettings resolveInWorld(const WorldForest& forest) {
    constexpr float kMaxLinkInterval = 0.2F; // Seconds.
    ForestSettings settings = resolve(forest.settings, forest.forest);
    if (settings.timeStep > kMaxLinkInterval)
        settings.timeStep /= static_cast<float>(forest::countSubsteps(settings));
    return settings;
}

const FireMap& requireGrid(const WorldPlan& plan, const char* need) {
    if (!plan.fire)
        fail(ErrorCode::InvalidArgument, "{} needs a fire grid, and the world has none", need);
    validate(plan.settings);
    return plan.fire->map;
}

void validateChange(const WorldChange& change, const SolverSet& available) {
    std::visit(ChangeValidator{available}, change);
}

void validateClock(const Clock& clock) {
    if (const int ticks = clock.forest.countDueTicks(1); ticks > ForestSim::kMaxTicksInSubmission)
        fail(ErrorCode::InvalidArgument,
             "the forest would tick {} times in each of the world's ticks, and the maximum is {}; "
             "lower forestSpeed, or lengthen its time step",
             ticks, ForestSim::kMaxTicksInSubmission);
}

} // namespace world

std::span<const WorldLinkField> worldLinkFields() {
    static constexpr auto kFields = listFields<WorldLinks, bool>(
        [](const auto& field) { return WorldLinkField{field.name, field.member, field.help}; });
    return kFields;
}

std::span<const WorldTuningField> worldTuningFields() {
    static constexpr auto kFields = listFields<WorldTuning, float>([](const auto& field) {
        return WorldTuningField{field.name, field.member, static_cast<float>(field.range.min),
                                static_cast<float>(field.range.max), field.help};
    });
    return kFields;
}

std::span<const WorldCounterField> worldCounterFields() {
    static constexpr auto kFields = listFields<WorldCounters, std::uint64_t>(
        [](const auto& field) { return WorldCounterField{field.name, field.member}; });
    return kFields;
}

WorldLinks WorldLinks::none() {
    WorldLinks links;
    for (const WorldLinkField& field : worldLinkFields())
        links.*field.member = false;
    return links;
}

Position GridPlacement::cellAt(Vector3 inWorld) const {
    const auto floorToInt = [](float cells) {
        constexpr float kFarOutside = 1e9F;
        return static_cast<int>(std::floor(std::fmin(std::fmax(cells, -kFarOutside), kFarOutside)));
    };
    const auto [x, y, z] = toGrid(inWorld);
    return {floorToInt(x), floorToInt(y), floorToInt(z)};
}

void validate(const WorldSettings& settings) {
    static_assert(kWaterTicksPerSecond == 60, "the maximum of fireRate is the water's tick rate");
    validateFields(settings);
    world::validateWind(settings.wind);
}

void validate(const WorldPlan& plan) {
    if (!plan.fire && !plan.forest && !plan.water)
        fail(ErrorCode::InvalidArgument, "a world needs a fire grid, a forest or water");
    validate(plan.settings);
    world::SolverSet available = {.hasForest = plan.forest.has_value(),
                                  .hasWater = plan.water.has_value()};
    if (plan.fire) {
        world::validateFire(*plan.fire);
        available.grid = plan.fire->map.grid;
    }
    if (plan.forest) {
        const float step = world::resolveInWorld(*plan.forest).timeStep;
        world::validateClock({plan.settings, available.hasWater, step});
    }
    if (plan.water)
        world::validateWater(plan.water->scene);
    for (const WorldEvent& event : plan.events) {
        try {
            if (event.tick > world::kLastWorldTick)
                fail(ErrorCode::InvalidArgument, "the last tick is {}", world::kLastWorldTick);
            world::validateChange(event.change, available);
        } catch (const Error& error) {
            fail(error.code(), "the event at tick {}: {}", event.tick, error.what());
        }
    }
}

int tickRate(const WorldPlan& plan) {
    return plan.water ? kWaterTicksPerSecond : plan.settings.fireRate;
}

std::uint64_t tickAt(const WorldPlan& plan, double seconds) {
    constexpr double kRounding = 1e-6;
    const int rate = tickRate(plan);
    // A plan gives the length of its run in 32 bits.
    const double latest = static_cast<double>(std::numeric_limits<std::uint32_t>::max() - 1) / rate;
    if (std::isnan(seconds) || seconds < 0 || seconds > latest)
        fail(ErrorCode::InvalidArgument, "the time is {} s, but must be 0 to {:.0f}", seconds,
             std::floor(latest));
    return static_cast<std::uint64_t>(std::max(std::ceil(seconds * rate - kRounding), 0.0)) + 1;
}

} // namespace wildfire
