// Evaluates a body's height field.
#version 450

#include "water/gpu/kernels/height_output.glsl"

#define WATER_SMOOTH_SLOPES
#define WATER_PARAMS push.params
#include "water/access.glsl"
#include "water/rule/height_field.h"

void main() {
    uvec2 texel = gl_GlobalInvocationID.xy;
    if (isInField(texel))
        storeTexel(texel, uvec2(evaluateHeightTexel(waterBody(push.body), vec2(texel),
                                                    vec2(push.columns, push.rows), push.seconds)));
}
