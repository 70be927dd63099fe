// Forest fire at the level of branches, with moving air. Link wildfire::forest.
//
//     ForestSim sim(device, Forest(plan), {.wind = {.x = 6}});
//     sim.queue(ForestIgnition{.area = {.x = -20, .z = 0}});
//     for (const ForestEvent& event : sim.tick().events)
//         game.handle(event);
#pragma once

#include <wildfire/device.hpp>
#include <wildfire/digest.hpp>
#include <wildfire/forest/settings.hpp>
#include <wildfire/schedule.hpp>
#include <wildfire/snapshots.hpp>
#include <wildfire/subscription.hpp>

namespace wildfire {

/// Each event occurs at most once per module or tree.
enum class ForestEventKind : std::uint8_t {
    Lit,      ///< The module's foliage or wood has ignited.
    BurntOut, ///< The module was consumed, on its tree or on the ground.
    TreeDead, ///< The tree was felled or lost most of its foliage. `module` is its first.
    Fell,     ///< The module broke off, or an ancestor did. It may go on burning.
};

struct ForestEvent {
    ForestEventKind kind = ForestEventKind::Lit;
    std::uint32_t module = 0;
    std::uint32_t tree = 0;

    bool operator==(const ForestEvent&) const = default;
};

/// Masses are in kilograms. `mass`, `burnt`, `evaporated` and `fallen` add up to Forest::mass().
struct ForestTotals {
    double time = 0;       ///< Seconds.
    double mass = 0;       ///< Standing wood and foliage, including their moisture.
    double burnt = 0;      ///< Dry wood and foliage.
    double evaporated = 0; ///< Moisture evaporated from the trees.
    double fallen = 0;     ///< Felled or broken off, and not burnt since.
    double litterBurnt = 0;
    double watts = 0; ///< Heat release rate of the trees and the litter in the last tick.
    std::uint32_t burningModules = 0;
    std::uint32_t standingModules = 0;
    std::uint32_t burningPatches = 0; ///< Litter patches.
    std::uint32_t deadTrees = 0;

