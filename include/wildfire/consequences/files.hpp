// Goods, templates and thresholds as TOML. Link wildfire::import; docs/consequences.md has the
// keys.
#pragma once

#include <wildfire/consequences/settings.hpp>
#include <wildfire/import.hpp>

namespace wildfire {

/// The built-in data: Timberborn's goods, and its templates that need more than the general ones.
/// Those are Tree, Bush, Crop, Building, Dynamite, Detonator, Tunnel, Fan, Berm, FireBell and
/// WardenPost. No name has a faction.
ConsequenceSettings defaultConsequences();

/// Overrides `base` with a file. Keys that the file omits keep their values.
ConsequenceSettings readConsequences(const Source& source,
                                     ConsequenceSettings base = defaultConsequences());

/// Every value but `ticksInFlight`, which belongs to the host's loop.
std::string writeConsequences(const ConsequenceSettings& settings);

} // namespace wildfire
