// For the renderer: access to a world, whose handle object is private to world.cpp.
#pragma once

#include <wildfire/wildfire.h>

#include <memory>

namespace wildfire {
class World;
} // namespace wildfire

namespace wildfire::c {

std::shared_ptr<const World> findWorld(WfWorld world);

} // namespace wildfire::c
