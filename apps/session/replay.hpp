// Replays the log of a session, or of any program that uses the library's recorders.
#pragma once

#include "colony/command_log.hpp"
#include "rigid/state.hpp"
#include "scene/description.hpp"

namespace wildfire {

class SessionReplay {
public:
    /// Needs no GPU. Throws BadFile, naming `source`, if the log is damaged.
    SessionReplay(ReplayLog log, const std::string& source);

    SolverKind kind() const { return kind_; }
    std::uint64_t tickCount() const;
    /// False if the ticks have only digests of their reports, and not of the whole state.
    bool hasStateDigests() const;

    /// Stops at the first tick that differs. The colony and the rigid bodies of a single solver run
    /// too, so the result's digest equals Session::digest. `dispatch` applies to a single fire or
    /// sand solver; it defaults to Frontier for fire and to the recorded mode for sand.
    ReplayResult run(
        const Device& device, std::optional<Dispatch> dispatch = {},
        const std::function<void()>& afterTick = [] {}) const;

private:
    ReplayResult runWater(const Device& device, const std::function<void()>& afterTick) const;
    ReplayResult runWorld(const Device& device, const std::function<void()>& afterTick) const;

    ReplayLog log_;
    SolverKind kind_;
    std::optional<colony::CommandLog> journal_;
    std::optional<rigid::State> rigidState_;
};

} // namespace wildfire
