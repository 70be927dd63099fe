/* The fire's visual field, for a host's renderer. */
#ifndef WILDFIRE_C_FIRE_DRAWING_H
#define WILDFIRE_C_FIRE_DRAWING_H

#include "fire.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

typedef struct WfVisualField {
    uint64_t id;
} WfVisualField;

typedef struct WfRegionTracker {
    uint64_t id;
} WfRegionTracker;

/* Where a visual field or a height field keeps its texels. */
typedef int32_t WfFieldForm;
enum {
    WF_FIELD_FORM_TEXTURE = 0, /* A Vulkan image. */
    WF_FIELD_FORM_BUFFER = 1,  /* A Vulkan buffer, in the grid's order. */
    WF_FIELD_FORM_HOST = 2     /* That buffer, and patches for another graphics API. */
};

/* The objects behind a field, as Vulkan handles. They never change, and those of the other form
 * are 0. vulkan_visual.hpp gives their formats and the barrier to record before reading them. */
typedef struct WfVulkanField {
    uint32_t structSize;
    uint64_t image;
    uint64_t view;
    uint64_t sampler;
    uint64_t buffer;
    uint64_t bufferBytes;
} WfVulkanField;

typedef struct WfFieldProgress {
    uint32_t structSize;
    bool pending;  /* A request is outstanding. If not, nothing is writing the field. */
    uint64_t tick; /* That of the last update that finished; 0 before any. */
} WfFieldProgress;

/* One RGBA8 texel. */
typedef struct WfVisualTexel {
    uint8_t fire;
    uint8_t smoke;
    uint8_t ash;
    uint8_t visibility;
} WfVisualTexel;

/* A box of a field. Its texels are contiguous, with x varying fastest. */
typedef struct WfFieldPatch {
    WfBox box;
    uint32_t firstTexel;
} WfFieldPatch;

/* Applying every patch to a zero-initialised copy reproduces the field. */
typedef struct WfVisualChanges {
    uint32_t structSize;
    uint64_t tick; /* The copy then shows the state after this one; 0 before any update. */
    const WfFieldPatch* patches;
    size_t patchCount;
    const WfVisualTexel* texels;
    size_t texelCount;
} WfVisualChanges;

/* Connected fire, or connected smoke: the anchor for one effect. */
typedef struct WfRegion {
    uint64_t id; /* Stable as the region grows and moves. */
    WfVector3 centre;
    WfBox bounds;
    uint32_t cells;
    float intensity;
} WfRegion;

/* Owned by the library. */
typedef struct WfRegions {
    uint32_t structSize;
    uint64_t tick;
    const WfRegion* fire;
    size_t fireCount;
    const WfRegion* smoke;
    size_t smokeCount;
} WfRegions;

/* With WF_FIELD_FORM_HOST. One thread. */
WF_API WfResult wfVisualFieldCreate(WfFire fire, WfVisualField* field);

/* One thread. */
WF_API WfResult wfVisualFieldCreateWithForm(WfFire fire, WfFieldForm form, WfVisualField* field);

/* For a host that shares the device through wfDeviceBorrow. One thread. */
WF_API WfResult wfVisualFieldGetVulkanHandles(WfVisualField field, WfVulkanField* handles);

/* Collects the updates that have finished, without waiting. Call it every frame, unless you call
 * wfVisualFieldChanges, which needs WF_FIELD_FORM_HOST. One thread. */
WF_API WfResult wfVisualFieldPoll(WfVisualField field, WfFieldProgress* progress);

/* Creates a field whose four bytes are flame in air, steam, the contamination of smoke and ash, and
 * the heat of an ember. One thread. */
WF_API WfResult wfVisualFieldCreateEffects(WfFire fire, WfFieldForm form, WfVisualField* field);

/* Makes it follow another fire with the same device and grid size, such as one loaded from a save,
 * and requests an update. One thread. */
WF_API WfResult wfVisualFieldSetFire(WfVisualField field, WfFire fire);

/* Brings the field up to the last tick submitted, and waits. One thread. */
WF_API WfResult wfVisualFieldUpdate(WfVisualField field);

/* Starts the same update without waiting. One thread. */
WF_API WfResult wfVisualFieldRequest(WfVisualField field);

/* The patches of the updates that have finished since the last call. It never waits; call it every
 * frame. One thread. The result is valid until the field's next Changes or Destroy. */
WF_API WfResult wfVisualFieldChanges(WfVisualField field, const WfVisualChanges** changes);

/* Reads a box with x varying fastest; NULL is the whole grid. One thread. */
WF_API WfResult wfVisualFieldRead(WfVisualField field, const WfBox* box, WfVisualTexel* texels,
                                  size_t capacity, size_t* count);

/* One thread. */
WF_API WfResult wfVisualFieldDestroy(WfVisualField field);

/* Each limit is 1 to 1,024; nearby regions are merged to stay within it. One thread. */
WF_API WfResult wfRegionTrackerCreate(WfFire fire, int32_t maxFire, int32_t maxSmoke,
                                      WfRegionTracker* tracker);

/* Makes it follow another fire with the same device and grid size. One thread. */
WF_API WfResult wfRegionTrackerSetFire(WfRegionTracker tracker, WfFire fire);

/* Waits for the last tick submitted. One thread. The result is valid until the tracker gives
 * another or is destroyed. */
WF_API WfResult wfRegionTrackerUpdate(WfRegionTracker tracker, const WfRegions** regions);

/* Starts the same update without waiting. One thread. */
WF_API WfResult wfRegionTrackerRequest(WfRegionTracker tracker);

/* The newest regions found since the last were returned, or NULL. It never waits. One thread. The
 * result is valid until the tracker gives another or is destroyed. */
WF_API WfResult wfRegionTrackerPoll(WfRegionTracker tracker, const WfRegions** regions);

/* Whether a request is outstanding. One thread. */
WF_API WfResult wfRegionTrackerIsPending(WfRegionTracker tracker, bool* pending);

/* One thread. */
WF_API WfResult wfRegionTrackerDestroy(WfRegionTracker tracker);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
