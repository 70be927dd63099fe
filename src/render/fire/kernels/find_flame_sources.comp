// Initialises flameTexture in each brick that flames can reach, and lists the blocks that have
// burning cells below them. The fourth channel gets a bit for each drop at which to look for one.
#version 460
#include "render/fire/bricks.glsl"

layout(local_size_x = 2, local_size_y = 2, local_size_z = 2) in;
layout(binding = kFirstOwnBinding) readonly buffer FlameBricks WORK_LIST flameBricks;
layout(binding = kFirstOwnBinding + 1u) buffer FlameBlocks WORK_LIST flameBlocks;
layout(binding = 48, rgba8) writeonly uniform image3D flames;
layout(binding = 49, rgba8ui) readonly uniform uimage3D paths;

// Returns the drops in cells from the block's upper layer to each layer that may burn, as bits.
uint findSourceDrops(ivec3 block) {
    uint drops = loadLinks(block).isNearFlame ? 3u : 0u;
    [[unroll]] for (int drop = 0; drop <= int(kMaxFlameHeight); drop += 2) {
        // The block's cells read the three layers around `drop`, each shifted by the lean. A source
        // reaches three cells across, so the corners of that footprint find it.
        vec3 root = getFlameRoot(vec3(2 * block + 1), drop);
        vec3 reach = vec3(0.5 + abs(getFlameLean()), 0.0);
        uint exposed = 0u;
        [[unroll]] for (int corner = 0; corner < 4; ++corner) {
            ivec3 cell = findCell(root + reach * vec3(2 * getCornerOffset(corner) - 1));
            const uint kBothLayersAndRoutes = 0x1111u;
            exposed |= loadLinks(cell >> 1).exposedCorners >> getCorner(ivec3(cell.xy, 0)) &
                       kBothLayersAndRoutes;
        }
        drops |= exposed != 0u && root.z > 0.0 ? 3u << drop : 0u;
    }
    return drops;
}

void main() {
    if (getGroupIndex() >= flameBricks.count)
        return;
    ivec3 block = GET_TEXEL(flameBricks, getBrickExtent());
    uint drops = findSourceDrops(block);
    BlockCells cells = loadBlockCells(block);
    uint visibleCorners = getDetour(imageLoad(paths, block)) == 0.0 ? ~cells.closedCorners : 0u;
    [[unroll]] for (int corner = 0; corner < 8; ++corner) {
        uint cellDrops = drops >> 1 - corner / 4 & (1u << int(kMaxFlameHeight)) - 1u;
        imageStore(flames, 2 * block + getCornerOffset(corner),
                   vec4(0.0, 0.0, visibleCorners >> corner & 1u, float(cellDrops) / 255.0));
    }
    if (drops != 0u)
        APPEND(flameBlocks, toLinearIndex(block, getBlockExtent()), 1u);
}
