// Recording a run, and finding the tick at which a rerun departs from it. Link wildfire::replay.
//
//     FireRecorder recorder(fire);
//     play();
//     writeLog("bug.wfr", recorder.log());
//
//     const ReplayResult result = replayFire(device, readLog("bug.wfr"));
#pragma once

#include <wildfire/fire.hpp>
#include <wildfire/replay_log.hpp>

namespace wildfire {

class Consequences;

/// Records every tick of a solver, as it is collected, for as long as the recorder lives.
///
/// A tick's cell deltas are recorded as a digest, which costs the device nothing. Create the solver
/// with FireSettings::digests to have smoke, ash and materials compared as well.
///
/// A restore to a recorded tick truncates the log. Any other restarts it from the restored state.
class FireRecorder {
public:
    /// Takes a snapshot, so recording starts after the last tick submitted. The solver may be moved
    /// or destroyed afterwards. Throws if it reports neither cell deltas nor digests.
    explicit FireRecorder(FireSim& fire, std::string name = {});

    /// Records the fire's consequences too, with every call that changes them. They must have taken
    /// every tick that the fire has started.
    FireRecorder(FireSim& fire, Consequences& consequences, std::string name = {});

    ~FireRecorder();
    FireRecorder(FireRecorder&&) noexcept;
    FireRecorder& operator=(FireRecorder&&) noexcept;

    /// The run so far. Read it on the thread that collects the ticks.
    const ReplayLog& log() const;

private:
    class Recording;
    std::unique_ptr<Recording> recording_;
};

struct FireReplaySettings {
    std::optional<Dispatch> dispatch = {}; ///< Left out, the one that was recorded.
    FireListener listener = {};            ///< Sees each tick that is compared.
};

/// Reruns a log up to the first tick that differs. Throws if it holds no fire.
ReplayResult replayFire(const Device& device, const ReplayLog& log,
                        const FireReplaySettings& settings = {});

} // namespace wildfire
