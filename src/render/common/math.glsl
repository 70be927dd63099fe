// Maths functions for every rendering kernel.
#ifndef WILDFIRE_RENDER_MATH_GLSL
#define WILDFIRE_RENDER_MATH_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "render/common/frame.h"

const float kMaxDistance = 1e7;
const float kTau = 6.2831853;
const vec3 kUp = vec3(0.0, 0.0, 1.0);

struct Ray {
    vec3 origin;
    vec3 direction;
};

vec3 getRayPoint(Ray ray, float distance) {
    return ray.origin + ray.direction * distance;
}

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

// Returns 0 at `from` and 1 at `to`, clamped. `to` may be less than `from`.
float ramp(float from, float to, float value) {
    return saturate((value - from) / (to - from));
}

float smoothRamp(float from, float to, float value) {
    float fraction = ramp(from, to, value);
    return fraction * fraction * (3.0 - 2.0 * fraction);
}

float minComponent(vec3 vector) {
    return min(vector.x, min(vector.y, vector.z));
}

float maxComponent(vec3 vector) {
    return max(vector.x, max(vector.y, vector.z));
}

float getLuminance(vec3 colour) {
    return dot(colour, vec3(0.2126, 0.7152, 0.0722));
}

vec3 fromSrgb(vec3 colour) {
    vec3 curved = pow((colour + 0.055) / 1.055, vec3(2.4));
    return mix(curved, colour / 12.92, lessThan(colour, vec3(0.04045)));
}

vec3 toSrgb(vec3 colour) {
    vec3 curved = 1.055 * pow(colour, vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, colour * 12.92, lessThan(colour, vec3(0.0031308)));
}

// Converts 0xRRGGBB to an approximate linear colour, as a constant expression.
#define HEX(code) pow(vec3((code) >> 16, ((code) >> 8) & 255, (code) & 255) / 255.0, vec3(2.2))

uint hashPosition(ivec3 position, uint salt) {
    uvec3 spread = uvec3(position) * uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    return scramble(spread.x + spread.y + spread.z + salt * 0x9e3779b9u);
}

// Returns four pseudorandom values from 0 to 1.
vec4 hashToUnorm4(ivec3 position, uint salt) {
    return unpackUnorm4x8(hashPosition(position, salt));
}

// Jimenez's interleaved gradient noise, from 0 to 1.
float getDither(ivec2 pixel, uint sampleIndex) {
    float pattern = 52.9829189 * fract(dot(vec2(pixel), vec2(0.06711056, 0.00583715)));
    return fract(pattern + 0.618034 * float(sampleIndex));
}

// Returns 1 / `direction`, kept finite for zero components.
vec3 invertDirection(vec3 direction) {
    return 1.0 / mix(direction, vec3(1e-9), lessThan(abs(direction), vec3(1e-9)));
}

// Returns the entry and exit distances. The ray misses unless entry < exit.
vec2 intersectBox(Ray ray, vec3 minCorner, vec3 maxCorner) {
    vec3 inverse = invertDirection(ray.direction);
    vec3 toMin = (minCorner - ray.origin) * inverse;
    vec3 toMax = (maxCorner - ray.origin) * inverse;
    return vec2(max(maxComponent(min(toMin, toMax)), 0.0), minComponent(max(toMin, toMax)));
}

#endif
