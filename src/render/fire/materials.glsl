// The colour of a voxel: its material, and what fire, water and ash have done to it.
#ifndef WILDFIRE_RENDER_FIRE_MATERIALS_GLSL
#define WILDFIRE_RENDER_FIRE_MATERIALS_GLSL

#include "render/fire/trace.glsl"

#include "render/common/media.glsl"

struct SurfaceMaterial {
    vec3 albedo;
    vec3 glow;
    float softness; // The weight of the smoothed normal against the face normal.
};

// A voxel hit and its shading inputs.
struct SurfacePoint {
    ivec3 voxel;
    ivec3 face;
    ivec3 position;
    CellInfo cellInfo;
    bool isUnderSky; // The cell above is open.
    uint owner;
    vec4 grain;   // Random per voxel.
    vec4 entity;  // Random per tree or house.
    vec4 patches; // Noise from -1 to 1, varying over tens of cells.
};

vec3 getEarthColour(SurfacePoint surface) {
    int level = surface.voxel.z + int(7.0 * surface.patches.y + 2.0 * surface.patches.w + 16.0);
    float stratum = 0.45 * hashToUnorm4(ivec3(level / 5), 20u).x +
                    0.3 * hashToUnorm4(surface.voxel >> 1, 26u).x + 0.2 * surface.patches.w;
    if (surface.cellInfo.kind == kRock)
        return mix(HEX(0x6d6b69), HEX(0x918c82),
                   0.5 * stratum + 0.5 * hashToUnorm4(surface.voxel >> 1, 21u).x);
    return mix(HEX(0x5c4a3a), HEX(0x887258),
               surface.face.z > 0 ? 0.7 + 0.4 * surface.patches.x : stratum);
}

vec3 getGrassColour(SurfacePoint surface) {
    float dryness = saturate(0.42 + 0.55 * surface.patches.x + 0.3 * surface.patches.w);
    dryness *= unpackWater(surface.cellInfo.cell) > 0u ? 0.3 : 1.0;
    vec3 blades = mix(HEX(0x4e7a34), HEX(0x97964e), dryness);
    // Under the turf, a tall bank shows its earth.
    bool isBank = surface.face.z <= 0 && !surface.isUnderSky;
    return isBank ? mix(getEarthColour(surface), blades, 0.25 + 0.3 * surface.patches.w) : blades;
}

vec3 getLeafColour(SurfacePoint surface) {
    float tint = saturate(0.15 + 0.6 * surface.entity.x + 0.4 * surface.patches.z);
    vec3 green = mix(HEX(0x24522f), HEX(0x6d9432), tint);
    vec3 turning = mix(HEX(0xa39a34), HEX(0x8a9a35), surface.entity.z);
    return (surface.entity.y > 0.9 ? turning : green) * (0.75 + 0.5 * surface.grain.y);
}

vec3 getBuildingColour(SurfacePoint surface) {
    const vec3 kTimber = HEX(0x59402b);
    ivec3 within = surface.voxel & 3;
    uint kindBelow = loadKind(surface.position - ivec3(0, 0, 1));
    if (kindBelow == kWater)
        return HEX(0x8b6b45) * ((surface.voxel.y & 1) == 0 ? 1.0 : 0.8);
    if (surface.isUnderSky || kindBelow == kAir) {
        vec3 tiles = mix(HEX(0xa85c3c), HEX(0x8a4a38), surface.entity.y);
        tiles = surface.entity.x > 0.8   ? HEX(0x566070)
                : surface.entity.x < 0.2 ? HEX(0xa98a4e)
                                         : tiles;
        return surface.isUnderSky ? tiles * (0.85 + 0.3 * surface.grain.y) : kTimber;
    }
    int along = surface.face.x != 0 ? surface.voxel.y : surface.voxel.x;
    bool isGroundFloor = kindBelow != kBuilding;
    if (isGroundFloor && within.z < 2)
        return HEX(0x85807a);
    if ((along & 7) == 0 || (within.z == 3 && surface.position.z % 3 == 0))
        return kTimber;
    bool isWindow =
        !isGroundFloor && (along & 7) >= 3 && (along & 7) <= 5 && surface.position.z % 3 == 0;
    return isWindow ? HEX(0x26303a) : mix(HEX(0xe2d6bb), HEX(0xcfb48a), surface.entity.z);
}

