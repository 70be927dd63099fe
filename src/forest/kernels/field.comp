#version 460
// Writes a ForestField, with a thread for each texel.
#include "forest/field_layout.h"
#include "forest/tick_layout.h"

layout(local_size_x = kFieldGroupWidth, local_size_y = kFieldGroupHeight) in;
layout(push_constant) uniform Constants {
    FieldConstants constants;
};
layout(binding = 0) writeonly buffer Texels {
    uvec2 texels[];
};
layout(binding = 48, rgba16f) uniform writeonly image3D fieldImage;

#define FOREST_PARAMS constants.params
#include "forest/access.glsl"

layout(binding = 62) uniform usamplerBuffer geometryTexels;

const float kMaxHalf = 65504.0;

vec4 getFallOffset(uint index) {
    vec3 initialCentre =
        uintBitsToFloat(texelFetch(geometryTexels, int(moduleGeometryTexel(index))).xyz);
    return vec4(forestFallenPoint(index, vec3(0.0)) - initialCentre, 1.0);
}

// The texels of a fall are 0 until it starts, which gives the identity.
vec4 getFallRotation(uint index) {
    int texel = int(fallTexel(constants.params, index));
    float tilt = uintBitsToFloat(texelFetch(forestModuleTexels, texel).w);
    float heading = uintBitsToFloat(texelFetch(forestModuleTexels, texel + 1).x);
    return vec4(sin(0.5 * tilt) * vec3(sin(heading), 0.0, -cos(heading)), cos(0.5 * tilt));
}

vec4 getModuleTexel(uint index) {
    if (index >= constants.params.moduleCount)
        return vec4(0.0);
    ForestModuleSample module = forestModule(index);
    if (constants.channels == kModuleSurfaceChannels)
        return vec4(module.charred, module.scorched, module.burning,
                    !module.gone && !module.fallen);
    if (constants.channels == kModuleOffsetChannels)
        return module.fallen ? getFallOffset(index) : vec4(0.0);
    if (constants.channels == kModuleRotationChannels)
        return getFallRotation(index);
    return vec4(module.radiusScale, module.foliageLeft, module.woodTemperature,
                module.foliageTemperature);
}

vec4 getAirTexel(ivec3 cell) {
    if (constants.channels == kAirVelocityChannels) {
        vec3 velocity = forestVelocity(cell);
        return vec4(velocity, length(velocity));
    }
    ForestGas gas = forestGas(cell);
    return vec4(gas.temperature, 1000.0 * gas.smoke, 1000.0 * gas.vapour, gas.flame / 1000.0);
}

void main() {
    uvec3 texel = gl_GlobalInvocationID;
    if (texel.x >= constants.width || texel.y >= constants.height)
        return;
    uint index = texel.x + constants.width * (texel.y + constants.height * texel.z);
    bool isAir = constants.channels >= kAirChannels;
    vec4 value = min(isAir ? getAirTexel(ivec3(texel)) : getModuleTexel(index), kMaxHalf);
    uvec2 halves = uvec2(packHalf2x16(value.xy), packHalf2x16(value.zw));
    texels[index] = halves;
    if (constants.hasTexture != 0u)
        imageStore(fieldImage, ivec3(texel),
                   vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y)));
}
