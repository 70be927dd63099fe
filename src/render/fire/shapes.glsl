// The shape of a cell: 4x4x4 voxels, as four layers from the bottom up, each with bit x + 4 * y.
// A shape depends only on the material and char fraction of its cell and the one below, and on the
// kinds of the cells that touch it. classify_blocks.comp relies on that.
#ifndef WILDFIRE_RENDER_FIRE_SHAPES_GLSL
#define WILDFIRE_RENDER_FIRE_SHAPES_GLSL

#include "render/fire/barriers.glsl"

// Indices of the built-in fire materials that have shapes of their own.
const uint kThatchIndex = 5u;
const uint kOilIndex = 9u;
const uint kGunpowderIndex = 10u;
const uint kFuseIndex = 11u;

const uint kLayer = 0xffffu;
const uint kCentre = 0x0660u;
const uint kSpindle = 0x0020u;
const uvec4 kFull = uvec4(kLayer);
const uvec4 kEmpty = uvec4(0u);

// West, east, south and north: the row along each side, and the row within that.
const uvec4 kOuterRows = uvec4(0x1111u, 0x8888u, 0x000fu, 0xf000u);
const uvec4 kInnerRows = uvec4(0x2222u, 0x4444u, 0x00f0u, 0x0f00u);

struct Neighbourhood {
    ivec3 position;
    CellInfo own;
    CellInfo below;
    uint aboveKind;
    uvec4 sides; // Their kinds, in the order of the rows.
};

uint uniteRows(uvec4 rows, bvec4 chosen) {
    uvec4 kept = rows * uvec4(chosen);
    return kept.x | kept.y | kept.z | kept.w;
}

bvec4 findOpenSides(Neighbourhood around) {
    return bvec4(uvec4(equal(around.sides, uvec4(kAir))) |
                 uvec4(equal(around.sides, uvec4(kWater))));
}

uvec4 loadSideKinds(ivec3 position) {
    return uvec4(loadKind(position - ivec3(1, 0, 0)), loadKind(position + ivec3(1, 0, 0)),
                 loadKind(position - ivec3(0, 1, 0)), loadKind(position + ivec3(0, 1, 0)));
}

// For each side, whether the cell beyond it and `rise` layers up is of a kind.
uvec4 findBeside(ivec3 position, int rise, uint kind) {
    return uvec4(equal(loadSideKinds(position + ivec3(0, 0, rise)), uvec4(kind)));
}

// Sets each voxel with probability 1/2.
uvec4 getRandomVoxels(ivec3 position, uint salt) {
    uvec2 words = uvec2(hashPosition(position, salt), hashPosition(position, salt + 100u));
    return uvec4(words, words >> 16u) & kLayer;
}

// Removes the edges where two open faces meet.
uvec4 buildRoundedShape(bvec4 open, bool openBelow, bool openAbove) {
    uvec4 rows = kOuterRows * uvec4(open);
    uint posts = (rows.x | rows.y) & (rows.z | rows.w);
    uint rim = uniteRows(kOuterRows, open);
    return kFull & ~uvec4(openBelow ? rim : posts, posts, posts, openAbove ? rim : posts);
}

uvec4 buildGroundShape(Neighbourhood around) {
    // The grid's boundary is not rounded.
    ivec2 last = fireSize().xy - 1;
    ivec2 position = around.position.xy;
    uvec4 inland = uvec4(position.x > 0, position.x < last.x, position.y > 0, position.y < last.y);
    bvec4 open = bvec4(uvec4(findOpenSides(around)) & inland);
    uvec4 shape = buildRoundedShape(open, false, isOpen(around.aboveKind));
    if (isOpen(around.aboveKind)) {
        uvec4 crumbs = getRandomVoxels(around.position, 1u);
        shape.w &= ~(uniteRows(kInnerRows, open) & (crumbs.x | crumbs.y));
        shape.z &= ~(uniteRows(kOuterRows, open) & (crumbs.z | crumbs.w));
    }
    return shape;
}

// What grows on the ground is drawn in the air above it.
uvec4 buildVegetationShape(Neighbourhood around) {
    CellInfo ground = around.below;
    float burnt = getCharFraction(ground.cell, ground.kind);
    uvec4 random = getRandomVoxels(around.position, 2u);
    uvec4 more = getRandomVoxels(around.position, 3u);
    uvec4 shape = kEmpty;
    if (ground.kind == kGrass) {
        bool hasTuft = (more.w & 3u) == 0u;
        shape.x = hasTuft ? random.x & random.y & random.z & kCentre : 0u;
    } else if (ground.kind == kCrop) {
        shape.x = 0x0ff0u;
        shape.y = shape.x & (random.x | random.y);
        shape.z = shape.y & random.z & random.w;
    } else if (ground.kind == kBrush) {
        shape.x = (random.x & 0x6ff6u) | kCentre;
        shape.y = shape.x & random.y & (kCentre | more.x);
        shape.z = shape.y & kCentre & random.z;
    }
    uint stubble = ground.kind == kGrass ? 0u : shape.x & more.y & more.z & random.w;
    shape = burnt > 0.4 ? uvec4(shape.x, 0u, 0u, 0u) : shape;
    return burnt > 0.8 ? uvec4(stubble, 0u, 0u, 0u) : shape;
}

