// Merges burning cells into one smooth field: 1 at the base of a wide fire, and 0 at its tips. The
// third channel is 1 in the cells that turbulence may displace flames into.
#version 460
#include "render/fire/bricks.glsl"

layout(local_size_x = 2, local_size_y = 2, local_size_z = 2) in;
layout(binding = kFirstOwnBinding) readonly buffer FlameBlocks WORK_LIST flameBlocks;
layout(binding = 48, rgba8) uniform image3D flames;

vec4 sampleSources(vec3 point) {
    const float kSpread = 0.42;
    vec4 sum = vec4(0.0);
    [[unroll]] for (int corner = 0; corner < 4; ++corner)
        sum += sampleCells(sourceTexture,
                           point + vec3(getCornerOffset(corner).xy * 2 - 1, 0.0) * kSpread);
    return sum / 4.0;
}

// Returns the bits of `drops` at which a burning cell is exposed to the flame's axis.
uint findExposedDrops(ivec3 position, uint drops) {
    uint exposed = 0u;
    do {
        int drop = max(findLSB(drops), 0);
        ivec3 cell = findCell(getFlameRoot(vec3(position) + 0.5, drop));
        uint routes = getCornerBit(cell) * (drop > 0 ? 0x101u : 1u);
        exposed |= (loadLinks(cell >> 1).exposedCorners & routes) != 0u ? drops & 1u << drop : 0u;
        drops &= drops - 1u;
    } while (drops != 0u);
    return exposed;
}

// Returns the bits of `drops` that no barrier on the flame's axis separates from `position`, which
// must not stop flames itself.
uint removeBlockedDrops(ivec3 position, uint drops) {
    ivec3 cell = position;
    int drop = 1;
    bool isClear;
    do {
        ivec3 next = ivec3(floor(getFlameRoot(vec3(position) + 0.5, drop)));
        isClear = isPathClear(cell, ivec3(next.xy, cell.z));
        drop += int(isClear);
        cell = next;
        isClear = isClear && !stopsFlame(cell);
    } while (isClear && drops >> drop != 0u);
    return drops & (1u << drop) - 1u;
}

// Returns the field that the sources `drop` layers below give a cell.
vec2 sampleFlame(ivec3 position, int drop) {
    vec3 point = getFlameRoot(vec3(position) + 0.5, drop);
    vec4 source = sampleSources(point);
    float height = source.b / max(max(source.r, source.g), 0.004) * kMaxFlameHeight;
    // Flames are weaker beside a burning wall than above it.
    vec2 root = min(1.2 * sqrt(source.rg), 1.0) * (drop == 0 ? 0.72 : 1.0);
    return root * (1.0 - getFlameRise(drop) / max(height * (0.38 + 0.6 * sqrt(source.rg)), 0.1));
}

void main() {
    if (getGroupIndex() >= flameBlocks.count)
        return;
    ivec3 position = GET_TEXEL(flameBlocks, getBlockExtent());
    vec4 initial = imageLoad(flames, position);
    bool isBlocked = stopsFlame(position);
    uint drops = uint(initial.a * 255.0 + 0.5);
    // A barrier keeps its own layer's value, or filtering would thin the flames beside it.
    drops =
        isBlocked ? drops & 1u : removeBlockedDrops(position, findExposedDrops(position, drops));
    vec2 field = vec2(0.0);
    if (drops != 0u) {
        do {
            field = max(field, sampleFlame(position, findLSB(drops)));
            drops &= drops - 1u;
        } while (drops != 0u);
    }
    imageStore(flames, position,
               vec4(field, !isBlocked && field != vec2(0.0) ? 1.0 : initial.b, 0.0));
    // Weaker values are invisible.
    if (max(field.x, field.y) > 0.12)
        markAround(vec3(position) + 0.5, vec3(1.3, 1.3, 1.6), kShowsFlame);
}
