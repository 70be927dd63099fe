// Decodes a stroke of stroke_layout.h, in C++ and GLSL. It follows that file and rule/brush.glsl.

Stroke unpackStroke(ivec2 from, ivec2 to, int radius, uint fields) {
    return Stroke(from, to, radius, fields & kMaterialMask, (fields >> kStrokePercentShift) & 0xffu,
                  (fields & kStrokeIsBox) != 0u, (fields & kStrokeOnlyEmpty) != 0u);
}

// The offset from a filtered stroke of the word that holds the bit of `cell`'s material.
uint getFilterWordOffset(uint cell) {
    return kStrokeWords + getFilterWordIndex(cell);
}

// The index in a rectangle write's materials. `stroke` covers `position`.
uint getRectCellIndex(Stroke stroke, ivec2 position) {
    ivec2 offset = position - stroke.from;
    return uint(offset.y) * uint(stroke.to.x - stroke.from.x + 1) + uint(offset.x);
}

// The stroke that paints cell `index` of a rectangle write. `word` holds that cell's material.
Stroke getRectCellStroke(Stroke stroke, uint index, uint word) {
    stroke.material = (word >> (8u * (index % 4u))) & kMaterialMask;
    stroke.percent = stroke.material == kNoMaterial ? 0u : 100u;
    return stroke;
}
