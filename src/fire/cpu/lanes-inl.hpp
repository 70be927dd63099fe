// The lane types of the rule source, on native vectors. gpu/kernels/lanes.glsl and bytes.glsl
// document the operations. A run is one or two rows of a tile, a row to each 128-bit block.
//
// Include this once in a source of the form that cpu/simd.hpp describes, within HWY_NAMESPACE.

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::ScalableTag<std::uint8_t>;
using HalfTag = hn::Repartition<std::uint16_t, ByteTag>;
using UintTag = hn::Repartition<std::uint32_t, ByteTag>;
using LongTag = hn::Repartition<std::uint64_t, ByteTag>;

inline constexpr uint kRunWidth = kTileWidth;
inline constexpr uint kRunRows = hn::MaxLanes(ByteTag()) / kRunWidth;
static_assert(kRunRows == 1 || kRunRows == 2);

/// One byte for each cell.
struct Bytes {
    hn::Vec<ByteTag> value;
};

/// A cell or a transport word for each cell.
struct Words {
    Bytes low;
    Bytes high;
};

/// Four 32-bit words for each row.
struct Uints {
    hn::Vec<UintTag> value;
};

/// Sixteen bits for each cell, in pairs: the eight western cells of each row, and the eastern.
struct Lanes {
    Uints west;
    Uints east;
};

/// A count for each row.
struct RowCounts {
    uint first;
    uint last;
};

inline RowCounts operator+(RowCounts counts, uint addend) {
    return {counts.first + addend, counts.last + addend};
}

template <typename Vector>
Bytes toBytes(Vector vector) {
    return {hn::BitCast(ByteTag(), vector)};
}

template <typename Vector>
Uints toUints(Vector vector) {
    return {hn::BitCast(UintTag(), vector)};
}

inline hn::Vec<HalfTag> toHalves(Bytes bytes) {
    return hn::BitCast(HalfTag(), bytes.value);
}

inline hn::Vec<HalfTag> splatHalves(uint value) {
    return hn::Set(HalfTag(), static_cast<std::uint16_t>(value));
}

inline Bytes splatBytes(uint value) {
    return {hn::Set(ByteTag(), static_cast<std::uint8_t>(value))};
}

/// The same 16 bytes in each row.
inline Bytes loadRowPattern(const std::array<std::uint8_t, kRunWidth>& pattern) {
    return {hn::LoadDup128(ByteTag(), pattern.data())};
}

/// A vector cannot be a global constant, because its initialiser would run on any processor.
struct ByteConstant {
    uint value;
    operator Bytes() const { return splatBytes(value); } // NOLINT(*-explicit-*)
};

inline constexpr ByteConstant kZeroBytes = {0};
inline constexpr ByteConstant kAllBytes = {255};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and operators.
#define WILDFIRE_VECTOR_OPERATOR(Type, symbol, function)                                           \
    inline Type operator symbol(Type a, Type b) {                                                  \
        return {hn::function(a.value, b.value)};                                                   \
    }                                                                                              \
    inline Type& operator symbol## = (Type & a, Type b) {                                          \
        return a = a symbol b;                                                                     \
    }
WILDFIRE_VECTOR_OPERATOR(Bytes, +, Add)
WILDFIRE_VECTOR_OPERATOR(Bytes, -, Sub)
WILDFIRE_VECTOR_OPERATOR(Bytes, &, And)
WILDFIRE_VECTOR_OPERATOR(Bytes, |, Or)
WILDFIRE_VECTOR_OPERATOR(Bytes, ^, Xor)
WILDFIRE_VECTOR_OPERATOR(Uints, +, Add)
WILDFIRE_VECTOR_OPERATOR(Uints, -, Sub)
WILDFIRE_VECTOR_OPERATOR(Uints, *, Mul)
WILDFIRE_VECTOR_OPERATOR(Uints, &, And)
WILDFIRE_VECTOR_OPERATOR(Uints, |, Or)
WILDFIRE_VECTOR_OPERATOR(Uints, ^, Xor)
#undef WILDFIRE_VECTOR_OPERATOR
// NOLINTEND(bugprone-macro-parentheses)

// Bytes. As on a GPU, a shift or a product must not carry into the next byte, unless those bits
// are then ignored.

inline Bytes operator~(Bytes bytes) {
    return {hn::Not(bytes.value)};
}