// A tree's stem fills only the centre of its cells.
bool isOffStem(SurfacePoint surface) {
    return surface.owner != 0u && any(lessThan((surface.voxel.xy + 1) & 3, ivec2(2)));
}

vec3 getUnburntColour(SurfacePoint surface) {
    switch (surface.cellInfo.kind) {
    case kGrass:
        return getGrassColour(surface);
    case kBrush:
        return mix(HEX(0x4a6c2e), HEX(0x7d8439),
                   saturate(0.4 + 0.5 * surface.patches.w + 0.4 * (surface.grain.y - 0.5)));
    case kCrop:
        return surface.voxel.z >> 2 == surface.position.z && surface.owner == 0u
                   ? HEX(0x8a7040)
                   : mix(HEX(0xc4a248), HEX(0xdcc26a), surface.grain.y);
    case kTrunk:
        return isOffStem(surface) ? getLeafColour(surface)
                                  : mix(HEX(0x533b27), HEX(0x75573a), surface.entity.w);
    case kFoliage:
        return getLeafColour(surface);
    case kBuilding:
        return getBuildingColour(surface);
    case kGoods:
        return mix(HEX(0x8f6a3c), HEX(0xc09a5c),
                   hashToUnorm4(surface.voxel * ivec3(0, 1, 1), 22u).x);
    case kPath:
        return mix(HEX(0xa8946f), HEX(0xbcaa86), surface.grain.y);
    default:
        return getEarthColour(surface);
    }
}

// Scaled down, because palettes contain pure white, which no real surface reflects.
vec3 getPaletteColour(SurfacePoint surface) {
    return 0.8 * HEX(int(getMaterialColour(surface.cellInfo.material)));
}

// Returns 0 to 1. New ash is still airborne for the first half of the tick.
float getAshLevel(vec2 pair) {
    return mix(pair.x, pair.y, smoothRamp(pair.y > pair.x ? 0.5 : 0.0, 1.0, constants.blend));
}

float getAshLevel(uvec2 words) {
    return getAshLevel(vec2(unpackAsh(words.x), unpackAsh(words.y)) / float(kAshMax));
}

// Ash lies in patches that join up as its level rises, and shrink as it falls.
vec3 blendAsh(vec3 albedo, uvec2 words, float level, float patchiness) {
    uint word = unpackAsh(words.y) > 0u ? words.y : words.x;
    float contamination = float(getBitField(word, kAshContaminationShift, kContaminationMax));
    vec3 ash = mix(kAshColour, kContaminatedAshColour,
                   contamination > 0.0 ? 0.5 + contamination / 14.0 : 0.0);
    float cover = smoothRamp(0.0, 0.9, level * 1.6 - 0.6 * patchiness) * (0.25 + 0.75 * level);
    return mix(albedo, ash, cover);
}

// Returns the transport word that has more ash.
uint selectMoreAsh(uint one, uint other) {
    return unpackAsh(one) >= unpackAsh(other) ? one : other;
}

// The transport words, before and after the last tick, whose ash shows on a solid cell.
uvec2 loadSurfaceAsh(ivec3 position, bool isUnderSky) {
    ivec3 above = position + ivec3(0, 0, 1);
    ivec3 top = isUnderSky && isVisible(above) ? above : position;
    return uvec2(selectMoreAsh(fireTransportBefore(position), fireTransportBefore(top)),
                 selectMoreAsh(fireTransport(position), fireTransport(top)));
}

vec3 applySurfaceAsh(vec3 albedo, SurfacePoint surface) {
    // Levels vary randomly between cells, which would look like a checkerboard. A cell with ash is
    // therefore blended towards its neighbours' level; a cell without ash never gains any.
    vec3 centre = vec3((vec2(surface.voxel.xy) + 0.5) / float(kVoxelsInCell),
                       float(surface.position.z) + 0.5);
    uvec2 words = loadSurfaceAsh(surface.position, surface.isUnderSky);
    float own = getAshLevel(words);
    if (own == 0.0)
        return albedo;
    vec4 around = vec4(0.0);
    int corner = 0;
    [[dont_unroll]] do {
        around += sampleCells(ashTexture, centre + vec3(corner & 1, corner >> 1, 0.5) * 1.4 - 0.7);
    } while (++corner < 4);
    float level =
        mix(own, getAshLevel(around.rg / max(around.a, 0.01)), 0.9 * ramp(0.0, 0.5, around.a)) *
        ramp(0.0, 0.3, own);

    float patchiness = saturate(0.5 + 0.6 * surface.patches.w + 0.5 * surface.patches.y +
                                0.4 * (surface.grain.z - 0.5));
    bool isGround = surface.cellInfo.kind < kTrunk || surface.cellInfo.kind == kPath;
    float hold = surface.face.z > 0               ? (isGround ? 1.0 : 0.4)
                 : isGround && surface.isUnderSky ? 0.5
                                                  : 0.0;
    return mix(albedo, blendAsh(albedo, words, level, patchiness), hold);
}

