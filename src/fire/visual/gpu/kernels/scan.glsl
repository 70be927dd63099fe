// Shared by the kernel that lists the changed tiles and those that process the list.

#include "fire/visual/gpu/kernels/tiles.glsl"

layout(push_constant) uniform Push {
    ScanConstants push;
};

#define FIRE_PARAMS push.params
#include "fire/access.glsl"

layout(binding = kViewBuffers) buffer TileList {
    ScanHeader header;
    uint listedTiles[];
};

uint getGroupIndex() {
    return gl_WorkGroupID.x + gl_WorkGroupID.y * kScanGroupsInRow;
}
