#include "fire/rule/arrival.glsl"

// Records this tick for the columns of the cells that the fire has just reached.
void recordArrivals(Words before, Words after, uvec3 start) {
    Bytes isNew = isReachedByFire(before, after);
    if (push.step > 1u) // An earlier tick recorded the cells that were burning.
        isNew &= ~isBurning(before);
    if (!anySet(toFlag(isNew)))
        return;
    uint newLanes = packLaneBits(interleaveBytes(toFlag(isNew), kZeroBytes));
    for (uint lanes = newLanes; lanes != 0u; lanes &= lanes - 1u)
        atomicMin(arrivals[getArrivalIndex(start.xy) + findLSB(lanes)], push.step);
}
