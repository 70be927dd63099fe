// Falling sand the textbook way: a thread and 32 bits for each cell, every cell every tick. Each
// thread gathers its block and scans a texture of patterns; a second texture holds the results.
#version 450

layout(local_size_x = 32, local_size_y = 4) in;

layout(push_constant) uniform Push {
    ivec2 size;
    ivec2 offset;
    int ruleCount;
};

layout(binding = 0) readonly buffer Current {
    uint current[];
};
layout(binding = 1) writeonly buffer Next {
    uint next[];
};
layout(binding = 56) uniform usamplerBuffer patterns;
layout(binding = 57) uniform usamplerBuffer results;

const uint kWall = 1u;

bool isInside(ivec2 position) {
    return all(lessThan(uvec2(position), uvec2(size)));
}

uint cellAt(ivec2 position) {
    return isInside(position) ? current[position.y * size.x + position.x] : kWall;
}

void main() {
    ivec2 position = ivec2(gl_GlobalInvocationID.xy);
    if (!isInside(position))
        return;
    ivec2 inBlock = (position + offset) & 1;
    ivec2 corner = position - inBlock;
    uint block = cellAt(corner) | (cellAt(corner + ivec2(1, 0)) << 8u) |
                 (cellAt(corner + ivec2(0, 1)) << 16u) | (cellAt(corner + ivec2(1, 1)) << 24u);

    int rule = 0;
    while (rule < ruleCount && texelFetch(patterns, rule).x != block)
        ++rule;
    if (rule < ruleCount)
        block = texelFetch(results, rule).x;
    next[position.y * size.x + position.x] = (block >> (8 * (inBlock.x + 2 * inBlock.y))) & 0xffu;
}
