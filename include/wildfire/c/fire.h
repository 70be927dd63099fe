/* The fire solver. */
#ifndef WILDFIRE_C_FIRE_H
#define WILDFIRE_C_FIRE_H

#include "device.h"
#include "fire_materials.h"
#include "state.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

typedef struct WfFire {
    uint64_t id;
} WfFire;

/* Where the samples of a wind field lie. Each covers a square of columns. */
typedef struct WfWindFieldLayout {
    int32_t width; /* In samples. */
    int32_t height;
    int32_t spacing; /* Cells along the side of a sample, at least 1. */
    int32_t originX; /* The first sample's first cell; in world coordinates, with a world origin. */
    int32_t originY;
} WfWindFieldLayout;

/* Local winds that the preset "natural" adds to the uniform one. */
typedef struct WfWindField {
    WfWindFieldLayout layout;
    const WfVector2* winds; /* One for each sample, at x + y * width. */
    size_t windCount;
} WfWindField;

/* docs/fire.md has the formula. */
typedef struct WfFireRules {
    uint32_t structSize;
    int32_t keep;
    int32_t radiant;
    int32_t contact;
    int32_t contactCap;
    int32_t quench;
    int32_t evaporation;
    int32_t ignition;
    int32_t wetIgnition;
    int32_t dryPressure;
    int32_t wetPressure;
    int32_t burnHeat;
    int32_t sideChance;
    int32_t upChance;
    int32_t downChance;
    int32_t windEffect;
    int32_t burnRate[4];
    int32_t smokeYield;
    int32_t smokeFade;
    int32_t steamHeat;
    int32_t steamYield;
    int32_t steamFade;
    int32_t gasSpread;
    int32_t gasDrift;
    int32_t burnAsh;
    int32_t smokeAsh;
    int32_t ashDrift;
    int32_t taintFade;
    bool staysAlight;
    int32_t submergedQuench;

    /* The terms of the preset "natural"; see docs/natural-fire.md. */
    bool materialSpread;
    bool diagonals;
    bool hotAir;
    bool oxygen;
    bool indoorSmoke;
    bool burnThrough;
    int32_t emberRate;
    int32_t windSpeedup;
    int32_t slopeEffect;
    int32_t drying;
    int32_t rain;
    int32_t humidity;
    int32_t spreadBudget;
} WfFireRules;

typedef struct WfFireSettings {
    uint32_t structSize;
    WfSize size;
    uint32_t seed;
    WfVector2 wind;           /* The direction of travel. Length 1 is full wind. */
    const WfFireRules* rules; /* NULL is the default preset. */

    /* The initial contents: `cellCount` values each, or NULL for zeros. */
    const uint16_t* cells;
    const uint32_t* materials;
    const uint16_t* transportWords;
    size_t cellCount;

    bool transport;    /* If false, there is no smoke, steam, ash or material. */
    bool fullDispatch; /* Visits every tile, with the same results. */
    bool cellDeltas;
    bool allTransportDeltas; /* Smoke and steam as well as ash. Consequences need it. */
    bool digests;

    /* With `hasWorldOrigin`, the grid is a movable window on an unbounded world, and this is the
     * world position of cell 0. Each coordinate is within 2^30 of 0. */
    WfPosition worldOrigin;
    bool hasWorldOrigin;

    bool timing; /* Measures WfFireTick's `gpuMicroseconds`. */

    /* For the preset "natural". The table may be destroyed once the fire is created. */
    WfFireMaterials fireMaterials; /* Null is the built-in table. */
    const WfWindField* windField;  /* NULL is calm. */
} WfFireSettings;

/* Bit flags: which fields of a WfFireChange replace the cell's values. */
typedef int32_t WfFireSet;
enum {
    WF_SET_CELL = 1,
    WF_SET_WATER = 2,
    WF_SET_FUEL = 4,
    WF_SET_HEAT = 8,
    WF_SET_FLAMMABILITY = 16,
    WF_SET_HEAT_LOSS = 32,
    WF_SET_TERRAIN = 64,
    WF_SET_MATERIAL = 128
};

/* A change to one cell. Zeroed, it changes nothing. A `set...` field applies if its bit is in
 * `set`; one that is not 0 without its bit is an error. */
