// The life cycle functions common to all four solvers.
#pragma once

#include "library.hpp"
#include "staging.hpp"

#include <variant>

namespace wildfire::c {

/// `Report` turns a tick into its C form, and owns what that points to. `Change` is what the solver
/// takes in lists, if anything.
template <typename Sim, typename Report, typename Change = std::monostate>
struct SolverObject {
    std::shared_ptr<Sim> sim;
    Parent parent = {}; ///< The world that it is part of, if any.
    Report report = {};
    std::shared_ptr<Staging<Change>> staging = std::make_shared<Staging<Change>>();

    template <typename... Arguments>
    static SolverObject make(const Arguments&... arguments) {
        return {std::make_shared<Sim>(arguments...)};
    }

    /// Safe from any thread.
    template <typename InC, typename Convert>
    void queueAll(std::span<const InC> input, Convert convert, const WfSchedule* when) const {
        staging->queueAll(*sim, input, convert, toSchedule(when));
    }

    Sim& getTickableSolver() const {
        if (parent)
            fail(ErrorCode::InvalidState, "it is part of a world, and only wfWorldTick ticks it");
        return *sim;
    }
};

/// The handle whose ticks advance a solver: its world's, or else its own.
template <typename Handle>
Parent getTickSource(Handle solver) {
    const Parent world = findMutable(solver)->parent;
    return world ? world : Parent::of(solver);
}

/// A weak reference to the solver that a field or a tracker reads.
template <typename Sim>
class FollowedSolver {
public:
    /// `advice` ends the message of the error for a destroyed solver.
    template <typename Handle>
    FollowedSolver(Handle solver, const char* advice)
        : sim_(find(solver)->sim), parent_(getTickSource(solver)), advice_(advice) {}

    /// Throws kBadHandle if it was destroyed.
    std::shared_ptr<Sim> lock() const {
        // In this order, the pointer is valid whenever the check passes.
        std::shared_ptr<Sim> sim = sim_.lock();
        parent_.requireAlive(advice_);
        return sim;
    }

private:
    std::weak_ptr<Sim> sim_;
    Parent parent_;
    const char* advice_;
};

template <typename Handle, typename Tick>
WfResult tickSolver(const char* function, Handle handle, const Tick** tick) noexcept {
    return guard(function, [&] {
        const auto object = find(handle);
        const Tick* result = object->report.convertTick(object->getTickableSolver().tick());
        object->staging->advanceTicks(1);
        if (tick != nullptr)
            *tick = result;
    });
}

template <typename Handle>
WfResult submitSolver(const char* function, Handle handle, std::int32_t ticks) noexcept {
    return guard(function, [&] {
        const auto object = find(handle);
        object->getTickableSolver().submit(ticks);
        object->staging->advanceTicks(ticks);
    });
}

template <typename Handle, typename Tick>
WfResult pollSolver(const char* function, Handle handle, const Tick** tick) noexcept {
    return guard(function, [&] {
        const auto object = find(handle);
        required(tick, "tick");
        const auto result = object->getTickableSolver().poll();
        if constexpr (requires { object->report.clearLastTick(); })
            object->report.clearLastTick();
        *tick = result ? object->report.convertTick(*result) : nullptr;
    });
}

template <typename Handle, typename Tick>
WfResult waitForSolver(const char* function, Handle handle, const Tick** tick) noexcept {
    return guard(function, [&] {
        const auto object = find(handle);
        const Tick* result = object->report.convertTick(object->getTickableSolver().wait());
        if (tick != nullptr)
            *tick = result;
    });
}

template <typename Handle>
WfResult digestSolver(const char* function, Handle handle, std::uint64_t* digest) noexcept {
    return guard(function, [&] { required(digest, "digest") = find(handle)->sim->digest().value; });
}

template <typename Handle, typename Snapshot>
WfResult saveSolver(const char* function, Handle handle, WfSave save,
                    std::optional<Snapshot> Save::* part) noexcept {
    return guard(function, [&] {
        const auto object = find(save);
        object->save.*part = find(handle)->sim->snapshot();
    });
}

template <typename Handle, typename Snapshot>
WfResult loadSolver(const char* function, WfDevice device, WfSave save, Handle* handle,
                    std::optional<Snapshot> Save::* part, const char* name) noexcept {
    return create(function, handle, [&] {
        return Kind<Handle>::Object::make(*find(device),
                                          requireSavedPart(find(save)->save.*part, name));
    });
}

} // namespace wildfire::c
