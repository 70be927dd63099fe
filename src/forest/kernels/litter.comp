#version 460
// Steps the litter. A surface fire's flames are far smaller than a cell of air, so its front
// follows empirical laws; its heat, smoke and vapour go to the air like any other fuel's.
#extension GL_EXT_control_flow_attributes : require
#define PASS_CONSTANTS LitterConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/counters.glsl"
#include "forest/kernels/deposit.glsl"
#include "forest/kernels/filter.glsl"

const float kReferenceLoad = 0.8;    // kg/m2
const float kMinSpreadRate = 0.012;  // m/s. A slower one goes out.
const float kMinBurnDuration = 60.0; // Seconds that a patch flames and smoulders.
const float kFlamingTime = 4.0;      // Seconds in which a point of litter loses most of its load.
const float kDoublingSlope = 10.0;   // Degrees (McArthur).
const float kMaxSlope = 30.0;
const float kPlumeDecayTime = 20.0; // Seconds after the front's arrival.

// Rothermel's moisture damping coefficient.
float getMoistureDamping(float moisture) {
    float fraction = min(moisture / kExtinctionMoisture, 1.0);
    return max(1.0 - fraction * (2.59 - fraction * (5.11 - fraction * 3.52)), 0.0);
}

// The spread rate on flat ground in still air, in m/s.
float getBaseSpreadRate(float load, float moisture) {
    float continuity = smoothstep(kMinLitterLoad, 3.0 * kMinLitterLoad, load);
    return constants.spreadRate * continuity * min(load / kReferenceLoad, 2.0) *
           getMoistureDamping(moisture);
}

// The slope and wind multiplier. `gradient` and `wind` are along the direction of spread.
float getSpreadFactor(float gradient, float wind) {
    float slope = clamp(degrees(atan(gradient)), -kDoublingSlope, kMaxSlope);
    float windRatio = max(wind, 0.0) / constants.windSpeed;
    return exp2(slope / kDoublingSlope) * (1.0 + windRatio * sqrt(windRatio));
}

// Seconds since the front arrived from a neighbour; negative if it has not.
float getTimeSinceArrival(ivec3 coord, float baseRate, vec2 gradient, vec2 wind) {
    const ivec2 kOffsets[8] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                               {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    float elapsed = kUnlit;
    [[unroll]] for (int direction = 0; direction < 8; ++direction) {
        ivec3 source = coord - ivec3(kOffsets[direction].x, 0, kOffsets[direction].y);
        Patch neighbour = readPatch(params.tick - 1u, flattenIndex(getPatchGrid(), source));
        vec2 heading = normalize(vec2(kOffsets[direction]));
        float speed = baseRate * getSpreadFactor(dot(gradient, heading), dot(wind, heading));
        float crossing =
            length(vec2(kOffsets[direction])) * params.patchSize / max(speed, kMinSpreadRate);
        bool isInside = all(lessThan(uvec3(source), uvec3(getPatchGrid())));
        if (isInside && isLit(neighbour) && speed > kMinSpreadRate)
            elapsed = max(elapsed, neighbour.age + constants.timeStep - crossing);
    }
    return min(elapsed, constants.timeStep);
}

// The mean over the depth of the filter around `position`, which is in cell space.
vec2 getSurfaceWind(vec3 position) {
    vec3 offset = vec3(0.0, 0.25 * (constants.filterCells - 1.0), 0.0);
    uint low = centredStart(params) + cellIndex(ivec3(position - offset + 0.5));
    uint high = centredStart(params) + cellIndex(ivec3(position + offset + 0.5));
    return 0.5 * (fetch(velocityTexels, low).xz + fetch(velocityTexels, high).xz);
}

struct PatchCombustion {
    float burnt;     // kg/m2 that flamed in this substep.
    float intensity; // Byram's, in W/m.
};

// One substep of a lit patch. It flames for as long as the front takes to cross it.
PatchCombustion burnPatch(inout Patch litter, Ground ground, float windSpeed) {
    float speed = getBaseSpreadRate(ground.initialLoad, getMoisture(litter)) *
                  getSpreadFactor(length(ground.gradient), windSpeed);
    float burnTime = kFlamingTime + 0.5 * params.patchSize / max(speed, 2.0 * kMinSpreadRate);
    float duration = max(1.5 * params.patchSize / kMinSpreadRate, kMinBurnDuration);
    float intensity =
        kHeatOfCombustion * ground.initialLoad * speed * exp(-litter.age / kPlumeDecayTime);
    litter.age += constants.timeStep;
    bool isBurning = litter.age < duration;
    float retained = isBurning ? exp(-constants.timeStep / burnTime) : 0.0;
    float consumed = litter.load * (1.0 - retained);
    addMass(kLitterCounter, consumed * getPatchArea());
    litter = Patch(litter.load * retained, litter.water * retained, 0.0,
                   isBurning ? litter.age : kUnlit);
    // The last of the load smoulders away without a flame.
    return PatchCombustion(isBurning ? consumed : 0.0, intensity);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= patchCount(params))
        return;
    ivec3 coord = unflattenIndex(getPatchGrid(), index);
    Patch litter = readPatch(params.tick - 1u, index);
    Ground ground = readGround(index);
    vec2 centre = getPatchCentre(coord);
    float area = getPatchArea();

    float filterSize = constants.filterCells * params.cellSize;
    vec3 above = toCellSpace(vec3(centre.x, ground.height + 0.5 * filterSize, centre.y));
    Stencil stencil = makeFilteredStencil(above, params.moduleCount + index);
    vec2 wind = getSurfaceWind(above);
    Exposure air =
        unpackExposure(interpolate(gasTexels, exposureStart(params, params.tick), stencil));
    float embers = float(work[emberStart(params) + index]) / kMassScale;
    if (embers > kEmberIgnitionLoad)
        work[emberStart(params) + index] = 0u;

    float moisture = getMoisture(litter);
    float waterBefore = litter.water;
    PatchCombustion combustion = PatchCombustion(0.0, 0.0);
    if (moisture >= kExtinctionMoisture) {
        float dried =
            kProjectedAreaRatio * air.radiation * constants.timeStep / kHeatOfVaporisation;
        litter.water = max(litter.water - dried, 0.0);
        litter.age = min(litter.age, kUnlit);
    } else if (isLit(litter)) {
        combustion = burnPatch(litter, ground, length(wind));
    } else if (litter.load > kMinLitterLoad) {
        float elapsed = getTimeSinceArrival(coord, getBaseSpreadRate(litter.load, moisture),
                                            ground.gradient, wind);
        if (elapsed >= 0.0 || embers > kEmberIgnitionLoad)
            litter.age = max(elapsed, 0.0);
    }

    litter.flame = combustion.burnt * kHeatOfCombustion / constants.timeStep;
    deposit(stencil, combustion.burnt * area, 0.0, (waterBefore - litter.water) * area);
    work[intensityStart(params) + index] = floatBitsToUint(combustion.intensity);
    incrementIf(kPatchCounter, isLit(litter));
    writePatch(params.tick, index, litter);
}
