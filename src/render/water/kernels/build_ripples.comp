// Fills the tiling ripple texture of optics.glsl for the current time.
#version 460
#include "render/common/math.glsl"
#include "render/water/constants.h"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(push_constant) uniform Constants {
    WaterConstants constants;
};
layout(binding = 48, rgba16f) writeonly uniform image2D ripples;

// The frequency is rounded to whole cycles per period, so that the clock can wrap.
float getPhase(float turnsASecond) {
    return fract(round(turnsASecond * kRipplePeriod) * constants.rippleClock);
}

// Sums small waves that run roughly along x, each at the speed of its wavelength.
vec2 getSlope(vec2 position) {
    const int kWaves = 36;
    vec2 slope = vec2(0.0);
    for (int wave = 0; wave < kWaves; ++wave) {
        vec4 random = hashToUnorm4(ivec3(wave), 3u);
        float bearing = (fract(float(wave) * 0.618034) - 0.5) * 2.9;
        float count = 3.2 * pow(4.5, float(wave) / float(kWaves));
        vec2 waveVector = round(count * vec2(cos(bearing), sin(bearing)));
        float phase = kTau * (dot(waveVector, position) + random.x - getPhase(0.26 * sqrt(count)));
        // Sharp crests and broad troughs.
        slope += normalize(waveVector) * cos(phase) * exp(0.7 * sin(phase));
    }
    return slope / sqrt(float(kWaves));
}

// Returns the distance to the nearest edge of an animated Voronoi pattern, in cells.
float getCellEdgeDistance(vec2 position, int cells, float turnsASecond) {
    vec2 scaled = position * float(cells);
    vec2 nearest = vec2(2.0);
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
        ivec2 cell = ivec2(floor(scaled)) + ivec2(neighbour % 3, neighbour / 3) - 1;
        vec4 random = hashToUnorm4(ivec3((cell + cells) % cells, cells), 5u);
        vec2 centre = vec2(cell) + 0.5 + 0.42 * sin(kTau * (random.xy + getPhase(turnsASecond)));
        float gap = distance(scaled, centre);
        nearest = vec2(min(nearest.x, gap), min(nearest.y, max(nearest.x, gap)));
    }
    return nearest.y - nearest.x;
}

void main() {
    vec2 position = (vec2(gl_GlobalInvocationID.xy) + 0.5) / float(kRippleSide);
    vec2 slope = getSlope(position);
    float caustic = exp(-9.0 * getCellEdgeDistance(position + 0.009 * slope, 11, 0.22));
    float lace = 1.0 - saturate(1.7 * getCellEdgeDistance(position + 0.006 * slope.yx, 14, 0.05));
    imageStore(ripples, ivec2(gl_GlobalInvocationID.xy), vec4(slope, caustic, lace));
}
