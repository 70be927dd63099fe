// Recording a run of water, and finding the first tick at which a replay differs.
#pragma once

#include <wildfire/replay_log.hpp>
#include <wildfire/water.hpp>

namespace wildfire {

/// Records every tick of a solver, as it is collected, for as long as the recorder lives. Moves are
/// inputs, so a replay needs no physics engine. It compares forces and events, and with
/// WaterSettings::digests the ripples too.
class WaterRecorder {
public:
    /// Takes a snapshot, so recording starts after the last tick submitted. The solver may be moved
    /// or destroyed afterwards. Throws unless it uses Readback::Exact.
    explicit WaterRecorder(WaterSim& water, std::string name = {});

    ~WaterRecorder();
    WaterRecorder(WaterRecorder&&) noexcept;
    WaterRecorder& operator=(WaterRecorder&&) noexcept;

    /// The run so far. Read it on the thread that collects the ticks.
    const ReplayLog& log() const;

private:
    class Recording;
    std::unique_ptr<Recording> recording_;
};

struct WaterReplaySettings {
    WaterListener listener = {}; ///< Sees each tick that is compared.

    /// Gets the solver before the first tick, so that the listener can read it.
    std::function<void(const WaterSim&)> onStart = {};
};

/// Reruns a log up to the first tick that differs. Throws if it holds no water.
ReplayResult replayWater(const Device& device, const ReplayLog& log,
                         const WaterReplaySettings& settings = {});

} // namespace wildfire
