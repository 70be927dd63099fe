// Records a forest's ticks, and finds the first tick at which a replay on the same device differs.
#pragma once

#include <wildfire/forest.hpp>
#include <wildfire/replay_log.hpp>

namespace wildfire {

/// Records every tick of a solver, as it is collected, for as long as the recorder lives. A tick's
/// events and totals are recorded as a digest, and with ForestSettings::digests all of its state.
class ForestRecorder {
public:
    /// Takes a snapshot, so recording starts after the last tick submitted. The solver may be moved
    /// or destroyed afterwards.
    explicit ForestRecorder(ForestSim& sim, std::string name = {});

    ~ForestRecorder();
    ForestRecorder(ForestRecorder&&) noexcept;
    ForestRecorder& operator=(ForestRecorder&&) noexcept;

    /// The run so far. Read it on the thread that collects the ticks.
    const ReplayLog& log() const;

private:
    class Recording;
    std::unique_ptr<Recording> recording_;
};

struct ForestReplaySettings {
    ForestListener listener = {}; ///< Called for each replayed tick.
};

/// Replays `log` up to the first tick that differs. Throws if it holds no forest.
ReplayResult replayForest(const Device& device, const ReplayLog& log,
                          const ForestReplaySettings& settings = {});

} // namespace wildfire
