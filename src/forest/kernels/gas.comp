#version 460
// Advects heat, smoke, vapour and fuel gas, burns the gas, diffuses the radiation, and computes the
// forces on each cell.
#define PASS_CONSTANTS GasConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/air.glsl"
#include "forest/kernels/properties.glsl"

const float kBuoyancy = 9.81 / 288.0; // m/s2/K
const float kMaxExcessTemperature = 1400.0;
const float kMaxDensity = 100.0;                            // kg/m3
const vec4 kMinGas = vec4(1.0e-3, 1.0e-10, 1.0e-9, 1.0e-9); // Flushed to 0 below this.

// Radiation diffuses and leaks at these rates, in units of the filter size, so that it falls off
// much as the inverse square does over the first few cells.
const float kRadiantDiffusion = 0.6;
const float kRadiantLeak = 0.18;

struct Deposit {
    float gas;
    float kelvin;
    float vapour;
    float areaDensity; // The fuel's surface, in m2/m3.
};

vec4 readRawDeposit(ivec3 cell) {
    return vec4(ivec4(texelFetch(depositTexels, int(cellIndex(cell)))));
}

// The first cell above the ground also takes the deposits of the buried cells below it.
Deposit readDeposit(ivec3 cell, bool isAtGround) {
    vec4 sums = readRawDeposit(cell);
    sums += float(isAtGround && cell.y >= 1) * readRawDeposit(cell - kAxisY);
    sums += float(isAtGround && cell.y >= 2) * readRawDeposit(cell - 2 * kAxisY);
    return Deposit(max(sums.x, 0.0) / kDensityScale, sums.y / kTemperatureScale,
                   max(sums.z, 0.0) / kDensityScale, max(sums.w, 0.0) / kAreaDensityScale);
}

vec4 readGas(ivec3 cell) {
    vec4 gas = fetch(gasTexels, gasStart(params, params.tick - 1u) + cellIndex(cell));
    return all(lessThan(uvec3(cell), uvec3(getAirGrid()))) ? gas : vec4(0.0);
}

vec4 averageNeighbours(ivec3 cell, ivec3 axis) {
    return 0.5 * (readGas(cell - axis) + readGas(cell + axis));
}

// A cell is replaced by what enters through its faces. The velocity at its centre misses air that
// enters from opposite sides, which is how a narrow plume entrains, and so creates heat.
vec4 advectGas(ivec3 cell, vec3 centreVelocity) {
    FaceSpeeds faces = getFaceSpeeds(cell);
    vec3 fromLow = max(faces.low, 0.0);
    vec3 fromHigh = max(-faces.high, 0.0);
    float cellsPerSpeed = constants.timeStep / params.cellSize;
    vec3 velocity = mix(centreVelocity, fromLow - fromHigh, constants.entrainment);
    vec3 source = vec3(cell) - velocity * cellsPerSpeed;
    vec4 gas = interpolate(gasTexels, gasStart(params, params.tick - 1u), makeCellStencil(source));
    gas *= 1.0 - getAmbientWeight(getAirGrid() - 1, source);

    vec3 fractions = 2.0 * constants.entrainment * min(fromLow, fromHigh) * cellsPerSpeed;
    float total = fractions.x + fractions.y + fractions.z;
    if (total == 0.0)
        return gas;
    vec4 entrained = fractions.x * averageNeighbours(cell, kAxisX) +
                     fractions.y * averageNeighbours(cell, kAxisY) +
                     fractions.z * averageNeighbours(cell, kAxisZ);
    return mix(gas, entrained / max(total, 1.0e-20), min(total, 1.0));
}

// Models sub-grid mixing: without it, smoke too cool to rise would stay in calm air for ever.
vec4 dissipateGas(vec4 gas) {
    const float kMinBuoyantExcess = 1.0; // K
    const float kDissipationTime = 30.0; // Seconds.
    float retained = gas.x < kMinBuoyantExcess ? exp(-constants.timeStep / kDissipationTime) : 1.0;
    return vec4(gas.xyz * retained, gas.w);
}

float applyCooling(float excess) {
    float cube = excess * excess * excess;
    return excess * pow(1.0 + 3.0 * constants.cooling * cube * constants.timeStep, -1.0 / 3.0);
}

float readRadiation(ivec3 cell) {
    float radiation = fetch(gasTexels, exposureStart(params, params.tick - 1u) + cellIndex(cell)).y;
    return all(lessThan(uvec3(cell), uvec3(getAirGrid()))) ? radiation : 0.0;
}

