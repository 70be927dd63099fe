// The bindings of every tick kernel. Define PASS_CONSTANTS as the type of the kernel's own push
// constants first. Kernels write to the buffers and read through the texel views, which lavapipe
// reads much faster.
#include "forest/tick_layout.h"

// With LARGE_WORKGROUP, the size is a specialisation constant.
#ifdef LARGE_WORKGROUP
layout(local_size_x_id = 0) in;
#else
layout(local_size_x = kGroupSize) in;
#endif

layout(push_constant) uniform Constants {
    ForestParams params;
    PASS_CONSTANTS constants;
};

layout(binding = 0) writeonly buffer Modules {
    uvec4 modulesOut[];
};
layout(binding = 1) writeonly buffer Velocity {
    vec4 velocityOut[];
};
layout(binding = 2) writeonly buffer Gas {
    vec4 gasOut[];
};
layout(binding = 3) writeonly buffer Litter {
    vec4 litterOut[];
};
layout(binding = 4) writeonly buffer Pressure {
    vec4 pressureOut[];
};
// Four words per cell: this substep's gas, heat and vapour, and the standing fuel's surface area.
layout(binding = 5) buffer Deposits {
    int deposits[];
};
layout(binding = 6) buffer Work {
    uint work[];
};
layout(binding = 7) writeonly buffer Events {
    uint events[];
};
layout(binding = 8) readonly buffer Edits {
    Edit edits[];
};
layout(binding = 9) writeonly buffer Reports {
    uint reports[];
};

layout(binding = 56) uniform usamplerBuffer moduleTexels;
layout(binding = 57) uniform usamplerBuffer velocityTexels;
layout(binding = 58) uniform usamplerBuffer gasTexels;
layout(binding = 59) uniform usamplerBuffer litterTexels;
layout(binding = 60) uniform usamplerBuffer pressureTexels;
layout(binding = 61) uniform usamplerBuffer depositTexels;
layout(binding = 62) uniform usamplerBuffer geometryTexels;

vec4 fetch(usamplerBuffer texels, uint index) {
    return uintBitsToFloat(texelFetch(texels, int(index)));
}

// Returns the quotient and the remainder. It uses floats, since lavapipe does not vectorise integer
// division.
uvec2 divide(uint value, uint divisor) {
    int quotient = int(float(value) / float(divisor));
    int remainder = int(value) - quotient * int(divisor);
    quotient += int(remainder >= int(divisor)) - int(remainder < 0);
    return uvec2(quotient, int(value) - quotient * int(divisor));
}

ivec3 unflattenIndex(ivec3 size, uint index) {
    uvec2 row = divide(index, uint(size.x));
    uvec2 layer = divide(row.x, uint(size.y));
    return ivec3(row.y, layer.y, layer.x);
}

// `coord` is clamped to the grid.
uint flattenIndex(ivec3 size, ivec3 coord) {
    coord = clamp(coord, ivec3(0), size - 1);
    return uint(coord.x + size.x * (coord.y + size.y * coord.z));
}

const ivec3 kAxisX = ivec3(1, 0, 0);
const ivec3 kAxisY = ivec3(0, 1, 0);
const ivec3 kAxisZ = ivec3(0, 0, 1);
