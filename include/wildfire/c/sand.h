/* The sand solver. */
#ifndef WILDFIRE_C_SAND_H
#define WILDFIRE_C_SAND_H

#include "device.h"
#include "state.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* x runs right and y runs down. A cell is the id of its material: 0 is empty and 1 is wall. */
typedef struct WfSand {
    uint64_t id;
} WfSand;

typedef int32_t WfSandBrush;
enum { WF_BRUSH_ROUND = 0, WF_BRUSH_BOX = 1 };

typedef struct WfSandPoint {
    int32_t x;
    int32_t y;
} WfSandPoint;

typedef struct WfSandSettings {
    uint32_t structSize;
    int32_t width;
    int32_t height;
    uint32_t seed;
    const char* materials; /* A set as TOML; NULL is the standard one. */
    const uint8_t* cells;  /* `cellCount` values, row by row from the top; NULL is empty. */
    size_t cellCount;
    bool sleep;
    bool digests;

    /* If not NULL, the grid is a movable window whose first cell is at this world position. It and
     * both sides must be multiples of 32. */
    const WfSandPoint* worldOrigin;
} WfSandSettings;

typedef struct WfSandRect {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} WfSandRect;

/* Owned by the library. */
typedef struct WfSandRectCells {
    WfSandRect rect;
    const uint8_t* cells; /* A material for each cell of `rect`, row by row. */
    size_t cellCount;
} WfSandRectCells;

/* Owned by the library. A word has a cell's material in its low byte, its shade and age in the
 * next, and its heat and its velocity or pressure in the high 32 bits. */
typedef struct WfSandRectWords {
    WfSandRect rect;
    const uint64_t* words; /* One for each cell of `rect`, row by row. */
    size_t wordCount;
} WfSandRectWords;

typedef struct WfSandTileDigest {
    WfSandRect rect;
    uint64_t digest;
} WfSandTileDigest;

/* A set of material ids. Id N is bit N % 32 of word N / 32. */
typedef struct WfSandIdSet {
    uint32_t bits[8];
} WfSandIdSet;

/* Paints a material along a line, or at a point if the two ends are equal. */
typedef struct WfSandStroke {
    int32_t fromX;
    int32_t fromY;
    int32_t toX;
    int32_t toY;
    int32_t radius;
    WfSandBrush brush;
    int32_t percent; /* 100 paints every cell, and less sprays. */
    uint8_t material;
    bool onlyEmpty;
} WfSandStroke;

/* Each component is -1 to 1, as a fraction of the top speed. */
typedef struct WfSandVelocity {
    float x;
    float y;
} WfSandVelocity;

typedef int32_t WfSandEffectKind;
enum {
    WF_EFFECT_TEMPERATURE = 0, /* Sets the temperature of the cells that conduct heat. */
    WF_EFFECT_VELOCITY = 1,    /* Sets the velocity of the cells that have momentum. */
    WF_EFFECT_BLAST = 2        /* Throws those away from the first point, and upwards. */
};

/* Applies to the cells that a stroke of the same shape covers. */
typedef struct WfSandEffect {
    WfSandEffectKind kind;
    int32_t fromX;
    int32_t fromY;
    int32_t toX;
    int32_t toY;
    int32_t radius;
    WfSandBrush brush;
    float temperature; /* In Celsius. `kind` selects this or one of the next two. */
    WfSandVelocity velocity;
    float strength; /* 0 to 1: a blast's speed, as a fraction of the top speed. */
} WfSandEffect;

/* Owned by the library. */
typedef struct WfSandTick {
    uint32_t structSize;
    uint32_t awakeTiles;
    uint64_t tick;
    const uint32_t* changedTiles; /* A bit for each tile of 32x32, row by row, lowest bit first. */
    size_t changedTileWords;
    int32_t tileColumns;
    int32_t tileRows;
    uint64_t digest;        /* 0 unless the settings ask for digests. */
    double gpuMicroseconds; /* The mean over the ticks of its submission; 0 if not measured. */
    const WfSandRectWords* departed; /* The tiles that left the window, in world coordinates. */
    size_t departedCount;
    WfSandPoint previousWorldOrigin; /* Both are 0 without a window. */
    WfSandPoint worldOrigin;
} WfSandTick;

typedef struct WfSandInfo {
    uint32_t structSize;
    int32_t width;
    int32_t height;
    int32_t materials;
    uint64_t tickCount;
    int32_t ticksInFlight;
} WfSandInfo;

