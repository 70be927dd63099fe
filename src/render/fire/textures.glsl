// Access to the solver's cells, and the textures built from them. A pair of channels holds the
// values for the previous tick and for the last tick.
#ifndef WILDFIRE_RENDER_FIRE_TEXTURES_GLSL
#define WILDFIRE_RENDER_FIRE_TEXTURES_GLSL

#include "render/fire/constants.h"

#include "render/common/math.glsl"

layout(push_constant) uniform Constants {
    FireConstants constants;
};

#define FIRE_PARAMS constants.params
#include "fire/access.glsl"

// A texel a cell.
layout(binding = 34) uniform usampler3D shapeTexture; // A bit a voxel; see shapes.glsl.
layout(binding = 35) uniform sampler3D sourceTexture; // Burning (a pair), flame height, solidity.
layout(binding = 36) uniform sampler3D flameTexture;  // The flame field (a pair).
// One texel per block. Gas is density (a pair), steam and contamination. The last two of these
// textures hold square roots, which keeps thin smoke and dim light smooth in 8 bits.
layout(binding = 37) uniform sampler3D bodyTexture; // Burning (a pair), solidity, particles.
layout(binding = 38) uniform sampler3D rawGasTexture;
layout(binding = 39) uniform sampler3D softGasTexture;
layout(binding = 40) uniform sampler3D gasTexture;
layout(binding = 41) uniform sampler3D lightTexture; // Firelight (a pair).
// A texel a brick. A gap is the distance in bricks to the nearest voxel, flame, gas and burning
// cell.
layout(binding = 42) uniform usampler3D gapTexture;
layout(binding = 43) uniform sampler3D glowTexture; // Burning, blurred: narrowly, and widely.
// A texel a cell. The ash in or on it (a pair), 1 if there is any, and 1 if the cell is a surface.
layout(binding = 44) uniform sampler3D ashTexture;

// A texel a block; see barriers.glsl.
layout(binding = 45) uniform usampler3D blockTexture;
layout(binding = 46) uniform usampler3D linkTexture;

// A texel a brick. The sun's transmittance through smoke (a pair).
layout(binding = 47) uniform sampler3D sunTexture;

// The values of wildfire::MaterialKind.
const uint kAir = 0u;
const uint kSoil = 1u;
const uint kRock = 2u;
const uint kWater = 3u;
const uint kGrass = 4u;
const uint kBrush = 5u;
const uint kCrop = 6u;
const uint kTrunk = 7u;
const uint kFoliage = 8u;
const uint kBuilding = 9u;
const uint kGoods = 10u;
const uint kPath = 11u;

const float kMaxFlameHeight = 8.0; // Cells.
const float kMaxGlow = 6.0;

// The extents in cells of the per-cell textures, and of the per-block and per-brick textures.
ivec3 getCellExtent() {
    Shape shape = constants.params.shape;
    uint depth = shape.depth + kFlameHeadroom;
    return int(kBrickSide) *
           ivec3(countBricks(shape.width), countBricks(shape.height), countBricks(depth));
}

ivec3 getAirExtent() {
    return getCellExtent() + ivec3(0, 0, kSmokeHeadroom - kFlameHeadroom);
}

ivec3 getBrickExtent() {
    return getAirExtent() / int(kBrickSide);
}

vec4 sampleCells(sampler3D cells, vec3 point) {
    return textureLod(cells, point / vec3(getCellExtent()), 0.0);
}

vec4 sampleAir(sampler3D blocks, vec3 point) {
    return textureLod(blocks, point / vec3(getAirExtent()), 0.0);
}

float blendTicks(vec2 pair) {
    return mix(pair.x, pair.y, constants.blend);
}

// Returns the horizontal displacement per cell of height.
vec2 getFlameLean() {
    return constants.wind * 0.55;
}

bool hasRuleFlag(uint flag) {
    return (constants.ruleFlags & flag) != 0u;
}

bool showsOneLayer() {
    return constants.layer != kAllLayers;
}

bool isVisible(ivec3 position) {
    return fireContains(position) && (!showsOneLayer() || position.z == constants.layer);
}

ivec3 clampToGrid(ivec3 position) {
    return clamp(position, ivec3(0), fireSize() - 1);
}

uint unpackFuel(uint cell) {
    return getBitField(cell, kFuelShift, kFuelMax);
}

uint unpackHeat(uint cell) {
    return getBitField(cell, kHeatShift, kHeatMax);
}

uint unpackWater(uint cell) {
    return getBitField(cell, kWaterShift, kWaterMax);
}