inline Bytes operator<<(Bytes bytes, uint shift) {
    return shift == 0 ? bytes
                      : toBytes(hn::ShiftLeftSame(toHalves(bytes), static_cast<int>(shift)));
}

inline Bytes operator>>(Bytes bytes, uint shift) {
    return shift == 0 ? bytes
                      : toBytes(hn::ShiftRightSame(toHalves(bytes), static_cast<int>(shift)));
}

inline Bytes operator*(Bytes bytes, uint factor) {
    return toBytes(hn::Mul(toHalves(bytes), splatHalves(factor)));
}

inline Bytes operator*(uint factor, Bytes bytes) {
    return bytes * factor;
}

inline Bytes select(Bytes mask, Bytes ifSet, Bytes ifClear) {
    return ifClear ^ ((ifSet ^ ifClear) & mask);
}

inline Bytes extractField(Bytes bytes, uint shift, uint maxValue) {
    return (bytes >> shift) & splatBytes(maxValue);
}

inline Bytes isLess(Bytes a, Bytes b) {
    return a - b;
}

inline Bytes isAtLeast(Bytes a, Bytes b) {
    return ~isLess(a, b);
}

inline Bytes isNonZero(Bytes values) {
    return values + splatBytes(127);
}

inline hn::Mask<hn::RebindToSigned<ByteTag>> isNegative(Bytes bytes) {
    const hn::RebindToSigned<ByteTag> tag;
    return hn::Lt(hn::BitCast(tag, bytes.value), hn::Zero(tag));
}

inline Bytes toMask(Bytes predicate) {
    return toBytes(hn::VecFromMask(hn::RebindToSigned<ByteTag>(), isNegative(predicate)));
}

inline Bytes toFlag(Bytes predicate) {
    return toMask(predicate) & splatBytes(1);
}

inline Bytes selectOrZero(Bytes predicate, Bytes values) {
    return toMask(predicate) & values;
}

inline Bytes subtractSaturated(Bytes values, Bytes subtrahends) {
    return {hn::SaturatedSub(values.value, subtrahends.value)};
}

inline Bytes maxBytes(Bytes a, Bytes b) {
    return {hn::Max(a.value, b.value)};
}

inline Bytes minBytes(Bytes values, uint maxValue) {
    return {hn::Min(values.value, splatBytes(maxValue).value)};
}

inline Bytes multiplyShift(Bytes values, uint factor, uint shift) {
    const Bytes even = toBytes(splatHalves(0x00ff));
    return (((values & even) * factor) >> shift) |
           ((((values >> 8) * factor) >> (shift - 8)) & ~even);
}

/// One bit for each cell where `mask` is true, in the order of the cells.
template <typename Tag>
uint toBits(Tag tag, hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bytes = {};
    hn::StoreMaskBits(tag, mask, bytes.data());
    static_assert(std::endian::native == std::endian::little);
    return static_cast<uint>(std::bit_cast<std::uint64_t>(bytes));
}

inline uint getTrueBits(Bytes predicate) {
    return toBits(hn::RebindToSigned<ByteTag>(), isNegative(predicate));
}

inline uint getNonZeroBits(Bytes values) {
    constexpr uint kAllCells = ~0U >> (32 - kRunRows * kRunWidth);
    return kAllCells ^ toBits(ByteTag(), hn::Eq(values.value, hn::Zero(ByteTag())));
}

inline bool anySet(Bytes values) {
    return getNonZeroBits(values) != 0;
}

inline bool mayBeTrue(Bytes predicate) {
    return getTrueBits(predicate) != 0;
}

inline uint countTrue(Bytes predicate) {
    return static_cast<uint>(std::popcount(getTrueBits(predicate)));
}

inline Bytes shiftFromWest(Bytes values, Bytes runBefore) {
    return {hn::CombineShiftRightBytes<kRunWidth - 1>(ByteTag(), values.value, runBefore.value)};
}

inline Bytes shiftFromEast(Bytes values, Bytes runAfter) {
    return {hn::CombineShiftRightBytes<1>(ByteTag(), runAfter.value, values.value)};
}

/// The rows that start one row north of `south`, where `north` is the next run to the north.
inline Bytes shiftFromNorth([[maybe_unused]] Bytes south, Bytes north) {
    if constexpr (kRunRows == 1)
        return north;
    else
        return {hn::ConcatLowerUpper(ByteTag(), north.value, south.value)};
}

/// The rows that start one row south of `north`.
inline Bytes shiftFromSouth(Bytes north, Bytes south) {
    return kRunRows == 1 ? south : shiftFromNorth(south, north);
}

