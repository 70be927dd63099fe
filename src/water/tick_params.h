// The inputs and results of the ripple rules, for C++ and GLSL.
#ifndef WILDFIRE_WATER_TICK_PARAMS_H
#define WILDFIRE_WATER_TICK_PARAMS_H

#include "water/layout.h"

#ifdef __cplusplus
namespace wildfire::water {
#endif

// A face's flow is the height that it would move in a substep at full depth, with this many extra
// fraction bits.
const uint kFlowFractionBits = 8u;

// A terrain word has a byte for each face: +u, +v, -u and -v, from the lowest.
const int kDepthBits = 7;
const uint kFullDepth = 1u << kDepthBits;
const uint kFullFriction = 255u;

// Water that has been inactive for this many ticks is zeroed, and then sleeps.
const uint kQuietTicks = 60u;

// The parameters of one body. Q32 values are fractions of 2^32.
struct StepParams {
    uint firstCell;
    uint group; // Linked bodies fall asleep together.
    uint ticksSinceStamp;
    uint dampingLoss; // Q32: the fraction of the flow that is lost everywhere.

    uint stiffnessU; // Q32: the squared Courant number of a substep.
    uint stiffnessV;
    uint frictionU; // Q32: what each unit of a face's friction adds to the loss.
    uint frictionV;

    uint foamThreshold; // Water that rises by more than this in a substep foams.
    uint foamGain;      // The foam per unit of excess rise, in Q8.
    int driftU;         // The foam's advection in cells a tick, in Q15.
    int driftV;
};

// A stamp's positions and radii are in units of 1 / kStampUnits cells, from the first cell's
// centre.
const int kStampUnitBits = 5;
const int kStampUnits = 1 << kStampUnitBits;

// One thread stamps a patch of at most this many cells a side.
const int kPatchSide = 16;

// The maximum magnitude of each byte of Stamp::tilt.
const int kFullTilt = 127;

// A stamp's strength is the flow that it adds across a drop of its whole pressure.
const float kStrengthUnitsPerMetre = 4194304.0f;

// A round patch of pressure on the surface. It only adds flow, so it cannot change the volume.
struct Stamp {
    uint firstCell;
    uint grid;   // Bytes: the last column, the last row, and the patch's first column and row.
    uint centre; // Signed halves: u and v.
    uint radius; // Halves.
    uint strengthU;
    uint strengthV;
    uint tilt; // Signed bytes: the pressure at the centre, and its gradient towards +u and +v.
    uint foamPair;
};

// A probe's positions are in units of 1 / kProbeUnits cells.
const int kProbeUnitBits = 8;
const int kProbeUnits = 1 << kProbeUnitBits;

struct Probe {
    uint firstCell;
    uint grid;     // Bytes: the last column and the last row.
    uint position; // Halves: u and v.
    uint span;     // Halves: the half-width of the finite difference for the slope.
};

struct ProbeResult {
    int height;
    int meanAround; // The mean height at the four sides.
    int riseU;      // From one side to the other.
    int riseV;
    int flowU;
    int flowV;
    uint foam;
    uint cavitation;
};

#ifdef __cplusplus
} // namespace wildfire::water
#endif

#endif
