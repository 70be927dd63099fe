// Gives cells the state words of their materials, and their shades if they are bare materials.
uniform bool needsShades;

void main() {
    ivec2 position = getCellPosition();
    uint cell = cellAt(position);
    uint shaded = initialCell(cell, uint(position.x), uint(position.y), seed);
    result = uvec4(needsShades ? shaded : cell, getNewState(cell), 0u, 0u);
}
