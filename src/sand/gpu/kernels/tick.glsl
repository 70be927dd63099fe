// The bindings and push constants that a tick's kernels share.

#include "sand/gpu/tick_layout.h"

layout(local_size_x = kGroupSize) in;

layout(push_constant) uniform Constants {
    TickConstants params;
};

layout(binding = 0) buffer CellWords {
    uint cellWords[];
};
layout(binding = 2) buffer Frontiers {
    Frontier frontiers[2];
};
layout(binding = 3) readonly buffer TableWords {
    uint tableWords[];
};
layout(binding = 4) readonly buffer Inputs {
    uint inputWords[];
};
layout(binding = 5) writeonly buffer Reports {
    uint reportWords[];
};
layout(binding = 6) buffer StateWords {
    uint stateWords[]; // One word, which is not to be accessed, if the storage has no states.
};

bool hasStates() {
    return stateWords.length() > 1;
}

#include "sand/gpu/kernels/tile_tables.glsl"

// A workgroup of the step kernel handles one bundle's worth of tiles, with one thread per two rows.
const uint kGroupTiles = kBundleTiles;

uint steppedBundles() {
    return countSteppedBundles(params.grid);
}

// With at least 7/8 of the tiles awake, stepping every bundle in order is faster than following the
// list. Stepping a sleeping tile changes nothing.
bool isDense(uint listedTiles) {
    uint tiles = steppedBundles() * kBundleTiles;
    return listedTiles >= tiles - tiles / 8u;
}

uvec2 unpackTile(uint packed) {
    return uvec2(packed & 0xffffu, packed >> 16u);
}

// Threads race to store the same value, which is harmless.
void stampIf(bool condition, uint table, uint tile) {
    if (condition)
        tileWords[getTileWordIndex(table, tile)] = params.grid.tick;
}

// The linear workgroup index of a dispatch that exceeds kMaxGroups along x.
uint getGroupIndex() {
    return gl_WorkGroupID.y * kMaxGroups + gl_WorkGroupID.x;
}
