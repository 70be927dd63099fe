/* Worlds, which link solvers on one clock. */
#ifndef WILDFIRE_C_WORLD_H
#define WILDFIRE_C_WORLD_H

#include "consequences.h"
#include "forest.h"
#include "water.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* Fire, forest and water on one clock. Its space is the forest's and the water's. */
typedef struct WfWorld {
    uint64_t id;
} WfWorld;

/* A box of charred timber, for the host to add to its physics engine and as a floater. */
typedef struct WfDebris {
    uint32_t cell; /* The one that burnt out. */
    WfVector3 size;
    WfMotion motion;
    float density;
} WfDebris;

/* Owned by the library. The part of a solver that did not tick is NULL. */
typedef struct WfWorldTick {
    uint32_t structSize;
    uint64_t tick;
    const WfFireTick* fire;
    const WfConsequenceTick* consequences;
    const WfWaterTick* water;
    const WfForestEvent* forestEvents;
    size_t forestEventCount;
    const WfDebris* debris;
    size_t debrisCount;
} WfWorldTick;

typedef struct WfWorldInfo {
    uint32_t structSize;
    WfParts parts;
    uint64_t tickCount;
    int32_t tickRate; /* Ticks a second. */
    float cellSize;   /* The grid's point x, y, z is at gridOrigin + cellSize * (x, z, -y). */
    WfVector3 gridOrigin;
} WfWorldInfo;

/* From a scene file, and the files that it names. Any thread. */
WF_API WfResult wfWorldCreateFromScene(WfDevice device, const char* path, WfWorld* world);

/* Any thread. */
WF_API WfResult wfWorldCreateScenario(WfDevice device, const char* name,
                                      const WfScenarioSettings* scenario, WfWorld* world);

/* One thread, for the save. */
WF_API WfResult wfWorldLoad(WfDevice device, WfSave save, WfWorld* world);

/* Replaces all of the save but the host's bytes. One thread. */
WF_API WfResult wfWorldSave(WfWorld world, WfSave save);

/* Keeps the state of all of its solvers and links, without waiting. WF_INVALID_STATE if the world
 * has a forest. One thread. */
WF_API WfResult wfWorldCreateCheckpoint(WfWorld world, WfCheckpoint* checkpoint);

/* All checkpoints stay valid. One thread. */
WF_API WfResult wfWorldRestoreCheckpoint(WfWorld world, WfCheckpoint checkpoint);

/* Loads a save of this world in place, so the handles to its solvers stay valid. It may have no
 * forest. One thread. */
WF_API WfResult wfWorldRestoreSave(WfWorld world, WfSave save);

/* Calls `listener` after each restore. Any thread. */
WF_API WfResult wfWorldSubscribeToRestores(WfWorld world, WfRestoreListener listener, void* context,
                                           WfSubscription* subscription);

/* One thread. */
WF_API WfResult wfWorldDestroy(WfWorld world);

/* Makes a handle for reading the world's fire and queueing to it, but not for ticking it. Destroy
 * it as any other. One thread. */
WF_API WfResult wfWorldFire(WfWorld world, WfFire* fire);

/* Likewise. One thread. */
WF_API WfResult wfWorldConsequences(WfWorld world, WfConsequences* consequences);

/* Likewise. One thread. */
WF_API WfResult wfWorldForest(WfWorld world, WfForest* forest);

/* Likewise. One thread. */
WF_API WfResult wfWorldWater(WfWorld world, WfWater* water);

/* Adds an entity to the consequences for each of the forest's trees on the grid. NULL selects the
 * template "Tree", or "Bush" for shrubs. One thread. */
WF_API WfResult wfWorldAddTreeEntities(WfWorld world, const char* treeTemplate,
                                       const char* shrubTemplate);

/* The entity of each tree, or none before wfWorldAddTreeEntities. One thread. */
WF_API WfResult wfWorldGetTreeEntities(WfWorld world, WfEntityId* entities, size_t capacity,
                                       size_t* count);

/* In metres a second. Any thread. */
WF_API WfResult wfWorldQueueWind(WfWorld world, float east, float north, const WfSchedule* when);

/* Lights the ground and the trees in an area. Any thread. */
WF_API WfResult wfWorldQueueIgnition(WfWorld world, const WfForestArea* area,
                                     const WfSchedule* when);

/* Wets the ground and the trees in an area. Any thread. */
WF_API WfResult wfWorldQueueDousing(WfWorld world, const WfForestArea* area,
                                    const WfSchedule* when);

/* Sets the terms of the "natural" rules that have these names. Rain and humidity also reach a
 * forest, under any rules. -1 keeps a value. Any thread. */
WF_API WfResult wfWorldQueueConditions(WfWorld world, int32_t rain, int32_t humidity,
                                       int32_t spreadBudget, const WfSchedule* when);

/* Ticks the solvers that are due, waits, and runs the links. `tick` may be NULL. One thread. The
 * result is valid until this world's next Tick or Destroy. */
WF_API WfResult wfWorldTick(WfWorld world, const WfWorldTick** tick);

/* One thread. */
WF_API WfResult wfWorldInfo(WfWorld world, WfWorldInfo* info);

/* Waits. One thread. */
WF_API WfResult wfWorldDigest(WfWorld world, uint64_t* digest);

/* Records every solver. Any water needs `exact`. One thread. */
WF_API WfResult wfWorldCreateRecorder(WfWorld world, WfRecorder* recorder);

/* Reruns each solver of the log's world in turn. The result's tick is the world's. Any thread. */
WF_API WfResult wfWorldReplay(WfDevice device, WfReplayLog log, WfReplayResult* result);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
