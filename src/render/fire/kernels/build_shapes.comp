// Builds the voxel shape of each cell in a block that classify_blocks has listed.
#version 460
#include "render/fire/bricks.glsl"
#include "render/fire/shapes.glsl"

layout(local_size_x = 2, local_size_y = 2, local_size_z = 2) in;
layout(binding = kFirstOwnBinding) readonly buffer ShapeBlocks WORK_LIST shapeBlocks;
layout(binding = kFirstOwnBinding + 1u) readonly buffer Floods {
    Flood floods[];
};
layout(binding = 48, rgba16ui) writeonly uniform uimage3D shapes;

#define LAND_MAP_BINDING (kFirstOwnBinding + 2u)
#include "render/water/land_map.glsl"

bool isFlooded(ivec3 position, uint material) {
    bool isWithin = false;
    for (uint index = 0u; index < constants.floodCount; ++index) {
        Flood flood = floods[index];
        vec3 local =
            abs((vec3(position) + 0.5 - flood.centre) * mat3(flood.perX, flood.perY, flood.perZ));
        local.x = flood.isRound != 0u ? length(local.xy) : local.x;
        bool isKept = flood.keepsWaterKind != 0u && getMaterialKind(material) == kWater;
        isWithin = isWithin || (maxComponent(local) <= 1.0 && !isKept &&
                                !isInLand(vec3(vec2(position.xy) + 0.5, flood.restHeight)));
    }
    return isWithin;
}

void main() {
    if (getGroupIndex() >= shapeBlocks.count)
        return;
    ivec3 position = GET_TEXEL(shapeBlocks, getBlockExtent());
    CellInfo own = loadCellInfo(position);
    Neighbourhood around =
        Neighbourhood(position, own, loadCellInfo(position - ivec3(0, 0, 1)),
                      loadKind(position + ivec3(0, 0, 1)), loadSideKinds(position));
    imageStore(shapes, position,
               own.kind == kWater && isFlooded(position, own.material) ? kEmpty
                                                                       : buildShape(around));
}
