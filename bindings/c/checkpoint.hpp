// One handle type for the checkpoints of every solver.
#pragma once

#include "library.hpp"

#include <wildfire/checkpoint.hpp>
#include <wildfire/subscription.hpp>

#include <any>

namespace wildfire::c {

struct CheckpointObject {
    template <typename Owner>
    explicit CheckpointObject(const Checkpoint<Owner>& checkpoint)
        : handle(checkpoint), tick(checkpoint.tick()) {}

    std::any handle; ///< A Checkpoint<Owner>.
    std::uint64_t tick;
};

template <>
struct Kind<WfCheckpoint> {
    using Object = CheckpointObject;
    static constexpr const char* kName = "WfCheckpoint";
};

template <>
struct Kind<WfSubscription> {
    using Object = Subscription;
    static constexpr const char* kName = "WfSubscription";
};

/// Throws InvalidArgument if `listener` is null.
RestoreListener toRestoreListener(WfRestoreListener listener, void* context);

/// Throws InvalidArgument if another kind of solver created it.
template <typename Owner>
Checkpoint<Owner> findCheckpoint(const Owner& /*owner*/, WfCheckpoint checkpoint) {
    const auto object = find(checkpoint);
    const auto* handle = std::any_cast<Checkpoint<Owner>>(&object->handle);
    if (handle == nullptr)
        fail(ErrorCode::InvalidArgument, "the checkpoint was created by another kind of solver");
    return *handle;
}

/// The solver of a SolverObject. Throws InvalidState if it is part of a world.
template <typename Object>
auto& getRestorableSolver(const Object& object) {
    if (object.parent)
        fail(ErrorCode::InvalidState,
             "it is part of a world; create and restore checkpoints of the whole world");
    return *object.sim;
}

template <typename Handle>
WfResult createSolverCheckpoint(const char* function, Handle handle,
                                WfCheckpoint* checkpoint) noexcept {
    return create(function, checkpoint, [&] {
        return CheckpointObject(getRestorableSolver(*find(handle)).createCheckpoint());
    });
}

template <typename Handle>
WfResult restoreSolverCheckpoint(const char* function, Handle handle,
                                 WfCheckpoint checkpoint) noexcept {
    return guard(function, [&] {
        const auto object = find(handle);
        auto& solver = getRestorableSolver(*object);
        solver.restoreCheckpoint(findCheckpoint(solver, checkpoint));
    });
}

template <typename Handle, typename Snapshot>
WfResult restoreSolverSave(const char* function, Handle handle, WfSave save,
                           std::optional<Snapshot> Save::* part, const char* name) noexcept {
    return guard(function, [&] {
        getRestorableSolver(*find(handle))
            .restoreSnapshot(requireSavedPart(find(save)->save.*part, name));
    });
}

template <typename Handle>
WfResult subscribeToSolverRestores(const char* function, Handle handle, WfRestoreListener listener,
                                   void* context, WfSubscription* subscription) noexcept {
    return create(function, subscription, [&] {
        return find(handle)->sim->subscribeToRestores(toRestoreListener(listener, context));
    });
}

} // namespace wildfire::c
