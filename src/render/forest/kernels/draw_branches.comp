// Draws the small strokes of each branch, and lists the large ones for draw_large_strokes.
#version 460
#include "render/forest/strokes.glsl"

const int kMaxPixelsAlone = 96;

// Returns how many of the pixels were listed: all, unless the list is full.
int listParts(uint branch, int stroke, int pixels) {
    int parts = pixels > kMaxPixelsAlone ? (pixels - 1) / kPixelsInPart + 1 : 0;
    for (int part = 0; part < parts; ++part) {
        uint slot = atomicAdd(largeStrokes.count, 1u);
        if (slot >= kMaxLargeStrokes)
            return part * kPixelsInPart;
        largeStrokes.items[2u * slot] = branch;
        largeStrokes.items[2u * slot + 1u] = uint(part << 8 | stroke);
        if (slot % kGroupsInRow == 0u) {
            largeStrokes.columns = kGroupsInRow;
            largeStrokes.slices = 1u;
            atomicAdd(largeStrokes.rows, 1u);
        }
    }
    return parts * kPixelsInPart;
}

void main() {
    loadForestFrame();
    if (getItemIndex() >= visibleBranches.count)
        return;
    uint index = visibleBranches.items[getItemIndex()];
    Branch branch = loadBranch(index);
    for (int strokeIndex = branch.showsWood ? 0 : 1; strokeIndex <= branch.leaves; ++strokeIndex) {
        Stroke stroke = getStroke(branch, strokeIndex);
        Footprint footprint = getFootprint(stroke);
        drawStroke(stroke, footprint, listParts(index, strokeIndex, footprint.pixels),
                   footprint.pixels, 1);
    }
}
