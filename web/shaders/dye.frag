uniform usampler2D looks;
uniform float clock;
uniform bool showsTemperature;

void main() {
    uint cell = cellAt(getCellPosition());
    uvec4 look = texelFetch(looks, ivec2(getCellMaterial(cell), 0), 0);
    result = showsTemperature ? computeTemperatureAlbedo(stateAt(getCellPosition()), look)
                              : computeCellAlbedo(cell, look, getCellPosition(), clock);
}
