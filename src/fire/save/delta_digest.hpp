#pragma once

#include <wildfire/digest.hpp>
#include <wildfire/fire/change.hpp>

#include <span>

namespace wildfire::binary {

/// A sum, so that logs stay valid if a release changes the order of a tick's deltas.
Digest hashDeltas(std::span<const CellDelta> deltas);

} // namespace wildfire::binary
