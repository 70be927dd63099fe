// The units, memory layout and parameters of flowing water, for C++ and GLSL.
//
// A grid is stored tile by tile. A tile has an array for each word of a cell, row by row, and its
// ground is in a separate buffer. The cells have two planes, which substeps write in turn.
#ifndef WILDFIRE_WATER_FLOW_LAYOUT_H
#define WILDFIRE_WATER_FLOW_LAYOUT_H

#ifdef __cplusplus
namespace wildfire::flow {
#endif

const int kTileSide = 32;
const int kTileCells = kTileSide * kTileSide;

// Heights are in units of 2^-18 m. A velocity is that of the cell's face towards +x or +z, in 2^-32
// cells a substep.
const int kDepthWord = 0;
const int kVelocityXWord = 1;
const int kVelocityZWord = 2;
const int kContaminationWord = 3;
const int kCellWords = 4;

const int kHeightBits = 18;
const int kFilmDepth = 256;

// The lowest bit of a ground height is set if water leaves the grid from the cell.
const int kOutletBit = 1;

// No water flows into a cell above this level, so no height overflows. It is also the ground of the
// cells outside the grid.
const int kMaxSurface = 2100 << kHeightBits;

// Just under a quarter of a cell, so four faces cannot take more than a cell holds.
const int kMaxVelocity = 15 << 26;

// A substep reads two cells in each direction, so this many cannot carry a change across a tile.
const int kMaxSubsteps = 15;

// The fraction bits of a logarithm, and those of a flux that are rounded by dithering.
const int kLogBits = 12;
const int kDitherBits = 5;

// A substep works on a copy of a rectangle of cells and their surroundings: one more cell towards
// -x and -z, and two towards +x and +z. The copy has an array for each of these fields.
const int kWindowMargin = 3;
const int kGroundField = 0;
const int kSurfaceField = 1;
const int kContaminationField = 2;
const int kVelocityField = 3; // Plus the axis: 0 for x, and 1 for z.
const int kFluxField = 5;     // Likewise.
const int kNextSurfaceField = 7;
const int kWindowFields = 8;

// What the substeps of a tick report for a tile: flags, and the depth that its cells gained from
// rain and lost to evaporation and outlets. Each sum has a word for the low 16 bits of its terms,
// and one for the rest.
const int kFlagsResult = 0;
const int kGainResult = 1;
const int kLossResult = 3;
const int kResultWords = 5;
const int kTileMoved = 1; // A word changed, or water is flowing.
const int kTileWet = 2;

// The parameters of one substep.
struct FlowParams {
    int maxVelocity;
    int maxFaceDepth; // Deeper water would make waves faster than the scheme's stability limit.

    // The acceleration is the high word of (min(drop, maxDrop) << dropShift) * gravity.
    int maxDrop;
    int dropShift;
    int gravity;

    int frictionLog; // The logarithms of the factors of Manning's friction and of critical flow.
    int criticalLog;
    int slowVelocity; // Below this, a constant friction brings water to rest in finite time.
    int restFriction;

    int dither; // Added to each flux before rounding, so that thin flows are right on average.
    int rain;   // Depths.
    int evaporation;
};

#ifdef __cplusplus
} // namespace wildfire::flow
#endif

#endif
