#pragma once

#include "forest/summary_reader.hpp"
#include "world/link_context.hpp"

namespace wildfire::world {

/// Adds the forest's smoke at breathing height to the grid, for one of the grid's ticks.
void emitForestSmoke(const LinkContext& context, const forest::Summary& summary);

} // namespace wildfire::world
