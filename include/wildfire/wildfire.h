/* Wildfire for C99, and for any language that can call C. Link wildfire::c; docs/integration.md is
 * the guide. A field means the same as its C++ counterpart.
 *
 * Errors. A function returns WF_OK or a code, and wfLastError() then gives the cause. No exception
 * escapes, and a call that fails has changed nothing, unless the device was lost.
 *
 * Handles. A zeroed handle is null. A null one, one that was destroyed and one of another kind are
 * errors. Handles may be destroyed in any order. An object whose solver or world was destroyed can
 * still be read, but a call that updates it or queues to it gives WF_BAD_HANDLE.
 *
 * Structs. Those that start with `structSize` can grow. Fill one that you pass in with its
 * wfDefault function; in one that you pass to be filled, set `structSize`. The others never change.
 *
 * Releases. A program runs with the library of its header's release, or of any later one. A later
 * one may give values that the header's enums lack, such as new kinds of event: ignore those.
 *
 * Memory. No pointer that you pass in is retained after the call, except a task scheduler's. Text
 * is UTF-8. A function that fills a buffer of yours sets `*count`, if that is not NULL, to the
 * number of available values. If `capacity` is less it writes no value and fails, so pass NULL and
 * 0 to learn the count.
 *
 * Threads. Each function says one of:
 *   Any thread.  At any time, concurrently with any other call.
 *   One thread.  Not concurrently with another such call on that solver, or on its objects. */
#ifndef WILDFIRE_WILDFIRE_H
#define WILDFIRE_WILDFIRE_H

/* Each follows those that it includes, because the binding generators read them in this order. */
/* clang-format off */
#include "c/library.h"
#include "c/device.h"
#include "c/state.h"
#include "c/fire_cells.h"
#include "c/fire_materials.h"
#include "c/fire.h"
#include "c/fire_streaming.h"
#include "c/fire_drawing.h"
#include "c/meshes.h"
#include "c/consequences.h"
#include "c/forest.h"
#include "c/forest_drawing.h"
#include "c/sand.h"
#include "c/sand_bodies.h"
#include "c/water.h"
#include "c/water_drawing.h"
#include "c/water_flow.h"
#include "c/structures.h"
#include "c/world.h"
#include "c/level.h"
#include "c/renderer.h"
/* clang-format on */

#endif
