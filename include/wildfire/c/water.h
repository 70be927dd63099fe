/* The water solver. */
#ifndef WILDFIRE_C_WATER_H
#define WILDFIRE_C_WATER_H

#include "device.h"
#include "state.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* Its units are metres and seconds, y is up, and a tick is 1/60 s. 2D objects use x and y. */
typedef struct WfWater {
    uint64_t id;
} WfWater;

typedef int32_t WfWaterShape;
enum { WF_WATER_BOX = 0, WF_WATER_CYLINDER = 1, WF_WATER_QUAD = 2, WF_WATER_CIRCLE = 3 };

typedef int32_t WfWaterQuality;
enum { WF_QUALITY_LOW = 0, WF_QUALITY_MEDIUM = 1, WF_QUALITY_HIGH = 2, WF_QUALITY_ULTRA = 3 };

typedef int32_t WfIdleMode;
enum { WF_IDLE_CALM = 0, WF_IDLE_SINE = 1, WF_IDLE_CHOP = 2, WF_IDLE_STORM = 3, WF_IDLE_RIVER = 4 };

typedef int32_t WfHullShape;
enum {
    WF_HULL_BOX = 0,
    WF_HULL_SPHERE = 1,
    WF_HULL_CYLINDER = 2,
    WF_HULL_CONVEX = 3,
    WF_HULL_RECTANGLE = 4, /* 2D, as are the next two. */
    WF_HULL_CIRCLE = 5,
    WF_HULL_POLYGON = 6,
    WF_HULL_MESH = 7 /* `triangles` of `points`, in 3D. Only for a solid. */
};

typedef int32_t WfEmitterProfile;
enum {
    WF_EMITTER_LIFT = 0,
    WF_EMITTER_EXPLOSION = 1,
    WF_EMITTER_CURRENT = 2,
    WF_EMITTER_VORTEX = 3,
    WF_EMITTER_CUSTOM = 4
};

typedef int32_t WfWaterThing;
enum { WF_THING_FLOATER = 0, WF_THING_SOLID = 1, WF_THING_EMITTER = 2 };

typedef int32_t WfWaterEventKind;
enum { WF_WATER_EVENT_ENTERED = 0, WF_WATER_EVENT_OCCUPIED = 1, WF_WATER_EVENT_EXITED = 2 };

typedef struct WfQuaternion {
    float x;
    float y;
    float z;
    float w;
} WfQuaternion;

typedef struct WfTransform {
    WfVector3 position;
    WfQuaternion rotation;
    WfVector3 scale;
} WfTransform;

typedef struct WfLayerFilter {
    uint32_t layers; /* The layers that the object is on. */
    uint32_t mask;   /* The layers that it ignores. */
} WfLayerFilter;

typedef struct WfWaterSettings {
    uint32_t structSize;
    float gravity;
    int32_t latency;
    int32_t threads;
    bool exact; /* Ripples reach the forces after `latency` ticks: the same on every machine. */
    bool digests;
    uint16_t padding; /* Ignored. */
    bool timing;      /* Measures `gpuMicroseconds` in wfWaterPoll and wfWaterWait. */
} WfWaterSettings;

typedef struct WfWaterBody {
    uint32_t structSize;
    WfWaterShape shape;
    const char* name;
    WfVector2 size;
    float depth;
    WfTransform transform;
    WfWaterQuality quality;
    float readbackRate; /* If negative, the quality tier's rate. */
    WfIdleMode idleMode;
    WfVector2 flow;
    WfVector2 wind;
    float waveSpeed;
    float waveScale;
    float waveLength;
    float damping;
    float buoyancy;
    float drag;
    float wakeStrength;
    float foamStrength;
    WfLayerFilter collision;
    WfLayerFilter linkFilter;
    float linkBlendWidth;
    float linkWaveTransfer;
    float linkFlowTransfer;
    float coastWaveReflection;
    float coastWaveDamping;
    float coastCutoffSoftness;
} WfWaterBody;

