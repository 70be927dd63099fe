// Finds the first voxel along a ray, skipping empty bricks and cells.
#ifndef WILDFIRE_RENDER_FIRE_TRACE_GLSL
#define WILDFIRE_RENDER_FIRE_TRACE_GLSL

#include "render/fire/barriers.glsl"

const int kVoxelsInCell = 4;
const int kMaxStrides = 2048;

struct Hit {
    float distance; // kMaxDistance for a miss.
    ivec3 voxel;
    ivec3 face;
};

bool hasVoxel(uvec4 shape, ivec3 voxel) {
    uvec2 pair = (voxel.z & 2) == 0 ? shape.xy : shape.zw;
    uint layer = (voxel.z & 1) == 0 ? pair.x : pair.y;
    return (layer >> ((voxel.x & 3) + 4 * (voxel.y & 3)) & 1u) != 0u;
}

ivec3 getAxis(vec3 distances, float chosen) {
    return distances.z == chosen   ? ivec3(0, 0, 1)
           : distances.y == chosen ? ivec3(0, 1, 0)
                                   : ivec3(1, 0, 0);
}

Hit traceVoxels(Ray ray, float limit, bool seesOut) {
    // One more layer holds what grows on the top one.
    ivec3 extent = (fireSize() + ivec3(0, 0, 1)) * kVoxelsInCell;
    vec3 origin = ray.origin * float(kVoxelsInCell);
    vec3 direction = ray.direction * float(kVoxelsInCell);
    vec3 inverse = invertDirection(direction);
    ivec3 ahead = ivec3(greaterThan(inverse, vec3(0.0)));
    ivec3 heading = 2 * ahead - 1;

    vec3 entries = (vec3(extent * (1 - ahead)) - origin) * inverse;
    float end = min(minComponent((vec3(extent * ahead) - origin) * inverse), limit);
    float distance = max(maxComponent(entries), 0.0);
    ivec3 axis = getAxis(entries, maxComponent(entries));
    ivec3 voxel = clamp(ivec3(floor(origin + direction * distance)), ivec3(0), extent - 1);

    bool isBuried = seesOut && distance == 0.0;
    bool isFound = false;
    bool isDone = distance >= end;
    for (int stride = 0; !isDone; ++stride) {
        int gap = int(texelFetch(gapTexture, voxel >> 4, 0).x);
        uvec4 shape = texelFetch(shapeTexture, voxel >> 2, 0);
        isBuried = isBuried && hasVoxel(shape, voxel);
        isFound = !isBuried && hasVoxel(shape, voxel);

        // The empty box around the voxel: some bricks, a cell, a layer of a cell, or the voxel.
        bool isLayerEmpty = ((voxel.z & 2) == 0 ? shape.xy : shape.zw)[voxel.z & 1] == 0u;
        ivec3 within = gap > 0              ? ivec3(15)
                       : shape == uvec4(0u) ? ivec3(3)
                       : isLayerEmpty       ? ivec3(3, 3, 0)
                                            : ivec3(0);
        int margin = max(gap - 1, 0) * 16;
        ivec3 first = (voxel & ~within) - margin;
        ivec3 last = (voxel | within) + margin;
        ivec3 farthest = first + (last - first) * ahead;
        vec3 exits = (vec3(farthest + ahead) - origin) * inverse;
        if (!isFound) {
            distance = minComponent(exits);
            axis = getAxis(exits, distance);
            ivec3 reached = clamp(ivec3(floor(origin + direction * distance)), first, last);
            // Rounding must never step back.
            reached = voxel + heading * max((reached - voxel) * heading, 0);
            voxel = reached + axis * (farthest + heading - reached);
        }
        isDone = isFound || distance >= end || stride == kMaxStrides ||
                 any(greaterThanEqual(uvec3(voxel), uvec3(extent)));
    }
    return Hit(isFound ? distance : kMaxDistance, voxel, -axis * heading);
}

// A ray that starts inside solid voxels ignores them until it has left them.
Hit traceFromEye(Ray ray, float limit) {
    return traceVoxels(ray, limit, true);
}

bool isBlocked(Ray ray, float limit) {
    return traceVoxels(ray, limit, false).distance < kMaxDistance;
}

// Returns the cell that owns `voxel`. Vegetation is drawn in the air above its cell.
ivec3 getVoxelCell(ivec3 voxel) {
    ivec3 position = voxel >> 2;
    return loadKind(position) == kAir ? position - ivec3(0, 0, 1) : position;
}

// Returns the distance to the backdrop plane under the lowest visible layer, or kMaxDistance.
float intersectFloor(Ray ray) {
    float height = ray.origin.z - float(max(constants.layer, 0));
    return ray.direction.z < 0.0 && height > 0.0 ? min(-height / ray.direction.z, kMaxDistance)
                                                 : kMaxDistance;
}

// The cell that stands on a point of the backdrop. It may be outside the grid.
ivec3 getFloorCell(vec3 point) {
    return ivec3(floor(point.xy), max(constants.layer, 0));
}

#endif
