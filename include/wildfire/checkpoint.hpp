#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace wildfire {

namespace detail {
struct CheckpointAccess;
}

/// A handle to an earlier state of an `Owner`, such as a FireSim, which can restore it in place.
/// The owner stores only what has changed since, until the last copy of the handle is destroyed. A
/// handle may be destroyed on any thread, and may outlive its owner.
template <typename Owner>
class Checkpoint {
public:
    /// An empty handle, which cannot be restored.
    Checkpoint() = default;

    explicit operator bool() const { return tick_ != nullptr; }

    /// The last tick before the checkpoint; 0 if the handle is empty.
    std::uint64_t tick() const { return tick_ ? *tick_ : 0; }

private:
    friend detail::CheckpointAccess;

    std::shared_ptr<const std::uint64_t> tick_;
};

/// A solver has returned to a checkpoint, or has loaded a snapshot in place.
struct RestoreEvent {
    std::uint64_t tick = 0; ///< The solver's new tickCount().

    /// The state is one that the replaced state came from. False after a snapshot, or a checkpoint
    /// whose own ticks an earlier restore had undone.
    bool isRewind = false;
};

using RestoreListener = std::function<void(const RestoreEvent&)>;

} // namespace wildfire
