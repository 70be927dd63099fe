// Shared by every pass over the cells. A texture's first row is the field's top one. A texel
// is a cell word and a state word, which reads as 0 in the texture of a set that has none.
uniform usampler2D cells;
uniform uint tick;
uniform uint seed;
out uvec4 result;

ivec2 getCellPosition() {
    return ivec2(gl_FragCoord.xy);
}

uint cellAt(ivec2 position) {
    return texelFetch(cells, position, 0).x;
}

uint stateAt(ivec2 position) {
    return texelFetch(cells, position, 0).y;
}
