// The lane types of rule/ on a CPU: a vector of 32-bit lanes, with GLSL's operators and functions.
// It has no include guard: include it once for each Highway target, after hwy/highway.h.

HWY_BEFORE_NAMESPACE();
namespace wildfire::water::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// The overloads below would hide the scalar ones.
using std::abs;
using std::max;
using std::min;

constexpr hn::ScalableTag<std::int32_t> kIntTag;
constexpr hn::ScalableTag<std::uint32_t> kUnsignedTag;
constexpr hn::ScalableTag<float> kFloatTag;
constexpr int kLaneCount = static_cast<int>(hn::MaxLanes(kIntTag));
static_assert(kLaneCount == 4 || kLaneCount == 8);

struct FloatLanes;

struct BoolLanes {
    hn::Mask<decltype(kIntTag)> raw;
};

struct IntLanes {
    using Raw = hn::Vec<decltype(kIntTag)>;

    IntLanes() = default;
    HWY_INLINE IntLanes(Raw lanes) : raw(lanes) {}
    HWY_INLINE IntLanes(int value) : raw(hn::Set(kIntTag, value)) {}
    HWY_INLINE explicit IntLanes(FloatLanes value);

    Raw raw;
};

struct FloatLanes {
    using Raw = hn::Vec<decltype(kFloatTag)>;

    FloatLanes() = default;
    HWY_INLINE FloatLanes(Raw lanes) : raw(lanes) {}
    HWY_INLINE FloatLanes(float value) : raw(hn::Set(kFloatTag, value)) {}
    HWY_INLINE explicit FloatLanes(int value) : FloatLanes(static_cast<float>(value)) {}
    HWY_INLINE explicit FloatLanes(IntLanes value) : raw(hn::ConvertTo(kFloatTag, value.raw)) {}

    Raw raw;
};

HWY_INLINE IntLanes::IntLanes(FloatLanes value) : raw(hn::ConvertTo(kIntTag, value.raw)) {}

// clang-format off
HWY_INLINE BoolLanes operator&(BoolLanes a, BoolLanes b) { return {hn::And(a.raw, b.raw)}; }

HWY_INLINE auto asUnsigned(IntLanes a) { return hn::BitCast(kUnsignedTag, a.raw); }
template <typename Vector>
HWY_INLINE IntLanes asIntLanes(Vector a) { return hn::BitCast(kIntTag, a); }
HWY_INLINE FloatLanes intBitsToFloat(IntLanes a) { return hn::BitCast(kFloatTag, a.raw); }

