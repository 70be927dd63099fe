// Reads values of boxes from the old plane. With kReadsList, a group has an element of `reads`.
// Otherwise the push constants are the only read, and a thread has one word of it.
#version 450

#include "fire/gpu/kernels/boxes.glsl"

layout(binding = kGridBufferCount) writeonly buffer Values {
    uint valueWords[];
};
layout(binding = kGridBufferCount + 1u) readonly buffer Reads {
    BoxRead reads[];
};

uint loadValue(BoxRead read, uint index) {
    uvec3 size = uvec3(read.size.width, read.size.height, read.size.depth);
    uvec3 offset = getPosition(size, read.first + index);
    if (offset.z >= size.z)
        return 0u;
    uvec3 position = uvec3(read.originX, read.originY, read.originZ) + offset;
    uint pair = pairIndex(position);
    if (read.valueKind == kCellValues)
        return extractHalf(oldCellPairs[pair], position);
    if (read.valueKind == kTransportValues)
        return extractHalf(oldTransportPairs[pair], position);
    return extractHalf(materialLowPairs[pair], position) |
           extractHalf(materialHighPairs[pair], position) << 16u;
}

// A word is a material, or two values of another kind.
void storeWord(BoxRead read, uint word) {
    valueWords[read.firstWord + word] =
        read.valueKind == kMaterialValues
            ? loadValue(read, word)
            : loadValue(read, 2u * word) | loadValue(read, 2u * word + 1u) << 16u;
}

void main() {
    if (hasFlag(kReadsList)) {
        BoxRead read = reads[groupEntry()];
        for (uint word = gl_LocalInvocationIndex; word < read.wordCount; word += kTileRuns)
            storeWord(read, word);
    } else if (getItem() < push.count) {
        storeWord(BoxRead(push.originX, push.originY, push.originZ, push.size, push.valueKind,
                          push.first, push.firstWord, push.count),
                  getItem());
    }
}
