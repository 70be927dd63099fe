#version 460
// Advects the velocity, and applies buoyancy, confinement, drag and wind to each face.
#define PASS_CONSTANTS VelocityConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/air.glsl"

vec3 getAmbientWind(vec3 wind, vec3 position, float ground) {
    float height = (position.y + 0.5 - ground) * params.cellSize;
    return wind * pow(clamp(height / kWindHeight, 1.0e-3, 1.0), kWindShear);
}

// Turbulent mixing with the wind above weakens as the canopy's drag grows.
float applyShelter(float relaxation, float dragRate) {
    const float kShelterTime = 12.0; // Seconds.
    return relaxation / (1.0 + kShelterTime * dragRate);
}

// The new speed through the face on the low side of `corner` along `axis`.
float stepFaceSpeed(ivec3 corner, ivec3 axis, vec4 wind) {
    uint high = cellIndex(corner);
    uint low = cellIndex(corner - axis);
    vec3 along = vec3(axis);
    vec3 velocity = 0.5 * (fetch(velocityTexels, centredStart(params) + low).xyz +
                           fetch(velocityTexels, centredStart(params) + high).xyz);
    velocity = mix(velocity, fetch(velocityTexels, cornerIndex(corner)).xyz, along);
    vec4 force = 0.5 * (fetch(velocityTexels, forceStart(params) + low) +
                        fetch(velocityTexels, forceStart(params) + high));
    float ground = 0.5 * (getGroundHeight(corner) + getGroundHeight(corner - axis));
    float ambient = dot(getAmbientWind(wind.xyz, vec3(corner), ground), along);

    vec3 source = vec3(corner) - velocity * (constants.timeStep / params.cellSize);
    ivec3 last = getAirGrid() - 1 + axis;
    float speed = dot(
        interpolate(velocityTexels, 0u, makeStencil(getAirGrid() + 1, last, source)).xyz, along);
    speed = mix(speed, ambient, getAmbientWeight(last, source));
    speed = mix(speed, ambient, axis.y == 0 ? applyShelter(wind.w, force.w) : 0.0);
    speed += dot(force.xyz, along) * constants.timeStep;
    return clamp(speed / (1.0 + force.w * constants.timeStep), -kMaxSpeed, kMaxSpeed);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= cornerCount(params))
        return;
    ivec3 corner = unflattenIndex(getAirGrid() + 1, index);
    vec4 wind = fetch(velocityTexels, windIndex(params));
    vec3 velocity = vec3(stepFaceSpeed(corner, kAxisX, wind), stepFaceSpeed(corner, kAxisY, wind),
                         stepFaceSpeed(corner, kAxisZ, wind));
    velocity *= getFaceMask(corner);
    velocityOut[scratchStart(params) + index] = vec4(velocity, 0.0);

    // The gas kernel has consumed this substep's deposits.
    if (index < cellCount(params)) {
        deposits[4u * index] = 0;
        deposits[4u * index + 1u] = 0;
        deposits[4u * index + 2u] = 0;
    }
}
