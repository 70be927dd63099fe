/* Water that flows over a height map, in a water solver. */
#ifndef WILDFIRE_C_WATER_FLOW_H
#define WILDFIRE_C_WATER_FLOW_H

#include "water.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* Events, samples and height fields give flowing water the body WF_FIRST_FLOW_BODY plus its id. */
#define WF_FIRST_FLOW_BODY 65536

/* The units of WfFlowCell. */
#define WF_FLOW_UNITS_PER_METRE 262144
#define WF_FULL_FLOW_CONTAMINATION 1073741824

/* Columns run along world x, and rows along world z. */
typedef struct WfFlowRect {
    int32_t column;
    int32_t row;
    int32_t columns;
    int32_t rows;
} WfFlowRect;

/* Adds water on every tick, evenly over `rect`. */
typedef struct WfFlowSource {
    WfFlowRect rect;
    float rate;          /* m^3/s. Below 0 it is a drain. */
    float contamination; /* 0 to 1. */
} WfFlowSource;

/* Water falls off an open border, except from the cells of a source. */
typedef struct WfFlowBorders {
    bool minX;
    bool maxX;
    bool minZ;
    bool maxZ;
} WfFlowBorders;

typedef struct WfFlowSettings {
    uint32_t structSize;
    float roughness;   /* Manning's n. */
    float evaporation; /* mm/h. */
    WfFlowBorders openBorders;
    float buoyancy;
    float drag;
    float wakeStrength;
    float foamSpeed; /* m/s. Foam starts at this speed. */
    WfLayerFilter collision;
} WfFlowSettings;

typedef struct WfFlowingWater {
    uint32_t structSize;
    uint32_t id;      /* Chosen by the host, below 1,024. */
    WfVector3 origin; /* The outer corner of cell (0, 0). Heights are measured from its y. */
    int32_t columns;
    int32_t rows;
    float cellSize;
    float maxSpeed; /* m/s. It caps the currents, and sets the number of substeps. */
    float rain;     /* mm/h. */
} WfFlowingWater;

/* Overwrites cells. Each list is empty to keep that property, or has one value for all of `rect`,
 * or one for each of its cells, row by row. Cells outside the grid are skipped. */
typedef struct WfFlowEdit {
    uint32_t structSize;
    uint32_t flow;
    WfFlowRect rect;
    const float* ground; /* Each cell keeps its depth, so no water is lost. */
    size_t groundCount;
    const float* level; /* The surface's height. At or below the ground, a cell is dry. */
    size_t levelCount;
    const float* contamination;
    size_t contaminationCount;
    bool addsToGround; /* `ground` is an offset: negative digs. */
} WfFlowEdit;

typedef struct WfFlowPour {
    uint32_t structSize;
    uint32_t flow;
    WfFlowRect rect;
    float volume; /* m^3. Below 0 it removes water. */
    float contamination;
} WfFlowPour;

/* The same on every machine. Velocities are in units a second. */
typedef struct WfFlowCell {
    int32_t ground;
    int32_t depth;
    int32_t velocityX;
    int32_t velocityZ;
    int32_t contamination;
} WfFlowCell;

/* Volumes are sums of depths. The initial volume is exactly volume + volumeOut - volumeIn. */
typedef struct WfFlowTotals {
    uint32_t structSize;
    uint32_t wetCells; /* Those with more than a film of about 1 mm. */
    uint64_t volume;
    uint64_t volumeIn;
    uint64_t volumeOut;
} WfFlowTotals;

/* Any thread. */
WF_API WfResult wfDefaultFlowingWater(WfFlowingWater* flow, size_t size);

/* Any thread. */
WF_API WfResult wfDefaultFlowSettings(WfFlowSettings* settings, size_t size);

/* Any thread. */
WF_API WfResult wfDefaultFlowEdit(WfFlowEdit* edit, size_t size);

/* Any thread. */
WF_API WfResult wfDefaultFlowPour(WfFlowPour* pour, size_t size);

/* Adds flowing water, or replaces that with its id. It is flat and dry, with the default settings:
 * queue its ground, settings and sources after it, for the same tick. Any thread. */
WF_API WfResult wfWaterQueueFlow(WfWater water, const WfFlowingWater* flow, const WfSchedule* when);

/* Any thread. */
WF_API WfResult wfWaterQueueFlowRemoval(WfWater water, uint32_t flow, const WfSchedule* when);

/* Any thread. */
WF_API WfResult wfWaterQueueFlowEdit(WfWater water, const WfFlowEdit* edit, const WfSchedule* when);

/* Any thread. */
WF_API WfResult wfWaterQueueFlowPour(WfWater water, const WfFlowPour* pour, const WfSchedule* when);

/* Any thread. */
WF_API WfResult wfWaterQueueFlowSettings(WfWater water, uint32_t flow,
                                         const WfFlowSettings* settings, const WfSchedule* when);

/* Any thread. */
WF_API WfResult wfWaterQueueRain(WfWater water, uint32_t flow, float millimetresPerHour,
                                 const WfSchedule* when);

/* Replaces all of its sources and drains. Any thread. */
WF_API WfResult wfWaterQueueSources(WfWater water, uint32_t flow, const WfFlowSource* sources,
                                    size_t count, const WfSchedule* when);

/* Lists the flowing water by ascending id, as of the last tick submitted. Set the `structSize` of
 * the first element. One thread. */
WF_API WfResult wfWaterListFlows(WfWater water, WfFlowingWater* flows, size_t capacity,
                                 size_t* count);

/* One thread. */
WF_API WfResult wfWaterGetFlowSettings(WfWater water, uint32_t flow, WfFlowSettings* settings);

/* One thread. */
WF_API WfResult wfWaterListFlowSources(WfWater water, uint32_t flow, WfFlowSource* sources,
                                       size_t capacity, size_t* count);

/* Waits, and reads the cells of `rect`, which must lie in the grid, row by row. One thread. */
WF_API WfResult wfWaterReadFlow(WfWater water, uint32_t flow, const WfFlowRect* rect,
                                WfFlowCell* cells, size_t capacity);

/* Lists the tiles of 32x32 cells that may have changed since `*revision`, and then updates it for
 * the next call. 0 lists every tile. One thread. */
WF_API WfResult wfWaterFindFlowChanges(WfWater water, uint32_t flow, uint64_t* revision,
                                       WfFlowRect* tiles, size_t capacity, size_t* count);

/* Waits, and reads every cell. One thread. */
WF_API WfResult wfWaterGetFlowTotals(WfWater water, uint32_t flow, WfFlowTotals* totals);

/* It increases whenever the ground may have changed. One thread. */
WF_API WfResult wfWaterGetFlowGroundRevision(WfWater water, uint32_t flow, uint64_t* revision);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
