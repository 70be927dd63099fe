// Each group draws a part of one stroke.
#version 460
#include "render/forest/strokes.glsl"

void main() {
    loadForestFrame();
    uint slot = getGroupIndex();
    if (slot >= min(largeStrokes.count, kMaxLargeStrokes))
        return;
    int strokeIndex = int(largeStrokes.items[2u * slot + 1u]);
    Stroke stroke = getStroke(loadBranch(largeStrokes.items[2u * slot]), strokeIndex & 255);
    Footprint footprint = getFootprint(stroke);
    int first = (strokeIndex >> 8) * kPixelsInPart;
    drawStroke(stroke, footprint, first + int(gl_LocalInvocationIndex),
               min(first + kPixelsInPart, footprint.pixels), int(kPixelsInGroup));
}
