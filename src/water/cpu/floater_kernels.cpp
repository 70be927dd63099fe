// Each kernel is a loop of inlined scalar code, which the compiler vectorises for each target.
#include "water/cpu/floater_kernels.hpp"

#include "cpu/simd.hpp"
#include "water/cube_immersion.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "water/cpu/floater_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wildfire::water::HWY_NAMESPACE {
namespace {

HWY_FLATTEN void computePoses(FloaterLanes& lanes) {
    for (std::size_t lane = 0; lane < kFloaterLaneCount; ++lane) {
        const Motion motion = lanes.motions.get(lane);
        const Matrix rotation = toMatrix(motion.rotation);
        lanes.centres.set(lane,
                          getCentreOfMass(lanes.properties.get(lane), motion.position, rotation));
        lanes.rotations.set(lane, rotation);
    }
}

HWY_FLATTEN void sampleIdleWaves(FloaterLanes& lanes, const IdleWaves& waves) {
    LaneArray<WavePatch> patches;
    for (std::size_t lane = 0; lane < kFloaterLaneCount; ++lane) {
        const Vector3 centre = lanes.centres.get(lane);
        patches.set(lane, {centre.x, centre.z, lanes.properties.get(lane).breadth});
    }
    waves.sampleLanes(patches, lanes.idleWaves);
}

HWY_FLATTEN void immerseCubes(FloaterLanes& lanes) {
    for (std::size_t lane = 0; lane < kFloaterLaneCount; ++lane) {
        const WaterPlane plane = lanes.planes.get(lane);
        const Vector3 up = multiplyTransposed(lanes.rotations.get(lane), plane.up);
        lanes.immersions.set(lane, computeCubeImmersion(lanes.cubes.get(lane), up, plane.level));
    }
}

HWY_FLATTEN void computeResponses(FloaterLanes& lanes, float gravity) {
    for (std::size_t lane = 0; lane < kFloaterLaneCount; ++lane) {
        const FloaterProperties shape = lanes.properties.get(lane);
        const WaterPlane plane = lanes.planes.get(lane);
        const Immersion immersion = lanes.immersions.get(lane);
        const BuoyancyInput input =
            makeBuoyancyInput(shape, lanes.motions.get(lane), lanes.rotations.get(lane), plane,
                              immersion, lanes.loads.get(lane));
        lanes.responses.set(lane,
                            {computeBuoyancy(shape, input, plane.lod, gravity), input.fraction,
                             computeFloaterWake(shape, input, plane.rippleFlow,
                                                plane.level - immersion.above, gravity)});
    }
}

constexpr FloaterKernels kFloaterKernels = {computePoses, sampleIdleWaves, immerseCubes,
                                            computeResponses};

} // namespace
} // namespace wildfire::water::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wildfire::water {

const FloaterKernels& getFloaterKernels(InstructionSet instructionSet) {
    return *WILDFIRE_SELECT_SIMD(instructionSet, kFloaterKernels);
}

} // namespace wildfire::water
#endif