typedef struct WfFireChange {
    uint32_t cell;
    WfFireSet set;
    uint32_t setMaterial;
    uint16_t setCell;
    uint8_t addHeat;
    uint8_t addFuel;
    uint8_t setWater;
    uint8_t setFuel;
    uint8_t setHeat;
    uint8_t setFlammability;
    uint8_t setHeatLoss;
    bool setTerrain;
    uint8_t addAsh;
    uint8_t removeAsh;
    uint8_t ashContamination;
    uint8_t addSmoke;
    uint8_t removeSmoke;
    uint8_t smokeContamination;
    uint32_t reserved; /* Must be 0. */
} WfFireChange;

/* A cell, or a transport word, that differs from what it was after the previous tick. */
typedef struct WfDelta {
    uint32_t index;
    uint16_t before;
    uint16_t after;
} WfDelta;

typedef struct WfFireSample {
    uint16_t cell;
    uint16_t transport;
    uint32_t material;
} WfFireSample;

/* The values of a box, with x varying fastest. Each list has a value for every cell, or none. */
typedef struct WfFireBox {
    WfBox box;
    const uint16_t* cells;
    size_t cellCount;
    const uint32_t* materials;
    size_t materialCount;
    const uint16_t* transport;
    size_t transportCount;
} WfFireBox;

/* Whether a tick's deltas include what a box write replaced. */
typedef int32_t WfBoxDeltas;
enum {
    WF_BOX_DELTAS_OMIT = 0,  /* A delta's `before` is the written value. */
    WF_BOX_DELTAS_REPORT = 1 /* As for a change to each cell, and about as slow. */
};

/* A box write that a tick applied. */
typedef struct WfFireBoxWrite {
    WfFireBox values;
    WfBoxDeltas deltas;
    uint64_t precedingChangeCount; /* This many of the tick's changes applied before it. */
} WfFireBoxWrite;

/* Owned by the library. Its lists are the solver's own memory, not copies. */
typedef struct WfFireTick {
    uint32_t structSize;
    uint32_t burningCells;
    uint64_t tick; /* The first is 1. */
    const WfDelta* cells;
    size_t cellCount;
    const WfDelta* transport;
    size_t transportCount;
    const WfFireSample* watched;
    size_t watchedCount;
    uint64_t digest;     /* 0 unless the settings ask for digests. */
    uint32_t awakeTiles; /* 0 once nothing can happen until a change is queued. */

    /* In the order applied. To keep a copy of the grid, apply the window move, then those with
     * WF_BOX_DELTAS_OMIT, and then the deltas. */
    const WfFireBoxWrite* boxes;
    size_t boxCount;

    /* What a window move left behind, in up to three boxes in world coordinates. */
    const WfFireBox* departed;
    size_t departedCount;

    /* Before the tick and after it; zero without a world origin. Every index, and each of `boxes`,
     * refers to the window after it. */
    WfPosition previousWorldOrigin;
    WfPosition worldOrigin;

    /* Those of this tick. */
    WfVector2 wind;
    WfWindField windField;

    double gpuMicroseconds; /* The mean over the ticks of its submission; 0 if not measured. */
} WfFireTick;

/* As of the last tick submitted. */
typedef struct WfFireInfo {
    uint32_t structSize;
    WfSize size;
    uint64_t tickCount;
    WfVector2 wind;
    int32_t ticksInFlight;
} WfFireInfo;

typedef struct WfFireCounts {
    uint32_t structSize;
    uint64_t burningCells;
    uint64_t hotCells;
    uint64_t wetCells;
    uint64_t fuel;
    uint64_t smoke;
    uint64_t steam;
    uint64_t ash;
    uint64_t taintedAsh;
} WfFireCounts;

/* Memory in use on the device and the host, in bytes. */
typedef struct WfFireMemory {
    uint32_t structSize;
    uint64_t state;
    uint64_t deltas;
    uint64_t changes;
    uint64_t checkpoints;
} WfFireMemory;

/* Fills a flag for each cell: whether it burns under `rules`. Any thread. */
WF_API WfResult wfCellsAreBurning(const WfFireRules* rules, const uint16_t* cells, size_t count,
                                  bool* flags);

/* Any thread. */
WF_API WfResult wfDefaultFireSettings(WfFireSettings* settings, size_t size);

/* `preset` is "wildfire", "natural", "classic" or "outline"; NULL is the first. Any thread. */
WF_API WfResult wfDefaultFireRules(const char* preset, WfFireRules* rules, size_t size);

/* Any thread. */
WF_API WfResult wfFireCreate(WfDevice device, const WfFireSettings* settings, WfFire* fire);

