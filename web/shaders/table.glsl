// The compiled materials, in rows of 1,024 words.
uniform usampler2D table;

uint sandTable(uint index) {
    return texelFetch(table, ivec2(index & 1023u, index >> 10u), 0).x;
}

uint getNewState(uint cell) {
    return getInitialState(sandTable(kProductsStart + getCellMaterial(cell)));
}
