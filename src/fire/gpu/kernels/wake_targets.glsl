// The tiles that a run's cells can affect in the next tick, as a set of targets: the four
// horizontal neighbours by direction and the tile itself, then the five tiles below those, then the
// tile above.

#include "fire/rule/activity.glsl"

const uint kOwnTarget = 4u;
const uint kTargetsInLevel = 5u;
const uint kAboveTarget = 2u * kTargetsInLevel;
const uint kBelowTarget = kTargetsInLevel + kOwnTarget;

uint getTargetBit(bool condition, uint target) {
    return condition ? 1u << target : 0u;
}

// The tiles that hold, or lie beside, the lanes of `activity` that are not 0.
uint getHorizontalTargets(Words activity, uvec3 start) {
    bool isWestern = start.x % kTileWidth == 0u;
    uint row = start.y % kTileHeight;
    uint ownTargets = 1u << kOwnTarget | getTargetBit(row == 0u, kSouth) |
                      getTargetBit(row == kTileHeight - 1u, kNorth);
    uint edge = isWestern ? extractLane(activity, 0u) : extractLane(activity, kRunCells - 1u);
    return (anySet(activity) ? ownTargets : 0u) |
           getTargetBit(edge != 0u, isWestern ? kWest : kEast);
}

bool isBottomLayer(uvec3 start) {
    return start.z % kTileDepth == 0u;
}

bool isTopLayer(uvec3 start) {
    return start.z % kTileDepth == kTileDepth - 1u;
}

uint getHeatTargets(Words cells, uvec3 start) {
    Words heat = getHeatActivity(cells);
    uint verticalTargets = getTargetBit(isBottomLayer(start), kBelowTarget) |
                           getTargetBit(isTopLayer(start), kAboveTarget);
    return getHorizontalTargets(heat, start) | (anySet(heat) ? verticalTargets : 0u);
}

uint getTransportTargets(Words words, Bytes resting, uvec3 start) {
    Words gas = getGasActivity(words);
    Words falling = getFallingAshActivity(words, resting);
    return getHorizontalTargets(gas, start) |
           getTargetBit(anySet(gas) && isTopLayer(start), kAboveTarget) |
           getHorizontalTargets(falling, start) << (isBottomLayer(start) ? kTargetsInLevel : 0u) |
           getTargetBit(anySet(falling | getFadingActivity(words)), kOwnTarget);
}

// Each of a tile's first threads wakes one target.
void wakeTarget(uvec3 tile, uint targets, uint target) {
    if (target > kAboveTarget || getBitField(targets, target, 1u) == 0u)
        return;
    bool isAbove = target == kAboveTarget;
    bool isBelow = target >= kTargetsInLevel && !isAbove;
    uint direction = isBelow ? target - kTargetsInLevel : target;
    ivec3 offset =
        ivec3(int(direction == kEast) - int(direction == kWest),
              int(direction == kNorth) - int(direction == kSouth), int(isAbove) - int(isBelow));
    wake(tile + offset, push.step + 1u);
}