typedef struct WfHull {
    uint32_t structSize;
    WfHullShape shape;
    const WfVector3* points; /* Instead of `size`, for a convex hull, a polygon or a mesh. */
    size_t pointCount;
    WfVector3 size;
    WfTransform transform;
    const uint32_t* triangles; /* For a mesh: three indices into `points` for each triangle. */
    size_t indexCount;
    float wallThickness; /* Above 0, a floater's hull is a shell that is open towards its +y. */
} WfHull;

typedef struct WfMotion {
    WfVector3 position;
    WfQuaternion rotation;
    WfVector3 velocity;
    WfVector3 angularVelocity;
} WfMotion;

/* A rigid body of the host's physics engine. The solver pushes it, but never moves it. */
typedef struct WfFloater {
    uint32_t structSize;
    uint32_t id; /* Chosen by the host. Queueing the same id replaces the floater. */
    const WfHull* hulls;
    size_t hullCount;
    float density; /* Relative to water. */
    float mass;    /* As the engine has it; at 0 it follows from the density. */
    WfMotion motion;
    WfLayerFilter collision;
    WfVector3 centreOfMass;
    bool hasCentreOfMass; /* If not, `centreOfMass` must be 0, and the hulls' centroid is used. */
    uint32_t padding;     /* Ignored. */
    WfVector3 drag; /* Multiplies the drag along the local axes. If all 0, it follows the hulls. */
    float angularDrag; /* Multiplies the drag on rotation. 0 selects the default, which is 1. */
    float flooded;     /* The fraction of its open hulls that water fills. Each tick updates it. */
    bool sensor;       /* It only gets events, and has no force or wake. */
} WfFloater;

typedef struct WfFloaterMove {
    uint32_t id;
    WfMotion motion;
} WfFloaterMove;

/* A static shape. Through the surface it is a coast, and under it a shallow. */
typedef struct WfWaterSolid {
    uint32_t structSize;
    uint32_t id;
    const WfHull* hull;
    WfLayerFilter collision;
} WfWaterSolid;

typedef struct WfWaterEmitter {
    uint32_t structSize;
    uint32_t id;
    const WfVector3* vectors;
    size_t vectorCount;
    WfEmitterProfile profile;
    WfVector3 position;
    float radius;
    float strength;
    float falloff;
    float duration;
    float interval;
    WfLayerFilter collision;
    bool planar;
    bool pulse;
    bool affectBodies;
    bool affectWater;
    bool enabled;
} WfWaterEmitter;

typedef struct WfSplash {
    uint32_t structSize;
    WfVector3 position;
    float radius;
    float depth;
    float foam;
    float cavitation;
    WfLayerFilter collision;
    bool planar;
} WfSplash;

/* For the engine to apply over its next 1/60 s, in world axes. Weight is not in it. */
typedef struct WfFloaterForce {
    uint32_t floater;
    WfVector3 force;
    WfVector3 torque;
    float submerged;
} WfFloaterForce;

typedef struct WfWaterEvent {
    WfWaterEventKind kind;
    uint32_t body;
    uint32_t floater;
} WfWaterEvent;

typedef struct WfWaterProbe {
    WfVector3 position;
    bool planar;
} WfWaterProbe;

typedef struct WfWaterSample {
    int32_t body; /* -1 on land; the other fields are then undefined. */
    float height;
    WfVector3 normal;
    WfVector3 velocity;
    float ripple;
    float foam;
    float cavitation;
} WfWaterSample;

/* Owned by the library. */
typedef struct WfWaterTick {
    uint32_t structSize;
    uint32_t awakeBodies;
    uint64_t tick;
    const WfFloaterForce* forces;
    size_t forceCount;
    const WfWaterEvent* events;
    size_t eventCount;
    const WfWaterSample* watched;
    size_t watchedCount;
    uint64_t digest; /* 0 unless the settings ask for digests. */
    uint32_t ignoredChanges;
    double gpuMicroseconds; /* The mean over the ticks of its submission; 0 if not measured. */
    uint32_t awakeFlowTiles;
} WfWaterTick;

typedef struct WfWaterInfo {
    uint32_t structSize;
    uint32_t bodies; /* Includes the indices of removed bodies. */
    uint32_t floaters;
    uint32_t solids;
    uint64_t tickCount;
    int32_t ticksInFlight;
} WfWaterInfo;