    bool operator==(const ForestTotals&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(ForestTotals,
    WILDFIRE_FIELD(time),
    WILDFIRE_FIELD(mass),
    WILDFIRE_FIELD(burnt),
    WILDFIRE_FIELD(evaporated),
    WILDFIRE_FIELD(fallen),
    WILDFIRE_FIELD(litterBurnt),
    WILDFIRE_FIELD(watts),
    WILDFIRE_FIELD(burningModules),
    WILDFIRE_FIELD(standingModules),
    WILDFIRE_FIELD(burningPatches),
    WILDFIRE_FIELD(deadTrees))
// clang-format on

/// The result of one tick. Its spans are valid until the next tick(), poll() or wait().
struct ForestTick {
    std::uint64_t tick = 0;                     ///< Counted from 1.
    std::span<const ForestEvent> events = {};   ///< Sorted by module, then by kind.
    std::span<const ForestChange> changes = {}; ///< In the order applied.
    ForestTotals totals = {};                   ///< After the tick.
    std::optional<Digest> digest = {};
    std::optional<double> gpuMicroseconds = {}; ///< The mean over the ticks of its submission.
};

struct ModuleState {
    float radiusScale = 1; ///< Current radius over initial radius.
    float foliageLeft = 1; ///< 0 to 1.
    float woodTemperature = 0;
    float foliageTemperature = 0;
    float mass = 0;  ///< Kilograms, including its moisture.
    float water = 0; ///< Kilograms of moisture and of applied water.
    bool burning = false;
    bool standing = true; ///< False once it has fallen, burnt out or been felled.

    bool operator==(const ModuleState&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(ModuleState,
    WILDFIRE_FIELD(radiusScale),
    WILDFIRE_FIELD(foliageLeft),
    WILDFIRE_FIELD(woodTemperature),
    WILDFIRE_FIELD(foliageTemperature),
    WILDFIRE_FIELD(mass),
    WILDFIRE_FIELD(water),
    WILDFIRE_FIELD(burning),
    WILDFIRE_FIELD(standing))
// clang-format on

/// The pose of a module that has broken off. Its points rotate about its centre.
struct FallenModule {
    std::uint32_t module = 0;
    ForestPoint centre = {};
    ForestPoint axis = {}; ///< A horizontal unit vector.
    float angle = 0;       ///< Radians about `axis`, by the right-hand rule.
};

// clang-format off
WILDFIRE_FIELDS(FallenModule,
    WILDFIRE_FIELD(module),
    WILDFIRE_FIELD(centre),
    WILDFIRE_FIELD(axis),
    WILDFIRE_FIELD(angle))
// clang-format on

struct AirSample {
    ForestPoint velocity = {};
    float temperature = 0;
    float smoke = 0;  ///< kg/m3.
    float vapour = 0; ///< kg/m3.
};

// clang-format off
WILDFIRE_FIELDS(AirSample,
    WILDFIRE_FIELD(velocity),
    WILDFIRE_FIELD(temperature),
    WILDFIRE_FIELD(smoke),
    WILDFIRE_FIELD(vapour))
// clang-format on

struct LitterSample {
    float load = 0;  ///< Dry kg/m2.
    float water = 0; ///< kg/m2.
    bool burning = false;
};

/// Memory in use, in bytes. `changes` includes host memory, and shrinks again after a burst.
struct ForestMemory {
    std::uint64_t state = 0;   ///< Fixed at creation, with capacity for every possible event.
    std::uint64_t changes = 0; ///< The queue, and the changes of submitted ticks.
};

/// The contents of a snapshot, without the per-module and per-cell state.
struct SavedForest {
    Forest forest;
    ForestSettings settings = {};
    std::uint64_t tick = 0;
    std::vector<ScheduledForestChange> queued = {};
    ForestTotals totals = {};
    ForestWeather weather = {};
};

/// Needs no GPU. Throws BadFile for any snapshot that ForestSim's constructor would reject.
SavedForest inspect(const ForestSnapshot& snapshot);

using ForestListener = std::function<void(const ForestTick&)>;

/// Results are bit-identical on one device and driver version, and approximately equal on another.
///
/// The `queue` calls and `subscribe` are safe from any thread at any time, and from a listener.
/// Make the other calls from one thread at a time. A call that throws has changed nothing, unless
/// the device was lost.
class ForestSim {
public:
    ForestSim(const Device& device, const Forest& forest, const ForestSettings& settings = {});
    ForestSim(const Device& device, const ForestSnapshot& snapshot);

    ~ForestSim();
    ForestSim(ForestSim&&) noexcept;
    ForestSim& operator=(ForestSim&&) noexcept;

    /// Throws if a value is out of range, or if the target tick has already started.
    void queue(const ForestChange& change, Schedule when = {});

    /// Queues all of `changes` contiguously, or none of them if one is invalid.
    void queueAll(std::span<const ForestChange> changes, Schedule when = {});

    /// Applies the changes that are due, steps, waits, and calls the listeners. Throws if submitted
    /// ticks are still to be collected.
    ForestTick tick();

    static constexpr int kMaxTicksInSubmission = 4096;

    /// Submits `ticks` ticks in one command buffer without waiting. Several may be in flight.
    void submit(int ticks = 1);

    /// Collects the oldest tick in flight and calls the listeners, if it has finished. Never waits.
    std::optional<ForestTick> poll();

    /// Like poll(), but blocks. Throws if no tick is in flight.
    ForestTick wait();

    /// Submitted and not yet collected.
    int ticksInFlight() const;

    /// Listeners run as each tick is collected, on that thread, in the order subscribed. They may
    /// read and queue, but not tick. If one throws, the rest still run, and then the call throws.
    Subscription subscribe(ForestListener listener);

    const Forest& forest() const;

    /// As of the last tick submitted. settings() is resolved: see resolve().
    std::uint64_t tickCount() const;
    const ForestSettings& settings() const;
    ForestWind wind() const { return settings().wind; }
    const ForestWeather& weather() const; ///< A field that no change has set is absent.

    /// As of the last tick collected. It never waits.
    const ForestTotals& totals() const;

    /// These wait for every submitted tick, and read the device.
    std::vector<ModuleState> modules() const;
    std::vector<ModuleState> modules(ForestRange range) const;
    ForestSnapshot snapshot() const;

    /// The nearest air cell to each of `positions`, and the litter patch below it.
    std::vector<AirSample> air(std::span<const ForestPoint> positions) const;
    std::vector<LitterSample> litter(std::span<const ForestPoint> positions) const;

    /// The positions of the firebrands in the air.
    std::vector<ForestPoint> firebrands() const;

    /// The modules that are falling or lie on the ground, in index order.
    std::vector<FallenModule> fallenModules() const;

    /// A hash of the modules, the litter and the air.
    Digest digest() const;

    ForestMemory memory() const;

    struct Impl; ///< Opaque; no public header defines it.

private:
    std::unique_ptr<Impl> solver_;
};

} // namespace wildfire
