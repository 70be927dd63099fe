/* The forest solver. */
#ifndef WILDFIRE_C_FOREST_H
#define WILDFIRE_C_FOREST_H

#include "device.h"
#include "state.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* Its units are metres, kilograms, seconds and degrees Celsius, and y is up. */
typedef struct WfForest {
    uint64_t id;
} WfForest;

typedef int32_t WfSpecies;
enum { WF_SPECIES_CONIFER = 0, WF_SPECIES_BROADLEAF = 1, WF_SPECIES_SHRUB = 2 };

typedef int32_t WfForestEventKind;
enum { WF_FOREST_LIT = 0, WF_FOREST_BURNT_OUT = 1, WF_FOREST_TREE_DEAD = 2, WF_FOREST_FELL = 3 };

/* The constants of the model, which ForestPhysics in wildfire/forest/settings.hpp documents. */
typedef struct WfForestPhysics {
    float pyrolysisStart;
    float pyrolysisFull;
    float burnRate;
    float windBoost;
    float windBoostSpeed;
    float charFloor;
    float charRate;
    float foliageDepth;
    float convection;
    float ownFlame;
    float coreWater;
    float moistureDamping;
    float conductivity;
    float breakingScale;
    float decayedTrunks; /* Fraction of the trees that topple once their trunk chars. */
    float flameTime;
    float flameTemperature;
    float flameDensity;
    float flameSize;
    float mixingLimit;
    float steamDamping;
    float radiantShare;
    float airCooling;
    float drag;
    float confinement;
    float gustiness;
    float maxFilterSize;
    float entrainment;
    float litterSpread;
    float litterWind;
    float surfacePlume;
    float firebrands; /* Brands shed for each kilogram burnt in crowns. */
} WfForestPhysics;

/* A field that is 0 is derived from the forest. */
typedef struct WfForestSettings {
    uint32_t structSize;
    float timeStep;
    float cellSize; /* Of the air. */
    int32_t cellsX;
    int32_t cellsY;
    int32_t cellsZ;
    float windX; /* Metres a second. */
    float windZ;
    float ambientTemperature;
    uint32_t seed;
    bool digests;
    WfForestPhysics physics; /* If all of its fields are 0, the default constants apply. */
} WfForestSettings;

/* A disc of ground and all above it, or the band that the disc sweeps along a line. */
typedef struct WfForestArea {
    float x;
    float z;
    float radius;
    float sweepX;
    float sweepZ;
} WfForestArea;

/* A stand of trees to grow, on a plot centred on the origin. */
typedef struct WfStandSettings {
    uint32_t structSize;
    float width;
    float length;
    float cover;
    float height;
    float broadleaves;
    float undergrowth;
    float shrubs;
    float moisture;
    float slope;
    float hills;
    uint32_t seed;
    float litterMoisture;          /* If negative, it is a quarter of the trees' moisture. */
    const WfForestArea* clearings; /* No crown reaches into these. */
    size_t clearingCount;
} WfStandSettings;

typedef struct WfTreePlan {
    WfSpecies species;
    float moisture;
    float foliageMass; /* If negative, it is derived from the trunk's size. */
} WfTreePlan;

/* A module's root, or the far end of a branch. */
typedef struct WfNodePlan {
    uint32_t tree;
    uint32_t module;
    int32_t parent; /* A node of the same module, or -1 for its root. */
    WfVector3 position;
    float radius;
    bool leaves;
} WfNodePlan;

/* A negative value is absent: a change keeps that one, and a forest has had none set. To change one
 * value, start from wfDefaultForestWeather. */
typedef struct WfForestWeather {
    float rain;     /* mm/h. */
    float humidity; /* Percent. */
    float timeLag;  /* Seconds. */
} WfForestWeather;

typedef struct WfForestEvent {
    WfForestEventKind kind;
    uint32_t module;
    uint32_t tree;
} WfForestEvent;

/* Owned by the library. The totals are those after the tick. */
typedef struct WfForestTick {
    uint32_t structSize;
    uint64_t tick;
    const WfForestEvent* events;
    size_t eventCount;
    uint64_t digest; /* 0 unless the settings ask for digests. */
    double time;
    double mass;
    double burnt;
    double evaporated;
    double fallen;
    double litterBurnt;
    double watts;
    uint32_t burningModules;
    uint32_t standingModules;
    uint32_t burningPatches;
    uint32_t deadTrees;
    double gpuMicroseconds; /* The mean over the ticks of its submission; 0 if not measured. */
} WfForestTick;

