// Shades each pixel's surface: a tree, the ground, a marker or the sky.
#version 460
#include "render/forest/horizon.glsl"
#include "render/forest/lighting.glsl"
#include "render/forest/materials.glsl"
#include "render/forest/terrain.glsl"

#include "render/common/markers.glsl"

const float kPlainClarity = 0.68; // At the horizon.

// Screen-space ambient occlusion from 0 to 1, for detail that the voxels are too coarse for.
float getAmbientOcclusion(ivec2 pixel, float depth, float dither) {
    const int kTaps = 6;
    float reach = 0.6 * forestFrame.crowns.spacing;
    float radius = clamp(reach / (depth * frame.pixelAngle), 1.5, 48.0);
    float occlusion = 0.0;
    for (int tap = 0; tap < kTaps; ++tap) {
        float angle = 2.39996 * float(tap) + kTau * dither;
        vec2 offset = vec2(cos(angle), sin(angle)) * radius * (float(tap) + 1.5) / float(kTaps);
        ivec2 other = clamp(pixel + ivec2(round(offset)), ivec2(0), frame.resolution - 1);
        float nearer =
            (depth -
             unpackDepth(visibilityBuffer[getVisibilityOffset(other, frame.resolution.x)])) /
            reach;
        occlusion += ramp(0.1, 0.8, nearer) * ramp(9.0, 3.0, nearer);
    }
    return occlusion / float(kTaps);
}

vec3 shadePoint(ivec2 pixel, Ray ray, float distance, vec3 normal, SurfaceMaterial material) {
    Daylight day = frame.daylight;
    float dither = getDither(pixel, constants.sampleInfo.index);
    float depth = distance * dot(ray.direction, frame.forward);
    float exposed = isReflected() ? 0.6 : 1.0 - getAmbientOcclusion(pixel, depth, dither);
    ForestLighting light =
        getForestLighting(pixel, getRayPoint(ray, distance), normal, material.translucency);

    float facing = dot(normal, day.toSun);
    float through =
        material.translucency * (0.5 + pow(saturate(dot(ray.direction, day.toSun)), 3.0));
    vec3 sunlit = material.albedo * day.sunlight * light.sun * mix(0.4, 1.0, exposed) *
                  (saturate(facing) + through * saturate(0.6 - 0.6 * facing));
    float skyVisibility = light.sky * mix(0.25, 1.0, exposed);
    storeReceiver(pixel, Receiver(material.albedo, normal, sunlit, skyVisibility),
                  getHaze(distance));
    return sunlit + material.albedo * getSkylight(normal) * skyVisibility +
           getFirelightAlbedo(material.albedo) * light.fire * mix(0.35, 1.0, exposed) +
           material.glow;
}

// Branches are rasterised only for primary rays, so reflection rays march the crown voxels instead.
float intersectCrowns(Ray ray, float limit, float dither) {
    const int kMaxSteps = 400;
    float spacing = forestFrame.crowns.spacing;
    vec2 span = intersectTreeBounds(ray);
    span.y = min(span.y, limit + spacing);
    float left = frame.sampleWeight < 1.0 ? 0.05 - log(1.0 - 0.97 * dither) : 0.6;
    float distance = span.x;
    for (int count = 0; count < kMaxSteps && distance < span.y && left > 0.0; ++count) {
        distance += spacing;
        // A voxel is solid where a crown has gaps, and would hide the flames within.
        vec4 crown = sampleCrowns(getRayPoint(ray, distance));
        left -= crown.x * smoothRamp(0.2, 0.02, crown.y);
    }
    return left > 0.0 ? kMaxDistance : max(distance - spacing, 0.0);
}

// Returns distant forest, of which the fraction `clarity` shows through the haze.
vec3 getDistantLandColour(vec3 direction, float clarity) {
    vec3 wooded = getSkylight(kUp) * vec3(0.11, 0.16, 0.17) + 0.012 * frame.daylight.sunlight;
    return mix(getClearSkyColour(vec3(normalize(direction.xy + 1e-6), 0.0)), wooded, clarity);
}

// The sky, with ranges of hills along the horizon.
vec3 getBackdropColour(vec3 direction) {
    vec3 colour = getSkyColour(direction);
    vec2 bearing = normalize(direction.xy + 1e-6);
    vec4 ridges = samplePerlinNoise(vec3(0.37 * bearing, 0.25)) +
                  0.14 * samplePerlinNoise(vec3(2.1 * bearing, 0.6)) +
                  0.03 * samplePerlinNoise(vec3(11.0 * bearing, 0.8));
    for (int range = 0; range < 3; ++range) {
        float height = (0.05 - 0.017 * float(range)) * (1.0 + 0.8 * ridges[range]);
        float mist = 0.14 * ramp(height, 0.0, direction.z);
        vec3 land =
            getDistantLandColour(direction, kPlainClarity + 0.14 - 0.2 * float(2 - range) - mist);
        colour = direction.z < height ? land : colour;
    }
    return colour;
}

void main() {
    loadForestFrame();
    ivec2 pixel;
    if (!findPixel(pixel))
        return;
    Ray ray = getPixelRay(pixel);
    bool isFirst = constants.isFirst != 0u;
    float earlier = isFirst ? kMaxDistance : loadSurface(pixel).w;
    VisibilitySample visibility = loadVisibility(pixel);
    float toTree = min(visibility.depth / dot(ray.direction, frame.forward), kMaxDistance);
    if (isReflected()) {
        toTree = intersectCrowns(ray, earlier, getDither(pixel, constants.sampleInfo.index));
        visibility = VisibilitySample(toTree, normalize(0.5 * kUp - ray.direction),
                                      Appearance(kConifer, 0.5, 0.0, 0.0));
    }
    // Only the fire's pass can precede this one, and then its cells are the ground.
    float toGround = isFirst ? intersectGround(ray) : kMaxDistance;
    MarkerHit marker = findMarker(pixel, ray);
    float distance = min(min(toTree, toGround), marker.distance);
    Ridge ridge = intersectRidges(ray, min(distance, earlier));
    if (ridge.distance < distance) {
        vec3 haze = getDistantLandColour(ray.direction, kPlainClarity);
        storeSurface(pixel, shadeRidge(ridge, ray.direction, haze), ridge.distance);
        storeReceiver(pixel, Receiver(vec3(0.0), kUp, vec3(0.0), 0.0), 0.0);
        return;
    }
    if (!isFirst && distance >= earlier)
        return;
    if (distance == kMaxDistance) {
        storeSurface(pixel, getBackdropColour(ray.direction), kMaxDistance);
        return;
    }

    vec3 point = getRayPoint(ray, distance);
    vec3 normal = visibility.normal;
    SurfaceMaterial material;
    if (distance == toTree) {
        material = visibility.look.materialId == kBark ? shadeBark(visibility.look, point)
                                                       : shadeFoliage(visibility.look);
    } else if (distance == marker.distance) {
        normal = marker.normal;
        material = SurfaceMaterial(fromSrgb(unpackUnorm4x8(marker.colour).rgb), vec3(0.0), 0.0);
    } else {
        normal = getGroundNormal(point.xy);
        float slant = sqrt(max(abs(dot(normal, ray.direction)), 0.01));
        material = shadeGround(point, distance * frame.pixelAngle / slant, normal);
    }
    vec3 light = shadePoint(pixel, ray, distance, normal, material);
    storeSurface(pixel,
                 mix(light, getDistantLandColour(ray.direction, kPlainClarity), getHaze(distance)),
                 distance);
}
