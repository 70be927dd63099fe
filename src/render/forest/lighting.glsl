// Shadows and firelight from the trees, their smoke and their flames.
#ifndef WILDFIRE_RENDER_FOREST_LIGHTING_GLSL
#define WILDFIRE_RENDER_FOREST_LIGHTING_GLSL

#include "render/forest/forest_frame.glsl"

#include "render/common/compositing.glsl"

const vec3 kForestFirelight = vec3(1.9, 0.56, 0.09);

// The optical depth of the trees along a ray, in steps that grow.
float getCrownOpticalDepth(Ray ray, int steps, float growth, float dither) {
    float spacing = forestFrame.crowns.spacing;
    vec2 span = intersectTreeBounds(ray);
    float distance = span.x + 0.6 * spacing;
    float depth = 0.0;
    for (int count = 0; count < steps && distance < span.y; ++count) {
        float step = 0.8 + growth * float(count);
        depth += sampleCrowns(getRayPoint(ray, distance + dither * step * spacing)).x * step;
        distance += step * spacing;
    }
    return depth;
}

struct ForestLighting {
    vec3 sun; // This and `sky` are transmittances.
    float sky;
    vec3 fire;
};

ForestLighting getForestLighting(ivec2 pixel, vec3 point, vec3 normal, float translucency) {
    // With one sample per pixel, full dither would show as a pattern.
    float dither = getDither(pixel, constants.sampleInfo.index);
    float stagger = frame.sampleWeight < 1.0 ? dither : 0.35 + 0.3 * dither;
    float overhead =
        getCrownOpticalDepth(Ray(point, normalize(kUp + 0.6 * normal)), 5, 0.9, stagger);

    Ray toSun = Ray(point, frame.daylight.toSun);
    vec2 inPlume = intersectGrid(toSun, forestFrame.plume);
    float pastSmoke = inPlume.x < inPlume.y ? sampleLight(getRayPoint(toSun, inPlume.x)).z : 1.0;
    float shade = getCrownOpticalDepth(toSun, 22, 0.24, stagger);
    float sun = 0.9 * exp(-0.9 * shade) + 0.1 * exp(-0.12 * shade);

    // Firelight comes from the side on which it is brighter.
    float ahead = getFirelight(sampleLight(point + forestFrame.plume.spacing * normal));
    float behind = getFirelight(sampleLight(point - forestFrame.plume.spacing * normal));
    float turned = saturate(0.55 + 1.8 * (ahead - behind) / (ahead + behind + 1e-4));
    float fire = 1.7 * pow(0.5 * (ahead + behind), 0.85) * mix(turned, 1.0, translucency);

    // Smoke lets more red through than blue.
    return ForestLighting(sun * pow(vec3(pastSmoke), vec3(0.6, 0.8, 1.05)),
                          (0.16 + 0.84 * exp(-0.45 * overhead)) * mix(pastSmoke, 1.0, 0.75),
                          kForestFirelight * frame.daylight.firelight * fire);
}

#endif
