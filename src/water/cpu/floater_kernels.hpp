// The stages of a floater pass that are arithmetic alone, for a floater in each lane.
#pragma once

#include "water/floater_response.hpp"
#include "water/lane_array.hpp"

#include <wildfire/device.hpp>

namespace wildfire::water {

/// The kernels compute every lane. One whose inputs are stale has results that nothing reads.
struct FloaterLanes {
    LaneArray<FloaterProperties> properties;
    LaneArray<Motion> motions;
    LaneArray<Matrix> rotations;
    LaneArray<Vector3> centres; ///< Of mass.
    LaneArray<WaveSample> idleWaves;
    LaneArray<WaterPlane> planes;
    LaneArray<PartFrame> cubes;
    LaneArray<Immersion> immersions;
    LaneArray<FloodLoad> loads;
    LaneArray<FloaterResponse> responses;
};

/// Every instruction set gives the same bits.
struct FloaterKernels {
    /// Sets `rotations` and `centres`.
    void (*computePoses)(FloaterLanes& lanes);

    /// Sets `idleWaves` to those of one body.
    void (*sampleIdleWaves)(FloaterLanes& lanes, const IdleWaves& waves);

    /// Sets `immersions` to those of `cubes`.
    void (*immerseCubes)(FloaterLanes& lanes);

    void (*computeResponses)(FloaterLanes& lanes, float gravity);
};

const FloaterKernels& getFloaterKernels(InstructionSet instructionSet);

} // namespace wildfire::water
