// Fills linkTexture for each block of a listed brick.
#version 460
#include "render/fire/bricks.glsl"

layout(local_size_x = 2, local_size_y = 2, local_size_z = 2) in;
layout(binding = kFirstOwnBinding) readonly buffer LinkBricks WORK_LIST linkBricks;
layout(binding = 48, rgba16ui) writeonly uniform uimage3D links;

const uint kAllNeighbours = (1u << 27u) - 1u;
const int kOwnIndex = 13;
const ivec3 kStrides = ivec3(1, 3, 9);

// Of the 3x3x3 blocks around this one. Outside the volume, `open` repeats the edge, as a sampler
// does, and the other two are 0.
uint open[27];
uint burning[27];
uint flameStops[27];

// Whether a cell of `lower` shares a face with a cell of `upper`, the next block along `axis`.
bool touchAcross(uint lower, uint upper, int axis) {
    return (lower >> (1 << axis) & upper & kLowCorners[axis]) != 0u;
}

// A flood fill on one bit for each block.
uint findConnected() {
    // For each axis, the blocks that connect to the next one along it.
    uvec3 edges = uvec3(0u);
    [[unroll]] for (int index = 0; index < 27; ++index) {
        [[unroll]] for (int axis = 0; axis < 3; ++axis) {
            if (getNeighbourOffset(index)[axis] < 1)
                edges[axis] |= uint(touchAcross(open[index], open[index + kStrides[axis]], axis))
                               << index;
        }
    }
    uint reached = uint(open[kOwnIndex] != 0u) << kOwnIndex;
    [[unroll]] for (int step = 0; step < 3; ++step) {
        uvec3 moved = (reached & edges) << kStrides | (uvec3(reached) >> kStrides & edges);
        reached |= moved.x | moved.y | moved.z;
    }
    return reached;
}

// Grows a box of connected blocks around this one, and returns the sides at which it could not.
uint findClampedSides(uint unconnected) {
    uint ground = 0u; // Solid blocks that are not above this one.
    [[unroll]] for (int index = 0; index < 2 * kStrides.z; ++index)
        ground |= uint(open[index] == 0u) << index;
    // On open ground only the block below clamps, since steps in the terrain would show as seams.
    uint obstacles =
        unconnected & ((unconnected & ~ground) == 0u ? getNeighbourBit(ivec3(0, 0, -1)) : ~0u);

    const uvec3 kMiddlePlanes = uvec3(0x2492492u, 0x0e07038u, 0x003fe00u);
    uint box = 1u << kOwnIndex;
    uint sides = 0u;
    [[unroll]] for (int side = 5; side >= 0; --side) {
        uint middle = box & kMiddlePlanes[side % 3];
        uint slab = side < 3 ? middle >> kStrides[side % 3] : middle << kStrides[side % 3];
        bool isClamped = (slab & obstacles) != 0u;
        box |= isClamped ? 0u : slab;
        sides |= uint(isClamped) << side;
    }
    return sides;
}

bool touchesFlame() {
    uint own = open[kOwnIndex];
    bool touches = (dilateCorners(burning[kOwnIndex]) & own) != 0u;
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
        touches = touches || touchAcross(burning[kOwnIndex - kStrides[axis]], own, axis) ||
                  touchAcross(own, burning[kOwnIndex + kStrides[axis]], axis);
    return touches;
}

// Returns a bit, x + 4 * y, for each of the 4x4 cells around the block in its layer `layer`.
uint gatherLayer(uint corners[27], int layer) {
    uint bits = 0u;
    [[unroll]] for (int index = 0; index < 16; ++index) {
        ivec3 cell = ivec3(index % 4 - 1, index / 4 - 1, layer);
        ivec3 offset = (cell >> 1) * kStrides;
        bits |= (corners[kOwnIndex + offset.x + offset.y + offset.z] >> getCorner(cell) & 1u)
                << index;
    }
    return bits;
}

// Returns the four bits of the block's cells that a source reaches through the cells of `passable`.
uint findExposed(uint sources, uint passable) {
    const int kFirstCell = 5;
    uint exposed = 0u;
    [[unroll]] for (int index = 0; index < 9; ++index) {
        ivec2 shift = getNeighbourOffset(index).xy * ivec2(1, 4);
        // A diagonal step passes through either of the cells beside it.
        exposed |= (sources & passable) >> kFirstCell + shift.x + shift.y &
                   (passable >> kFirstCell + shift.x | passable >> kFirstCell + shift.y);
    }
    exposed &= passable >> kFirstCell;
    return (exposed & 3u) | (exposed >> 2u & 12u);
}

uint findExposedCorners() {
    uint corners = 0u;
    [[unroll]] for (int layer = 0; layer < 2; ++layer) {
        uint sources = gatherLayer(burning, layer);
        corners |= (findExposed(sources, ~gatherLayer(flameStops, layer)) |
                    findExposed(sources, ~gatherLayer(flameStops, layer + 1)) << 8u)
                   << 4 * layer;
    }
    return corners;
}

void main() {
    if (getGroupIndex() >= linkBricks.count)
        return;
    ivec3 block = GET_TEXEL(linkBricks, getBrickExtent());
    [[unroll]] for (int index = 0; index < 27; ++index) {
        ivec3 neighbour = block + getNeighbourOffset(index);
        BlockCells cells = loadBlockCells(clampBlock(neighbour));
        open[index] = kAllCorners & ~cells.closedCorners;
        burning[index] = isBlock(neighbour) ? cells.burningCorners : 0u;
        flameStops[index] = isBlock(neighbour) ? getFlameStopCorners(cells) : 0u;
    }
    uint unconnected = kAllNeighbours & ~findConnected();
    bool isNearFlame = (gatherLayer(burning, 0) | gatherLayer(burning, 1)) != 0u;
    imageStore(links, block,
               packLinks(Links(block, unconnected, kAllCorners & ~open[kOwnIndex], touchesFlame(),
                               isNearFlame, findClampedSides(unconnected), findExposedCorners())));
}