/* Memory in use, in bytes. */
typedef struct WfSandMemory {
    uint32_t structSize;
    uint64_t state;
    uint64_t tables;
    uint64_t transfers;
    uint64_t checkpoints;
} WfSandMemory;

typedef struct WfSandMaterial {
    uint32_t structSize;
    uint32_t symbol; /* A Unicode code point. */
    const char* name;
    float glow;
    float opacity;
    uint8_t red;
    uint8_t green;
    uint8_t blue;

    /* The keys of docs/sand-physics.md. A temperature is in Celsius, or NaN if it is not set. */
    double conductivity;
    double cooling;
    double temperature;
    double maxTemperature;
    double minTemperature;
    double bounce;
    double push;
    int32_t capacity;
    uint8_t hotProduct;
    uint8_t coldProduct;
    bool heatSource;
    bool pressure;
    bool momentum;
} WfSandMaterial;

/* Any thread. */
WF_API WfResult wfDefaultSandSettings(WfSandSettings* settings, size_t size);

/* Any thread. */
WF_API WfResult wfSandCreate(WfDevice device, const WfSandSettings* settings, WfSand* sand);

/* Of `settings`, which may be NULL, only the materials, the world origin and the boolean options
 * are used. Any thread. */
WF_API WfResult wfSandCreateScenario(WfDevice device, const char* name,
                                     const WfScenarioSettings* scenario,
                                     const WfSandSettings* settings, WfSand* sand);

/* One thread, for the save. */
WF_API WfResult wfSandLoad(WfDevice device, WfSave save, WfSand* sand);

/* Waits for every submitted tick. One thread. */
WF_API WfResult wfSandSave(WfSand sand, WfSave save);

/* Any thread. */
WF_API WfResult wfSandDestroy(WfSand sand);

/* Queues all of the strokes or none. Any thread. */
WF_API WfResult wfSandQueue(WfSand sand, const WfSandStroke* strokes, size_t count,
                            const WfSchedule* when);

/* The same, but the strokes leave cells of the `excluded` materials as they are. Any thread. */
WF_API WfResult wfSandQueueFiltered(WfSand sand, const WfSandStroke* strokes, size_t count,
                                    const WfSandIdSet* excluded, const WfSchedule* when);

/* Writes a material to each cell of `rect`, which must lie inside the grid, in schedule order with
 * the strokes. `cells` is row by row, and is copied. Any thread. */
WF_API WfResult wfSandQueueRect(WfSand sand, const WfSandRect* rect, const uint8_t* cells,
                                size_t count, const WfSchedule* when);

/* The same for whole words, such as those of a tile that departed. Any thread. */
WF_API WfResult wfSandQueueWords(WfSand sand, const WfSandRect* rect, const uint64_t* words,
                                 size_t count, const WfSchedule* when);

/* A tick applies its effects after its strokes, writes and window moves. Any thread. */
WF_API WfResult wfSandQueueEffect(WfSand sand, const WfSandEffect* effect, const WfSchedule* when);

/* Moves the window, in schedule order with the strokes. The cells that enter are empty. Several
 * moves in one tick apply as one. Any thread. */
WF_API WfResult wfSandQueueWindowMove(WfSand sand, const WfSandPoint* worldOrigin,
                                      const WfSchedule* when);

/* As of the last tick submitted. WF_INVALID_STATE without a window. One thread. */
WF_API WfResult wfSandWorldOrigin(WfSand sand, WfSandPoint* worldOrigin);

/* Replaces the set with one in TOML. Cells keep their material by its name. Any thread. */
WF_API WfResult wfSandQueueMaterials(WfSand sand, const char* toml, const WfSchedule* when);

/* Paints the strokes that are due, steps and waits. `tick` may be NULL. One thread. The result is
 * valid until this solver's next Tick, Poll, Wait or Destroy. */
WF_API WfResult wfSandTick(WfSand sand, const WfSandTick** tick);

/* As wfFireSubmit. One thread. */
WF_API WfResult wfSandSubmit(WfSand sand, int32_t ticks);

/* As wfFirePoll. One thread. The result is valid as wfSandTick's is. */
WF_API WfResult wfSandPoll(WfSand sand, const WfSandTick** tick);

/* As wfFireWait. One thread. The result is valid as wfSandTick's is. */
WF_API WfResult wfSandWait(WfSand sand, const WfSandTick** tick);

