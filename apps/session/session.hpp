// Runs one SceneDescription. The command line, the viewer and the benchmark all use it.
//
//     Session session(device, makeWorldScenario("lakeside"), {.isRecording = true});
//     session.advance(600);
//     writeLog("run.wfr", *session.log());
#pragma once

#include "colony/colony.hpp"
#include "rigid/state.hpp"
#include "scene/description.hpp"

#include <wildfire/sand.hpp>

#include <chrono>

namespace wildfire {

struct SessionSettings {
    bool isRecording = false; ///< Enables log(), and the per-tick digests that a replay compares.

    /// Applied when the colony is created. A new colony without a SetCrews gets the default crews.
    std::vector<colony::Command> colonyCommands = {};

    // As in FireSettings, for a single fire. Each costs time; a colony enables what it needs.
    bool cellDeltas = false;
    bool allTransportDeltas = false;
    bool timing = false;
};

/// Each may be empty. They run on the collecting thread, for a single solver and in a World alike.
struct TickListeners {
    /// Runs before each submission to the solver, so changes that it queues apply to that tick.
    std::function<void()> beforeSubmit = {};
    FireListener fire = {}; ///< After the colony has processed the tick.
    ForestListener forest = {};
    SandListener sand = {};
    WaterListener water = {}; ///< After the rigid bodies have been stepped.
};

/// Owns the solvers, the colony, the rigid bodies and the recorder. A single solver is driven
/// directly, not through a World, so its ticks can be batched. Use it from one thread.
class Session {
public:
    /// Throws BadFile if the scene's save is damaged.
    Session(const Device& device, std::shared_ptr<const SceneDescription> scene,
            SessionSettings settings = {});
    Session(const Device& device, SceneDescription scene, SessionSettings settings = {});
    ~Session();
    Session(Session&&) noexcept;
    Session& operator=(Session&&) noexcept;

    const SceneDescription& scene() const { return *scene_; }
    const Device& device() const { return device_; }

    /// Null if the scene has no such solver; invalidated by reset(). Read them and queue changes on
    /// them, but leave ticks, floaters and solids to the session.
    FireSim* fire();
    ForestSim* forest();
    SandSim* sand();
    WaterSim* water();
    const FireSim* fire() const;
    const ForestSim* forest() const;
    const SandSim* sand() const;
    const WaterSim* water() const;
    const colony::Colony* colony() const;

    /// Both throw InvalidState unless the scene's kind is World.
    World& world();
    const World& world() const;

    /// The state after the last step, which is one step ahead of the water's floaters. Throws
    /// InvalidState if the scene has no water, as does addRigidBody.
    const rigid::State& rigidState() const;
    /// The body appears on the next tick, whatever `body.tick` is.
    void addRigidBody(rigid::Drop body);

    /// Needs a colony, and no tick in flight. Returns the result of Colony::apply.
    int applyCommand(const colony::Command& command);
    /// Needs a colony. With a tick in flight, the command is deferred until that is collected.
    void queueCommand(const colony::Command& command);
    /// The result of Colony::apply for each of SessionSettings::colonyCommands.
    std::span<const int> initialCommandResults() const;

    /// The listeners persist across reset().
    void setListeners(TickListeners listeners);

    /// Requests ticks and returns without waiting. Water and a World tick only inside poll().
    void submit(int tickCount);
    /// Collects finished ticks without waiting for the device, and returns whether all requested
    /// ticks are done. Water and a World tick on this thread until `timeBudget` has elapsed.
    bool poll(std::chrono::microseconds timeBudget = std::chrono::milliseconds(8));
    /// Runs ticks and waits for them.
    void advance(int tickCount);
    /// Runs one tick with none in flight. A single solver fills only its own part of the result.
    WorldTick tick();
    /// The two steps of tick() around World::tick, for timing that call alone.
    void beginTick();
    void endTick(const WorldTick& tick);

    /// The largest count for advance() that bounds the memory and duration of one call.
    int maxBatchTicks() const;
    /// As of the last tick submitted to the solver.
    std::uint64_t tickCount() const;

    /// These need all ticks to be collected. A save includes the changes that are still queued.
    Digest digest() const;
    Save save() const;
    /// Writes save() with the scene's passthrough sections. Throws as writeSave does.
    void writeSave(const std::filesystem::path& path) const;
    /// The ticks since the start or the last reset(); nothing unless recording.
    std::optional<ReplayLog> log() const;

    /// Restarts from the scene, with a new log. If it throws, the session is unchanged.
    void reset();

private:
    struct State;

    Device device_;
    std::shared_ptr<const SceneDescription> scene_;
    SessionSettings settings_;
    std::unique_ptr<State> state_;
};

} // namespace wildfire
