// Water in 2D and 3D, with buoyancy for any physics engine. Link wildfire::water.
//
//     WaterSim water(device, {}, {.bodies = {lake}, .floaters = {crate}});
//     water.queue(FloaterMove{crate.id, engine.getMotion(crate.id)});
//     for (const FloaterForce& push : water.tick().forces)
//         engine.apply(push.floater, push.force, push.torque);
#pragma once

#include <wildfire/checkpoint.hpp>
#include <wildfire/device.hpp>
#include <wildfire/digest.hpp>
#include <wildfire/schedule.hpp>
#include <wildfire/snapshots.hpp>
#include <wildfire/subscription.hpp>
#include <wildfire/water/body.hpp>
#include <wildfire/water/flow.hpp>
#include <wildfire/water/objects.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wildfire {

inline constexpr int kWaterTicksPerSecond = 60;

/// When the ripple samples that the device produces start to affect the forces.
enum class Readback {
    WhenReady, ///< As soon as they are available. A tick never waits for them.
    Exact,     ///< After `latency` ticks, waiting if necessary. Deterministic.
};

WILDFIRE_ENUM_NAMES(Readback, "whenReady", "exact")

struct WaterSettings {
    float gravity = 9.81F; ///< In m/s^2, along -y. The host's engine applies it.
    Readback readback = Readback::WhenReady;
    int latency = 2;      ///< Ticks, 1 to 8.
    bool digests = false; ///< Fills WaterTick::digest, for which each tick waits.
    bool timing = false;  ///< Fills WaterTick::gpuMicroseconds in poll() and wait().

    /// The most threads of the Device, up to 64 and including the caller's, that compute the forces
    /// on 512 or more floaters. 0 allows all of them. The results do not depend on it.
    int threads = 0;

