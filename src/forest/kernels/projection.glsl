// The first and the last step of the pressure projection, which read the unprojected velocity.
#ifndef WILDFIRE_FOREST_PROJECTION_GLSL
#define WILDFIRE_FOREST_PROJECTION_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "forest/kernels/air.glsl"
#include "forest/kernels/pressure.glsl"

const float kMinSpeed = 1.0e-6; // Flushed to 0 below this.

vec3 readUnprojected(ivec3 corner) {
    return fetch(velocityTexels, scratchStart(params) + cornerIndex(corner)).xyz;
}

vec4 computeDivergence(ivec3 run, Faces faces) {
    vec4 divergence;
    [[unroll]] for (int lane = 0; lane < 4; ++lane) {
        ivec3 cell = ivec3(run.x, 4 * run.y + lane, run.z);
        vec3 low = readUnprojected(cell);
        divergence[lane] =
            faces.highX[lane] * readUnprojected(cell + kAxisX).x - faces.lowX[lane] * low.x +
            faces.highY[lane] * readUnprojected(cell + kAxisY).y - faces.lowY[lane] * low.y +
            faces.highZ[lane] * readUnprojected(cell + kAxisZ).z - faces.lowZ[lane] * low.z;
    }
    return divergence;
}

// `gradient` is the pressure of the cell at `corner` minus those of its three low neighbours.
vec4 getProjectedVelocity(ivec3 corner, vec3 gradient) {
    vec3 onEdge = vec3(equal(corner, ivec3(0))) + vec3(equal(corner, getAirGrid()));
    gradient *= mix(vec3(1.0), vec3(kEdgeWeight), onEdge);
    gradient *= getFaceMask(corner);
    vec3 velocity = readUnprojected(corner) - gradient;
    return vec4(clamp(velocity, -kMaxSpeed, kMaxSpeed) * step(kMinSpeed, abs(velocity)), 0.0);
}

#endif
