// Rasterizes a world's water and trees into a copy of its grid, for outputs that show only cells.
#pragma once

#include "session/session.hpp"

namespace wildfire::cli {

/// Writes the scene's water, if it has any, into its grid.
void rasterizeWater(SceneDescription& scene);

/// `states` holds one for each module, or none for a forest that has not burnt.
void rasterizeTrees(FireMap& map, const GridPlacement& placement, const Forest& forest,
                    std::span<const ModuleState> states = {});

/// Reads the session's grid back from the device, with any water bodies rasterized into it.
FireMap readGridWithWater(const Session& session);

} // namespace wildfire::cli
