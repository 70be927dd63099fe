// Composites smoke and flames over each pixel's surface. They are marched separately, because
// flames need much shorter steps. The smoke march records its optical depth in a SmokeProfile,
// which then attenuates the flames.
#version 460
#include "render/fire/barriers.glsl"

#define FRAME_BINDING 8
#define SAMPLE_INFO constants.sampleInfo
#include "render/common/media.glsl"

#include "render/common/compositing.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

const float kSmokeStep = 1.25; // Cells.
const float kFlameStep = 0.36;
const int kMaxSteps = 1024;
const float kOpaque = 4.5; // An optical depth.

// The optical depths at which a SmokeProfile records the distance.
const vec4 kKnots = vec4(0.2, 0.7, 1.8, kOpaque);

struct SmokeProfile {
    vec3 light;
    float depth;
    float start;
    vec4 knots;
    float moment; // The sum of sample distances, weighted by visibility.
};

float getOpticalDepth(SmokeProfile smoke, float distance) {
    vec4 from = vec4(smoke.start, smoke.knots.xyz);
    vec4 crossed = clamp((distance - from) / max(smoke.knots - from, 1e-3), 0.0, 1.0);
    return dot(crossed, min(kKnots, smoke.depth) - min(vec4(0.0, kKnots.xyz), smoke.depth));
}

// Returns the first distance in `span` whose brick may be occupied, by `channel` of gapTexture.
float skipGaps(Ray ray, vec2 span, int channel) {
    float distance = span.x;
    float exit;
    int count = 0;
    do {
        exit = findGapExit(ray, getRayPoint(ray, distance), channel);
        distance = exit != kNoGap ? max(exit, distance) + 0.02 : distance;
    } while (exit != kNoGap && distance < span.y && ++count < kMaxSteps);
    return distance;
}

// Returns the span of `ray` that can intersect flame or gas, trimmed from both ends.
vec2 findOccupiedSpan(Ray ray, float limit, vec3 extent, int channel) {
    vec2 span = intersectBox(ray, vec3(0.0), extent);
    span.y = min(span.y, limit);
    if (span.x < span.y)
        span.x = skipGaps(ray, span, channel);
    if (span.x >= span.y)
        return span;
    return vec2(span.x, -skipGaps(Ray(ray.origin, -ray.direction), -span.yx, channel));
}

// Samples are aligned to multiples of `step`, or brick boundaries would be visible.
float getNextSampleDistance(float distance, float step, float dither) {
    return (ceil(distance / step - dither) + dither) * step;
}

// Adds `seen` of a sample's opacity, and its optical depth `added`, which spans `step`.
void recordSmoke(inout SmokeProfile smoke, float distance, float step, float added, float seen) {
    smoke.moment += distance * seen;
    smoke.start = smoke.depth < 0.01 ? distance - 0.5 * step : smoke.start;
    vec4 reached = distance + step * (min((kKnots - smoke.depth) / (added + 1e-6), 1.0) - 0.5);
    smoke.knots =
        added > 1e-3 ? mix(smoke.knots, reached, lessThan(vec4(smoke.depth), kKnots)) : smoke.knots;
    smoke.depth += added;
}

