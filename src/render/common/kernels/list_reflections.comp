// Lists the pixels that requested a reflection, after every pass has drawn its surfaces.
#version 460
#include "render/common/frame.h"

#define FRAME_BINDING 0
#define SAMPLE_INFO SampleInfo(vec2(0.5), 0u, 0u)
#include "render/common/frame_resources.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

shared uint groupPixelCount;
shared uint firstSlot;

// A workgroup's pixels stay adjacent in the list, which keeps the reflection rays coherent.
void main() {
    if (gl_LocalInvocationIndex == 0u)
        groupPixelCount = 0u;
    barrier();
    ivec2 pixel;
    bool isReflection = findPixel(pixel) && tracesReflection(pixel);
    uint rank = isReflection ? atomicAdd(groupPixelCount, 1u) : 0u;
    barrier();
    if (gl_LocalInvocationIndex == 0u && groupPixelCount > 0u) {
        const uint kPixelsInRow = kGroupsInRow * kPixelsInGroup;
        firstSlot = atomicAdd(reflectionPixels.count, groupPixelCount);
        uint row = (firstSlot + groupPixelCount - 1u) / kPixelsInRow;
        if (firstSlot <= row * kPixelsInRow)
            INCLUDE_ROW(reflectionPixels, row);
    }
    barrier();
    if (isReflection)
        reflectionPixels.items[firstSlot + rank] = uint(pixel.x | pixel.y << 16);
}
