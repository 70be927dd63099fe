// The lane-generic functions of rule/cell.h and rule/state.h, compiled for one lane, for C++ and
// Vulkan GLSL.
#ifndef WILDFIRE_SAND_CELL_H
#define WILDFIRE_SAND_CELL_H

#include "sand/rule/lanes.h"
#include "sand/rule/table.h"

#ifdef __cplusplus
namespace wildfire::sand {
#endif

#include "sand/rule/cell.h"
#include "sand/rule/state.h"

#ifdef __cplusplus
} // namespace wildfire::sand
#endif

#endif
