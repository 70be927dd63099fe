// The visible water bodies, and transforms to and from their local spaces.
#ifndef WILDFIRE_RENDER_WATER_MESHES_GLSL
#define WILDFIRE_RENDER_WATER_MESHES_GLSL

#include "render/common/math.glsl"
#include "render/water/constants.h"

#define FRAME_BINDING 0
#define SAMPLE_INFO constants.sampleInfo

layout(push_constant) uniform Constants {
    WaterConstants constants;
};
layout(binding = kFirstWaterBinding) readonly buffer Meshes {
    WaterMesh meshes[];
};

vec3 rotateToMeshSpace(uint mesh, vec3 vector) {
    return vector * mat3(meshes[mesh].perX, meshes[mesh].perY, meshes[mesh].perZ);
}

vec2 getHalfSize(uint mesh) {
    return vec2(meshes[mesh].halfX, meshes[mesh].halfY);
}

// From the centre of the resting surface, in units, with z the height above it.
vec3 toMeshSpace(uint mesh, vec3 point) {
    return rotateToMeshSpace(mesh, point - meshes[mesh].centre);
}

vec3 fromMeshSpace(uint mesh, vec3 local) {
    return meshes[mesh].centre + mat3(meshes[mesh].axisX, meshes[mesh].axisY, kUp) * local;
}

// From a rectangle or an ellipse; negative inside.
float getShapeDistance(vec2 position, vec2 halfSize, bool isRound) {
    vec2 beyond = abs(position) - halfSize;
    float square = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
    vec2 scaled = (abs(position) + 1e-4) / halfSize;
    float oval = (length(scaled) - 1.0) * length(scaled) / length(scaled / halfSize);
    return isRound ? oval : square;
}

// Seen from above.
float getOutlineDistance(uint mesh, vec3 point) {
    return getShapeDistance(toMeshSpace(mesh, point).xy, getHalfSize(mesh),
                            meshes[mesh].isRound != 0u);
}

// Of the surface, where its waves have this slope.
vec3 getSurfaceNormal(uint mesh, vec2 slope) {
    return normalize(meshes[mesh].perZ - vec3(slope, 0.0));
}

// The weights of three consecutive samples in a quadratic B-spline, along x and y. `along` runs
// from 0 to 1 across the middle sample.
mat3x2 getSplineWeights(vec2 along) {
    return mat3x2(0.5 * (1.0 - along) * (1.0 - along), 0.5 + along * (1.0 - along),
                  0.5 * along * along);
}

// The derivatives of getSplineWeights().
mat3x2 getSplineRates(vec2 along) {
    return mat3x2(along - 1.0, 1.0 - 2.0 * along, along);
}

struct NearestMesh {
    float distance; // Seen from above; negative inside.
    float height;   // Over its resting surface.
};

NearestMesh findNearestMesh(vec3 point) {
    NearestMesh nearest = NearestMesh(kMaxDistance, kMaxDistance);
    for (uint mesh = 0u; mesh < constants.meshCount; ++mesh) {
        float distance = getOutlineDistance(mesh, point);
        if (distance < nearest.distance)
            nearest = NearestMesh(distance, toMeshSpace(mesh, point).z);
    }
    return nearest;
}

#endif
