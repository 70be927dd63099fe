// Blurs the gas, which is noisy because the solver moves it in integer units. The filter is a 3x3x3
// tent over the connected blocks.
#version 460
#include "render/fire/bricks.glsl"

layout(local_size_x = 2, local_size_y = 2, local_size_z = 2) in;
layout(binding = kFirstOwnBinding) readonly buffer GasBricks WORK_LIST gasBricks;
layout(binding = 48, rgba8) writeonly uniform image3D softGas;
layout(binding = 49, rgba8) readonly uniform image3D rawGas;

void main() {
    if (getGroupIndex() >= gasBricks.count)
        return;
    ivec3 block = GET_TEXEL(gasBricks, getBrickExtent());
    Links links = loadLinks(block);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    [[unroll]] for (int index = 0; index < 27; ++index) {
        ivec3 offset = getNeighbourOffset(index);
        ivec3 tent = 2 - abs(offset);
        float weight = connectsTo(links, offset) ? float(tent.x * tent.y * tent.z) : 0.0;
        sum += weight * imageLoad(rawGas, clampBlock(block + offset));
        total += weight;
    }
    imageStore(softGas, block, sqrt(sum / max(total, 1.0)));
}