typedef struct WfForestInfo {
    uint32_t structSize;
    uint32_t trees;
    uint32_t modules;
    uint32_t branches;
    uint64_t tickCount;
    int32_t ticksInFlight;
    float timeStep;
} WfForestInfo;

/* Memory in use, in bytes. */
typedef struct WfForestMemory {
    uint32_t structSize;
    uint64_t state;
    uint64_t changes;
} WfForestMemory;

/* A truncated cone, as it was before any fire. */
typedef struct WfBranch {
    WfVector3 from;
    WfVector3 to;
    float fromRadius;
    float toRadius;
    uint32_t module;
    uint32_t tree;
    bool leaves;
} WfBranch;

typedef struct WfModuleState {
    float radiusScale; /* The ratio of its current radii to the initial ones. */
    float foliageLeft;
    float woodTemperature;
    float foliageTemperature;
    float mass;
    float water;
    bool burning;
    bool standing;
} WfModuleState;

/* The pose of a module that has broken off. Its points rotate about its centre. */
typedef struct WfFallenModule {
    uint32_t module;
    WfVector3 centre;
    WfVector3 axis; /* A horizontal unit vector. */
    float angle;    /* Radians about the axis, by the right-hand rule. */
} WfFallenModule;

typedef struct WfAirSample {
    WfVector3 velocity;
    float temperature;
    float smoke;
    float vapour;
} WfAirSample;

typedef struct WfLitterSample {
    float load;  /* Dry kg/m2. */
    float water; /* kg/m2. */
    bool burning;
} WfLitterSample;

/* Any thread. */
WF_API WfResult wfDefaultForestSettings(WfForestSettings* settings, size_t size);

/* Any thread. */
WF_API WfResult wfDefaultStandSettings(WfStandSettings* stand, size_t size);

/* A change that keeps every value. Any thread. */
WF_API WfResult wfDefaultForestWeather(WfForestWeather* weather, size_t size);

/* From the host's own trees. `settings` may be NULL, here and in the next three. Any thread. */
WF_API WfResult wfForestCreate(WfDevice device, const WfTreePlan* trees, size_t treeCount,
                               const WfNodePlan* nodes, size_t nodeCount,
                               const WfForestSettings* settings, WfForest* forest);

/* Any thread. */
WF_API WfResult wfForestCreateStand(WfDevice device, const WfStandSettings* stand,
                                    const WfForestSettings* settings, WfForest* forest);

/* From the text of an ASCII PLY file. It takes only the trees and the ground; for the header's
 * settings and ignitions, use wfForestCreateFromPlyScenario. Any thread. */
WF_API WfResult wfForestCreateFromPly(WfDevice device, const char* text,
                                      const WfForestSettings* settings, WfForest* forest);

/* The same from the bytes of a PLY file, which may be binary. Any thread. */
WF_API WfResult wfForestCreateFromPlyBytes(WfDevice device, const uint8_t* bytes, size_t size,
                                           const WfForestSettings* settings, WfForest* forest);

/* As wfForestCreateFromPlyBytes, but it queues the ignitions and burners in the file's header, and
 * uses the header's settings if `settings` is NULL. Any thread. */
WF_API WfResult wfForestCreateFromPlyScenario(WfDevice device, const uint8_t* bytes, size_t size,
                                              const WfForestSettings* settings, WfForest* forest);

/* The settings in a PLY file's header. Set `settings->structSize` first. Any thread. */
WF_API WfResult wfForestReadPlySettings(const uint8_t* bytes, size_t size,
                                        WfForestSettings* settings);

/* A built-in scenario, with its ignition queued. Its size is fixed, so `scenario` may give only a
 * seed. Of `settings`, which may be NULL, only `physics` and the boolean options are used. Any
 * thread. */
WF_API WfResult wfForestCreateScenario(WfDevice device, const char* name,
                                       const WfScenarioSettings* scenario,
                                       const WfForestSettings* settings, WfForest* forest);

