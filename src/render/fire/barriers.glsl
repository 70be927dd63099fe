// Keeps flames, smoke, particles and firelight from passing through ground and walls.
//
// A barrier is a cell that is drawn as a closed shape. A block is two cells wide, so a wall one
// cell thick never has both sides in one block, unless it runs diagonally. A block represents one
// connected group of its open cells, and its other cells count as closed.
//
// blockTexture holds a BlockCells, and linkTexture a Links. Both are 0 in open air.
#ifndef WILDFIRE_RENDER_FIRE_BARRIERS_GLSL
#define WILDFIRE_RENDER_FIRE_BARRIERS_GLSL

#include "render/fire/textures.glsl"

const uint kAllCorners = 0xffu;
const uvec3 kLowCorners = uvec3(0x55u, 0x33u, 0x0fu); // On the lower side of each axis.
const uint kNoPath = 255u;                            // A length of measure_paths.comp.

ivec3 getCornerOffset(int corner) {
    return ivec3(corner, corner >> 1, corner >> 2) & 1;
}

// The cells of a block that are among `corners` or share a face with one.
uint dilateCorners(uint corners) {
    uvec3 moved = (corners & kLowCorners) << uvec3(1u, 2u, 4u) |
                  (corners & ~kLowCorners) >> uvec3(1u, 2u, 4u);
    return corners | moved.x | moved.y | moved.z;
}

int getCorner(ivec3 cell) {
    return (cell.x & 1) + 2 * (cell.y & 1) + 4 * (cell.z & 1);
}

uint getCornerBit(ivec3 cell) {
    return 1u << getCorner(cell);
}

uint getNeighbourBit(ivec3 offset) {
    return 1u << (13 + offset.x + 3 * offset.y + 9 * offset.z);
}

ivec3 getNeighbourOffset(int index) {
    return ivec3(index % 3, index / 3 % 3, index / 9) - 1;
}

ivec3 getBlockExtent() {
    return getAirExtent() / 2;
}

ivec3 clampBlock(ivec3 block) {
    return clamp(block, ivec3(0), getBlockExtent() - 1);
}

ivec3 findCell(vec3 point) {
    return ivec3(clamp(point, vec3(0.0), vec3(getAirExtent()) - 0.5));
}

// A bit for each cell of a block, numbered as by getCornerOffset().
struct BlockCells {
    uint barrierCorners;
    uint closedCorners;
    uint burningCorners;
    uint kinds; // Four bits for each cell.
};

uvec4 packBlockCells(BlockCells cells) {
    return uvec4(cells.barrierCorners | cells.closedCorners << 8u, cells.burningCorners,
                 cells.kinds & 0xffffu, cells.kinds >> 16u);
}

BlockCells unpackBlockCells(uvec4 texel) {
    return BlockCells(texel.x & kAllCorners, texel.x >> 8u, texel.y, texel.z | texel.w << 16u);
}

bool isBlock(ivec3 block) {
    return all(lessThan(uvec3(block), uvec3(getBlockExtent())));
}

// A block outside the volume is open air.
BlockCells loadBlockCells(ivec3 block) {
    return unpackBlockCells(texelFetch(blockTexture, clampBlock(block), 0) * uint(isBlock(block)));
}

uint getKind(BlockCells cells, int corner) {
    return cells.kinds >> 4 * corner & 15u;
}

uint loadKind(ivec3 cell) {
    return getKind(loadBlockCells(cell >> 1), getCorner(cell));
}

// Outside the visible region, only the kind is valid.
CellInfo loadCellInfo(ivec3 position) {
    ivec3 inGrid = clampToGrid(position);
    return CellInfo(fireCell(inGrid), fireMaterial(inGrid), loadKind(position));
}

// Flames and sparks stop at a cell that is a barrier, and is not burning itself.
uint getFlameStopCorners(BlockCells cells) {
    return cells.barrierCorners & ~cells.burningCorners;
}

bool stopsFlame(ivec3 cell) {
    return (getFlameStopCorners(loadBlockCells(cell >> 1)) & getCornerBit(cell)) != 0u;
}

