/* Collapse, and flammable objects that move. */
#ifndef WILDFIRE_C_STRUCTURES_H
#define WILDFIRE_C_STRUCTURES_H

#include "fire.h"
#include "water.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* ---- Collapse ---- */

/* Finds the solid cells of a fire that have lost their support; docs/collapse.md is the guide. It
 * and the flammable objects below belong to WF_PART_FIRE. */
typedef struct WfCollapse {
    uint64_t id;
} WfCollapse;

typedef int32_t WfCollapseMode;
enum {
    WF_COLLAPSE_DROP = 0,  /* A cluster falls one cell a tick, until each column of it lands. */
    WF_COLLAPSE_REMOVE = 1 /* Its cells become air in the next tick. */
};

typedef struct WfCollapseSettings {
    uint32_t structSize;
    WfCollapseMode mode;
    int32_t maxClusterCells; /* A larger cluster counts as supported. */
    bool boxWritesDetach;    /* If false, a write with WF_BOX_DELTAS_OMIT detaches nothing. */
} WfCollapseSettings;

typedef struct WfClusterCell {
    uint32_t index;
    uint16_t cell;
    uint32_t material;
} WfClusterCell;

typedef struct WfDetachedCluster {
    WfBox bounds;
    const WfClusterCell* cells; /* By ascending index. */
    size_t cellCount;
} WfDetachedCluster;

typedef struct WfCollapseTick {
    uint32_t structSize;
    uint64_t tick;
    const WfDetachedCluster* clusters;
    size_t clusterCount;
    const uint32_t* fallingCells; /* The next tick moves these down by one. */
    size_t fallingCellCount;
    const uint32_t* landedCells;
    size_t landedCellCount;
} WfCollapseTick;

/* Any thread. */
WF_API WfResult wfDefaultCollapseSettings(WfCollapseSettings* settings, size_t size);

/* The fire needs `cellDeltas`, and no tick in flight. `settings` may be NULL. One thread. */
WF_API WfResult wfCollapseCreate(WfFire fire, const WfCollapseSettings* settings,
                                 WfCollapse* collapse);

/* `fire` is the one loaded from the same save. One thread. */
WF_API WfResult wfCollapseLoad(WfFire fire, WfSave save, WfCollapse* collapse);

/* One thread. */
WF_API WfResult wfCollapseSave(WfCollapse collapse, WfSave save);

/* Call it after each tick that its fire collects, before the next is submitted. `tick` may be NULL;
 * the result is valid until the next call. One thread. */
WF_API WfResult wfCollapseTick(WfCollapse collapse, const WfCollapseTick** tick);

/* Create it together with the fire's. One thread. */
WF_API WfResult wfCollapseCreateCheckpoint(WfCollapse collapse, WfCheckpoint* checkpoint);

/* Restore the fire's checkpoint first. One thread. */
WF_API WfResult wfCollapseRestoreCheckpoint(WfCollapse collapse, WfCheckpoint checkpoint);

/* Loads in place, after the fire. One thread. */
WF_API WfResult wfCollapseRestoreSave(WfCollapse collapse, WfSave save);

/* One thread. */
WF_API WfResult wfCollapseDestroy(WfCollapse collapse);

/* ---- Flammable objects ---- */

/* The crates, carts and characters that a host moves through one fire. */
typedef struct WfObjects {
    uint64_t id;
} WfObjects;

/* A zeroed one is no object. */
typedef struct WfObjectId {
    uint32_t index;
    uint32_t generation;
} WfObjectId;

/* The centre of the box, in cells along the grid's axes; in a window, in world coordinates. */
typedef struct WfObjectPose {
    double x;
    double y;
    double z;
    WfQuaternion rotation; /* Its length must be 0.5 to 2. */
} WfObjectPose;

typedef struct WfObjectMove {
    WfObjectId id;
    WfObjectPose pose;
} WfObjectMove;

typedef struct WfObjectDefinition {
    uint32_t structSize;
    int32_t material;  /* An index in the fire's materials. */
    WfVector3 size;    /* In cells, each up to 64. */
    int32_t burnTicks; /* 0 is the material's. */
    WfObjectPose pose;
} WfObjectDefinition;

typedef struct WfObjectState {
    int32_t burnTicks;
    int32_t remainingTicks; /* At 0 it has burnt out. */
    int32_t exposure;       /* Thousandths of the heat that it needs to catch. */
    bool isBurning;
} WfObjectState;

typedef int32_t WfObjectEventKind;
enum {
    WF_OBJECT_EVENT_IGNITED = 0,
    WF_OBJECT_EVENT_EXTINGUISHED = 1,
    WF_OBJECT_EVENT_BURNT_OUT = 2
};

typedef struct WfObjectEvent {
    WfObjectEventKind kind;
    WfObjectId id;
} WfObjectEvent;

typedef struct WfObjectTick {
    uint32_t structSize;
    uint32_t burningCount;
    uint64_t tick;
    const WfObjectEvent* events;
    size_t eventCount;
} WfObjectTick;

/* The fire needs `cellDeltas`, and no tick in flight. One thread. */
WF_API WfResult wfObjectsCreate(WfFire fire, WfObjects* objects);

/* `fire` is the one loaded from the same save. One thread. */
WF_API WfResult wfObjectsLoad(WfFire fire, WfSave save, WfObjects* objects);

/* One thread. */
WF_API WfResult wfObjectsSave(WfObjects objects, WfSave save);

/* Call it after each tick that its fire collects, before the next is submitted. `tick` may be NULL;
 * the result is valid until the next call. One thread. */
WF_API WfResult wfObjectsTick(WfObjects objects, const WfObjectTick** tick);

/* Any thread. */
WF_API WfResult wfDefaultObjectDefinition(WfObjectDefinition* definition, size_t size);

/* One thread. */
WF_API WfResult wfObjectsAdd(WfObjects objects, const WfObjectDefinition* definition,
                             WfObjectId* id);

/* One thread. */
WF_API WfResult wfObjectsRemove(WfObjects objects, WfObjectId id);

/* Applies all of the moves or none. One thread. */
WF_API WfResult wfObjectsSetPoses(WfObjects objects, const WfObjectMove* moves, size_t count);

/* Lights it or puts it out at once, without an event. One thread. */
WF_API WfResult wfObjectsSetBurning(WfObjects objects, WfObjectId id, bool isBurning);

/* One thread. */
WF_API WfResult wfObjectsContains(WfObjects objects, WfObjectId id, bool* isLive);

/* One thread. */
WF_API WfResult wfObjectsGetState(WfObjects objects, WfObjectId id, WfObjectState* state);

/* One thread. */
WF_API WfResult wfObjectsList(WfObjects objects, WfObjectId* ids, size_t capacity, size_t* count);

/* One thread. */
WF_API WfResult wfObjectsDigest(WfObjects objects, uint64_t* digest);

/* Create it together with the fire's. One thread. */
WF_API WfResult wfObjectsCreateCheckpoint(WfObjects objects, WfCheckpoint* checkpoint);

/* Restore the fire's checkpoint first. One thread. */
WF_API WfResult wfObjectsRestoreCheckpoint(WfObjects objects, WfCheckpoint checkpoint);

/* Loads in place, after the fire. One thread. */
WF_API WfResult wfObjectsRestoreSave(WfObjects objects, WfSave save);

/* One thread. */
WF_API WfResult wfObjectsDestroy(WfObjects objects);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
