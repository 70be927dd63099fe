// The shader side of FrameResources. Before including this, define FRAME_BINDING as the binding of
// the first buffer that FrameResources::appendBindings() adds, and SAMPLE_INFO as an expression of
// type SampleInfo.
//
// For each sample, a solver's first kernel writes lit surfaces and its second composites volumes
// over them. In between, both also run for the pixels that reflect off water.
#ifndef WILDFIRE_RENDER_FRAME_RESOURCES_GLSL
#define WILDFIRE_RENDER_FRAME_RESOURCES_GLSL

#include "render/common/math.glsl"
#include "render/common/noise.glsl"
#include "render/common/work_list.glsl"

layout(binding = FRAME_BINDING) readonly buffer FrameBuffer {
    Frame uploadedFrameData;
};
Frame frame = uploadedFrameData; // A copy, since lavapipe would load from the buffer at every use.

layout(binding = FRAME_BINDING + 1) readonly buffer Markers {
    MarkerInstance markers[];
};
layout(binding = FRAME_BINDING + 2) readonly buffer MarkerBins {
    uint markerBins[];
};
layout(binding = FRAME_BINDING + 3) buffer Particles {
    uint particles[];
};
layout(binding = FRAME_BINDING + 4) buffer ReflectionPixels WORK_LIST reflectionPixels;
layout(binding = FRAME_BINDING + 5) buffer CompositeRecords {
    uvec4 compositeRecords[];
};

// Surface radiance and distance, for the primary rays and for the reflection rays.
layout(binding = 48, rgba32f) uniform image2D surfaces;
layout(binding = 49, rgba32f) uniform image2D reflectedSurfaces;
// A reflection ray's direction, and its weight in the pixel.
layout(binding = 50, rgba16f) uniform image2D reflections;
// The radiance accumulated so far, and the distance beyond which particles are occluded.
layout(binding = 51, rgba16f) uniform image2D radiance;

const uint kPixelsInGroup = kGroupSide * kGroupSide;

bool isReflected() {
    return SAMPLE_INFO.isReflected != 0u;
}

// False if this invocation has no pixel.
bool findPixel(out ivec2 pixel) {
    if (!isReflected()) {
        // Eight consecutive invocations cover 4x2 pixels, whose rays diverge less than a row's.
        uvec2 local = gl_LocalInvocationID.xy;
        uvec2 inGroup =
            uvec2((local.x & 3u) | (local.y & 1u) << 2u, local.x >> 2u | (local.y & 6u));
        pixel = ivec2(gl_WorkGroupID.xy * kGroupSide + inGroup);
        return all(lessThan(pixel, frame.resolution));
    }
    uint slot = getGroupIndex() * kPixelsInGroup + gl_LocalInvocationIndex;
    uint item = reflectionPixels.items[min(slot, reflectionPixels.count - 1u)];
    pixel = ivec2(item & 0xffffu, item >> 16u);
    return slot < reflectionPixels.count;
}

Ray getPrimaryRay(ivec2 pixel) {
    vec2 position = (vec2(pixel) + SAMPLE_INFO.jitter) / vec2(frame.resolution) * 2.0 - 1.0;
    return Ray(frame.eye,
               normalize(frame.forward + position.x * frame.right - position.y * frame.up));
}

float toCompositeUnits(float distance) {
    return distance < kMaxDistance ? min(distance * frame.unit, kMaxDistance) : kMaxDistance;
}

float toPassUnits(float distance) {
    return distance < kMaxDistance ? min(distance / frame.unit, kMaxDistance) : kMaxDistance;
}

Ray getPixelRay(ivec2 pixel) {
    const float kRayBias = 0.02;
    Ray ray = getPrimaryRay(pixel);
    if (isReflected()) {
        ray.origin = getRayPoint(ray, toPassUnits(imageLoad(surfaces, pixel).w) - kRayBias);
        ray.direction = normalize(imageLoad(reflections, pixel).xyz);
    }
    return ray;
}

void cancelReflection(ivec2 pixel) {
    imageStore(reflections, pixel, vec4(kUp, 0.0));
}

// The new surface has no reflection until one is requested.
void storeSurface(ivec2 pixel, vec3 light, float distance) {
    if (isReflected()) {
        imageStore(reflectedSurfaces, pixel, vec4(light, toCompositeUnits(distance)));
    } else {
        imageStore(surfaces, pixel, vec4(light, toCompositeUnits(distance)));
        cancelReflection(pixel);
    }
}

vec4 loadCompositeSurface(ivec2 pixel) {
    return isReflected() ? imageLoad(reflectedSurfaces, pixel) : imageLoad(surfaces, pixel);
}

vec4 loadSurface(ivec2 pixel) {
    vec4 surface = loadCompositeSurface(pixel);
    return vec4(surface.rgb, toPassUnits(surface.w));
}

bool canReflect() {
    return frame.reflects != 0u && !isReflected();
}

void requestReflection(ivec2 pixel, vec3 direction, float fraction) {
    imageStore(reflections, pixel, vec4(direction, fraction));
}

// In a large image with one sample a pixel, a square of 2x2 pixels shares one reflection ray.
int getReflectionSide() {
    const int kMinSharingHeight = 720;
    return frame.sampleWeight == 1.0 && frame.resolution.y >= kMinSharingHeight ? 2 : 1;
}

// Returns the `index`th pixel of the square that `pixel` shares a reflection ray with.
ivec2 getSharingPixel(ivec2 pixel, int index) {
    return (pixel & -getReflectionSide()) + ivec2(index & 1, index >> 1);
}

float getReflectionWeight(ivec2 pixel) {
    return all(lessThan(pixel, frame.resolution)) ? imageLoad(reflections, pixel).w : 0.0;
}

// The ray is that of the square's first pixel that has requested a reflection.
bool tracesReflection(ivec2 pixel) {
    int index = 0;
    while (getSharingPixel(pixel, index) != pixel &&
           getReflectionWeight(getSharingPixel(pixel, index)) == 0.0)
        ++index;
    return getSharingPixel(pixel, index) == pixel && getReflectionWeight(pixel) > 0.0;
}

void addReflection(ivec2 pixel, vec3 light) {
    int index = 0;
    do {
        ivec2 target = getSharingPixel(pixel, index);
        float weight = getReflectionWeight(target);
        if (weight > 0.0)
            imageStore(surfaces, target, imageLoad(surfaces, target) + vec4(light * weight, 0.0));
    } while (++index < getReflectionSide() * getReflectionSide());
}

// Adds the total radiance along a pixel's ray to the frame.
void accumulateRadiance(ivec2 pixel, vec3 light, float visibleDistance) {
    const float kMaxRadiance = 24.0; // Brighter samples would alias at edges.
    const float kMaxHalf = 60000.0;
    if (isReflected()) {
        addReflection(pixel, light);
        return;
    }
    vec3 earlier = SAMPLE_INFO.index == 0u ? vec3(0.0) : imageLoad(radiance, pixel).rgb;
    vec3 sum = earlier + clamp(light, 0.0, kMaxRadiance) * frame.sampleWeight;
    imageStore(radiance, pixel, vec4(sum, min(toCompositeUnits(visibleDistance), kMaxHalf)));
}

#endif
