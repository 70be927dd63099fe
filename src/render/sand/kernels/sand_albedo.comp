// Computes the albedo of each visible cell.
#version 460
#include "render/sand/common.glsl"

#define SAND_PARAMS constants.params
#include "sand/gpu/access.glsl"

layout(binding = kSandViewBuffers) readonly buffer Looks {
    uvec4 looks[];
};
layout(binding = 48, rgba16ui) writeonly uniform uimage2D albedos;

void main() {
    ivec2 texel;
    if (!findTexel(constants.texels, texel))
        return;
    ivec2 position = getCellPosition(texel);
    uint cell = sandCell(position);
    uvec4 look = looks[getCellMaterial(cell)];
    imageStore(albedos, texel,
               constants.showsTemperature != 0u
                   ? computeTemperatureAlbedo(sandState(position), look)
                   : computeCellAlbedo(cell, look, position, constants.clock));
}