bool isTerrain(uint cell) {
    return getBitField(cell, kTerrainShift, kTerrainMax) != 0u;
}

// As Cell::hasEmber, under rules that have embers.
bool hasEmber(uint cell) {
    return hasRuleFlag(kMaterialSpreadFlag) && !isTerrain(cell) && unpackHeat(cell) > 0u &&
           getBitField(cell, kFlammabilityShift, kFlammabilityMax) > 0u;
}

uint unpackAsh(uint transport) {
    return getBitField(transport, kAshShift, kAshMax);
}

// As wildfire::guessKind, for a solid cell.
uint guessKind(uint cell) {
    uint flammability = getBitField(cell, kFlammabilityShift, kFlammabilityMax);
    if (unpackFuel(cell) == 0u && unpackWater(cell) > 0u &&
        getBitField(cell, kHeatLossShift, kHeatLossMax) >= 5u)
        return kWater;
    if (unpackFuel(cell) == 0u && flammability == 0u)
        return kSoil;
    if (flammability <= 1u)
        return kBuilding;
    if (flammability == 2u)
        return kGrass;
    return unpackFuel(cell) > 9u ? kTrunk : kBrush;
}

// A cell's words and its drawn kind. A cell outside the visible region is air.
struct CellInfo {
    uint cell;
    uint material;
    uint kind;
};

CellInfo makeCellInfo(uint cell, uint material) {
    uint kind = getMaterialKind(material);
    if (!isTerrain(cell))
        kind = unpackWater(cell) == kWaterMax || (kind == kWater && unpackWater(cell) > 0u) ? kWater
                                                                                            : kAir;
    else if (kind == kAir || (kind == kWater && unpackFuel(cell) > 0u))
        kind = guessKind(cell);
    else if (kind <= kRock && unpackFuel(cell) > 0u)
        kind = kGrass; // Bare ground that a host has given fuel.
    else if (kind == kPath && hasFireMaterial(material))
        kind = kGoods; // Unlike other paths, it chars.
    return CellInfo(cell, material, kind);
}

bool isOpen(uint kind) {
    return kind == kAir || kind == kWater;
}

// Returns 0 to 1. A cell does not store its initial fuel, so this assumes the typical minimum.
float getCharFraction(uint cell, uint kind) {
    bool isFuel = kind >= kGrass && kind <= kGoods &&
                  getBitField(cell, kFlammabilityShift, kFlammabilityMax) + unpackFuel(cell) > 0u;
    float usual = kind == kBuilding ? 12.0 : kind >= kTrunk ? 8.0 : 5.0;
    // A cold cell may have started with little fuel.
    float whole = unpackHeat(cell) > 0u ? usual : 0.6 * usual;
    return isFuel ? ramp(whole, 0.0, float(unpackFuel(cell))) : 0.0;
}

// Whether the solver, and not the renderer, decides when the cell disappears.
bool burnsThrough(uint material) {
    return hasRuleFlag(kBurnThroughFlag) &&
           (hasFireMaterial(material) || getMaterialOwner(material) == 0u);
}

bool isRuin(ivec3 position, CellInfo cellInfo, float burnt) {
    return cellInfo.kind == kBuilding && burnt > 0.45 + 0.62 * hashToUnorm4(position, 9u).x &&
           !burnsThrough(cellInfo.material);
}

// Work lists store the linear index of a brick or a block.
uint toLinearIndex(ivec3 position, ivec3 extent) {
    return uint(position.x + extent.x * (position.y + extent.y * position.z));
}

ivec3 fromLinearIndex(uint index, ivec3 extent) {
    uint row = index / uint(extent.x);
    uint layer = row / uint(extent.y);
    return ivec3(index - row * uint(extent.x), row - layer * uint(extent.y), layer);
}

const float kNoGap = -2.0 * kMaxDistance;

// Returns the distance to which `ray` can skip from its `point` without meeting what `channel` of
// gapTexture measures, or kNoGap if that is in the point's own brick.
float findGapExit(Ray ray, vec3 point, int channel) {
    ivec3 brick = clamp(ivec3(point / float(kBrickSide)), ivec3(0), getBrickExtent() - 1);
    uint gap = texelFetch(gapTexture, brick, 0)[channel];
    vec3 inverse = invertDirection(ray.direction);
    vec3 corner = vec3(brick) + 0.5 + sign(inverse) * (float(gap) - 0.5);
    return gap > 0u ? minComponent((corner * float(kBrickSide) - ray.origin) * inverse) : kNoGap;
}

#endif
