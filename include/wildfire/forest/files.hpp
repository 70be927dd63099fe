// The forest's files. Link wildfire::forest_import; docs/formats.md describes them. None
// of this needs a GPU. A reader throws BadFile with the source's name, the line and the cause.
#pragma once

#include <wildfire/forest/change.hpp>
#include <wildfire/forest/growth.hpp>
#include <wildfire/forest/model.hpp>
#include <wildfire/import.hpp>

namespace wildfire {

/// Reads ASCII or binary PLY, and writes ASCII. The round trip preserves every field.
Forest readPly(const Source& source);
std::string writePly(const Forest& forest);

/// Also reads or writes the settings and the ignition, which are stored in header comments. A file
/// without them has the default settings, seed 1 and no ignition.
ForestScenario readPlyScenario(const Source& source);
std::string writePlyScenario(const ForestScenario& scenario);

/// Reads JSON lines, one change per line, in file order. `timeStep` converts a time in seconds to a
/// tick.
std::vector<ScheduledForestChange> readForestChanges(const Source& source, float timeStep);

} // namespace wildfire
