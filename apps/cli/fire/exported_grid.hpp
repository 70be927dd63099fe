// An exported grid is the state at the start of the next tick, with that tick's changes applied.
#pragma once

#include "cli/input.hpp"

namespace wildfire::cli {

/// Applies a change on the host, as the start of a tick would.
void applyChange(FireMap& map, const FireChange& change);

/// Applies the changes, wind and rules that a save has queued for its next tick, and returns the
/// count of those that are queued for later ones.
std::size_t applyDueChanges(const FireSnapshot& save, WorldFire& grid);

} // namespace wildfire::cli
