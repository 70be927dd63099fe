/* A forest's modules and air, for a host's renderer. */
#ifndef WILDFIRE_C_FOREST_DRAWING_H
#define WILDFIRE_C_FOREST_DRAWING_H

#include "fire_drawing.h"
#include "forest.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* A 3D grid with a texel for each module, or for each cell of air. */
typedef struct WfForestField {
    uint64_t id;
} WfForestField;

/* What its texels hold; forest/field.hpp gives the values and their units. */
typedef int32_t WfForestChannels;
enum {
    WF_FOREST_CHANNELS_MODULE_FUEL = 0,
    WF_FOREST_CHANNELS_MODULE_SURFACE = 1,
    WF_FOREST_CHANNELS_MODULE_OFFSET = 2,
    WF_FOREST_CHANNELS_MODULE_ROTATION = 3,
    WF_FOREST_CHANNELS_AIR = 4,
    WF_FOREST_CHANNELS_AIR_VELOCITY = 5
};

/* One RGBA16F texel: four 16-bit floats. */
typedef struct WfForestTexel {
    uint16_t r;
    uint16_t g;
    uint16_t b;
    uint16_t a;
} WfForestTexel;

/* The texel at x, y, z has the index x + width * (y + height * z), which is that of its module. */
typedef struct WfForestFieldLayout {
    uint32_t structSize;
    WfSize size;      /* For air, its cells along x, y (up) and z. */
    WfVector3 origin; /* The minimum corner of the air. */
    float cellSize;
} WfForestFieldLayout;

/* As WfVisualChanges. */
typedef struct WfForestFieldChanges {
    uint32_t structSize;
    uint64_t tick;
    const WfFieldPatch* patches;
    size_t patchCount;
    const WfForestTexel* texels;
    size_t texelCount;
} WfForestFieldChanges;

/* One thread. */
WF_API WfResult wfForestFieldCreate(WfForest forest, WfForestChannels channels, WfFieldForm form,
                                    WfForestField* field);

/* As wfVisualFieldGetVulkanHandles. One thread. */
WF_API WfResult wfForestFieldGetVulkanHandles(WfForestField field, WfVulkanField* handles);

/* One thread. */
WF_API WfResult wfForestFieldGetLayout(WfForestField field, WfForestFieldLayout* layout);

/* Makes it follow another forest with the same device and layout, such as one loaded from a save,
 * and requests an update. One thread. */
WF_API WfResult wfForestFieldSetForest(WfForestField field, WfForest forest);

/* Brings the field up to the last tick submitted, and waits. One thread. */
WF_API WfResult wfForestFieldUpdate(WfForestField field);

/* Starts the same update without waiting. One thread. */
WF_API WfResult wfForestFieldRequest(WfForestField field);

/* As wfVisualFieldPoll. One thread. */
WF_API WfResult wfForestFieldPoll(WfForestField field, WfFieldProgress* progress);

/* The patches of the updates that have finished since the last call; it needs WF_FIELD_FORM_HOST.
 * It never waits. One thread. The result is valid until the field's next Changes or Destroy. */
WF_API WfResult wfForestFieldChanges(WfForestField field, const WfForestFieldChanges** changes);

/* Waits, and reads all of it. One thread. */
WF_API WfResult wfForestFieldRead(WfForestField field, WfForestTexel* texels, size_t capacity,
                                  size_t* count);

/* One thread. */
WF_API WfResult wfForestFieldDestroy(WfForestField field);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