/// The first row of `first`, and in a run of two rows the second of `last`.
inline Bytes combineRows(Bytes first, [[maybe_unused]] Bytes last) {
    if constexpr (kRunRows == 1)
        return first;
    else
        return {hn::ConcatUpperLower(ByteTag(), last.value, first.value)};
}

inline Bytes divideByCount(Bytes sums, RowCounts counts) {
    // 32,768 / count, rounded up. The sums are doubled, so the quotient is a product's high half.
    static constexpr std::array<std::uint16_t, 7> kFactors = {0,    32768, 16384, 10923,
                                                              8192, 6554,  5462};
    const auto factors = toHalves(combineRows(toBytes(splatHalves(kFactors[counts.first])),
                                              toBytes(splatHalves(kFactors[counts.last]))));
    const Bytes even = toBytes(splatHalves(0x00ff));
    const Bytes doubled = sums + sums;
    return toBytes(hn::MulHigh(toHalves(doubled & even), factors)) |
           (toBytes(hn::MulHigh(toHalves(doubled & ~even), factors)) & ~even);
}

// Words.

inline Words operator|(Words a, Words b) {
    return {a.low | b.low, a.high | b.high};
}

inline Words operator&(Words a, Words b) {
    return {a.low & b.low, a.high & b.high};
}

inline Words operator^(Words a, Words b) {
    return {a.low ^ b.low, a.high ^ b.high};
}

inline Words operator~(Words words) {
    return {~words.low, ~words.high};
}

inline Words interleaveBytes(Bytes low, Bytes high) {
    return {low, high};
}

/// `shift` is 0 or 8.
inline Bytes extractByte(Words words, uint shift) {
    return shift == 0 ? words.low : words.high;
}

inline Bytes unpackField(Words words, uint shift, uint maxValue) {
    if ((maxValue << shift % 8) <= 255)
        return extractField(extractByte(words, shift & 8U), shift % 8, maxValue);
    const uint lowMax = 255U >> shift;
    return extractField(words.low, shift, lowMax) |
           ((words.high << (8 - shift)) & splatBytes(maxValue & ~lowMax));
}

inline Words keepBits(Words words, uint bits) {
    return words & Words{splatBytes(bits), splatBytes(bits >> 8U)};
}

inline uint getNonZeroBits(Words words) {
    return getNonZeroBits(words.low | words.high);
}

inline bool anyBitSet(Words words, uint bits) {
    return getNonZeroBits(keepBits(words, bits)) != 0;
}

/// `lowBytes` points into a plane, at the first row of a run.
inline Words loadWords(const std::uint8_t* lowBytes) {
    return {{hn::Load(ByteTag(), lowBytes)}, {hn::Load(ByteTag(), lowBytes + kHighByteOffset)}};
}

inline void storeWords(std::uint8_t* lowBytes, Words words) {
    hn::Store(words.low.value, ByteTag(), lowBytes);
    hn::Store(words.high.value, ByteTag(), lowBytes + kHighByteOffset);
}

// Uints and Lanes. A scalar operand applies to each 32-bit word.

inline Uints splatUints(uint value) {
    return {hn::Set(UintTag(), value)};
}

inline Uints operator<<(Uints words, uint shift) {
    return {hn::ShiftLeftSame(words.value, static_cast<int>(shift))};
}

inline Uints operator>>(Uints words, uint shift) {
    return {hn::ShiftRightSame(words.value, static_cast<int>(shift))};
}

inline Uints& operator*=(Uints& words, uint factor) {
    return words *= splatUints(factor);
}

#define WILDFIRE_LANE_OPERATOR(symbol)                                                             \
    inline Uints operator symbol(Uints a, uint b) {                                                \
        return a symbol splatUints(b);                                                             \
    }                                                                                              \
    inline Lanes operator symbol(Lanes a, Lanes b) {                                               \
        return {a.west symbol b.west, a.east symbol b.east};                                       \
    }                                                                                              \
    inline Lanes operator symbol(Lanes a, uint b) {                                                \
        return {a.west symbol b, a.east symbol b};                                                 \
    }
WILDFIRE_LANE_OPERATOR(+)
WILDFIRE_LANE_OPERATOR(-)
WILDFIRE_LANE_OPERATOR(*)
WILDFIRE_LANE_OPERATOR(&)
WILDFIRE_LANE_OPERATOR(|)
WILDFIRE_LANE_OPERATOR(^)
#undef WILDFIRE_LANE_OPERATOR