// A trunk reaches into some of the leafy cells beside it, with limbs that outlast the leaves.
bool hasLimb(ivec3 leaves) {
    return (hashPosition(leaves, 4u) & 7u) < 3u;
}

uvec4 buildTrunkShape(Neighbourhood around, float burnt) {
    ivec3 position = around.position;
    bvec4 limbs = bvec4(hasLimb(position - ivec3(1, 0, 0)), hasLimb(position + ivec3(1, 0, 0)),
                        hasLimb(position - ivec3(0, 1, 0)), hasLimb(position + ivec3(0, 1, 0)));
    limbs = bvec4(uvec4(limbs) & uvec4(equal(around.sides, uvec4(kFoliage))));
    uint stubs = uniteRows(uvec4(0x0010u, 0x0800u, 0x0004u, 0x2000u), limbs);
    // Fire leaves a stump, and a spindle above it.
    bool isSpindle = burnt == 1.0 && around.below.kind == kTrunk;
    uint stem = burnt == 1.0 && (isSpindle || around.aboveKind != kTrunk) ? kSpindle : kCentre;
    return uvec4((isSpindle && stubs == 0u ? stem : kCentre) | stubs, stem, stem, stem);
}

uvec4 buildLimbShape(Neighbourhood around) {
    bvec4 trunks = equal(around.sides, uvec4(kTrunk));
    uvec4 limb = uvec4(uniteRows(uvec4(0x0300u, 0x00c0u, 0x0022u, 0x4400u), trunks),
                       uniteRows(uvec4(0x0600u, 0x0060u, 0x0220u, 0x0440u), trunks),
                       uniteRows(uvec4(0x0c00u, 0x0030u, 0x2200u, 0x0044u), trunks),
                       uniteRows(uvec4(0x0800u, 0x0010u, 0x2000u, 0x0004u), trunks));
    uvec4 tip = uvec4(kSpindle, kSpindle, 0u, 0u);
    bool standsAlone = around.below.kind != kFoliage && !isOpen(around.below.kind);
    return (hasLimb(around.position) ? limb : kEmpty) | (standsAlone ? tip : kEmpty);
}

uvec4 buildLeafShape(Neighbourhood around, float burnt) {
    bvec4 open = findOpenSides(around);
    uint rim = uniteRows(kOuterRows, open);
    uvec4 skin = uvec4(isOpen(around.below.kind) ? kLayer : rim, rim, rim,
                       isOpen(around.aboveKind) ? kLayer : rim);
    uvec4 shape = buildRoundedShape(open, isOpen(around.below.kind), isOpen(around.aboveKind));
    shape &= ~(skin & getRandomVoxels(around.position, 5u));
    shape &= burnt > 0.2 ? getRandomVoxels(around.position, 6u) : kFull;
    shape &= burnt > 0.45 ? getRandomVoxels(around.position, 7u) : kFull;
    shape &= burnt > 0.7 ? getRandomVoxels(around.position, 8u) : kFull;
    return (burnt < 1.0 ? shape : kEmpty) | buildLimbShape(around);
}

// The top of a conifer's trunk stands clear of its crown, and has needles of its own.
bool isSpire(Neighbourhood around) {
    bool touchesCrown =
        around.aboveKind == kFoliage || findBeside(around.position, -1, kFoliage) != uvec4(0u);
    return touchesCrown && around.below.kind == kTrunk && all(findOpenSides(around));
}

// Fire takes a building's panels one by one, and leaves rafters, posts and a heap.
uvec4 buildRuinShape(Neighbourhood around, bvec4 downhill) {
    ivec2 odd = around.position.xy & 1;
    uint beam = odd.x == odd.y && !isOpen(around.below.kind) ? 0x0033u : 0u;
    if (downhill.x || downhill.y)
        beam = odd.y == 0 ? kOuterRows.z : 0u;
    else if (downhill.z || downhill.w)
        beam = odd.x == 0 ? kOuterRows.x : 0u;
    bool isGrounded = around.below.kind != kBuilding && around.below.kind != kAir;
    return beam |
           (isGrounded ? uvec4(kLayer, getRandomVoxels(around.position, 10u).x, 0u, 0u) : kEmpty);
}

