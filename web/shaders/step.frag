// Each fragment computes its whole 2x2 block, and outputs its own cell. `kFeatures` precedes this.
uvec2 readCellOrWall(ivec2 position) {
    ivec2 inside = clamp(position, ivec2(0), textureSize(cells, 0) - 1);
    return inside == position ? texelFetch(cells, inside, 0).xy : uvec2(sandTable(0u), 0u);
}

uint selectQuarter(uvec4 block, ivec2 quarter) {
    uvec2 row = quarter.y == 0 ? block.xy : block.zw;
    return quarter.x == 0 ? row.x : row.y;
}

void main() {
    ivec2 offset = ivec2(getPhaseOffsetX(tick), getPhaseOffsetY(tick));
    ivec2 corner = getCellPosition() - ((getCellPosition() + offset) & 1);
    uvec4 top = uvec4(readCellOrWall(corner), readCellOrWall(corner + ivec2(1, 0)));
    uvec4 bottom = uvec4(readCellOrWall(corner + ivec2(0, 1)), readCellOrWall(corner + ivec2(1, 1)));
    TableHeader header = TableHeader(sandTable(0u), kFeatures, sandTable(2u), sandTable(3u));
    uint hash = hashPosition(uint(corner.x), uint(corner.y), tickKey(tick, seed));
    StateOutcome next = StateOutcome(uvec4(top.xz, bottom.xz), uvec4(top.yw, bottom.yw), false);
    if ((kFeatures & kUsesState) != 0u)
        next = stepStateBlock(header, next.cells, next.states, tick, hash);
    else
        next.cells = stepBlock(header, next.cells, tick, hash).cells;
    ivec2 quarter = getCellPosition() - corner;
    result = uvec4(selectQuarter(next.cells, quarter), selectQuarter(next.states, quarter), 0u, 0u);
}