/* Memory in use, in bytes. */
typedef struct WfWaterMemory {
    uint32_t structSize;
    uint64_t state;
    uint64_t transfers;
    uint64_t checkpoints;
} WfWaterMemory;

/* Any thread. */
WF_API WfResult wfDefaultWaterSettings(WfWaterSettings* settings, size_t size);

/* The defaults of 2D water differ from those of 3D. Any thread. */
WF_API WfResult wfDefaultWaterBody(bool planar, WfWaterBody* body, size_t size);

/* Any thread. */
WF_API WfResult wfDefaultHull(WfHull* hull, size_t size);

/* It has no hull yet. Any thread. */
WF_API WfResult wfDefaultFloater(WfFloater* floater, size_t size);

/* It has no hull yet. Any thread. */
WF_API WfResult wfDefaultWaterSolid(WfWaterSolid* solid, size_t size);

/* Any thread. */
WF_API WfResult wfDefaultWaterEmitter(WfWaterEmitter* emitter, size_t size);

/* Any thread. */
WF_API WfResult wfDefaultSplash(WfSplash* splash, size_t size);

/* Bodies are identified by their indices in this list. `settings` may be NULL, here and in the next
 * three. Any thread. */
WF_API WfResult wfWaterCreate(WfDevice device, const WfWaterBody* bodies, size_t count,
                              const WfWaterSettings* settings, WfWater* water);

/* From the text of a .scn scene, with its objects. Its root_of paths are resolved as for a file in
 * the working directory. Any thread. */
WF_API WfResult wfWaterCreateFromScn(WfDevice device, const char* text,
                                     const WfWaterSettings* settings, WfWater* water);

/* From a .scn file, against whose path its root_of paths are resolved. Any thread. */
WF_API WfResult wfWaterCreateFromScnFile(WfDevice device, const char* path,
                                         const WfWaterSettings* settings, WfWater* water);

/* Any thread. */
WF_API WfResult wfWaterCreateScenario(WfDevice device, const char* name,
                                      const WfScenarioSettings* scenario,
                                      const WfWaterSettings* settings, WfWater* water);

/* One thread, for the save. */
WF_API WfResult wfWaterLoad(WfDevice device, WfSave save, WfWater* water);

/* Waits for every submitted tick. One thread. */
WF_API WfResult wfWaterSave(WfWater water, WfSave save);

/* Keeps the state after the last tick submitted, with the queue. It does not wait. One thread. */
WF_API WfResult wfWaterCreateCheckpoint(WfWater water, WfCheckpoint* checkpoint);

/* All checkpoints stay valid. No tick may be in flight. One thread. */
WF_API WfResult wfWaterRestoreCheckpoint(WfWater water, WfCheckpoint checkpoint);

/* Loads a save's water in place. It must have the same gravity, readback and latency. One
 * thread. */
WF_API WfResult wfWaterRestoreSave(WfWater water, WfSave save);

/* Calls `listener` after each restore. Any thread. */
WF_API WfResult wfWaterSubscribeToRestores(WfWater water, WfRestoreListener listener, void* context,
                                           WfSubscription* subscription);

/* Any thread. */
WF_API WfResult wfWaterDestroy(WfWater water);

/* Sets the floaters' current poses and velocities. Queues all of the moves or none. Any thread. */
WF_API WfResult wfWaterQueueMoves(WfWater water, const WfFloaterMove* moves, size_t count,
                                  const WfSchedule* when);

/* Any thread. */
WF_API WfResult wfWaterQueueFloater(WfWater water, const WfFloater* floater,
                                    const WfSchedule* when);

/* Any thread. */
WF_API WfResult wfWaterQueueSolid(WfWater water, const WfWaterSolid* solid, const WfSchedule* when);

/* Any thread. */
WF_API WfResult wfWaterQueueEmitter(WfWater water, const WfWaterEmitter* emitter,
                                    const WfSchedule* when);

/* Any thread. */
WF_API WfResult wfWaterQueueSplash(WfWater water, const WfSplash* splash, const WfSchedule* when);