uvec4 buildBuildingShape(Neighbourhood around, float burnt) {
    // Where a roof steps down, it becomes a slope.
    uvec4 steps =
        findBeside(around.position, -1, kBuilding) | findBeside(around.position, 1, kBuilding).yxwz;
    bvec4 downhill = bvec4(steps & uvec4(findOpenSides(around)) & uint(isOpen(around.aboveKind)));
    uint outer = uniteRows(kOuterRows, downhill);
    uint inner = outer | uniteRows(kInnerRows, downhill);
    uvec4 shape = kFull & ~uvec4(0u, outer, inner, inner | uniteRows(kInnerRows.yxwz, downhill));
    return isRuin(around.position, around.own, burnt) ? shape & buildRuinShape(around, downhill)
                                                      : shape;
}

// An imported model keeps its full cubes until they burn.
uvec4 buildPaintedShape(Neighbourhood around, float burnt) {
    uint kind = around.own.kind;
    if (kind == kFoliage && burnt > 0.2)
        return buildLeafShape(around, burnt);
    return isRuin(around.position, around.own, burnt) ? buildRuinShape(around, bvec4(false))
                                                      : kFull;
}

// A cell that will burn through loses voxels with its fuel. What stays solid is a charred lump.
uvec4 erodeShape(uvec4 shape, Neighbourhood around, float burnt) {
    uvec4 kept = getRandomVoxels(around.position, 11u) | getRandomVoxels(around.position, 12u);
    bool isOnTop = isOpen(around.aboveKind);
    if (burnt == 1.0)
        return shape & (kept | uvec4(kLayer, kCentre, kCentre, kCentre)) &
               (isOnTop ? uvec4(kLayer, kLayer, kCentre, 0u) : kFull);
    return burnt > 0.6 ? shape & (kept | kCentre) : shape;
}

// Oil, gunpowder and fuse lie low, unless they are stacked, and reach towards their neighbours.
uvec4 buildTrailShape(Neighbourhood around, uint fireMaterialIndex) {
    if (!isOpen(around.aboveKind))
        return kFull;
    uint line = kCentre | uniteRows(uvec4(0x0110u, 0x0880u, 0x0006u, 0x6000u),
                                    equal(around.sides, uvec4(kGoods)));
    if (fireMaterialIndex == kGunpowderIndex)
        return uvec4(line | getRandomVoxels(around.position, 13u).x, line, 0u, 0u);
    return uvec4(fireMaterialIndex == kFuseIndex ? line : kLayer, 0u, 0u, 0u);
}

uvec4 buildIntactShape(Neighbourhood around) {
    float burnt = getCharFraction(around.own.cell, around.own.kind);
    uint kind = around.own.kind;
    uint material = around.own.material;
    bool isEntity = getMaterialOwner(material) != 0u;
    if (constants.overlay != kNoOverlay)
        return kind == kAir ? kEmpty : kFull;
    if (kind == kAir) {
        uint ground = around.below.material;
        return getMaterialOwner(ground) == 0u && !isPainted(ground) ? buildVegetationShape(around)
                                                                    : kEmpty;
    }
    if (kind == kWater)
        return uvec4(kLayer, kLayer, kLayer, around.aboveKind == kWater ? kLayer : 0u);
    uint fireMaterialIndex = hasFireMaterial(material) ? getFireMaterialIndex(material) : 0u;
    if (kind == kGoods && fireMaterialIndex >= kOilIndex && fireMaterialIndex <= kFuseIndex)
        return buildTrailShape(around, fireMaterialIndex);
    if (isPainted(material) && fireMaterialIndex != kThatchIndex)
        return buildPaintedShape(around, burnt);
    if (kind == kFoliage || (isEntity && (kind == kBrush || kind == kCrop)))
        return buildLeafShape(around, burnt);
    if (kind == kTrunk && isEntity)
        return buildTrunkShape(around, burnt) |
               (isSpire(around) ? buildLeafShape(around, burnt) : kEmpty);
    if (kind == kBuilding)
        return buildBuildingShape(around, burnt);
    if (kind == kGoods)
        return burnt < 1.0 ? uvec4(kLayer, kLayer, kLayer, 0x0ff0u)
                           : uvec4(0x6ff6u, kCentre, 0u, 0u);
    return buildGroundShape(around);
}

uvec4 buildShape(Neighbourhood around) {
    uvec4 shape = buildIntactShape(around);
    uint kind = around.own.kind;
    bool erodes = (kind == kBuilding || kind == kGoods || (kind == kTrunk && shape == kFull)) &&
                  constants.overlay == kNoOverlay && burnsThrough(around.own.material);
    return erodes ? erodeShape(shape, around, getCharFraction(around.own.cell, kind)) : shape;
}

#endif
