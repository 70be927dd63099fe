// The lighting of props and ground.
#ifndef WILDFIRE_RENDER_WATER_SOLID_LIGHTING_GLSL
#define WILDFIRE_RENDER_WATER_SOLID_LIGHTING_GLSL

#include "render/water/materials.glsl"
#include "render/water/optics.glsl"

// `takesShadows` selects those of the props, and `sunFraction` is what other shadows leave.
vec3 shadePoint(ivec2 pixel, SurfacePoint surface, SurfaceMaterial material, vec3 toEye,
                bool takesShadows, float sunFraction, float haze) {
    Daylight day = frame.daylight;
    bool isSunken = surface.height < -0.3;
    vec3 normal = normalize(surface.normal + material.bump);
    vec3 toSun = isSunken ? getRefractedSunDirection() : sampleSunDirection(pixel);
    vec3 sunlight = day.sunlight;
    if (isSunken)
        sunlight = mix(sunlight, vec3(getLuminance(sunlight)), 0.6) * (0.4 + 0.6 * day.toSun.z);
    vec3 clear = surface.point + surface.normal * (0.002 + 0.5 * surface.footprint);
    float sun = takesShadows && isShadedByProps(clear, toSun) ? 0.0 : saturate(dot(normal, toSun));
    sun *= sunFraction;

    // Water darkens what it has just washed, and makes it shine.
    float wet = smoothRamp(0.14 + 0.5 * constants.maxWaveHeight, 0.03, surface.height) *
                smoothRamp(-1.5, 0.0, surface.height);
    float gloss = isSunken ? 0.0 : max(material.gloss, 0.5 * wet);
    float grazing = pow(1.0 - saturate(dot(normal, toEye)), 4.0);
    vec3 shine = sunlight * sun * 0.04 * min(getSpecular(normal, toEye, 0.12), 40.0) +
                 getClearSkyColour(reflect(-toEye, normal)) * mix(0.03, 0.5, grazing);
    vec3 albedo = material.albedo * (1.0 - 0.3 * wet);
    Receiver receiver = Receiver(albedo, normal, albedo * sunlight * sun, 1.15);
    storeReceiver(pixel, receiver, haze);
    return receiver.sunlit + albedo * getSkylight(normal) * receiver.skyVisibility + gloss * shine;
}

#endif
