#pragma once

#include "fire/cpu/storage.hpp"
#include "fire/tick_plan.hpp"

namespace wildfire::fire {

/// A write wakes every row around it, although most of a world is at rest. This puts those of
/// `tiles` back to sleep that neither are nor touch a tile with heat, gas, ash, or water that may
/// dry. `tiles` is the work list of the tick of `state`, whose inputs have been applied. In rain it
/// does nothing.
void skipRestingTiles(const CpuStorage& storage, cpu::ThreadPool& threadPool,
                      std::span<const uint> tiles, const TickState& state);

} // namespace wildfire::fire
