// The backdrop of the 2D view: sky, wooded hills, soil and weeds.
#ifndef WILDFIRE_RENDER_WATER_PLANAR_BACKDROP_GLSL
#define WILDFIRE_RENDER_WATER_PLANAR_BACKDROP_GLSL

#include "render/water/materials.glsl"
#include "render/water/optics.glsl"

// A 2D image is lit from the front, in the sun's colour.
vec3 getPlanarDaylight() {
    return 0.42 * frame.daylight.sunlight + 1.2 * getSkylight(kUp);
}

// How much of a pixel lies inside an edge that is `inside` away.
float getEdgeCoverage(float inside, float footprint) {
    return saturate(inside / footprint + 0.5);
}

// The height of a row of firs that stand 1 apart.
float getFirHeight(float x, int row) {
    float tallest = 0.0;
    for (int side = -1; side <= 1; ++side) {
        int tree = int(floor(x)) + side;
        vec4 random = hashToUnorm4(ivec3(tree, row, 0), 41u);
        float height = 1.6 + 1.6 * random.y - 3.4 * abs(x - float(tree) - random.x);
        tallest = max(tallest, height + 0.1 * sin(24.0 * x));
    }
    return tallest;
}

// The hills are in units of the image height, with parallax by distance.
vec3 getPlanarSky(vec2 position, float footprint) {
    const int kRanges = 4;
    float height = footprint * float(frame.resolution.y);
    vec2 seen = vec2(position.x - frame.eye.x, position.y - constants.level) / height;
    vec3 direction = normalize(vec3(seen.x, 1.5, max(seen.y, 0.0) * 0.9));
    vec3 haze = 1.25 * getClearSkyColour(vec3(direction.xy, 0.03));
    vec3 colour = 1.3 * getSkyColour(direction);
    for (int range = 0; range < kRanges && constants.surroundings == kLandscape; ++range) {
        float nearness = float(range) / float(kRanges - 1);
        float x = seen.x + 0.3 * nearness * (frame.eye.x - constants.landCentre.x) / height;
        float ridge = 0.0;
        for (float wave = 1.0; wave < 12.0; wave *= 2.13)
            ridge +=
                sin(wave * (3.1 * x + 2.3 * float(range) + 1.0)) / pow(wave, 1.1 + 0.6 * nearness);
        float top = mix(0.17, 0.012, nearness) + mix(0.045, 0.018, nearness) * ridge;
        float tree = mix(0.002, 0.017, nearness * nearness);
        top += tree * getFirHeight(x / tree, range) *
               smoothRamp(-0.6, 0.3, sin(7.0 * x + float(range))) * min(float(range), 1.0);
        float mist = mix(0.8, 0.1, nearness) + 0.18 * ramp(top, top - 0.12, seen.y);
        vec3 hill = mix(HEX(0x2f5a40) * getPlanarDaylight(), haze * vec3(0.8, 0.92, 1.0), mist);
        colour = mix(colour, hill, getEdgeCoverage((top - seen.y) * height, footprint));
    }
    return colour;
}

// Layers of soil with pebbles in them.
vec3 getPlanarSoil(vec2 position, float footprint) {
    SurfacePoint surface = SurfacePoint(vec3(position, 0.0), kUp, 0.0, footprint);
    float layer =
        samplePerlinNoise(
            vec3(0.003 * position.x, 0.04 * position.y + 0.006 * sampleGrain(surface, 2.5).x, 0.2))
            .x;
    vec3 soil = mix(kSoil, kSand * 0.45, smoothRamp(-0.3, 0.6, layer)) *
                (0.9 + 0.2 * sampleGrain(surface, 0.3).x);
    vec2 cell = floor(position / 1.1);
    vec4 random = hashToUnorm4(ivec3(cell, 0), 43u);
    vec2 offset = (position - 1.1 * (cell + 0.3 + 0.4 * random.xy)) * vec2(1.0, 1.45);
    float radius = random.z > 0.72 ? 0.08 + 0.22 * random.w * random.w : -1.0;
    vec3 pebble = HEX(0x8d8478) * (0.7 + 0.4 * random.x + 1.6 * offset.y);
    return mix(soil, pebble, getEdgeCoverage(radius - length(offset), footprint));
}

// Turf on soil; `under` is how far below the top a position is.
vec3 getPlanarEarth(vec2 position, float under, bool isDry, float footprint) {
    float fringe = 0.5 + 0.12 * sin(5.0 * position.x) * sin(1.7 * position.x);
    vec3 turf = isDry ? mix(HEX(0x8fb04a), HEX(0x44722c), ramp(0.0, 0.6, under)) : kSand * 0.8;
    vec3 soil = getPlanarSoil(position, footprint) * mix(0.6, 1.0, smoothRamp(0.3, 1.4, under));
    return mix(soil, turf, getEdgeCoverage(fringe - under, footprint));
}

// The pond's far bank and the weeds that sway before it. `up` is from the bed.
vec3 getPlanarBed(vec2 position, float up, float depth, float footprint) {
    vec3 colour = mix(getPlanarSoil(position * 1.6 + 9.0, 1.6 * footprint), kSand * 0.4, 0.75);
    float size = min(0.06 * depth, 1.0);
    for (int row = 0; row < 3; ++row) {
        float phase = kTau * 40.0 * constants.rippleClock + 0.4 * position.x + 2.0 * float(row);
        float x =
            position.x / size + 0.09 * up / size * sin(1.1 * up / size - phase) + 0.37 * float(row);
        vec4 random = hashToUnorm4(ivec3(floor(x), row, 0), 47u);
        float clump =
            smoothRamp(-0.2, 0.7, sin(0.31 * floor(x) + float(row)) * sin(0.12 * floor(x) + 1.0));
        float along = up / (size * (0.3 + 7.0 * random.x * clump));
        float inside = size * (0.2 * sqrt(saturate(1.0 - along)) - abs(fract(x) - 0.5) - 0.02);
        vec3 weed = HEX(0x3f7a3a) * (0.3 + 0.35 * float(row) + 0.5 * along);
        colour = mix(colour, weed, along < 1.0 ? getEdgeCoverage(inside, footprint) : 0.0);
    }
    float dune = size * (0.5 + 0.25 * sin(0.5 * position.x / size) * sin(0.13 * position.x / size));
    return mix(colour, kSand, getEdgeCoverage(dune - up, footprint));
}

#endif
