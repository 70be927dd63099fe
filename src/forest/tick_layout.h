// Buffer layouts and push constants that the host and the tick kernels share, for C++ and GLSL.
#ifndef WILDFIRE_FOREST_TICK_LAYOUT_H
#define WILDFIRE_FOREST_TICK_LAYOUT_H

#include "forest/layout.h"

#ifdef __cplusplus
namespace wildfire::forest {
#endif

const uint kGroupSize = 128u;
const uint kTickViews = 7u;    // The first four are a View's.
const uint kTickBuffers = 10u; // kernels/bindings.glsl lists them.

const float kHeatOfCombustion = 17.7e6f; // J/kg

// Sums use fixed point, so that they do not depend on thread order. These are the scale factors.
const float kDensityScale = 16777216.0f;  // kg/m3
const float kTemperatureScale = 16384.0f; // K
const float kAreaDensityScale = 65536.0f; // m2/m3
const float kMassScale = 16777216.0f;     // kg
const uint kCrownScale = 16777216u;       // A whole crown.

const float kFatalCrownLoss = 0.7f; // The fraction of crown loss that kills a tree.

// 64-bit counters. Each is striped to reduce contention between atomics: the low words of all
// stripes, then the high words.
const uint kBurntCounter = 0u;
const uint kEvaporatedCounter = 1u;
const uint kFallenCounter = 2u;
const uint kLitterCounter = 3u;
const uint kRemovedCounter = 4u;
const uint kDeadTreeCounter = 5u;
const uint kBurningCounter = 6u; // This and the following are reset each tick.
const uint kPatchCounter = 7u;
const uint kDigestCounter = 8u;
const uint kCounterCount = 9u;
const uint kStripeCount = 32u;
const uint kCounterWords = 2u * kStripeCount;

// Word offsets in the work buffer. A tick's report is a copy of its first kReportWords.
const uint kActiveGroupsOffset = 0u; // Three words, for an indirect dispatch.
const uint kActiveCountOffset = 3u;
const uint kEventCountOffset = 4u;
const uint kCountersOffset = 32u;
const uint kReportWords = kCountersOffset + kCounterCount * kCounterWords;

WILDFIRE_FUNCTION uint activeListStart() {
    return kReportWords;
}

// Each module's wood temperature at the start of the tick, for its neighbours to read.
WILDFIRE_FUNCTION uint woodTemperatureStart(ForestParams params) {
    return kReportWords + params.moduleCount;
}

// Byram's intensity of the front in each patch, in W/m.
WILDFIRE_FUNCTION uint intensityStart(ForestParams params) {
    return kReportWords + 2u * params.moduleCount;
}

// The kg/m2 that has burnt above each patch.
WILDFIRE_FUNCTION uint emberStart(ForestParams params) {
    return intensityStart(params) + patchCount(params);
}

// The dead fraction of each tree's crown, in units of 1 / kCrownScale.
WILDFIRE_FUNCTION uint crownLossStart(ForestParams params) {
    return emberStart(params) + patchCount(params);
}

// The velocity buffer's scratch arrays. The first holds the curl, and later the velocity before
// projection.
WILDFIRE_FUNCTION uint scratchStart(ForestParams params) {
    return cornerCount(params);
}

WILDFIRE_FUNCTION uint centredStart(ForestParams params) {
    return 2u * cornerCount(params);
}

WILDFIRE_FUNCTION uint forceStart(ForestParams params) {
    return centredStart(params) + cellCount(params);
}

// One texel: the substep's wind velocity, and the factor by which the air relaxes towards it.
WILDFIRE_FUNCTION uint windIndex(ForestParams params) {
    return forceStart(params) + cellCount(params);
}

// An event is encoded as module * kEventKindCount + kind.
const uint kEventKindCount = 4u;
const uint kLitEvent = 0u;
const uint kBurntOutEvent = 1u;
const uint kTreeDeadEvent = 2u;
const uint kFellEvent = 3u;

// The geometry buffer is constant: three texels per module, two per tree, then two links per texel.
struct ModuleGeometry {
    float x;
    float y;
    float z;
    uint parent;
    float woodMass;
    float woodArea;
    float foliageMass;
    uint crownFraction;
    uint firstLink; // Counted from the start of the buffer, in pairs of words.
    uint linkCount;
    uint tree;
    float woodDepth;
};

struct TreeGeometry {
    float x;
    float y;
    float z;
    uint firstModule;
    float coreMoisture;            // Moisture that is retained until the fuel burns.
    float trunkFailureTemperature; // The tree topples when its first module's wood exceeds this.
    float unused[2];
};

struct Link {
    uint module;
    float conductance; // W/K
};

// The first texel of each in the geometry buffer.
WILDFIRE_FUNCTION uint moduleGeometryTexel(uint moduleIndex) {
    return 3u * moduleIndex;
}

WILDFIRE_FUNCTION uint treeGeometryTexel(uint moduleCount, uint treeIndex) {
    return moduleGeometryTexel(moduleCount) + 2u * treeIndex;
}

const uint kNoModule = 0xffffffffu;
const uint kMaxLinks = 1024u; // Per module; further neighbours conduct no heat to it.

// The dry mass of foliage per m2 of its surface. `depth` is ForestPhysics::foliageDepth.
WILDFIRE_FUNCTION float getFoliageLoad(float depth) {
    const float kFoliageDensity = 500.0f; // kg/m3
    return 0.5f * kFoliageDensity * depth;
}

const float kMaxSpeed = 150.0f; // m/s, along one axis.
const float kMaxPressure = 1.0e6f;

const uint kIgnitionEdit = 0u;
const uint kWaterEdit = 1u;
const uint kFellingEdit = 2u;
const uint kBurnerEdit = 3u;
const uint kWindEdit = 4u; // One per substep. Its x and z are a velocity, and y a random seed.

// A ForestChange in the form that the kernels read.
struct Edit {
    uint kind;
    float x;
    float y; // An area has none.
    float z;
    float radius;
    float sweepX;
    float sweepZ;
    float amount; // By kind: height, litres, 1 to clear litter, joules or relaxation factor.
};

// Each kernel's push constants are ForestParams and then one of these.
struct RangeConstants {
    uint first;
    uint count;
};

struct ModuleConstants {
    float timeStep;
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
    float moistureDamping;
    float surfacePlume;
    float breakingScale;
    float filterCells; // The filter size over the cell size.
    uint windEditIndex;
};

struct EditConstants {
    RangeConstants edits;
    float ignitionTemperature;
    float foliageDepth;
};

struct BurnerConstants {
    RangeConstants burners;
    float filterCells;
    uint windEditIndex;
};

// See WeatherStep.
struct WeatherConstants {
    float rain;
    float equilibriumMoisture;
    float relaxation;
    float foliageDepth;
};

struct LitterConstants {
    float timeStep;
    float spreadRate;
    float windSpeed;
    float filterCells;
    uint windEditIndex;
};

struct FirebrandConstants {
    float timeStep;
    float brandsPerKilogram;
    uint windEditIndex;
};

struct GasConstants {
    float timeStep;
    float burnFraction; // Of the unburnt gas, per substep.
    float mixingLimit;  // W/m3, like the next, for cells of this size.
    float flameDensity;
    float flameTemperature;
    float steamDamping;
    float radiantShare;
    float cooling;
    float drag;
    float confinement;
    float entrainment;
    float filterCells;
};

struct VelocityConstants {
    float timeStep;
};

// One multigrid level in the pressure buffer. A texel is a run of four cells along y. A level
// starts with two texels per column, which hold the ground height in cells: at the -x, +x, -z and
// +z faces, then at the centre. Two ping-pong pressure arrays and the divergence follow.
struct Level {
    uint cellsX;
    uint cellsY;
    uint cellsZ;
    uint start;
    float edgeX; // The weights of the faces on the high sides of the grid.
    float edgeY;
    float edgeZ;
};

const float kEdgeWeight = 2.0f; // The pressure is 0 half a cell away.

WILDFIRE_FUNCTION uint runsPerColumn(Level level) {
    return (level.cellsY + 3u) / 4u;
}

WILDFIRE_FUNCTION uint runCount(Level level) {
    return level.cellsX * level.cellsZ * runsPerColumn(level);
}

WILDFIRE_FUNCTION uint pressureStart(Level level, uint side) {
    return level.start + 2u * level.cellsX * level.cellsZ + side * runCount(level);
}

WILDFIRE_FUNCTION uint divergenceStart(Level level) {
    return pressureStart(level, 2u);
}

WILDFIRE_FUNCTION uint levelEnd(Level level) {
    return pressureStart(level, 3u);
}

// The reciprocal of the distance, in a level's cells, from the centre of its last cell to the
// boundary. The last cell may extend past the boundary.
WILDFIRE_FUNCTION float getEdgeWeight(uint finestCellCount, uint cellsAlongAxis, uint depth) {
    float gap = float(finestCellCount) / float(1u << depth) - float(cellsAlongAxis) + 0.5f;
    return gap > 0.25f ? 1.0f / gap : 4.0f;
}

// The finest is at depth 0.
WILDFIRE_FUNCTION Level getLevel(ForestParams params, uint depth) {
    Level level = {params.cellsX, params.cellsY, params.cellsZ, 0u, 0.0f, 0.0f, 0.0f};
    for (uint finer = 0u; finer < depth; ++finer) {
        level.start = levelEnd(level);
        level.cellsX = (level.cellsX + 1u) / 2u;
        level.cellsY = (level.cellsY + 1u) / 2u;
        level.cellsZ = (level.cellsZ + 1u) / 2u;
    }
    level.edgeX = getEdgeWeight(params.cellsX, level.cellsX, depth);
    level.edgeY = getEdgeWeight(params.cellsY, level.cellsY, depth);
    level.edgeZ = getEdgeWeight(params.cellsZ, level.cellsZ, depth);
    return level;
}

// The weights of a level's four Jacobi sweeps: two before the coarse correction and two after. They
// form the Chebyshev polynomial that best damps the errors that the coarser level cannot represent.
const float kFirstWeight = 0.673f;
const float kSecondWeight = 1.179f;
const float kThirdWeight = 2.519f;
const float kLastWeight = 0.516f;

struct PressureConstants {
    Level level;
    Level coarser;
    uint side; // The ping-pong array to read: 0 or 1.
    float weight;
};

// The finest level is smoothed in tiles if it has at most this many runs. Two more arrays of it
// then follow the last level.
const uint kMaxTiledRuns = 6144u;

// `source` and `target` are the first texels of two pressure arrays.
struct SmoothingConstants {
    Level level;
    Level coarser;
    uint source;
    uint target;
};

// The first pass computes the divergence. Each other pass ends a V-cycle.
WILDFIRE_FUNCTION bool isFirstSmoothing(SmoothingConstants pass) {
    return pass.source == pressureStart(pass.level, 0u);
}

// The last pass subtracts the pressure gradient. Each other pass starts a V-cycle.
WILDFIRE_FUNCTION bool isLastSmoothing(SmoothingConstants pass) {
    return pass.target == pressureStart(pass.level, 0u);
}

// The columns on each side of a tile whose results are invalid: one for each stencil applied.
WILDFIRE_FUNCTION uint getTileHalo(SmoothingConstants pass) {
    return (isFirstSmoothing(pass) ? 0u : 2u) + (isLastSmoothing(pass) ? 1u : 3u);
}

// The columns along a side of the largest square tile that `threadCount` threads cover.
WILDFIRE_FUNCTION uint getTileSide(Level level, uint threadCount) {
    uint side = 0u;
    for (uint bit = 16u; bit > 0u; bit /= 2u)
        side += (side + bit) * (side + bit) * runsPerColumn(level) <= threadCount ? bit : 0u;
    return side;
}

#ifdef __cplusplus
} // namespace wildfire::forest
#endif

#endif
