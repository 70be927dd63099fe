// Spreads fuel's exchange with the air over the filter size, where that exceeds a cell.
// PASS_CONSTANTS must have `filterCells`.
#ifndef WILDFIRE_FOREST_FILTER_GLSL
#define WILDFIRE_FOREST_FILTER_GLSL

#include "forest/kernels/deposit.glsl"
#include "forest/kernels/random.glsl"

// `position` is in cell space. A random offset, which differs with `index` and in each substep,
// adds the variance that the stencil of smaller cells lacks. It is reflected at the ground.
Stencil makeFilteredStencil(vec3 position, uint index) {
    if (constants.filterCells == 1.0)
        return makeCellStencil(position);
    uint seed = getSubstepSeed(index);
    position +=
        sqrt(2.0 * (constants.filterCells * constants.filterCells - 1.0)) * drawVector(seed);
    vec2 column = getAirOrigin().xz + (position.xz + 0.5) * params.cellSize;
    float ground = toCellSpace(vec3(findGroundHeight(column))).y;
    return makeCellStencil(vec3(position.x, ground + abs(position.y - ground), position.z));
}

int toAreaDensity(float surface) {
    return int(min(surface / getCellVolume() * kAreaDensityScale, kMaxDeposit));
}

// Changes the surface area of the fuel at `position`. Cells of the filter size would spread it
// twice by that size, in binning it and over their own extent, so the weights are a tent: the
// convolution of two boxes. One box leaves gaps between crowns, through which more wind reaches the
// litter.
void updateAreaDensity(vec3 position, float before, float after) {
    int boxSide = int(constants.filterCells + 0.5);
    int side = 2 * boxSide - 1;
    ivec3 centre = ivec3(floor(toCellSpace(position) + 0.5));
    for (int index = 0; index < side * side * side && before != after; ++index) {
        ivec3 offset = unflattenIndex(ivec3(side), uint(index)) - (boxSide - 1);
        vec3 tent = vec3(boxSide - abs(offset)) / float(boxSide * boxSide);
        float weight = tent.x * tent.y * tent.z;
        int change = toAreaDensity(weight * after) - toAreaDensity(weight * before);
        if (change != 0)
            atomicAdd(deposits[4u * cellIndex(centre + offset) + kAreaDensityWord], change);
    }
}

#endif
