// Snapshots whose layout is private. Their bytes are the same on every machine, and hold all that
// is needed to go on exactly as the original would have, queued changes included.
#pragma once

#include <cstddef>
#include <vector>

namespace wildfire {

/// It goes with a snapshot of the fire, taken at the same tick.
struct ConsequenceSnapshot {
    std::vector<std::byte> bytes = {};

    bool operator==(const ConsequenceSnapshot&) const = default;
};

/// These two also go with a snapshot of the fire.
struct CollapseSnapshot {
    std::vector<std::byte> bytes = {};

    bool operator==(const CollapseSnapshot&) const = default;
};

struct FlammableObjectsSnapshot {
    std::vector<std::byte> bytes = {};

    bool operator==(const FlammableObjectsSnapshot&) const = default;
};

struct ForestSnapshot {
    std::vector<std::byte> bytes = {};

    bool operator==(const ForestSnapshot&) const = default;
};

struct SandSnapshot {
    std::vector<std::byte> bytes = {};

    bool operator==(const SandSnapshot&) const = default;
};

struct WaterSnapshot {
    std::vector<std::byte> bytes = {};

    bool operator==(const WaterSnapshot&) const = default;
};

/// A World's clock, links and queue. It goes with the snapshots of that world's solvers.
struct WorldSnapshot {
    std::vector<std::byte> bytes = {};

    bool operator==(const WorldSnapshot&) const = default;
};

} // namespace wildfire
