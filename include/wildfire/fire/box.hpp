// The inputs of a fire that cover many cells: box writes and window moves.
#pragma once

#include <wildfire/fire/settings.hpp>
#include <wildfire/schedule.hpp>

#include <cstddef>
#include <variant>
#include <vector>

namespace wildfire {

/// The values of a box of cells, in the order of a grid of its size. Each vector has a value for
/// every cell, or is empty.
struct FireBox {
    Box box = {};
    std::vector<Cell> cells = {};
    std::vector<Material> materials = {};
    std::vector<Transport> transport = {};

    FireContent content() const { return {cells, materials, transport}; }

    bool operator==(const FireBox&) const = default;
};

/// Whether a tick's deltas include what a box write replaced.
enum class BoxDeltas {
    Omit,   ///< A delta's `before` is the written value, as if it had always been there.
    Report, ///< As for a change to each cell, and about as slow.
};

/// A box write that a tick applied.
struct FireBoxWrite {
    Box box = {};
    FireContent content = {}; ///< An empty span's values were left as they were.
    BoxDeltas deltas = BoxDeltas::Omit;
    std::size_t precedingChangeCount = 0; ///< This many of FireTick::changes applied before it.
};

struct QueuedFireBox {
    FireBox values = {};
    BoxDeltas deltas = BoxDeltas::Omit;

    bool operator==(const QueuedFireBox&) const = default;
};

struct WindowMove {
    Position worldOrigin = {};

    bool operator==(const WindowMove&) const = default;
};

struct ScheduledBulkInput {
    std::variant<QueuedFireBox, WindowMove> input = {};
    Schedule when = {};
    std::size_t precedingChangeCount = 0; ///< This many of FireSnapshot::changes precede it.

    bool operator==(const ScheduledBulkInput&) const = default;
};

} // namespace wildfire
