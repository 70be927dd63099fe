// Fixed-point accumulation of what fuel releases into the air and onto the litter.
#ifndef WILDFIRE_FOREST_DEPOSIT_GLSL
#define WILDFIRE_FOREST_DEPOSIT_GLSL

#include "forest/kernels/air.glsl"
#include "forest/kernels/patch.glsl"
#include "forest/kernels/properties.glsl"

const uint kAreaDensityWord = 3u;
const float kMaxDeposit = 1.0e8; // Fixed point; low enough for many to sum without overflow.

float getCellVolume() {
    return params.cellSize * params.cellSize * params.cellSize;
}

// Neighbouring threads mostly deposit in the same cells, and atomics on one word serialise, so each
// thread visits a cell's three words in a rotated order.
uvec3 getDepositOrder() {
    return (uvec3(0u, 1u, 2u) + gl_LocalInvocationIndex) % 3u;
}

vec3 toDepositOrder(vec3 amounts) {
    uint first = getDepositOrder().x;
    return first == 0u ? amounts : (first == 1u ? amounts.yzx : amounts.zxy);
}

void depositInCell(uint cell, vec3 amounts) {
    ivec3 rounded = ivec3(roundEven(amounts));
    uvec3 offsets = 4u * cell + getDepositOrder();
    if (rounded.x != 0)
        atomicAdd(deposits[offsets.x], rounded.x);
    if (rounded.y != 0)
        atomicAdd(deposits[offsets.y], rounded.y);
    if (rounded.z != 0)
        atomicAdd(deposits[offsets.z], rounded.z);
}

void depositInRow(uint first, Stencil stencil, vec3 amounts) {
    depositInCell(first, amounts * (1.0 - stencil.weight.x));
    depositInCell(first + 1u, amounts * stencil.weight.x);
}

void depositInLayer(uint first, Stencil stencil, vec3 amounts) {
    depositInRow(first, stencil, amounts * (1.0 - stencil.weight.y));
    depositInRow(first + stencil.strides.y, stencil, amounts * stencil.weight.y);
}

// `burnt` kilograms become fuel gas. `joules` is convective heat, and may be negative.
void deposit(Stencil stencil, float burnt, float joules, float evaporated) {
    vec3 amounts = vec3(burnt * kDensityScale, joules / kAirHeatCapacity * kTemperatureScale,
                        (evaporated + kWaterOfCombustion * burnt) * kDensityScale);
    amounts = toDepositOrder(clamp(amounts / getCellVolume(), -kMaxDeposit, kMaxDeposit));
    depositInLayer(stencil.first, stencil, amounts * (1.0 - stencil.weight.z));
    depositInLayer(stencil.first + stencil.strides.z, stencil, amounts * stencil.weight.z);
}

void addEmbers(uint patchIndex, float load) {
    atomicAdd(work[emberStart(params) + patchIndex], uint(load * kMassScale));
}

// Burning fuel sheds embers on the litter below.
void dropEmbers(vec3 position, float burnt) {
    uint patchIndex = findPatch(position.xz);
    if (burnt > 0.0 && patchIndex != kNoPatch)
        addEmbers(patchIndex, min(burnt / getPatchArea(), 1.0));
}

// A flame that touches the litter at `position` ignites it, unless it is too moist.
void igniteLitter(vec3 position) {
    uint patchIndex = findPatch(position.xz);
    if (patchIndex != kNoPatch)
        addEmbers(patchIndex, 2.0 * kEmberIgnitionLoad);
}

#endif