SmokeProfile marchSmoke(Ray ray, float limit, float dither) {
    vec2 span = findOccupiedSpan(ray, limit, vec3(getAirExtent()), 2);
    SmokeLighting air = getSmokeLighting(ray.direction);
    vec3 drift = vec3(constants.drift, frame.clock * 0.5);
    float focus = isReflected() ? 1.0 : frame.daylight.focus;
    float baseStep = kSmokeStep * getStride(1.0, false);

    SmokeProfile smoke = SmokeProfile(vec3(0.0), 0.0, span.x, vec4(span.x), 0.0);
    float distance = getNextSampleDistance(span.x, baseStep, dither);
    float transmittance = 1.0;
    if (distance >= span.y)
        return smoke;
    int count = 0;
    do {
        vec3 point = getRayPoint(ray, distance);
        SmokeNoise noise = sampleSmokeNoise(point, drift);
        ivec3 cell = findCell(point);
        Links links = loadLinks(cell >> 1);
        vec4 roots = sampleGas(gasTexture, links, point - 1.2 * noise.normal);
        // In a room, a long step would overshoot the smoke behind a wall.
        bool isHaze = max(roots.x, roots.y) < sqrt(kMaxHazeDensity) && links.unconnected == 0u;
        float step = kSmokeStep * getStride(transmittance, isHaze);
        float next = distance + step - 0.5 * baseStep;
        if (roots.xy == vec2(0.0) || isClosed(links, cell)) {
            next = max(next, findGapExit(ray, point, 2));
        } else {
            vec4 amounts = roots * roots;
            vec2 fractions = min(amounts.zw / (0.5 * (amounts.x + amounts.y) + 1e-5), 1.0);
            Gas gas = Gas(blendTicks(amounts.xy), fractions.x, fractions.y);
            vec3 litPoint = point + 1.2 * noise.normal;
            float sun = blendTicks(sampleAir(sunTexture, litPoint).rg);
            float glow = blendTicks(sampleGas(lightTexture, links, litPoint).rg);
            glow *= glow * kMaxGlow;
            // Hot smoke is transparent, which keeps the flames visible.
            float added = getExtinction(gas, noise) * step / (1.0 + 0.9 * glow * glow);
            // Smoke also fades near the camera, where it would often hide the whole scene.
            added *= smoothRamp(0.3 * focus, 0.7 * focus, distance);
            float seen = transmittance * (1.0 - exp(-added));
            transmittance -= seen;
            smoke.light += shadeSmoke(air, gas, noise, sun, glow) * seen;
            recordSmoke(smoke, distance, step, added, seen);
        }
        distance = getNextSampleDistance(next, baseStep, dither);
    } while (distance < span.y && smoke.depth <= kOpaque && ++count < kMaxSteps);
    return smoke;
}

// Returns the flames' emitted light and opacity. `moment` is as in SmokeProfile.
vec4 marchFlames(Ray ray, float limit, SmokeProfile smoke, float dither, out float moment) {
    vec2 span = findOccupiedSpan(ray, limit, vec3(getCellExtent()), 1);
    // At close range, long steps would show as a dither pattern.
    float step = kFlameStep * getStride(1.0, false) * clamp(frame.daylight.focus / 60.0, 0.6, 1.0);
    float clock = frame.clock;

    vec4 sum = vec4(0.0);
    float transmittance = 1.0;
    moment = 0.0;
    float distance = getNextSampleDistance(span.x, step, dither);
    if (distance >= span.y)
        return sum;
    int count = 0;
    do {
        vec3 point = getRayPoint(ray, distance);
        Turbulence turbulence = sampleFlameTurbulence(point, getFlameLean(), clock);
        float field = blendTicks(sampleCells(flameTexture, point + turbulence.displacement).rg);
        bool isShielded =
            field > 0.0 &&
            texelFetch(flameTexture, min(findCell(point), getCellExtent() - 1), 0).b == 0.0;
        field = isShielded ? 0.0 : field;
        if (field > kMinVisibleFlame) {
            vec4 flame = integrateFlame(step, field, turbulence);
            vec4 seen = flame * transmittance * exp(-getOpticalDepth(smoke, distance));
            sum += seen;
            moment += distance * seen.a;
            transmittance *= 1.0 - flame.a;
        }

        float next = distance + 0.5 * step;
        if (field == 0.0)
            next = max(next + 0.45, findGapExit(ray, point, 1));
        distance = getNextSampleDistance(next, step, dither);
    } while (distance < span.y && transmittance >= 0.02 && ++count < kMaxSteps);
    return sum;
}

void main() {
    ivec2 pixel;
    if (!findPixel(pixel))
        return;
    Ray ray = getPixelRay(pixel);
    vec4 surface = loadSurface(pixel);
    float dither = getDither(pixel, constants.sampleInfo.index);

    SmokeProfile smoke = marchSmoke(ray, surface.w, dither);
    bool isOpaque = smoke.depth > kOpaque;
    float moment;
    vec4 flames = marchFlames(ray, isOpaque ? smoke.knots.w : surface.w, smoke, dither, moment);
    float pastFlames = 1.0 - flames.a;
    VolumeLayer volumeLayer;
    volumeLayer.light = flames.rgb + smoke.light * pastFlames;
    volumeLayer.transmittance = isOpaque ? 0.0 : exp(-smoke.depth) * pastFlames;
    volumeLayer.distance =
        (moment + smoke.moment * pastFlames) / max(1.0 - volumeLayer.transmittance, 1e-5);
    volumeLayer.visibleDistance = smoke.depth > kKnots.z ? smoke.knots.z : surface.w;
    if (constants.isLast != 0u)
        accumulateRadiance(pixel, volumeLayer.light + surface.rgb * volumeLayer.transmittance,
                           volumeLayer.visibleDistance);
    else
        storeVolumeLayer(pixel, volumeLayer);
}
