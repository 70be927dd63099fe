// Copies tiles that the CPU back end painted into the field, with a workgroup per tile and a thread
// per run. Include store_buffer.glsl or store_texture.glsl first.

layout(push_constant) uniform Push {
    Shape gridShape;
};

layout(binding = 0) readonly buffer Staging {
    StagedTile stagedTiles[];
};

void main() {
    uint entry = gl_WorkGroupID.x;
    ivec3 start = getRunStart(gridShape, stagedTiles[entry].tile);
    for (uint x = 0u; x < kRunCells; ++x) {
        ivec3 position = start + ivec3(x, 0, 0);
        if (all(lessThan(position, uvec3(gridShape.width, gridShape.height, gridShape.depth))))
            storeTexel(gridShape, position,
                       stagedTiles[entry].texels[gl_LocalInvocationIndex * kRunCells + x]);
    }
}