    bool operator==(const WaterSettings&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(WaterSettings,
    WILDFIRE_FIELD(gravity, {1e-3, 1e3}, "m/s^2"),
    WILDFIRE_FIELD(readback),
    WILDFIRE_FIELD(latency, {1, 8}, "ticks"),
    WILDFIRE_FIELD(threads, {0, 64}),
    WILDFIRE_FIELD(digests),
    WILDFIRE_FIELD(timing))
// clang-format on

/// A solver's objects. A body is identified by its index in `bodies`, which it never changes.
struct WaterContent {
    std::vector<WaterBody> bodies = {};
    std::vector<WaterSolid> solids = {};
    std::vector<Floater> floaters = {};
    std::vector<WaterEmitter> emitters = {};
    std::optional<Vector3> camera = {}; ///< Wave, flow and drag forces fall with distance from it.
    std::vector<FlowingWater> flows = {};

    bool operator==(const WaterContent&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(WaterContent,
    WILDFIRE_FIELD(bodies), WILDFIRE_FIELD(solids), WILDFIRE_FIELD(floaters),
    WILDFIRE_FIELD(emitters), WILDFIRE_FIELD(camera), WILDFIRE_FIELD(flows))
// clang-format on

/// For the engine to apply over its next 1/60 s, in world axes.
struct FloaterForce {
    FloaterId floater = {};
    Vector3 force = {};  ///< Newtons, at the centre of mass. Excludes weight.
    Vector3 torque = {}; ///< About the centre of mass.
    float submerged = 0; ///< The submerged fraction of its volume.

    bool operator==(const FloaterForce&) const = default;
};

enum class WaterEventKind {
    Entered,
    Occupied, ///< On every tick of overlap, after Entered on the first.
    Exited,   ///< Also when the floater or the body is removed.
};

struct WaterEvent {
    WaterEventKind kind = WaterEventKind::Entered;
    std::uint32_t body = 0;
    FloaterId floater = {};

    bool operator==(const WaterEvent&) const = default;
};

/// A position at which to sample the surface. Its y only selects among stacked bodies.
struct WaterProbe {
    Vector3 position = {};
    bool planar = false; ///< 2D.

    bool operator==(const WaterProbe&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(WaterProbe,
    WILDFIRE_FIELD(position, water_limits::kCoordinate, "m"),
    WILDFIRE_FIELD(planar))
// clang-format on

struct WaterSample {
    std::optional<std::uint32_t> body = {}; ///< Empty on land, where no other field is valid.
    float height = 0;                       ///< The surface's world y.
    Vector3 normal = {0, 1, 0};
    Vector3 velocity = {}; ///< Of the water at the surface: flow, waves and ripples.
    float ripple = 0;      ///< The simulated part of the height.
    float foam = 0;        ///< 0 to 1.
    float cavitation = 0;  ///< 0 to 1.

    /// The tick at which the ripples were sampled. Empty until the first sample arrives.
    std::optional<std::uint64_t> tick = {};

    bool operator==(const WaterSample&) const = default;
};

/// The result of one tick. Its spans are valid until the next tick(), poll() or wait().
struct WaterTick {
    std::uint64_t tick = 0; ///< The first is 1.

    /// For each floater that water or an emitter touches, by ascending id.
    std::span<const FloaterForce> forces = {};

    std::span<const WaterEvent> events = {};   ///< By floater, and then by body.
    std::span<const WaterSample> watched = {}; ///< One for each probe given to WaterSim::watch.
    std::uint32_t awakeBodies = 0;    ///< Those whose ripples were stepped. Idle waves are free.
    std::uint32_t ignoredChanges = 0; ///< Changes to objects and bodies that the solver lacks.
    std::optional<Digest> digest = {};
    std::optional<double> gpuMicroseconds = {};
    std::uint32_t awakeFlowTiles = 0; ///< The tiles of flowing water that were stepped.
};

/// A body's ripples, row by row along local x.
struct WaterField {
    static constexpr int kUnitsPerMetre = 1 << 18;

    int columns = 0;
    int rows = 0;
    std::vector<std::int32_t> heights = {};
};

/// Memory in use, in bytes. `transfers` includes host memory, and shrinks again after a burst.
struct WaterMemory {
    std::uint64_t state = 0;
    std::uint64_t transfers = 0;   ///< The queue, and the wakes, samples and results of ticks.
    std::uint64_t checkpoints = 0; ///< Copies of the ripples.
};

/// The settings and content stored in a snapshot.
struct SavedWater {
    WaterSettings settings = {};
    WaterContent content = {};
    std::uint64_t tick = 0;
};

/// Needs no GPU. Throws BadFile for any snapshot that a WaterSim would reject as corrupt.
SavedWater inspect(const WaterSnapshot& snapshot);

class WaterSim;
using WaterCheckpoint = Checkpoint<WaterSim>;

using WaterListener = std::function<void(const WaterTick&)>;

/// The `queue` calls and `subscribe` are safe from any thread at any time, and from a listener.
/// Make the other calls from one thread at a time. A call that throws has changed nothing, unless
/// it throws DeviceLost.
class WaterSim {
public:
    WaterSim(const Device& device, const WaterSettings& settings, const WaterContent& content);

    /// Resumes from `snapshot`, with its settings unless `settings` is given. Throws BadFile.
    WaterSim(const Device& device, const WaterSnapshot& snapshot,
             const std::optional<WaterSettings>& settings = {});

    ~WaterSim();
    WaterSim(WaterSim&&) noexcept;
    WaterSim& operator=(WaterSim&&) noexcept;

    /// Each throws if a value is out of range, or if the target tick has already started. A tick
    /// applies moves after all other changes.
    void queue(const FloaterMove& move, Schedule when = {});
    void queueAll(std::span<const FloaterMove> moves, Schedule when = {});
    void queue(const Floater& floater, Schedule when = {});
    void queue(const WaterSolid& solid, Schedule when = {});
    void queue(const WaterEmitter& emitter, Schedule when = {});
    void queue(const Splash& splash, Schedule when = {});
    void queueRemoval(FloaterId id, Schedule when = {});
    void queueRemoval(SolidId id, Schedule when = {});
    void queueRemoval(EmitterId id, Schedule when = {});
    void queueCamera(std::optional<Vector3> position, Schedule when = {});

    /// Changes a body, keeping its ripples. Its quality, and whether it is 2D, must stay.
    void queueBody(std::uint32_t index, const WaterBody& body, Schedule when = {});

    /// Puts a body with no ripples at `index`, below 1,024, in place of any that is there. Indices
    /// that this skips are marked WaterBody::removed.
    void queueNewBody(std::uint32_t index, const WaterBody& body, Schedule when = {});

    /// Frees a body's cells and marks it WaterBody::removed. The others keep their indices.
    void queueBodyRemoval(std::uint32_t index, Schedule when = {});

    /// Flowing water. A tick applies these after it has computed the forces, and before the water
    /// moves. Queueing a FlowingWater adds it, or replaces the one with its id.
    void queue(const FlowingWater& flow, Schedule when = {});
    void queue(const FlowEdit& edit, Schedule when = {});
    void queue(const FlowPour& pour, Schedule when = {});
    void queueRemoval(FlowId id, Schedule when = {});
    void queueFlowSettings(FlowId id, const FlowSettings& settings, Schedule when = {});
    void queueRain(FlowId id, float millimetresPerHour, Schedule when = {});

    /// Replaces all of its sources and drains.
    void queueSources(FlowId id, std::span<const FlowSource> sources, Schedule when = {});

    /// Applies the changes that are due, computes the forces, submits the ripple step, and calls
    /// the listeners. It does not wait for the device, unless that falls 16 ticks behind or
    /// Readback::Exact needs a sample. Throws if submitted ticks have not been collected.
    WaterTick tick();

    static constexpr int kMaxTicksInSubmission = 4096;

    /// Starts ticks in the same way, to be collected once the device has finished them.
    void submit(int ticks = 1);

    /// Collects the oldest tick in flight and calls the listeners, if it has finished. Never waits.
    std::optional<WaterTick> poll();

    /// The same, but waits for it. Throws if there is none in flight.
    WaterTick wait();

    int ticksInFlight() const;

    /// Listeners run as each tick is collected, on that thread, in the order subscribed. They may
    /// read and queue, but not tick. If one throws, the rest still run, and then the call throws.
    Subscription subscribe(WaterListener listener);

    /// Keeps the state after the last tick submitted, with the queue. It does not wait, and copies
    /// the ripples of only the bodies that are awake.
    WaterCheckpoint createCheckpoint();

    /// Returns to a checkpoint of this solver, which stays valid, as all others do. Listeners,
    /// watched probes and height fields stay attached. Throws if ticks are in flight.
    void restoreCheckpoint(const WaterCheckpoint& checkpoint);

    /// Loads a snapshot in place. It must have this solver's `gravity`, `readback` and `latency`.
    void restoreSnapshot(const WaterSnapshot& snapshot);

    /// The listener runs after each restore. It may read and queue.
    Subscription subscribeToRestores(RestoreListener listener);

    /// Every later tick reports `probes` in WaterTick::watched, without waiting. Call it again to
    /// move them: each keeps the ripples last sampled for its index. A snapshot does not store
    /// them.
    void watch(std::span<const WaterProbe> probes);

    /// The event's name in a scene, such as "Lake_Entered".
    std::string signalName(const WaterEvent& event) const;

    /// As of the last tick submitted. Solids, floaters, emitters and flows are sorted by id.
    std::uint64_t tickCount() const;
    const WaterSettings& settings() const;
    const WaterContent& content() const;

    /// The surface without its ripples. It never waits.
    WaterSample idleSample(const WaterProbe& probe) const;

    /// These wait for every submitted tick, and read the device.
    WaterSample sample(const WaterProbe& probe) const;
    std::vector<WaterSample> query(std::span<const WaterProbe> probes) const;
    WaterField field(std::uint32_t body) const;
    WaterSnapshot snapshot() const;

    /// The element of content().flows with `id`. Throws InvalidArgument if there is none.
    const FlowingWater& getFlow(FlowId id) const;

    /// The cells of `rect`, which must lie in the grid, row by row. They are as of the last tick
    /// submitted, and identical on every back end. On a GPU, it waits and reads the changed tiles.
    std::vector<FlowCell> readFlow(FlowId id, FlowRect rect) const;
    void readFlow(FlowId id, FlowRect rect, std::span<FlowCell> cells) const;

    /// Overwrites `tiles` with those, clipped to the grid and row by row, in which a FlowCell may
    /// have changed since `revision`, by a tick or a restore. Returns the revision for the next
    /// call; 0 lists every tile. Sleeping tiles are not listed. It never waits.
    std::uint64_t findFlowChanges(FlowId id, std::uint64_t revision,
                                  std::vector<FlowRect>& tiles) const;

    /// It reads every cell, and waits as readFlow does.
    FlowTotals getFlowTotals(FlowId id) const;

    /// Increases whenever its ground may have changed. It never waits.
    std::uint64_t getFlowGroundRevision(FlowId id) const;

    /// Covers the size of every grid, and each cell's height, flow, foam and cavitation.
    Digest digest() const;

    WaterMemory memory() const;

    struct Impl; ///< Not defined in any public header.

private:
    std::unique_ptr<Impl> impl_;
};

} // namespace wildfire