// Integer arithmetic wraps, as in GLSL.
HWY_INLINE IntLanes operator+(IntLanes a, IntLanes b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE IntLanes operator-(IntLanes a, IntLanes b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE IntLanes operator*(IntLanes a, IntLanes b) {
    return asIntLanes(hn::Mul(asUnsigned(a), asUnsigned(b)));
}
HWY_INLINE IntLanes operator&(IntLanes a, IntLanes b) { return hn::And(a.raw, b.raw); }
HWY_INLINE IntLanes operator|(IntLanes a, IntLanes b) { return hn::Or(a.raw, b.raw); }
HWY_INLINE IntLanes operator^(IntLanes a, IntLanes b) { return hn::Xor(a.raw, b.raw); }
HWY_INLINE IntLanes operator-(IntLanes a) { return 0 - a; }
HWY_INLINE IntLanes operator~(IntLanes a) { return hn::Not(a.raw); }
HWY_INLINE IntLanes operator<<(IntLanes a, int bits) { return hn::ShiftLeftSame(a.raw, bits); }
HWY_INLINE IntLanes operator>>(IntLanes a, int bits) { return hn::ShiftRightSame(a.raw, bits); }
HWY_INLINE IntLanes operator<<(IntLanes a, IntLanes bits) { return hn::Shl(a.raw, bits.raw); }
HWY_INLINE IntLanes operator>>(IntLanes a, IntLanes bits) { return hn::Shr(a.raw, bits.raw); }
HWY_INLINE BoolLanes operator==(IntLanes a, IntLanes b) { return {hn::Eq(a.raw, b.raw)}; }
HWY_INLINE BoolLanes operator<(IntLanes a, IntLanes b) { return {hn::Lt(a.raw, b.raw)}; }
HWY_INLINE BoolLanes operator>(IntLanes a, IntLanes b) { return b < a; }
HWY_INLINE IntLanes abs(IntLanes a) { return hn::Abs(a.raw); }
HWY_INLINE IntLanes min(IntLanes a, IntLanes b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE IntLanes max(IntLanes a, IntLanes b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE IntLanes clamp(IntLanes a, IntLanes low, IntLanes high) { return min(max(a, low), high); }

HWY_INLINE FloatLanes operator+(FloatLanes a, FloatLanes b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE FloatLanes operator-(FloatLanes a, FloatLanes b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE FloatLanes operator*(FloatLanes a, FloatLanes b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE FloatLanes operator/(FloatLanes a, FloatLanes b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE FloatLanes operator-(FloatLanes a) { return hn::Neg(a.raw); }
HWY_INLINE void operator+=(FloatLanes& a, FloatLanes b) { a = a + b; }
HWY_INLINE BoolLanes operator<=(FloatLanes a, FloatLanes b) {
    return {hn::RebindMask(kIntTag, hn::Le(a.raw, b.raw))};
}
HWY_INLINE FloatLanes abs(FloatLanes a) { return hn::Abs(a.raw); }
HWY_INLINE FloatLanes sqrt(FloatLanes a) { return hn::Sqrt(a.raw); }
HWY_INLINE FloatLanes roundEven(FloatLanes a) { return hn::Round(a.raw); }
HWY_INLINE FloatLanes min(FloatLanes a, FloatLanes b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE FloatLanes max(FloatLanes a, FloatLanes b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE FloatLanes clamp(FloatLanes a, FloatLanes low, FloatLanes high) {
    return min(max(a, low), high);
}

HWY_INLINE IntLanes getLaneIndices() { return hn::Iota(kIntTag, 0); }
HWY_INLINE IntLanes loadLanes(const std::int32_t* source) { return hn::LoadU(kIntTag, source); }
HWY_INLINE void storeLanes(std::int32_t* target, IntLanes a) { hn::StoreU(a.raw, kIntTag, target); }
// clang-format on

HWY_INLINE IntLanes gatherLanes(const std::int32_t* source, IntLanes indices) {
    return hn::GatherIndex(kIntTag, source, indices.raw);
}

HWY_INLINE IntLanes selectLanes(BoolLanes condition, IntLanes ifTrue, IntLanes ifFalse) {
    return hn::IfThenElse(condition.raw, ifTrue.raw, ifFalse.raw);
}

HWY_INLINE FloatLanes selectLanes(BoolLanes condition, FloatLanes ifTrue, FloatLanes ifFalse) {
    return hn::IfThenElse(hn::RebindMask(kFloatTag, condition.raw), ifTrue.raw, ifFalse.raw);
}

HWY_INLINE bool isZeroInAllLanes(IntLanes a) {
    return hn::AllTrue(kIntTag, (a == 0).raw);
}

HWY_INLINE bool isZeroInAllLanes(FloatLanes a) {
    return hn::AllTrue(kFloatTag, hn::Eq(a.raw, hn::Zero(kFloatTag)));
}

HWY_INLINE IntLanes shiftRightUnsigned(IntLanes a, int bits) {
    return asIntLanes(hn::ShiftRightSame(asUnsigned(a), bits));
}

HWY_INLINE IntLanes maxUnsigned(IntLanes a, IntLanes b) {
    return asIntLanes(hn::Max(asUnsigned(a), asUnsigned(b)));
}

/// `magnitude`, negated where `signSource` is negative. It must be 0 where `signSource` is.
HWY_INLINE IntLanes applySign(IntLanes magnitude, IntLanes signSource) {
#if HWY_TARGET == HWY_AVX2
    return IntLanes::Raw{_mm256_sign_epi32(magnitude.raw.raw, signSource.raw.raw)};
#else
    const IntLanes sign = signSource >> 31;
    return (magnitude ^ sign) - sign;
#endif
}

/// The index of the highest set bit of a positive number.
HWY_INLINE IntLanes findMSB(IntLanes a) {
    // With the bit below it cleared, the conversion cannot round up to the next exponent.
    return (asIntLanes(FloatLanes(a & ~(a >> 1)).raw) >> 23) - 127;
}

/// Rounds towards zero.
HWY_INLINE IntLanes divideByPowerOfTwo(IntLanes a, int bits) {
    return applySign(shiftRightUnsigned(abs(a), bits), a);
}

/// The high words of the unsigned 64-bit products.
HWY_INLINE IntLanes multiplyHighUnsigned(IntLanes a, IntLanes b) {
    const hn::ScalableTag<std::uint64_t> wideTag;
    const auto oddA = hn::BitCast(kUnsignedTag, hn::ShiftRight<32>(hn::BitCast(wideTag, a.raw)));
    const auto oddB = hn::BitCast(kUnsignedTag, hn::ShiftRight<32>(hn::BitCast(wideTag, b.raw)));
    const auto even = hn::ShiftRight<32>(hn::MulEven(asUnsigned(a), asUnsigned(b)));
    return hn::OddEven(hn::BitCast(kIntTag, hn::MulEven(oddA, oddB)), hn::BitCast(kIntTag, even));
}

} // namespace wildfire::water::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
