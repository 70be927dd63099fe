/* The fire's box writes and reads, window moves and checkpoints. */
#ifndef WILDFIRE_C_FIRE_STREAMING_H
#define WILDFIRE_C_FIRE_STREAMING_H

#include "fire.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* A cell that a restore changed. */
typedef struct WfRestoredCell {
    uint32_t index;      /* In the restored window. */
    WfFireSample before; /* All zero if the cell was outside the window. */
    WfFireSample after;
} WfRestoredCell;

typedef struct WfTileDigest {
    WfBox box;
    uint64_t digest;
} WfTileDigest;

/* Queues a write to a box that lies in the grid, in order with the changes. An empty list leaves
 * its values as they are. Any thread. */
WF_API WfResult wfFireQueueBox(WfFire fire, const WfFireBox* values, WfBoxDeltas deltas,
                               const WfSchedule* when);

/* Queues a new world origin, in order with the changes: those after it refer to the new window.
 * Cells keep their world positions, and those that enter are air. On Vulkan, a move that is not by
 * whole tiles of 16x8x4 cells copies the grid. Any thread. */
WF_API WfResult wfFireQueueWindowMove(WfFire fire, const WfPosition* worldOrigin,
                                      const WfSchedule* when);

/* As of the last tick submitted; WF_INVALID_STATE if the fire has none. One thread. */
WF_API WfResult wfFireWorldOrigin(WfFire fire, WfPosition* worldOrigin);

/* Waits, and reads `count` boxes in one readback. One thread. The `count` results are valid until
 * this is called again. */
WF_API WfResult wfFireReadBoxes(WfFire fire, const WfBox* boxes, size_t count,
                                const WfFireBox** values);

/* Keeps the state after the last tick submitted: the grid, tick, rules, wind, world origin and
 * queue. It does not wait. One thread. */
WF_API WfResult wfFireCreateCheckpoint(WfFire fire, WfCheckpoint* checkpoint);

/* Returns to a checkpoint of this fire, which stays valid, as all others do. No tick may be in
 * flight. Watched cells, visual fields and region trackers stay attached. One thread. */
WF_API WfResult wfFireRestoreCheckpoint(WfFire fire, WfCheckpoint checkpoint);

/* The same, and waits for the list of the cells that it changed. One thread. The list is valid
 * until this is called again. */
WF_API WfResult wfFireRestoreCheckpointWithChanges(WfFire fire, WfCheckpoint checkpoint,
                                                   const WfRestoredCell** cells, size_t* count);

/* Loads a save's fire in place. Its size, its `transport` and whether it has a world origin must be
 * this fire's. One thread. */
WF_API WfResult wfFireRestoreSave(WfFire fire, WfSave save);

/* Calls `listener` after each restore. Any thread. */
WF_API WfResult wfFireSubscribeToRestores(WfFire fire, WfRestoreListener listener, void* context,
                                          WfSubscription* subscription);

/* Waits, and fills a digest for each tile of 16x8x4 cells, to find where two fires with unequal
 * digests differ. One thread. */
WF_API WfResult wfFireComputeTileDigests(WfFire fire, WfTileDigest* digests, size_t capacity,
                                         size_t* count);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
