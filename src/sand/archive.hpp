// The bytes of a snapshot, and of one tick's inputs in a replay log.
#pragma once

#include "runtime/bytes.hpp"
#include "sand/state.hpp"

#include <wildfire/sand.hpp>

namespace wildfire::sand {

SandSnapshot encodeState(const State& state);

/// Throws BadFile unless a solver could start from the result.
State decodeState(const SandSnapshot& snapshot);

struct TickCalls {
    std::optional<SandMaterials> newMaterials;
    std::vector<Paint> paints;
    std::vector<SandEffect> effects;
};

/// No bytes for a tick that had no inputs.
binary::Bytes encodeCalls(const SandTick& tick);
TickCalls decodeCalls(std::span<const std::byte> bytes);

} // namespace wildfire::sand
