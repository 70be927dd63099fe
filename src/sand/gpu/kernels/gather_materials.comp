// Copies the materials or the words of rectangles to the host, row by row. One thread per output
// word.
#version 450

#include "sand/gpu/gather_layout.h"

layout(local_size_x = kGroupSize) in;

layout(push_constant) uniform Constants {
    GatherConstants params;
};

#define SAND_PARAMS params.grid
#include "sand/gpu/access.glsl"

layout(binding = kSandViewBuffers) readonly buffer Rects {
    GatherRect rects[];
};
layout(binding = kSandViewBuffers + 1u) writeonly buffer Materials {
    uint materialWords[];
};

GatherRect findRect(uint word) {
    uint first = 0u;
    for (uint count = params.rectCount; count > 1u; count -= count / 2u) {
        if (rects[first + count / 2u].firstWord <= word)
            first += count / 2u;
    }
    return rects[first];
}

ivec2 getRectPosition(GatherRect rect, uint cell) {
    uint index = min(cell, rect.cellCount - 1u);
    return ivec2(rect.x + index % rect.width, rect.y + index / rect.width);
}

void main() {
    uint word = gl_GlobalInvocationID.x;
    if (word >= params.wordCount)
        return;
    GatherRect rect = findRect(word);
    uint offset = word - rect.firstWord;
    if (rect.cellBytes != 1u) {
        ivec2 position = getRectPosition(rect, offset / 2u);
        materialWords[word] = offset % 2u == 0u ? sandCell(position) : sandState(position);
        return;
    }
    uint materials = 0u;
    for (uint lane = 0u; lane < 4u; ++lane) {
        ivec2 position = getRectPosition(rect, 4u * offset + lane);
        materials |= getCellMaterial(sandCell(position)) << (8u * lane);
    }
    materialWords[word] = materials;
}