/* Keeps the state after the last tick submitted: the grid, tick, seed, material set and queue. It
 * does not wait. One thread. */
WF_API WfResult wfSandCreateCheckpoint(WfSand sand, WfCheckpoint* checkpoint);

/* Returns to a checkpoint of this solver, which stays valid, as all others do. No tick may be in
 * flight. One thread. */
WF_API WfResult wfSandRestoreCheckpoint(WfSand sand, WfCheckpoint checkpoint);

/* The same, and waits for the list of the tiles that it changed. One thread. The list is valid
 * until this is called again. */
WF_API WfResult wfSandRestoreCheckpointWithChanges(WfSand sand, WfCheckpoint checkpoint,
                                                   const WfSandRect** tiles, size_t* count);

/* Loads a save's sand in place. Its size must be this solver's. One thread. */
WF_API WfResult wfSandRestoreSave(WfSand sand, WfSave save);

/* Calls `listener` after each restore. Any thread. */
WF_API WfResult wfSandSubscribeToRestores(WfSand sand, WfRestoreListener listener, void* context,
                                          WfSubscription* subscription);

/* One thread. */
WF_API WfResult wfSandInfo(WfSand sand, WfSandInfo* info);

/* One thread. */
WF_API WfResult wfSandFindMaterial(WfSand sand, const char* name, uint8_t* id);

/* One thread. The name is valid until the next tick is started, or the next restore. */
WF_API WfResult wfSandMaterial(WfSand sand, uint8_t id, WfSandMaterial* material);

/* Waits, and reads a rectangle row by row; NULL is the whole. Cells outside the grid are wall.
 * One thread. */
WF_API WfResult wfSandCells(WfSand sand, const WfSandRect* rect, uint8_t* cells, size_t capacity,
                            size_t* count);

/* The same for whole words. One thread. */
WF_API WfResult wfSandWords(WfSand sand, const WfSandRect* rect, uint64_t* words, size_t capacity,
                            size_t* count);

/* The same for temperatures, in Celsius. One thread. */
WF_API WfResult wfSandTemperatures(WfSand sand, const WfSandRect* rect, float* temperatures,
                                   size_t capacity, size_t* count);

/* The same for velocities. One thread. */
WF_API WfResult wfSandVelocities(WfSand sand, const WfSandRect* rect, WfSandVelocity* velocities,
                                 size_t capacity, size_t* count);

/* Waits, and reads `count` rectangles in one readback. One thread. The `count` results are valid
 * until this solver's next ReadRects, ReadTiles, Tick, Submit or Destroy. */
WF_API WfResult wfSandReadRects(WfSand sand, const WfSandRect* rects, size_t count,
                                const WfSandRectCells** results);

/* The same for a set of tiles, such as a WfSandTick's changedTiles. One thread. The results are
 * valid as wfSandReadRects's are. */
WF_API WfResult wfSandReadTiles(WfSand sand, const uint32_t* tileBits, size_t wordCount,
                                const WfSandRectCells** results, size_t* count);

/* Waits, and counts the cells of each material. One thread. */
WF_API WfResult wfSandCounts(WfSand sand, uint64_t* counts, size_t capacity, size_t* count);

/* Waits. One thread. */
WF_API WfResult wfSandDigest(WfSand sand, uint64_t* digest);

/* One thread. */
WF_API WfResult wfSandGetMemory(WfSand sand, WfSandMemory* memory);

/* One thread. */
WF_API WfResult wfSandCreateRecorder(WfSand sand, const char* name, WfRecorder* recorder);

/* Reruns the log's sand up to the first tick that differs. Any thread. */
WF_API WfResult wfSandReplay(WfDevice device, WfReplayLog log, WfReplayResult* result);

/* The strokes of the tick that the latest Tick, Poll or Wait gave, in the order applied; none if it
 * gave no tick. One thread. The list is valid until this is called again. */
WF_API WfResult wfSandGetTickStrokes(WfSand sand, const WfSandStroke** strokes, size_t* count);

/* The excluded materials of each of those strokes. One thread. The list is valid until this is
 * called again. */
WF_API WfResult wfSandGetTickFilters(WfSand sand, const WfSandIdSet** filters, size_t* count);

/* Waits, and fills a digest for each tile of 32x32 cells, row by row, to find where two solvers
 * with unequal digests differ. One thread. */
WF_API WfResult wfSandComputeTileDigests(WfSand sand, WfSandTileDigest* digests, size_t capacity,
                                         size_t* count);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
