// Rain streaks. As in the solver, no rain falls under a solid cell.
#version 460
#include "render/fire/textures.glsl"

#define FRAME_BINDING 8
#define SAMPLE_INFO constants.sampleInfo
#include "render/common/rain.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

bool isSheltered(vec3 point) {
    bool hasRoof = false;
    for (ivec3 cell = ivec3(floor(point)); fireContains(cell) && !hasRoof; ++cell.z)
        hasRoof = isTerrain(fireCell(cell));
    return hasRoof;
}

void main() {
    RainDrop drop = getRainDrop(constants.wind);
    if (drop.minRain < constants.rain && !isSheltered(drop.head))
        drawRainDrop(drop);
}