// One relaxation step per substep, so radiation propagates at a finite speed, far above the fire's.
// The stencil spans about the filter size, so that this speed does not fall with the cell size.
float relaxRadiation(ivec3 cell, float flame, float areaDensity) {
    int stride = int(constants.filterCells + 0.5);
    ivec3 below = ivec3(cell.x, max(cell.y - stride, stride - 1 - cell.y), cell.z);
    float neighbourSum =
        readRadiation(cell - stride * kAxisX) + readRadiation(cell + stride * kAxisX) +
        readRadiation(below) + readRadiation(cell + stride * kAxisY) +
        readRadiation(cell - stride * kAxisZ) + readRadiation(cell + stride * kAxisZ);
    float spacing = float(stride) * params.cellSize;
    float filterStrides = constants.filterCells / float(stride);
    float diffusion = kRadiantDiffusion * filterStrides;
    float gained = constants.radiantShare * flame * spacing + diffusion * neighbourSum;
    // This is 6 * diffusion + kRadiantLeak / filterStrides, in the rounding that stored logs need.
    float correction =
        (filterStrides - 1.0) * (6.0 * kRadiantDiffusion - kRadiantLeak / filterStrides);
    float lost = 6.0 * kRadiantDiffusion + kRadiantLeak + correction +
                 kProjectedAreaRatio * areaDensity * spacing;
    float squared = pow(constants.flameTemperature + kFreezingInKelvin, 2.0);
    float inFlame = 4.0 * kStefanBoltzmann * squared * squared;
    return gained < 1.0 ? 0.0 : min(gained / lost, inFlame);
}

// The excess temperature of the gas in contact with fuel. Flames fill only part of a cell and are
// much hotter than its mean. Steam cools them.
float getContactExcess(vec4 gas, float flame) {
    float fuel = gas.y / kSmokeYield + gas.w;
    float steam = max(gas.z / max(fuel, 1.0e-9) - kWaterOfCombustion, 0.0);
    float inFlame = (constants.flameTemperature - params.ambientTemperature) /
                    (1.0 + constants.steamDamping * steam);
    float filled = 1.0 - exp(-flame / constants.flameDensity);
    return gas.x + filled * max(inFlame - gas.x, 0.0);
}

float getVorticityDifference(ivec3 cell, ivec3 axis) {
    return fetch(velocityTexels, scratchStart(params) + cellIndex(cell + axis)).w -
           fetch(velocityTexels, scratchStart(params) + cellIndex(cell - axis)).w;
}

// Vorticity confinement restores the eddies that advection dissipates.
vec3 getConfinementForce(ivec3 cell) {
    const float kEpsilon = 0.05; // m/s. Keeps the normalisation of weak gradients stable.
    vec3 gradient = vec3(getVorticityDifference(cell, kAxisX), getVorticityDifference(cell, kAxisY),
                         getVorticityDifference(cell, kAxisZ));
    vec3 curl = fetch(velocityTexels, scratchStart(params) + cellIndex(cell)).xyz;
    return constants.confinement * cross(gradient / (length(gradient) + kEpsilon), curl);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= cellCount(params))
        return;
    // Buried cells copy the first cell above the ground, so that interpolation needs no special
    // case.
    ivec3 cell = unflattenIndex(getAirGrid(), index);
    int groundLayer = int(getGroundHeight(cell) + 0.5);
    cell.y = max(cell.y, groundLayer);

    vec3 velocity = fetch(velocityTexels, centredStart(params) + cellIndex(cell)).xyz;
    float speed = length(velocity);
    Deposit sources = readDeposit(cell, cell.y == groundLayer);
    vec4 gas = dissipateGas(advectGas(cell, velocity));
    gas += vec4(sources.kelvin, 0.0, sources.vapour, sources.gas);

    float burnt = min(gas.w * constants.burnFraction,
                      constants.mixingLimit * constants.timeStep / kHeatOfCombustion);
    float joules = burnt * kHeatOfCombustion;
    float flame = joules / constants.timeStep;
    gas += vec4((1.0 - constants.radiantShare) * joules / kAirHeatCapacity, kSmokeYield * burnt,
                0.0, -burnt);
    gas = clamp(gas, vec4(0.0), vec4(kMaxExcessTemperature, vec3(kMaxDensity)));
    gas.x = applyCooling(gas.x);
    gas *= step(kMinGas, gas);

    gasOut[gasStart(params, params.tick) + index] = gas;
    gasOut[exposureStart(params, params.tick) + index] =
        vec4(getContactExcess(gas, flame), relaxRadiation(cell, flame, sources.areaDensity), speed,
             flame);

    vec3 force = getConfinementForce(cell) + vec3(0.0, kBuoyancy * gas.x, 0.0);
    float dragRate = 0.5 * constants.drag * kProjectedAreaRatio * sources.areaDensity * speed;
    velocityOut[forceStart(params) + index] = vec4(force, dragRate);
}
