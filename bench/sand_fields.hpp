// The worlds of the sand workloads.
#pragma once

#include <wildfire/grid.hpp>
#include <wildfire/sand/map.hpp>

namespace wildfire::bench {

/// A half-full field soon settles, so the workloads start it afresh after this many ticks.
inline constexpr int kAvalancheTicks = 12;

/// Each cell is empty or, as likely, any of the set's materials but wall.
SandMap makeHalfFullField(Size size, const SandMaterials& set);

/// The lower half is sand, under the classic rules.
SandMap makeSettledField(Size size);

/// The same with the standard set, and with water on the sand.
SandMap makeSettledLake(Size size);

/// The nine classic rules, for a class of as many kinds of grain as make up the number.
SandMaterials makeGrainSet(int materials);

/// Every kind of rule: motion, lifetimes, reactions, and patterns with chances. There are more of
/// each as there are more materials.
SandMaterials makeMixtureSet(int materials);

} // namespace wildfire::bench
