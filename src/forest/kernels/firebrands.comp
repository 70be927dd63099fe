#version 460
// Moves the firebrands, with a thread for each slot. A free slot samples one random cell of air for
// a new brand, so no result depends on thread order.
#define PASS_CONSTANTS FirebrandConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/deposit.glsl"
#include "forest/kernels/random.glsl"

// A brand falls through the air at its terminal speed, which drops to 0 as it burns away. The rate
// is that of a wooden cylinder in Albini (1979).
const vec2 kInitialFallSpeeds = vec2(2.0, 9.0); // m/s
const float kFallSpeedDecay = 0.041;            // m/s2
const float kMinFallSpeed = 1.0;                // A smaller brand has burnt out.

const float kFlamingTime = 5.0; // Mean seconds for which a brand flames. Only then does it ignite.
const float kUpdraftTime = 4.0; // Seconds in which a plume decays, once it has left the grid.
const float kEddySize = 0.3;    // Metres: the turbulent diffusivity over the air's speed.

struct Firebrand {
    vec3 position;
    float fallSpeed; // 0 in a free slot.
    float updraft;   // Of the air around it, in m/s.
    float age;
};

const Firebrand kNoFirebrand = Firebrand(vec3(0.0), 0.0, 0.0, 0.0);

uint seed;

// Flames among standing fuel shed brands in proportion to the mass that they burn.
Firebrand spawnFirebrand() {
    uint cell = min(uint(drawRandom(seed) * float(cellCount(params))), cellCount(params) - 1u);
    float flame = fetch(gasTexels, exposureStart(params, params.tick) + cell).w;
    bool hasFuel = int(texelFetch(depositTexels, int(cell))[kAreaDensityWord]) > 0;
    float burnt = flame * getCellVolume() * constants.timeStep / kHeatOfCombustion;
    float cellsPerSlot = float(cellCount(params)) / float(firebrandCount(params));
    if (!hasFuel || drawRandom(seed) >= constants.brandsPerKilogram * burnt * cellsPerSlot)
        return kNoFirebrand;
    vec3 offset = vec3(unflattenIndex(getAirGrid(), cell)) + 0.5 + drawVector(seed);
    return Firebrand(getAirOrigin() + offset * params.cellSize,
                     mix(kInitialFallSpeeds.x, kInitialFallSpeeds.y, drawRandom(seed)), 0.0, 0.0);
}

void moveFirebrand(inout Firebrand brand) {
    vec3 cell = toCellSpace(brand.position);
    float height = max(brand.position.y - findGroundHeight(brand.position.xz), 0.01);
    vec3 outside =
        fetch(velocityTexels, windIndex(params)).xyz * pow(height / kWindHeight, kWindShear);
    outside.y = brand.updraft * exp(-constants.timeStep / kUpdraftTime);
    vec3 air = mix(interpolate(velocityTexels, centredStart(params), makeCellStencil(cell)).xyz,
                   outside, getAmbientWeight(getAirGrid() - 1, cell));
    // A uniform step of unit width has a variance of 1/12.
    float scatter = sqrt(24.0 * kEddySize * length(air) * constants.timeStep);
    brand.position +=
        (air - vec3(0.0, brand.fallSpeed, 0.0)) * constants.timeStep + scatter * drawVector(seed);
    brand.updraft = air.y;
    brand.age += constants.timeStep;
    brand.fallSpeed -= kFallSpeedDecay * constants.timeStep;
}

// Returns whether the brand has reached the ground. Dry litter ignites more often than moist.
bool landFirebrand(Firebrand brand) {
    uint index = findPatch(brand.position.xz);
    if (index == kNoPatch)
        return brand.position.y < params.originY;
    if (brand.position.y > readGround(index).height)
        return false;
    float dryness = 1.0 - getMoisture(readPatch(params.tick - 1u, index)) / kExtinctionMoisture;
    if (dryness > 0.0 && drawRandom(seed) < dryness * dryness * exp(-brand.age / kFlamingTime))
        igniteLitter(brand.position);
    return true;
}

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= firebrandCount(params))
        return;
    seed = getSubstepSeed(slot);
    uint texel = firebrandTexel(params, slot);
    vec4 stored = fetch(litterTexels, texel);
    vec2 history = fetch(litterTexels, texel + 1u).xy;
    Firebrand brand = Firebrand(stored.xyz, stored.w, history.x, history.y);
    if (brand.fallSpeed == 0.0) {
        brand = spawnFirebrand();
    } else {
        moveFirebrand(brand);
        if (brand.fallSpeed < kMinFallSpeed || landFirebrand(brand))
            brand = kNoFirebrand;
    }
    litterOut[texel] = vec4(brand.position, brand.fallSpeed);
    litterOut[texel + 1u] = vec4(brand.updraft, brand.age, 0.0, 0.0);
}