inline Lanes operator<<(Lanes lanes, uint shift) {
    return {lanes.west << shift, lanes.east << shift};
}

inline Lanes operator>>(Lanes lanes, uint shift) {
    return {lanes.west >> shift, lanes.east >> shift};
}

inline Uints scramble(Uints words) {
    WILDFIRE_SCRAMBLE(words);
    return words;
}

inline Lanes scramble(Lanes pairs) {
    return {scramble(pairs.west), scramble(pairs.east)};
}

inline Lanes splatLanes(uint value) {
    return {toUints(splatHalves(value)), toUints(splatHalves(value))};
}

inline Lanes extractField(Lanes lanes, uint shift, uint maxValue) {
    return (lanes >> shift) & splatLanes(maxValue);
}

inline Lanes toMask(Lanes bits) {
    return (bits << 16) - bits;
}

inline Lanes select(Lanes mask, Lanes ifSet, Lanes ifClear) {
    return ifClear ^ ((ifSet ^ ifClear) & mask);
}

/// Byte i of each row of the result is byte `indices[i]` of that row.
inline Bytes shuffleRows(Uints words, const std::array<std::uint8_t, kRunWidth>& indices) {
    return {hn::TableLookupBytes(toBytes(words.value).value, loadRowPattern(indices).value)};
}

/// `shift` is 0 or 8.
inline Bytes extractByte(Lanes lanes, uint shift) {
    static constexpr std::array<std::uint8_t, kRunWidth> kEvenThenOdd = {0, 2, 4, 6, 8, 10, 12, 14,
                                                                         1, 3, 5, 7, 9, 11, 13, 15};
    const auto west = hn::BitCast(LongTag(), shuffleRows(lanes.west, kEvenThenOdd).value);
    const auto east = hn::BitCast(LongTag(), shuffleRows(lanes.east, kEvenThenOdd).value);
    return toBytes(shift == 0 ? hn::InterleaveLower(LongTag(), west, east)
                              : hn::InterleaveUpper(LongTag(), west, east));
}

/// The field lies within one byte.
inline Bytes unpackField(Lanes lanes, uint shift, uint maxValue) {
    return extractField(extractByte(lanes, shift & 8U), shift % 8, maxValue);
}

inline Lanes toLanes(Words words) {
    return {toUints(hn::InterleaveLower(ByteTag(), words.low.value, words.high.value)),
            toUints(hn::InterleaveUpper(ByteTag(), words.low.value, words.high.value))};
}

/// Unpacks two of each row's four words: one for its western cells, and one for its eastern.
template <std::uint8_t West = 0, std::uint8_t East = 1>
Bytes unpackNibbles(Uints words) {
    // The byte that holds each cell's nibble. Every second pair of cells has the high nibbles.
    static constexpr auto kSourceBytes = [] {
        constexpr std::array<std::uint8_t, kRunCells> kBytesInWord = {0, 2, 0, 2, 1, 3, 1, 3};
        std::array<std::uint8_t, kRunWidth> bytes = {};
        for (uint x = 0; x < kRunWidth; ++x)
            bytes[x] = static_cast<std::uint8_t>(4 * (x < kRunCells ? West : East) +
                                                 kBytesInWord[x % kRunCells]);
        return bytes;
    }();
    const Bytes bytes = shuffleRows(words, kSourceBytes);
    return toBytes(hn::OddEven(toHalves(bytes >> 4), toHalves(bytes))) & splatBytes(15);
}

/// Joins two 16-bit values of each cell. Element i holds cells 4i to 4i + 3 of each row.
inline std::array<Uints, 4> joinWords(Words lowHalves, Words highHalves) {
    const auto interleave = [](Uints low, Uints high, bool isUpper) HWY_ATTR {
        const auto a = hn::BitCast(HalfTag(), low.value);
        const auto b = hn::BitCast(HalfTag(), high.value);
        return toUints(isUpper ? hn::InterleaveUpper(HalfTag(), a, b)
                               : hn::InterleaveLower(HalfTag(), a, b));
    };
    const Lanes low = toLanes(lowHalves);
    const Lanes high = toLanes(highHalves);
    return {interleave(low.west, high.west, false), interleave(low.west, high.west, true),
            interleave(low.east, high.east, false), interleave(low.east, high.east, true)};
}
