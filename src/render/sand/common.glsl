// Declarations common to the sand's kernels.
#include "render/sand/constants.h"

#include "render/sand/display.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(push_constant) uniform Constants {
    SandConstants constants;
};

// False if this invocation lies beyond `size`.
bool findTexel(ivec2 size, out ivec2 texel) {
    texel = ivec2(gl_GlobalInvocationID.xy);
    return all(lessThan(texel, size));
}

ivec2 getCellPosition(ivec2 texel) {
    return constants.firstCell + texel * constants.stride;
}
