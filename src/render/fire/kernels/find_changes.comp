// Resets the marks, and lists the bricks whose cells may have changed since the last update.
#version 460
#include "render/fire/bricks.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;
layout(binding = kFirstOwnBinding) buffer ChangedBricks WORK_LIST changedBricks;
layout(binding = kFirstOwnBinding + 1u) buffer SummaryBricks WORK_LIST summaryBricks;
layout(binding = kFirstOwnBinding + 2u) buffer Progress {
    UpdateProgress progress;
};

bool hasChanged(ivec3 brick) {
    // A brick lies within one tile. One tick further back, because the tick before is drawn too.
    ivec3 tile = clampToGrid(brick * int(kBrickSide)) / kFireTileSize;
    return constants.rebuildsAll != 0u || fireTileChangedSince(tile, progress.finishedStep - 1u);
}

void main() {
    ivec3 brick = ivec3(gl_GlobalInvocationID);
    if (!isBrick(brick))
        return;
    if (brick == ivec3(0))
        progress.startedStep = fireLastStep;
    // The layer above the grid shows the vegetation and the smoke of the top one.
    bool isNearGrid = brick.z * int(kBrickSide) <= fireSize().z;
    bool isChanged = isNearGrid && hasChanged(brick);
    // Gas comes from the cell below, and ash from the cell above.
    bool needsSummary =
        isChanged ||
        (isNearGrid && (hasChanged(brick - ivec3(0, 0, 1)) || hasChanged(brick + ivec3(0, 0, 1))));
    uint index = getBrickIndex(brick);
    marks[index] = (marks[index] & kReachMarks) << kPreviousReachShift |
                   (needsSummary ? kListedForSummary : 0u);
    if (isChanged)
        APPEND(changedBricks, index, 1u);
    if (needsSummary)
        APPEND(summaryBricks, index, 1u);
}