/* One thread, for the save. */
WF_API WfResult wfForestLoad(WfDevice device, WfSave save, WfForest* forest);

/* Waits for every submitted tick. One thread. */
WF_API WfResult wfForestSave(WfForest forest, WfSave save);

/* Any thread. */
WF_API WfResult wfForestDestroy(WfForest forest);

/* Lights an area, up to a height above the ground. Any thread. */
WF_API WfResult wfForestQueueIgnition(WfForest forest, const WfForestArea* area, float height,
                                      const WfSchedule* when);

/* A flame with an external fuel supply, such as a campfire. Any thread. */
WF_API WfResult wfForestQueueBurner(WfForest forest, const WfVector3* position, float watts,
                                    float seconds, const WfSchedule* when);

/* Adds water, in litres per square metre. Any thread. */
WF_API WfResult wfForestQueueWater(WfForest forest, const WfForestArea* area, float litres,
                                   const WfSchedule* when);

/* Any thread. */
WF_API WfResult wfForestQueueFelling(WfForest forest, const WfForestArea* area, bool clearsLitter,
                                     const WfSchedule* when);

/* Any thread. */
WF_API WfResult wfForestQueueWind(WfForest forest, float x, float z, const WfSchedule* when);

/* Any thread. */
WF_API WfResult wfForestQueueWeather(WfForest forest, const WfForestWeather* weather,
                                     const WfSchedule* when);

/* As of the last tick submitted. One thread. */
WF_API WfResult wfForestGetWeather(WfForest forest, WfForestWeather* weather);

/* Applies the changes that are due, steps and waits. `tick` may be NULL. One thread. The result is
 * valid until this solver's next Tick, Poll, Wait or Destroy. */
WF_API WfResult wfForestTick(WfForest forest, const WfForestTick** tick);

/* As wfFireSubmit. One thread. */
WF_API WfResult wfForestSubmit(WfForest forest, int32_t ticks);

/* As wfFirePoll. One thread. The result is valid as wfForestTick's is. */
WF_API WfResult wfForestPoll(WfForest forest, const WfForestTick** tick);

/* As wfFireWait. One thread. The result is valid as wfForestTick's is. */
WF_API WfResult wfForestWait(WfForest forest, const WfForestTick** tick);

/* One thread. */
WF_API WfResult wfForestInfo(WfForest forest, WfForestInfo* info);

/* One thread. */
WF_API WfResult wfForestBranches(WfForest forest, WfBranch* branches, size_t capacity,
                                 size_t* count);

/* The centre of each module before any fall, about which it rotates. One thread. */
WF_API WfResult wfForestGetModuleCentres(WfForest forest, WfVector3* centres, size_t capacity,
                                         size_t* count);

/* Waits. One thread. */
WF_API WfResult wfForestModules(WfForest forest, WfModuleState* modules, size_t capacity,
                                size_t* count);

/* Waits, and gives the positions of the firebrands in the air. One thread. */
WF_API WfResult wfForestGetFirebrands(WfForest forest, WfVector3* positions, size_t capacity,
                                      size_t* count);

/* Waits, and gives the modules that are falling or lie on the ground. One thread. */
WF_API WfResult wfForestGetFallenModules(WfForest forest, WfFallenModule* modules, size_t capacity,
                                         size_t* count);

/* Waits, and fills a sample for each position. One thread. */
WF_API WfResult wfForestAir(WfForest forest, const WfVector3* positions, size_t count,
                            WfAirSample* samples, size_t capacity);

/* Waits, and fills a sample of the ground under each position. One thread. */
WF_API WfResult wfForestGetLitter(WfForest forest, const WfVector3* positions, size_t count,
                                  WfLitterSample* samples, size_t capacity);

/* Waits. One thread. */
WF_API WfResult wfForestDigest(WfForest forest, uint64_t* digest);

/* One thread. */
WF_API WfResult wfForestGetMemory(WfForest forest, WfForestMemory* memory);

/* One thread. */
WF_API WfResult wfForestCreateRecorder(WfForest forest, const char* name, WfRecorder* recorder);

/* Reruns the log's forest up to the first tick that differs. Any thread. */
WF_API WfResult wfForestReplay(WfDevice device, WfReplayLog log, WfReplayResult* result);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
