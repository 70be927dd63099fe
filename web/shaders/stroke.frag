uniform Stroke stroke;
uniform uint excluded[8];

void main() {
    ivec2 position = getCellPosition();
    uint cell = cellAt(position);
    if (!isExcluded(cell, excluded[getFilterWordIndex(cell)]))
        cell = paintCell(cell, position, stroke, tick, seed);
    result = uvec4(cell, cell == cellAt(position) ? stateAt(position) : getNewState(cell), 0u, 0u);
}
