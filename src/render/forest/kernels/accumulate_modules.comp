// Adds each module's extinction and flame to the eight crown voxels around it.
#version 460
#include "render/forest/accumulators.glsl"
#include "render/forest/forest_frame.glsl"

layout(binding = 1) buffer Accumulators {
    uint accumulators[];
};

const float kBlazingFoliage = 0.12; // kg/m2 of a layer of voxels that make a full flame.
const float kBlazingWood = 0.9;     // Likewise, m2/m2.

void main() {
    loadForestFrame();
    if (getItemIndex() >= forestFrame.params.moduleCount)
        return;
    PackedModule module = loadModule(getItemIndex());
    ForestModuleSample look = forestModule(getItemIndex());
    float shade =
        0.5 * module.leafArea * look.foliageLeft + 0.25 * module.woodArea * look.radiusScale;
    float flame = dot(getFlameFractions(look),
                      vec2(module.foliageMass / kBlazingFoliage, module.woodArea / kBlazingWood));
    float spacing = forestFrame.crowns.spacing;
    vec2 amounts = min(vec2(shade, flame) / (spacing * spacing), 100.0) * kAccumulatorUnit;

    vec3 centre = getCurrentPoint(getItemIndex(), look, module.centre);
    vec3 position = max((centre - forestFrame.crowns.origin) / spacing - 0.5, 0.0);
    for (int corner = 0; corner < (look.gone ? 0 : 8); ++corner) {
        ivec3 side = ivec3(corner, corner >> 1, corner >> 2) & 1;
        vec3 weights = mix(1.0 - fract(position), fract(position), vec3(side));
        uvec2 units = uvec2(amounts * weights.x * weights.y * weights.z + 0.5);
        uint word = getVoxelIndex(ivec3(position) + side) * kAccumulatorWords;
        atomicAdd(accumulators[word], units.x);
        if (units.y > 0u)
            atomicAdd(accumulators[word + 1u], units.y);
    }
}
