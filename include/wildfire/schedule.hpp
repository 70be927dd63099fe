#pragma once

#include <cstdint>

namespace wildfire {

/// When a queued change applies. A tick applies its changes by ascending key, and those with
/// equal keys in the order queued. Give each change a tick and a key of its own, and the order of
/// arrival no longer matters, as a lockstep game needs.
struct Schedule {
    std::uint64_t tick = 0; ///< Applies at the start of this tick; 0 is the next one to start.
    std::uint64_t key = 0;

    bool operator==(const Schedule&) const = default;
};

} // namespace wildfire
