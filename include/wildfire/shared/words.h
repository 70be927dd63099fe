// The packed words and the hash, for C++ and GLSL alike. C++ users want fire/cell.hpp instead.
#ifndef WILDFIRE_SHARED_WORDS_H
#define WILDFIRE_SHARED_WORDS_H

#ifdef __cplusplus
#include <cstdint>
#define WILDFIRE_FUNCTION constexpr
namespace wildfire::shared {
using uint = std::uint32_t;
#else
#define WILDFIRE_FUNCTION
#endif

// The cell, 16 bits. Each field's largest value is also its mask.
const uint kFuelShift = 0u;
const uint kFuelMax = 15u;
const uint kHeatShift = 4u;
const uint kHeatMax = 15u;
const uint kFlammabilityShift = 8u;
const uint kFlammabilityMax = 3u;
const uint kWaterShift = 10u;
const uint kWaterMax = 3u;
const uint kTerrainShift = 12u;
const uint kTerrainMax = 1u;
const uint kHeatLossShift = 13u;
const uint kHeatLossMax = 7u;

// The transport word, 16 bits.
const uint kGasMax = 7u;
const uint kAshMax = 3u;
const uint kContaminationMax = 7u;
const uint kSteamShift = 0u;
const uint kSmokeShift = 3u;
const uint kSmokeContaminationShift = 6u;
const uint kAshShift = 9u;
const uint kAshContaminationShift = 12u;
const uint kSourceShift = 15u;
const uint kAshBits = (kAshMax << kAshShift) | (kContaminationMax << kAshContaminationShift);

// The material word, 32 bits.
const uint kKindShift = 0u;
const uint kKindMax = 15u;
const uint kSourceContaminationShift = 4u;
const uint kSoilContaminationShift = 7u;
const uint kOwnerShift = 10u;
const uint kOwnerMax = 0x1fffffu;
const uint kPaintedShift = 31u; // If set, the owner's bits hold a colour instead, red highest.

// With both of these bits of the kind set, a material word names a fire material, whose index
// replaces the rest of the kind and the contaminations. Three of the owner's bits hold the kind.
const uint kFireMaterialMarker = 12u;
const uint kFireMaterialMax = 255u;
const uint kShortKindMax = 7u;
const uint kShortKindBase = 4u; // Grass.
const uint kShortOwnerShift = 13u;
const uint kShortOwnerMax = 0x3ffffu;

WILDFIRE_FUNCTION uint getBitField(uint word, uint shift, uint maxValue) {
    return (word >> shift) & maxValue;
}

WILDFIRE_FUNCTION uint withBitField(uint word, uint shift, uint maxValue, uint value) {
    return (word & ~(maxValue << shift)) | (value << shift);
}

WILDFIRE_FUNCTION bool isPainted(uint material) {
    return (material >> kPaintedShift) != 0u;
}

WILDFIRE_FUNCTION bool hasFireMaterial(uint material) {
    return (material & kFireMaterialMarker) == kFireMaterialMarker;
}

WILDFIRE_FUNCTION uint getFireMaterialIndex(uint material) {
    return (material & 3u) | ((material >> 2u) & (kFireMaterialMax - 3u));
}

// The bits of a material word that hold a fire material's index and a kind.
WILDFIRE_FUNCTION uint packFireMaterial(uint index, uint kind) {
    return kFireMaterialMarker | (index & 3u) | ((index & ~3u) << 2u) |
           ((kind - kShortKindBase) << kOwnerShift);
}

WILDFIRE_FUNCTION uint getMaterialKind(uint material) {
    return hasFireMaterial(material)
               ? kShortKindBase + getBitField(material, kOwnerShift, kShortKindMax)
               : getBitField(material, kKindShift, kKindMax);
}

// `shift` is that of the source's or the soil's contamination.
WILDFIRE_FUNCTION uint getMaterialContamination(uint material, uint shift) {
    return hasFireMaterial(material) ? 0u : getBitField(material, shift, kContaminationMax);
}

WILDFIRE_FUNCTION uint getOwnerShift(uint material) {
    return hasFireMaterial(material) ? kShortOwnerShift : kOwnerShift;
}

// The bits of each channel of a colour.
WILDFIRE_FUNCTION uint getPaintLevelBits(uint material) {
    return (kPaintedShift - getOwnerShift(material)) / 3u;
}

WILDFIRE_FUNCTION uint getMaterialOwner(uint material) {
    return isPainted(material) ? 0u : material >> getOwnerShift(material);
}

// The colour of a painted material, as 0xRRGGBB.
WILDFIRE_FUNCTION uint getMaterialColour(uint material) {
    uint colour = 0u;
    uint bits = getPaintLevelBits(material);
    for (uint channel = 0u; channel < 3u; ++channel) {
        uint level =
            getBitField(material, getOwnerShift(material) + bits * channel, (1u << bits) - 1u);
        colour |= (level << (8u - bits) | level >> (2u * bits - 8u)) << (8u * channel);
    }
    return colour;
}

// The statements of scramble(), for vectors of words as well.
#define WILDFIRE_SCRAMBLE(bits)                                                                    \
    (bits) ^= (bits) >> 16u;                                                                       \
    (bits) *= 0x7feb352du;                                                                         \
    (bits) ^= (bits) >> 15u;                                                                       \
    (bits) *= 0x846ca68bu;                                                                         \
    (bits) ^= (bits) >> 16u

WILDFIRE_FUNCTION uint scramble(uint bits) {
    WILDFIRE_SCRAMBLE(bits);
    return bits;
}

WILDFIRE_FUNCTION uint getHashKey(uint tick, uint seed) {
    return (tick * 747796405u) ^ seed;
}

WILDFIRE_FUNCTION uint hashCell(uint index, uint tick, uint seed) {
    return scramble(index ^ getHashKey(tick, seed));
}

#ifdef __cplusplus
} // namespace wildfire::shared
#endif

#endif
