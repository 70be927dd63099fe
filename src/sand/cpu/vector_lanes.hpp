// Word and Mask as Highway vectors, with their memory access. A part of lanes.hpp.

namespace hn = hwy::HWY_NAMESPACE;

using WordTag = hn::CappedTag<std::uint32_t, kStripWidth / 2>;
using WordVector = hn::Vec<WordTag>;
constexpr uint kLaneCount = hn::MaxLanes(WordTag());

// The implicit constructors broadcast a scalar, as the rule's mixed expressions require.
struct Word {
    WordVector lanes;

    Word(WordVector vector) : lanes(vector) {}
    Word(uint scalar) : lanes(hn::Set(WordTag(), scalar)) {}
};

struct Mask {
    hn::Mask<WordTag> lanes;

    Mask(hn::Mask<WordTag> vector) : lanes(vector) {}
    Mask(bool scalar) : lanes(hn::MaskFromVec(hn::Set(WordTag(), scalar ? ~0U : 0U))) {}
};

// clang-format off
inline Word operator+(Word left, Word right) { return hn::Add(left.lanes, right.lanes); }
inline Word operator-(Word left, Word right) { return hn::Sub(left.lanes, right.lanes); }
inline Word operator*(Word left, Word right) { return hn::Mul(left.lanes, right.lanes); }
inline Word operator&(Word left, Word right) { return hn::And(left.lanes, right.lanes); }
inline Word operator|(Word left, Word right) { return hn::Or(left.lanes, right.lanes); }
inline Word operator^(Word left, Word right) { return hn::Xor(left.lanes, right.lanes); }
inline Word operator<<(Word word, Word bits) { return hn::Shl(word.lanes, bits.lanes); }
inline Word operator>>(Word word, Word bits) { return hn::Shr(word.lanes, bits.lanes); }
inline Word operator<<(Word word, uint bits) { return hn::ShiftLeftSame(word.lanes, static_cast<int>(bits)); }
inline Word operator>>(Word word, uint bits) { return hn::ShiftRightSame(word.lanes, static_cast<int>(bits)); }
inline Word min(Word left, Word right) { return hn::Min(left.lanes, right.lanes); }
inline Word max(Word left, Word right) { return hn::Max(left.lanes, right.lanes); }

inline Mask operator!(Mask mask) { return hn::Not(mask.lanes); }
inline Mask operator&&(Mask left, Mask right) { return hn::And(left.lanes, right.lanes); }
inline Mask operator||(Mask left, Mask right) { return hn::Or(left.lanes, right.lanes); }
inline Mask operator==(Word left, Word right) { return hn::Eq(left.lanes, right.lanes); }
inline Mask operator!=(Word left, Word right) { return !(left == right); }
inline Mask operator>=(Word left, Word right) { return min(left, right) == right; }
inline Mask operator<(Word left, Word right) { return !(left >= right); }
// clang-format on

/// An integer blend on x86 has byte lanes, which stops GCC from folding a negated `condition`.
inline Word select(Mask condition, Word ifTrue, Word ifFalse) {
    const hn::Rebind<float, WordTag> tag;
    return hn::BitCast(WordTag(), hn::IfThenElse(hn::RebindMask(tag, condition.lanes),
                                                 hn::BitCast(tag, ifTrue.lanes),
                                                 hn::BitCast(tag, ifFalse.lanes)));
}

using LaneArray = std::array<uint, kLaneCount>;

inline LaneArray storeLanes(Word word) {
    LaneArray lanes;
    hn::StoreU(word.lanes, WordTag(), lanes.data());
    return lanes;
}

/// Lanes `kFirst` to `kFirst + kCount` are `getLane(lane)`. It blends broadcasts, because a vector
/// load would stall on the scalar stores before it.
template <uint kFirst = 0, uint kCount = kLaneCount, typename Tag = WordTag, typename GetLane>
hn::Vec<Tag> generateLanes(const GetLane& getLane) {
    if constexpr (kCount == 1) {
        return hn::Set(Tag(), getLane(kFirst));
    } else {
        const auto low = generateLanes<kFirst, kCount / 2>(getLane);
        const auto high = generateLanes<kFirst + (kCount / 2), kCount / 2>(getLane);
        if constexpr (kCount == 2) {
            return hn::OddEven(high, low);
        } else if constexpr (kCount == 4) {
            const hn::Repartition<std::uint64_t, Tag> pairTag;
            return hn::BitCast(Tag(),
                               hn::OddEven(hn::BitCast(pairTag, high), hn::BitCast(pairTag, low)));
        } else {
            return hn::OddEvenBlocks(high, low);
        }
    }
}

