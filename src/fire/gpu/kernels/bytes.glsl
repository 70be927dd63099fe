// SWAR arithmetic on the eight cells of a run, four to a word. `Bytes` holds one byte per cell, in
// the order that is cheapest to convert from `Lanes`. A flag is 0 or 1, and a mask 0 or 255. A
// predicate is true where a byte's top bit is set and ignores the other bits, so predicates combine
// with & and ~ without normalisation.

#define Bytes uvec2
#define RowCounts uint // A count for each row of a run.

const uint kByteOnes = 0x01010101u;
const Bytes kCellIndices = Bytes(0x05010400u, 0x07030602u); // Which cell each byte holds.
const Bytes kZeroBytes = Bytes(0u);
const Bytes kAllBytes = Bytes(0xffffffffu);

// A GPU selects bits in one instruction, unless the mask is a compile-time constant, for which the
// compiler emits two. The width term is always 0, and hides the constant.
Bytes evenBytes = Bytes(0x00ff00ffu | (gridSize().x >> 31u));

Bytes splatBytes(uint value) {
    return Bytes(value * kByteOnes);
}

Bytes select(Bytes mask, Bytes ifSet, Bytes ifClear) {
    return ifClear ^ ((ifSet ^ ifClear) & mask);
}

// Eight bits of each lane, starting at `shift`, which is at most 8.
Bytes extractByte(Lanes words, uint shift) {
    return select(evenBytes, words.xy >> shift, words.zw << (8u - shift));
}

Lanes interleaveBytes(Bytes low, Bytes high) {
    return Lanes(select(evenBytes, low, high << 8u), select(evenBytes, low >> 8u, high));
}

Bytes extractField(Bytes bytes, uint shift, uint maxValue) {
    return (bytes >> shift) & splatBytes(maxValue);
}

// A bit field of each lane. Fields in the same byte share one extractByte.
Bytes unpackField(Lanes words, uint shift, uint maxValue) {
    bool straddles = (maxValue << (shift % 8u)) > 255u;
    uint first = straddles ? shift : shift & 8u;
    return extractField(extractByte(words, first), shift - first, maxValue);
}

// From here on, operands must be below 128. The next three functions return predicates.
Bytes isAtLeast(Bytes a, Bytes b) {
    return a + (splatBytes(128u) - b);
}

Bytes isLess(Bytes a, Bytes b) {
    return b + (splatBytes(127u) - a);
}

Bytes isNonZero(Bytes values) {
    return values + splatBytes(127u);
}

Bytes toFlag(Bytes predicate) {
    return (predicate & splatBytes(128u)) >> 7u;
}

Bytes toMask(Bytes predicate) {
    return toFlag(predicate) * 255u;
}

// `values` where `predicate` is true, and otherwise 0.
Bytes selectOrZero(Bytes predicate, Bytes values) {
    return values & ((predicate & splatBytes(128u)) - toFlag(predicate));
}

// Saturates at 0.
Bytes subtractSaturated(Bytes values, Bytes subtrahends) {
    Bytes difference = isAtLeast(values, subtrahends);
    return selectOrZero(difference, difference);
}

Bytes maxBytes(Bytes a, Bytes b) {
    return b ^ selectOrZero(isAtLeast(a, b), a ^ b);
}

Bytes minBytes(Bytes values, uint maxValue) {
    return values ^
           selectOrZero(isLess(splatBytes(maxValue), values), values ^ splatBytes(maxValue));
}

// `values * factor >> shift`, for any values whose products fit 16 bits, and a shift of 8 or more.
Bytes multiplyShift(Bytes values, uint factor, uint shift) {
    Bytes even = ((values & evenBytes) * factor) >> shift;
    Bytes odd = (((values >> 8u) & evenBytes) * factor) >> (shift - 8u);
    return select(evenBytes, even, odd) & splatBytes(0xffffu >> shift);
}

// Divides sums of heat by a count of up to 6, exactly. A count of 0 gives 0.
Bytes divideByCount(Bytes sums, RowCounts count) {
    const uint reciprocals1To3 = (512u << 20u) | (256u << 10u) | 171u;
    const uint reciprocals4To6 = (128u << 20u) | (103u << 10u) | 86u;
    uint reciprocal = count > 3u ? reciprocals4To6 >> (60u - 10u * count)
                                 : reciprocals1To3 >> (30u - 10u * count);
    return multiplyShift(sums, reciprocal & 1023u, 9u);
}

// Eight nibbles of a word, in the order of kCellIndices.
Bytes unpackNibbles(uint nibbles) {
    return Bytes(nibbles, nibbles >> 4u) & splatBytes(15u);
}

// May return true for a predicate that is false everywhere. A thread gains nothing by skipping a
// few instructions that its neighbours execute.
bool mayBeTrue(Bytes predicate) {
    return true;
}

bool anySet(Bytes values) {
    return (values.x | values.y) != 0u;
}

// The total must fit a byte.
uint sumBytes(Bytes values) {
    return ((values.x + values.y) * kByteOnes) >> 24u;
}

uint countTrue(Bytes predicate) {
    return sumBytes(toFlag(predicate));
}

// A predicate: the lane has any bit set.
Bytes isLaneNonZero(Lanes words) {
    Bytes bits = extractByte(words, 0u) | extractByte(words, 8u);
    return isNonZero(bits & splatBytes(127u)) | bits;
}

// Gives each cell the value of its western neighbour; the first cell's is in `runBefore`.
Bytes shiftFromWest(Bytes values, Bytes runBefore) {
    uint firstTwo = (runBefore.y >> 24u) | ((values.y >> 8u) & 0xff00u);
    return Bytes(firstTwo | (values.x << 16u), (values.x >> 16u) | (values.y << 16u));
}

Bytes shiftFromEast(Bytes values, Bytes runAfter) {
    uint lastTwo = ((values.x & 0xff00u) << 8u) | (runAfter.x << 24u);
    return Bytes((values.x >> 16u) | (values.y << 16u), (values.y >> 16u) | lastTwo);
}
