#pragma once

#include <wildfire/fire.hpp>

namespace wildfire::fire {

class Solver;

/// Asks for changes to apply after all of a tick's queued inputs, as that tick starts. It is made
/// again if the tick fails to start.
struct ChangeRequest {
    std::uint64_t tick = 0;
    Position worldOrigin;             ///< Of the window that the changes must refer to.
    std::vector<FireChange>& changes; ///< Append valid changes to it.
};

/// A non-owning reference to a FireSim's solver, which stays valid if the FireSim is moved. Each
/// call throws InvalidState once that solver has been destroyed.
class SolverReference {
public:
    explicit SolverReference(FireSim& sim);

    std::uint64_t tickCount() const;

    /// Identifies the state after `tick` among all that the solver has had, across restores.
    std::uint64_t getStateId(std::uint64_t tick) const;

    void queueAll(std::span<const FireChange> changes, Schedule when) const;
    FireSnapshot snapshot() const;
    const FireSettings& settings() const;

    /// Queues changes for the next tick, ahead of all inputs that are queued for it.
    void queueFirst(std::span<const FireChange> changes) const;

    /// These two fill the caller's storage. The cells must lie in the grid.
    void query(std::span<const std::uint32_t> indices, std::span<FireSample> samples) const;
    void readBox(FireBox& values) const;

    /// Only a solver with a world origin makes requests.
    Subscription
    subscribeToChangeRequests(std::function<void(const ChangeRequest&)> listener) const;

private:
    Solver& getSolver() const;

    std::weak_ptr<Solver> solver_;
};

} // namespace wildfire::fire