/// This is as fast as the gather instruction of AVX2, which the other targets lack.
inline Word readTable(const Table& table, Word index) {
    const LaneArray indices = storeLanes(index);
    return generateLanes([&](uint lane) { return table.words[indices[lane]]; });
}

inline Word findAction(const Table& table, Word root, Word x, Word y, Word z, Word w) {
    if (table.flatTrees.root != 0)
        return select(root == table.root, Word(table.flatTrees.root),
                      Word(table.flatTrees.mirroredRoot)) +
               ((x << FlatTrees::kXShift) | (y << FlatTrees::kYShift) | (z << FlatTrees::kZShift) |
                w);

    // Each lookup depends on the last, so the lanes stay in scalar registers throughout.
    const std::array arguments = {storeLanes(root), storeLanes(x), storeLanes(y), storeLanes(z)};
    return w + generateLanes([&](uint lane) {
               return findAction(table, arguments[0][lane], arguments[1][lane], arguments[2][lane],
                                 arguments[3][lane], 0U);
           });
}

using CellTag = hn::Repartition<std::uint16_t, WordTag>;
using ByteTag = hn::Repartition<std::uint8_t, WordTag>;

/// Each lane holds one row of a block, with the left cell in its low half.
inline Word loadPairs(const std::uint16_t* cells) {
    return hn::BitCast(WordTag(), hn::LoadU(CellTag(), cells));
}

/// Returns two bits per cell, which are not both 0 if it has changed.
inline uint storePairs(Word left, Word right, std::uint16_t* cells) {
    const auto before = hn::BitCast(ByteTag(), loadPairs(cells).lanes);
    const WordVector pairs = (left | (right << 16U)).lanes;
    hn::StoreU(hn::BitCast(CellTag(), pairs), CellTag(), cells);
    std::array<std::uint8_t, 8> bits = {};
    hn::StoreMaskBits(ByteTag(), hn::Ne(before, hn::BitCast(ByteTag(), pairs)), bits.data());
    return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(bits));
}

/// The state words of the same two cells.
inline std::array<Word, 2> loadStatePairs(const std::uint32_t* states) {
    const WordVector low = hn::LoadU(WordTag(), states);
    const WordVector high = hn::LoadU(WordTag(), states + kLaneCount);
    return {hn::ConcatEven(WordTag(), high, low), hn::ConcatOdd(WordTag(), high, low)};
}

/// Returns what storePairs does. `before` is the result of loadStatePairs.
inline uint storeStatePairs(Word left, Word right, const std::array<Word, 2>& before,
                            std::uint32_t* states) {
    hn::StoreInterleaved2(left.lanes, right.lanes, WordTag(), states);
    const Word isEqual =
        select(left == before[0], 1U, 0U) | select(right == before[1], 1U << 16U, 0U);
    std::array<std::uint8_t, 8> bits = {};
    hn::StoreMaskBits(
        ByteTag(),
        hn::Ne(hn::BitCast(ByteTag(), isEqual.lanes), hn::BitCast(ByteTag(), Word(0x10001U).lanes)),
        bits.data());
    return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(bits));
}

inline Word loadStates(const std::uint32_t* states) {
    return hn::LoadU(WordTag(), states);
}

inline Word loadCells(const std::uint16_t* cells) {
    return hn::PromoteTo(WordTag(), hn::LoadU(hn::Rebind<std::uint16_t, WordTag>(), cells));
}

inline Word getLaneIndices() {
    return hn::Iota(WordTag(), 0);
}

inline bool isAnyLaneSet(Mask mask) {
    return !hn::AllFalse(WordTag(), mask.lanes);
}

inline uint sumLanes(Word word) {
    return hn::GetLane(hn::SumOfLanes(WordTag(), word.lanes));
}
