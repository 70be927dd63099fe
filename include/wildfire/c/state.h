/* Saves, replay and checkpoints, which every solver shares. */
#ifndef WILDFIRE_C_STATE_H
#define WILDFIRE_C_STATE_H

#include "library.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* ---- Saves ---- */

/* The contents of a .wfs file. Each solver has a Save function that adds it to one, and a Load. */
typedef struct WfSave {
    uint64_t id;
} WfSave;

/* Creates an empty save. Any thread. */
WF_API WfResult wfSaveCreate(WfSave* save);

/* Any thread. */
WF_API WfResult wfSaveRead(const char* path, WfSave* save);

/* Any thread. */
WF_API WfResult wfSaveDecode(const uint8_t* bytes, size_t size, WfSave* save);

/* Atomic: a failure leaves the old file intact. One thread. */
WF_API WfResult wfSaveWrite(WfSave save, const char* path);

/* One thread. The bytes are valid until the save is encoded again or destroyed. */
WF_API WfResult wfSaveEncode(WfSave save, const uint8_t** bytes, size_t* size);

/* The solvers that it holds. One thread. */
WF_API WfResult wfSaveParts(WfSave save, WfParts* parts);

/* Sets the host's user data, which the library never reads. One thread. */
WF_API WfResult wfSaveSetHostBytes(WfSave save, const uint8_t* bytes, size_t size);

/* One thread. The bytes are valid until they are set again or the save is destroyed. */
WF_API WfResult wfSaveHostBytes(WfSave save, const uint8_t** bytes, size_t* size);

/* Any thread. */
WF_API WfResult wfSaveDestroy(WfSave save);

/* ---- Replay ---- */

/* Records a solver's ticks as they are collected. Each solver has a CreateRecorder function, which
 * takes a snapshot, and a Replay function. `name` is stored in the log, and may be NULL. */
typedef struct WfRecorder {
    uint64_t id;
} WfRecorder;

/* The contents of a .wfr file. */
typedef struct WfReplayLog {
    uint64_t id;
} WfReplayLog;

typedef struct WfReplayResult {
    uint32_t structSize;
    WfParts differingPart; /* The solver that differs from the log; 0 if every tick agrees. */
    uint64_t tick;         /* The first that differs, or else the last. */
    uint64_t digest;       /* Of the state then, combined with that of any consequences. */
} WfReplayResult;

/* Copies the run so far. One thread. */
WF_API WfResult wfRecorderCopyLog(WfRecorder recorder, WfReplayLog* log);

/* Stops recording. One thread. */
WF_API WfResult wfRecorderDestroy(WfRecorder recorder);

/* Any thread. */
WF_API WfResult wfReplayLogRead(const char* path, WfReplayLog* log);

/* Any thread. */
WF_API WfResult wfReplayLogDecode(const uint8_t* bytes, size_t size, WfReplayLog* log);

/* Atomic: a failure leaves the old file intact. Any thread. */
WF_API WfResult wfReplayLogWrite(WfReplayLog log, const char* path);

/* One thread. The bytes are valid until the log is encoded again or destroyed. */
WF_API WfResult wfReplayLogEncode(WfReplayLog log, const uint8_t** bytes, size_t* size);

/* The solvers that it holds. Any thread. */
WF_API WfResult wfReplayLogGetParts(WfReplayLog log, WfParts* parts);

/* Any thread. */
WF_API WfResult wfReplayLogDestroy(WfReplayLog log);

/* ---- Checkpoints ---- */

/* An earlier state of one solver or world, which can restore it in place. The owner stores only
 * what has changed since, until the handle is destroyed. It may outlive its owner. */
typedef struct WfCheckpoint {
    uint64_t id;
} WfCheckpoint;

/* The last tick before the checkpoint. Any thread. */
WF_API WfResult wfCheckpointTick(WfCheckpoint checkpoint, uint64_t* tick);

/* Any thread. */
WF_API WfResult wfCheckpointDestroy(WfCheckpoint checkpoint);

/* Keeps a listener attached until it is destroyed. It may outlive the solver. */
typedef struct WfSubscription {
    uint64_t id;
} WfSubscription;

/* A solver or a world has returned to a checkpoint, or has loaded a save in place. */
typedef struct WfRestoreEvent {
    uint64_t tick; /* Its new tick count. */
    bool isRewind; /* The state is one that the replaced state came from. */
} WfRestoreEvent;

/* Runs inside the call that restores, on its thread. It may read and queue. */
typedef void (*WfRestoreListener)(const WfRestoreEvent* event, void* context);

/* A restore that another thread has begun may still call the listener. Any thread. */
WF_API WfResult wfSubscriptionDestroy(WfSubscription subscription);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
