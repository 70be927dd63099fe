// SWAR arithmetic on the eight cells of a run. `Lanes` holds eight 16-bit values, the westernmost
// in the lowest bits. A mask has all of a lane's bits set or none.

#include <wildfire/shared/words.h>

#define Lanes uvec4
#define Uints uint
#define Words Lanes // A run of cells or transport words.

const uint kLaneOnes = 0x00010001u;
const Lanes kZeroLanes = Lanes(0u);

Lanes splatLanes(uint value) {
    return Lanes(value * kLaneOnes);
}

Lanes extractField(Lanes words, uint shift, uint maxValue) {
    return (words >> shift) & splatLanes(maxValue);
}

// Widens lanes of 0 or 1 into a mask.
Lanes toMask(Lanes bits) {
    return (bits << 16u) - bits;
}

// 1 where a >= b. `a` must be below 2^15, and `b` at most that.
Lanes isAtLeast(Lanes a, Lanes b) {
    return extractField((a | splatLanes(0x8000u)) - b, 15u, 1u);
}

Lanes isLess(Lanes a, Lanes b) {
    return isAtLeast(a, b) ^ splatLanes(1u);
}

// 1 where a lane, which must be below 2^15, is not 0.
Lanes isNonZero(Lanes values) {
    return extractField(values + splatLanes(0x7fffu), 15u, 1u);
}

Lanes select(Lanes mask, Lanes ifSet, Lanes ifClear) {
    return ifClear ^ ((ifSet ^ ifClear) & mask);
}

bool anySet(Lanes values) {
    return (values.x | values.y | values.z | values.w) != 0u;
}

// Whether any lane has one of `bits` set.
bool anyBitSet(Words words, uint bits) {
    return ((words.x | words.y | words.z | words.w) & (bits * kLaneOnes)) != 0u;
}

Words keepBits(Words words, uint bits) {
    return words & splatLanes(bits);
}

Lanes toLanes(Words words) {
    return words;
}

// Scrambles each pair of lanes as one word.
Lanes scramble(Lanes pairs) {
    WILDFIRE_SCRAMBLE(pairs);
    return pairs;
}

// Gathers lanes of 0 or 1 into a byte, a bit a lane.
uint packLaneBits(Lanes bits) {
    uint evenAndOdd = bits.x | (bits.y << 2u) | (bits.z << 4u) | (bits.w << 6u);
    return (evenAndOdd | (evenAndOdd >> 15u)) & 0xffu;
}

// The total must fit a lane.
uint sumLanes(Lanes values) {
    return ((values.x + values.y + values.z + values.w) * kLaneOnes) >> 16u;
}

// A bit for each lane with any bit set.
uint getNonZeroLaneBits(Lanes values) {
    return packLaneBits(isNonZero(values & splatLanes(0x7fffu)) | extractField(values, 15u, 1u));
}

uint extractLane(Lanes values, uint lane) {
    uvec2 quad = (lane & 4u) == 0u ? values.xy : values.zw;
    uint pair = (lane & 2u) == 0u ? quad.x : quad.y;
    return (pair >> (16u * (lane & 1u))) & 0xffffu;
}

// Gives each lane the value of its western neighbour; the first lane's is in `runBefore`.
Lanes shiftFromWest(Lanes values, Lanes runBefore) {
    return (values << 16u) | (Lanes(runBefore.w, values.xyz) >> 16u);
}

Lanes shiftFromEast(Lanes values, Lanes runAfter) {
    return (values >> 16u) | (Lanes(values.yzw, runAfter.x) << 16u);
}
