// A burning island in a lake, traced straight from Wildfire's fields. Metres, with y up.
#version 450

layout(binding = 0) uniform sampler3D fireField;   // Fire, smoke, ash and visibility.
layout(binding = 1) uniform sampler2D heightField; // Height, slopes along x and z, and foam.

layout(location = 0) in vec2 onScreen;
layout(location = 0) out vec4 pixel;

// As in level.cpp. A cell is a metre.
const vec3 kGridLow = vec3(-24, 0, -24);
const vec3 kGridHigh = vec3(24, 12, 24);
const float kLakeSide = 128.0;
const float kIslandRadius = 22.0;

const vec3 kEye = vec3(0, 19, 58);
const vec3 kLookAt = vec3(0, 0, 6);
const vec3 kSun = normalize(vec3(-0.5, 0.35, -0.8));
const vec3 kHaze = vec3(0.42, 0.30, 0.30);
const float kLandLevel = 0.5;
const float kFlameStretch = 5.0; // Flames are drawn this many times as tall as their cells.

// The grid's z is up, and its y runs north, which is -z here.
vec4 fireAt(vec3 position) {
    vec3 uv = (position - kGridLow) / (kGridHigh - kGridLow);
    return textureLod(fireField, vec3(uv.x, 1.0 - uv.z, uv.y), 0);
}

vec4 waterAt(vec3 position) {
    vec2 uv = position.xz / kLakeSide + 0.5;
    float inLake = 1.0 - smoothstep(0.42, 0.5, max(abs(uv.x - 0.5), abs(uv.y - 0.5)));
    return textureLod(heightField, uv, 0) * inLake;
}

float speckle(vec2 cell) {
    return fract(sin(dot(cell, vec2(41.7, 97.3))) * 7919.0);
}

float mottle(vec2 position) {
    vec2 cell = floor(position);
    vec2 along = smoothstep(0.0, 1.0, position - cell);
    return mix(mix(speckle(cell), speckle(cell + vec2(1, 0)), along.x),
               mix(speckle(cell + vec2(0, 1)), speckle(cell + 1.0), along.x), along.y);
}

vec3 sky(vec3 ray) {
    return mix(kHaze, vec3(0.05, 0.10, 0.22), sqrt(clamp(ray.y * 1.6, 0, 1)));
}

// The attenuated colour of `behind`, `reach` metres along a ray, through the flames and the smoke.
vec3 throughFire(vec3 start, vec3 ray, float reach, vec3 behind, int steps) {
    vec3 low = (kGridLow - start) / ray;
    vec3 high = (kGridHigh - start) / ray;
    vec3 entries = min(low, high);
    vec3 exits = max(low, high);
    float near = max(max(entries.x, entries.y), max(entries.z, 0));
    float far = min(min(exits.x, exits.y), min(exits.z, reach));
    if (far <= near)
        return behind;

    float stride = (far - near) / steps;
    float offset = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));
    for (int index = 0; index < steps; ++index) {
        vec3 position = start + ray * (far - (index + offset) * stride);
        float tongue = 0.35 + mottle(position.xz * 1.1 + position.y * 0.2);
        float root = fireAt(vec3(position.x, kLandLevel, position.z)).r;
        float flame = max(root * tongue - max(position.y - kLandLevel, 0) / kFlameStretch, 0);
        float smoke =
            fireAt(position).g * (1.0 - smoothstep(kGridHigh.y - 5.0, kGridHigh.y, position.y));
        vec3 soot = mix(vec3(0.30, 0.14, 0.07), vec3(0.13), position.y / kGridHigh.y);
        behind = mix(soot, behind, exp(-(0.5 * smoke + flame) * stride));
        behind += flame * stride * vec3(2.4, 0.3 + 1.1 * flame, 0.02 + 0.2 * flame * flame);
    }
    return behind;
}

vec3 land(vec3 position) {
    vec4 fire = fireAt(position);
    vec3 grass = vec3(0.07, 0.12, 0.03) * (0.7 + 0.6 * mottle(position.xz * 0.8));
    vec3 ground = mix(grass, vec3(0.02), min(4.0 * max(fire.b, fire.a), 1));
    float beach = smoothstep(kIslandRadius - 2.5, kIslandRadius - 1.5, length(position.xz));
    return mix(ground, vec3(0.33, 0.24, 0.14), beach) + fire.r * vec3(1.0, 0.2, 0.02);
}

vec3 lake(vec3 position, vec3 ray) {
    vec4 water = waterAt(position);
    vec3 normal = normalize(vec3(-water.g, 1, -water.b));
    vec3 mirrored = reflect(ray, normal);
    mirrored.y = max(abs(mirrored.y), 0.01);
    vec3 seen = throughFire(position, mirrored, 1000.0, sky(mirrored), 24);
    seen += vec3(2.0, 1.2, 0.6) * pow(max(dot(mirrored, kSun), 0), 90.0);
    float fresnel = 0.12 + 0.88 * pow(1.0 - clamp(-dot(ray, normal), 0, 1), 4.0);
    vec3 body = vec3(0.005, 0.04, 0.06) * (1.0 + water.r);
    return mix(mix(body, seen, fresnel), vec3(0.55), 0.7 * water.a);
}

void main() {
    vec3 forward = normalize(kLookAt - kEye);
    vec3 right = vec3(1, 0, 0);
    vec2 lens = onScreen * vec2(0.64, -0.36);
    vec3 ray = normalize(forward + lens.x * right + lens.y * cross(right, forward));

    float reach = 10000.0;
    vec3 colour = sky(ray);
    if (ray.y < 0) {
        reach = (kLandLevel - kEye.y) / ray.y;
        if (length((kEye + ray * reach).xz) < kIslandRadius) {
            colour = land(kEye + ray * reach);
        } else {
            for (int guess = 0; guess < 3; ++guess)
                reach = (waterAt(kEye + ray * reach).r - kEye.y) / ray.y;
            colour = lake(kEye + ray * reach, ray);
        }
    }
    pixel = vec4(1.0 - exp(-1.3 * throughFire(kEye, ray, reach, colour, 48)), 1);
}
