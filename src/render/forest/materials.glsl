// The colours of trees and ground, as they live, scorch, glow and char.
#ifndef WILDFIRE_RENDER_FOREST_MATERIALS_GLSL
#define WILDFIRE_RENDER_FOREST_MATERIALS_GLSL

#include "render/forest/visibility.glsl"

#include "render/common/media.glsl"

const vec3 kCharcoal = HEX(0x262220);

struct SurfaceMaterial {
    vec3 albedo;
    vec3 glow;
    float translucency;
};

vec3 mixThree(vec3 first, vec3 second, vec3 third, float fraction) {
    return mix(mix(first, second, ramp(0.0, 0.5, fraction)), third, ramp(0.5, 1.0, fraction));
}

SurfaceMaterial shadeFoliage(Appearance look) {
    vec3 living = mixThree(HEX(0x2b4838), HEX(0x425e34), HEX(0x68763a), look.tint);
    if (look.materialId == kBroadleaf)
        living = mixThree(HEX(0x446830), HEX(0x6c8636), HEX(0xa4943a), look.tint);
    if (look.materialId == kShrub)
        living = mixThree(HEX(0x466036), HEX(0x6c7c3c), HEX(0x94823e), look.tint);
    vec3 scorched = mix(HEX(0x6e4020), HEX(0xa86c30), look.tint);
    return SurfaceMaterial(mixThree(living, scorched, kCharcoal, look.burn),
                           getEmission(0.55 * look.glow) * smoothRamp(0.0, 0.3, look.glow), 0.45);
}

SurfaceMaterial shadeBark(Appearance look, vec3 point) {
    vec3 position = point / getDetailSize();
    vec4 grain = samplePerlinNoise(position * vec3(2.2, 2.2, 0.35));
    vec4 patches = samplePerlinNoise(position * vec3(0.9, 0.9, 0.45) + 0.03 * grain.xyz);
    vec3 bark = mixThree(HEX(0x54392a), HEX(0x6c5a48), HEX(0x9d9788), look.tint);
    float charred =
        smoothRamp(0.0, 0.3, 1.3 * look.burn - 0.15 + 0.3 * patches.x * sign(look.burn));
    vec3 albedo = mix(bark, kCharcoal * 1.4, charred) * (1.0 + 0.8 * grain.x);
    float ember = smoothRamp(0.55, 0.0, patches.y + 0.7 * grain.y + 0.9 - 1.1 * look.glow);
    return SurfaceMaterial(albedo, getEmission(0.4 * look.glow * ember) * ember * sign(look.glow),
                           0.0);
}

// `pixel` is a pixel's width at `point`, by which fine noise fades. Perturbs `normal`.
SurfaceMaterial shadeGround(vec3 point, float pixel, inout vec3 normal) {
    float size = getDetailSize();
    // A much larger noise warps the domain, which hides the tiling.
    vec4 vast = samplePerlinNoise(vec3(point.xy / (2300.0 * size), 0.55));
    vec4 broad = samplePerlinNoise(vec3(point.xy / (260.0 * size), 0.1) + 0.3 * vast.xyw) *
                 ramp(12.0, 3.0, pixel / size);
    vec4 medium = samplePerlinNoise(vec3(point.xy / (31.0 * size) + 0.05 * broad.xy, 0.4)) *
                  ramp(1.5, 0.4, pixel / size);
    vec4 fine = samplePerlinNoise(vec3(point.xy / (4.3 * size) + 0.05 * medium.xy, 0.7)) *
                ramp(0.5, 0.15, pixel / size);
    vec4 grit = samplePerlinNoise(vec3(point.xy / (1.1 * size) + 0.1 * fine.xy, 0.9)) *
                ramp(0.16, 0.04, pixel / size);
    float dryness =
        0.45 + 0.35 * vast.z + 0.4 * broad.z + 0.35 * medium.z + 0.3 * fine.z + 0.3 * grit.z;
    vec3 albedo = mixThree(HEX(0x3c4a2a), HEX(0x62603a), HEX(0x8a7648), dryness);
    float scrub =
        smoothRamp(0.25, 0.5, 0.5 * broad.w + 0.6 * medium.w + 0.55 * fine.y + 0.3 * grit.y);
    albedo = mix(albedo, HEX(0x2f3c24), 0.55 * scrub);
    normal = normalize(
        normal + vec3(0.16 * broad.xy + 0.14 * medium.xy + 0.3 * fine.xw + 0.5 * grit.xw, 0.0));

    vec4 litter =
        sampleLitter(point.xy + size * (3.0 * broad.xy + 1.8 * medium.xy + 0.6 * fine.xy));
    float carpet = smoothRamp(0.05, 0.5, litter.x + litter.y + 0.2 * fine.w * sign(litter.x));
    albedo = mix(albedo, mix(HEX(0x47331f), HEX(0x7a5c36), dryness), 0.85 * carpet);
    albedo *= (1.0 + 0.35 * fine.x + 0.45 * grit.x) * (1.0 - 0.45 * smoothRamp(0.3, 2.0, litter.z));

    float ash = smoothRamp(-0.7, 1.3, medium.w + 0.7 * fine.w + 0.7 * grit.w) *
                smoothRamp(0.7, 1.0, litter.y);
    albedo = mix(albedo, mix(kCharcoal * (1.3 + fine.x), 0.3 * kAshColour, ash * ash),
                 smoothRamp(0.03, 0.3, litter.y));
    float heat = 1.0 - exp(-litter.w / 60.0);
    float ember = smoothRamp(0.5, 0.0, 0.6 * medium.y + fine.y + 0.8 * grit.y + 1.0 - heat);
    vec3 glow = getEmission(0.45 * ember * heat) * ember * smoothRamp(0.0, 0.05, heat);
    return SurfaceMaterial(albedo, glow, 0.2); // Translucent, as grass is in a low sun.
}

#endif