/* A built-in scenario, already lit. Of `settings`, which may be NULL, the size, seed, wind and
 * contents are ignored, and null fire materials or wind field are the scenario's. Any thread. */
WF_API WfResult wfFireCreateScenario(WfDevice device, const char* name,
                                     const WfScenarioSettings* scenario,
                                     const WfFireSettings* settings, WfFire* fire);

/* One thread, for the save. */
WF_API WfResult wfFireLoad(WfDevice device, WfSave save, WfFire* fire);

/* Waits for every submitted tick. One thread. */
WF_API WfResult wfFireSave(WfFire fire, WfSave save);

/* Any thread. */
WF_API WfResult wfFireDestroy(WfFire fire);

/* Queues all of the changes or none. Any thread. */
WF_API WfResult wfFireQueue(WfFire fire, const WfFireChange* changes, size_t count,
                            const WfSchedule* when);

/* Any thread. */
WF_API WfResult wfFireQueueWind(WfFire fire, float x, float y, const WfSchedule* when);

/* Replaces the wind field; NULL is calm. Any thread. */
WF_API WfResult wfFireQueueWindField(WfFire fire, const WfWindField* windField,
                                     const WfSchedule* when);

/* Rain and humidity are rules. Any thread. */
WF_API WfResult wfFireQueueRules(WfFire fire, const WfFireRules* rules, const WfSchedule* when);

/* Applies the changes that are due, steps and waits. `tick` may be NULL. One thread. The result is
 * valid until this solver's next Tick, Poll, Wait or Destroy. */
WF_API WfResult wfFireTick(WfFire fire, const WfFireTick** tick);

/* Starts 1 to 4,096 ticks, without waiting. One thread. */
WF_API WfResult wfFireSubmit(WfFire fire, int32_t ticks);

/* Collects the oldest tick in flight, or gives NULL if it has not finished. One thread. The result
 * is valid as wfFireTick's is. */
WF_API WfResult wfFirePoll(WfFire fire, const WfFireTick** tick);

/* Like wfFirePoll, but blocks. One thread. The result is valid as wfFireTick's is. */
WF_API WfResult wfFireWait(WfFire fire, const WfFireTick** tick);

/* The indices, ascending, of the cells whose last fuel the fire consumed in the tick that the
 * latest Tick, Poll or Wait gave; none if it gave no fire tick. A cell that a change emptied,
 * removed or replaced is not among them. One thread. The list is valid until this is called again.
 */
WF_API WfResult wfFireFindBurntOutCells(WfFire fire, const uint32_t** indices, size_t* count);

/* The changes that the same tick applied, in order. One thread. The list is valid until this is
 * called again. */
WF_API WfResult wfFireGetTickChanges(WfFire fire, const WfFireChange** changes, size_t* count);

/* As of the last tick submitted. `size` is that of the struct. One thread. */
WF_API WfResult wfFireGetRules(WfFire fire, WfFireRules* rules, size_t size);

/* Creates a handle to the fire's table, as after a load. Destroy it as any other. One thread. */
WF_API WfResult wfFireGetFireMaterials(WfFire fire, WfFireMaterials* table);

/* One thread. */
WF_API WfResult wfFireGetMemory(WfFire fire, WfFireMemory* memory);

/* Every tick submitted from now on reports these cells. One thread. */
WF_API WfResult wfFireWatch(WfFire fire, const uint32_t* indices, size_t count);

/* One thread. */
WF_API WfResult wfFireInfo(WfFire fire, WfFireInfo* info);

/* Waits, and reads a box with x varying fastest; NULL is the whole grid. One thread. */
WF_API WfResult wfFireCells(WfFire fire, const WfBox* box, uint16_t* cells, size_t capacity,
                            size_t* count);

/* The same for transport words. One thread. */
WF_API WfResult wfFireTransport(WfFire fire, const WfBox* box, uint16_t* words, size_t capacity,
                                size_t* count);

/* The same for material words. One thread. */
WF_API WfResult wfFireMaterials(WfFire fire, const WfBox* box, uint32_t* words, size_t capacity,
                                size_t* count);

/* Waits, and fills a sample for each index. One thread. */
WF_API WfResult wfFireQuery(WfFire fire, const uint32_t* indices, size_t count,
                            WfFireSample* samples, size_t capacity);

/* Waits. One thread. */
WF_API WfResult wfFireCounts(WfFire fire, WfFireCounts* counts);

/* Waits. One thread. */
WF_API WfResult wfFireDigest(WfFire fire, uint64_t* digest);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