// Whether a face-connected path from `cell` to `end` enters no cell that stops flames.
bool isPathClear(ivec3 cell, ivec3 end) {
    bool isClear = true;
    if (cell != end) {
        do {
            ivec3 left = abs(end - cell);
            int axis = left.z >= max(left.x, left.y) ? 2 : left.y >= left.x ? 1 : 0;
            cell += sign(end - cell) * ivec3(equal(ivec3(0, 1, 2), ivec3(axis)));
            isClear = !stopsFlame(cell);
        } while (isClear && cell != end);
    }
    return isClear;
}

struct Links {
    ivec3 block;
    uint unconnected; // A bit for each of the 3x3x3 blocks around, as getNeighbourBit().
    uint closedCorners;
    bool touchesFlame; // At one of its open cells.
    bool isNearFlame;  // A cell has a burning one among the nine around it in its layer.

    // The sides at which sampleGas() stops filtering: bits for -x, -y and -z, then +x, +y and +z.
    uint clampedSides;

    // The cells that flame reaches from a burning cell among the nine around them in their layer:
    // directly in the low byte, and through the layer above in the high byte.
    uint exposedCorners;
};

uvec4 packLinks(Links links) {
    return uvec4(links.unconnected & 0xffffu, links.unconnected >> 16u,
                 links.closedCorners | uint(links.touchesFlame) << 8u |
                     uint(links.isNearFlame) << 9u | links.clampedSides << 10u,
                 links.exposedCorners);
}

Links loadLinks(ivec3 block) {
    uvec4 texel = texelFetch(linkTexture, block, 0);
    return Links(block, texel.x | texel.y << 16u, texel.z & kAllCorners, (texel.z >> 8u & 1u) != 0u,
                 (texel.z >> 9u & 1u) != 0u, texel.z >> 10u, texel.w);
}

bool isClosed(Links links, ivec3 cell) {
    return (links.closedCorners & getCornerBit(cell)) != 0u;
}

bool connectsTo(Links links, ivec3 offset) {
    return (links.unconnected & getNeighbourBit(offset)) == 0u;
}

// As sampleAir(), but filters only over the blocks that `links.block` connects to.
vec4 sampleConnected(sampler3D blocks, Links links, vec3 point) {
    vec3 offset = clamp(point / 2.0 - 0.5 - vec3(links.block), -1.0, 0.999);
    ivec3 first = ivec3(floor(offset));
    // The bits of the eight blocks from `first`.
    if ((links.unconnected & 0x361bu * getNeighbourBit(first)) == 0u)
        return sampleAir(blocks, 2.0 * (vec3(links.block) + 0.5 + offset));

    vec3 fraction = offset - vec3(first);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    int corner = 0;
    // Unrolled, this would cost a GPU registers, and lavapipe would run all of it for every sample.
    [[dont_unroll]] do {
        ivec3 neighbour = first + getCornerOffset(corner);
        vec3 fractions = mix(1.0 - fraction, fraction, vec3(getCornerOffset(corner))) + 1e-3;
        float weight = connectsTo(links, neighbour) ? fractions.x * fractions.y * fractions.z : 0.0;
        sum += weight * texelFetch(blocks, clampBlock(links.block + neighbour), 0);
        total += weight;
    } while (++corner < 8);
    return sum / max(total, 1e-12);
}

// An approximation of sampleConnected() in one lookup, for volumes. It is exact beside a flat wall,
// filters less at a wall's corners, and on a slope includes some solid blocks.
vec4 sampleGas(sampler3D blocks, Links links, vec3 point) {
    vec3 centre = vec3(2 * links.block + 1);
    vec3 below = vec3(equal(links.clampedSides & uvec3(1u, 2u, 4u), uvec3(0u)));
    vec3 above = vec3(equal(links.clampedSides & uvec3(8u, 16u, 32u), uvec3(0u)));
    return sampleAir(blocks, clamp(point, centre - 2.0 * below, centre + 2.0 * above));
}

// Returns how many blocks longer the path to a flame is around barriers than through them.
// `lengths` is a texel of measure_paths.comp.
float getDetour(uvec4 lengths) {
    return lengths.x == kNoPath ? float(kNoPath) : float(lengths.x) - float(lengths.y);
}

#endif