SurfacePoint getSurfacePoint(Hit hit) {
    ivec3 position = clampToGrid(getVoxelCell(hit.voxel));
    CellInfo cellInfo = loadCellInfo(position);
    uint owner = getMaterialOwner(cellInfo.material);
    vec3 centre = (vec3(hit.voxel) + 0.5) / float(kVoxelsInCell);
    vec4 patches = vec4(samplePerlinNoise(vec3(centre.xy / 230.0, 0.1)).xyz,
                        samplePerlinNoise(centre / 27.0).w);
    return SurfacePoint(hit.voxel, hit.face, position, cellInfo,
                        isOpen(loadKind(position + ivec3(0, 0, 1))), owner,
                        hashToUnorm4(hit.voxel, 23u), hashToUnorm4(ivec3(owner), 24u), patches);
}

// `detail` fades the grain where a voxel is smaller than a pixel.
SurfaceMaterial getSurfaceMaterial(SurfacePoint surface, float detail) {
    uint kind = surface.cellInfo.kind;
    uint after = surface.cellInfo.cell;
    uint before = fireCellBefore(surface.position);
    // A cell that has just fallen or been built has no earlier state to blend from.
    before = hasRuleFlag(kBurnThroughFlag) && !isTerrain(before) ? after : before;
    surface.grain.xyz = mix(vec3(0.5), surface.grain.xyz, detail);
    vec3 albedo = isPainted(surface.cellInfo.material) ? getPaletteColour(surface)
                                                       : getUnburntColour(surface);

    float contamination =
        float(getMaterialContamination(surface.cellInfo.material, kSoilContaminationShift));
    albedo = mix(albedo, HEX(0x6c4a58), kind < kTrunk ? contamination / 9.0 : 0.0);
    float wetness = blendTicks(vec2(unpackWater(before), unpackWater(after)));
    albedo *= pow(vec3(0.76, 0.84, 0.84), vec3(wetness));

    bool isFuel = kind >= kGrass && kind <= kGoods;
    float heat =
        isFuel ? blendTicks(vec2(unpackHeat(before), unpackHeat(after))) / float(kHeatMax) : 0.0;
    float burning = blendTicks(vec2(fireIsBurning(before), fireIsBurning(after)));
    float burnt = max(blendTicks(vec2(getCharFraction(before, kind), getCharFraction(after, kind))),
                      0.7 * burning);
    vec3 charcoal = kind >= kTrunk
                        ? mix(HEX(0x34302d), HEX(0x686460), surface.entity.w * surface.entity.w)
                        : mix(HEX(0x35322f), HEX(0x4c463f), saturate(0.5 + surface.patches.w));
    albedo = mix(albedo, HEX(0x6a4a22),
                 0.8 * max(smoothRamp(0.1, 0.6, heat), smoothRamp(0.0, 0.4, burnt)));
    albedo = mix(albedo, charcoal, smoothRamp(0.1, 0.6, burnt - 0.3 * surface.grain.z));
    albedo = applySurfaceAsh(albedo, surface) * (0.88 + 0.24 * surface.grain.x);

    // Embers go out one by one as the cell cools.
    float flicker = 0.06 * sin(kTau * (frame.clock / 8.0 + surface.grain.x));
    float ember = saturate(heat * 1.1 - 0.05 - 1.5 * surface.grain.w + 0.4 * surface.patches.w -
                           0.1 + flicker);
    float alight =
        smoothRamp(0.0, 0.1, ember) * smoothRamp(0.3, 0.55, burnt) * ramp(0.0, 0.1, heat);
    float softness = kind == kFoliage ? 0.6 : kind < kTrunk ? 0.55 : 0.0;
    bool isTuft = kind == kGrass && surface.voxel.z >> 2 > surface.position.z;
    softness = isTuft ? 0.9 : isPainted(surface.cellInfo.material) ? 0.0 : softness;
    return SurfaceMaterial(albedo, getEmission(0.45 * ember) * alight, softness);
}

#endif