/* Any thread. */
WF_API WfResult wfWaterQueueRemoval(WfWater water, WfWaterThing kind, uint32_t id,
                                    const WfSchedule* when);

/* Waves, flow and drag push less far from the camera. NULL is no camera. Any thread. */
WF_API WfResult wfWaterQueueCamera(WfWater water, const WfVector3* position,
                                   const WfSchedule* when);

/* Changes a body, keeping its ripples. Its quality, and whether it is 2D, must stay. Any thread. */
WF_API WfResult wfWaterQueueBody(WfWater water, uint32_t index, const WfWaterBody* body,
                                 const WfSchedule* when);

/* Puts a body with no ripples at `index`, below 1,024, in place of any that is there. Indices that
 * this skips count as removed. Any thread. */
WF_API WfResult wfWaterQueueNewBody(WfWater water, uint32_t index, const WfWaterBody* body,
                                    const WfSchedule* when);

/* Frees a body's cells. The others keep their indices. Any thread. */
WF_API WfResult wfWaterQueueBodyRemoval(WfWater water, uint32_t index, const WfSchedule* when);

/* Whether `index` has a body that is not removed, as of the last tick submitted. One thread. */
WF_API WfResult wfWaterHasBody(WfWater water, uint32_t index, bool* hasBody);

/* Applies the changes that are due, computes the forces and starts the ripples. `tick` may be
 * NULL. One thread. The result is valid until this solver's next Tick, Poll, Wait or Destroy. */
WF_API WfResult wfWaterTick(WfWater water, const WfWaterTick** tick);

/* As wfFireSubmit. One thread. */
WF_API WfResult wfWaterSubmit(WfWater water, int32_t ticks);

/* As wfFirePoll. One thread. The result is valid as wfWaterTick's is. */
WF_API WfResult wfWaterPoll(WfWater water, const WfWaterTick** tick);

/* As wfFireWait. One thread. The result is valid as wfWaterTick's is. */
WF_API WfResult wfWaterWait(WfWater water, const WfWaterTick** tick);

/* Every tick from now on reports these probes, without waiting. One thread. */
WF_API WfResult wfWaterWatch(WfWater water, const WfWaterProbe* probes, size_t count);

/* One thread. */
WF_API WfResult wfWaterInfo(WfWater water, WfWaterInfo* info);

/* One thread. What it points to is valid until the next Body, Floater or Solid of this solver, and
 * until its next tick is started. */
WF_API WfResult wfWaterBody(WfWater water, uint32_t index, WfWaterBody* body);

/* `index` counts in ascending order of id. The hulls are the library's, and so may be larger
 * than your WfHull: each lies `structSize` bytes after the one before. One thread. It is valid as
 * wfWaterBody's result is. */
WF_API WfResult wfWaterFloater(WfWater water, uint32_t index, WfFloater* floater);

/* The same for a solid. One thread. It is valid as wfWaterBody's result is. */
WF_API WfResult wfWaterSolid(WfWater water, uint32_t index, WfWaterSolid* solid);

/* Waits, and fills a sample for each probe. One thread. */
WF_API WfResult wfWaterQuery(WfWater water, const WfWaterProbe* probes, size_t count,
                             WfWaterSample* samples, size_t capacity);

/* Waits, and reads a body's ripples row by row, in 2^-18 m. `columns` may be NULL. One thread. */
WF_API WfResult wfWaterHeights(WfWater water, uint32_t body, int32_t* columns, int32_t* heights,
                               size_t capacity, size_t* count);

/* Waits. One thread. */
WF_API WfResult wfWaterDigest(WfWater water, uint64_t* digest);

/* One thread. */
WF_API WfResult wfWaterGetMemory(WfWater water, WfWaterMemory* memory);

/* The water needs `exact`. One thread. */
WF_API WfResult wfWaterCreateRecorder(WfWater water, const char* name, WfRecorder* recorder);

/* Reruns the log's water up to the first tick that differs. Any thread. */
WF_API WfResult wfWaterReplay(WfDevice device, WfReplayLog log, WfReplayResult* result);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
