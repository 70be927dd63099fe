// The solver's surface, in the camera's space. This is the only file that reads the solver.
#ifndef WILDFIRE_RENDER_WATER_WAVES_GLSL
#define WILDFIRE_RENDER_WATER_WAVES_GLSL

#include "render/water/meshes.glsl"

#define WATER_PARAMS ViewParams(constants.tick, constants.meshCount)
#include "water/access.glsl"

// From the camera's x and y to the solver's x and z, and back. In 2D, pass a y of 0.
const vec2 kToSolver = vec2(1.0, -1.0);

// Returns the same height that floaters sample.
float getSurfaceHeight(uint mesh, vec2 position) {
    WaterSurface surface =
        waterSurface(waterBody(meshes[mesh].body), position * kToSolver, constants.sinceTick);
    return surface.rest + surface.waves;
}

// The surface for shading, with no creases along the borders of the solver's cells.
struct WaveSample {
    float level;
    float height; // Over the resting surface.
    float idleHeight;
    vec2 slope;
    float foam;
    float cavitation;
    float shoreDistance;
};

// Filters the nine cells around `position` with a quadratic B-spline.
WaveSample sampleBodyWaves(WaterBody body, vec2 position) {
    vec2 at = (waterUv(body, position) * 0.5 + 0.5) * vec2(body.cells);
    mat3x2 weights = getSplineWeights(fract(at));
    mat3x2 rates = getSplineRates(fract(at));
    vec3 sum = vec3(0.0);
    vec2 perCell = vec2(0.0);
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            ivec2 cell = clamp(ivec2(floor(at)) + ivec2(column, row) - 1, ivec2(0), body.cells - 1);
            vec3 value = waterCell(int(body.firstCell) + cell.y * body.cells.x + cell.x);
            sum += value * weights[column].x * weights[row].y;
            perCell +=
                value.x * vec2(rates[column].x * weights[row].y, weights[column].x * rates[row].y);
        }
    }
    Footprint footprint = body.footprint;
    mat2 perUnit = mat2(footprint.u.perX, footprint.u.perZ, footprint.v.perX, footprint.v.perZ);
    vec2 slope = perUnit * (0.5 * perCell * vec2(body.cells));

    float shore = waterShore(body, position).y;
    vec3 idle = waterIdle(body, position, constants.sinceTick) *
                shelter(shore, body.waveDamping, body.shelterWidth);
    return WaveSample(restHeight(footprint, position.x, position.y), idle.x + sum.x, idle.x,
                      (slope + idle.yz) * kToSolver, sum.y, sum.z, shore);
}

// Blended with linked bodies as waterSurface() does.
WaveSample sampleWaves(uint mesh, vec2 cameraPosition) {
    vec2 position = cameraPosition * kToSolver;
    WaterBody body = waterBody(meshes[mesh].body);
    float total = waterWeight(body, position, true);
    for (uint link = 0u; link < body.linkCount; ++link)
        total += waterWeight(waterLinked(body, link), position, false);

    WaveSample sum = WaveSample(0.0, 0.0, 0.0, vec2(0.0), 0.0, 0.0, 0.0);
    WaterBody part = body;
    for (uint member = 0u;; part = waterLinked(body, member++)) {
        float weight = waterWeight(part, position, member == 0u) / total;
        if (weight > 0.0) {
            WaveSample own = sampleBodyWaves(part, position);
            float fraction = getTransferWeight(weight, part.waveTransfer);
            sum = WaveSample(sum.level + weight * own.level + fraction * own.height,
                             sum.height + fraction * own.height,
                             sum.idleHeight + fraction * own.idleHeight,
                             sum.slope + fraction * own.slope, sum.foam + weight * own.foam,
                             sum.cavitation + weight * own.cavitation,
                             sum.shoreDistance + weight * own.shoreDistance);
        }
        if (member == body.linkCount)
            return sum;
    }
}

// Returns the foam of breaking idle waves and of cavitation. `noise` is -1 to 1.
float getCrestFoam(uint mesh, WaveSample wave, float noise) {
    float maxCrest = meshes[mesh].maxCrestHeight;
    float over = wave.idleHeight / (maxCrest + 1e-3) - meshes[mesh].crestThreshold;
    float breaking = smoothRamp(-0.3, 0.3, over + 0.2 * noise) * smoothRamp(0.1, 1.2, maxCrest);
    return max(breaking, wave.cavitation);
}

// For the debug view: red where the simulated part is up, blue where down, and white foam.
vec3 getDebugTint(WaveSample wave, vec3 plain) {
    float ripple = wave.height - wave.idleHeight;
    vec3 signal = ripple > 0.0 ? vec3(1.0, 0.08, 0.02) : vec3(0.02, 0.1, 1.0);
    vec3 colour = mix(plain, signal, 1.0 - exp(-14.0 * abs(ripple)));
    colour = mix(colour, vec3(1.2), 0.8 * wave.foam);
    return mix(colour, vec3(1.2, 0.9, 0.0), wave.cavitation) *
           (wave.shoreDistance < 0.0 ? 0.15 : 1.0);
}

#endif
