// Records a sand solver's ticks, and finds the first tick at which a replay differs. Link
// wildfire::sand.
#pragma once

#include <wildfire/replay_log.hpp>
#include <wildfire/sand.hpp>

namespace wildfire {

/// Records every tick of a solver, as it is collected, for as long as the recorder lives.
///
/// A tick's changed tiles are recorded as a digest, which costs the device nothing. Create the
/// solver with SandSettings::digests to have every cell compared as well.
///
/// A restore to a recorded tick truncates the log. Any other restarts it from the restored state.
class SandRecorder {
public:
    /// Takes a snapshot, so recording starts after the last tick submitted. The solver may be moved
    /// or destroyed afterwards.
    explicit SandRecorder(SandSim& sand, std::string name = {});

    ~SandRecorder();
    SandRecorder(SandRecorder&&) noexcept;
    SandRecorder& operator=(SandRecorder&&) noexcept;

    /// The run so far. Read it on the thread that collects the ticks.
    const ReplayLog& log() const;

private:
    class Recording;
    std::unique_ptr<Recording> recording_;
};

struct SandReplaySettings {
    std::optional<bool> sleep = {}; ///< If empty, the recorded value.
    SandListener listener = {};     ///< Called for each replayed tick.
};

/// Replays `log` up to the first tick that differs. Throws if it holds no sand.
ReplayResult replaySand(const Device& device, const ReplayLog& log,
                        const SandReplaySettings& settings = {});

} // namespace wildfire
