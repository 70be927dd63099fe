// GLSL's vector types, with lanes as components, for rule/sampling.h. It has no include guard:
// include it once for each Highway target, after lanes.hpp.

HWY_BEFORE_NAMESPACE();
namespace wildfire::water::HWY_NAMESPACE {

/// An ivec2 that is the same in every lane.
struct GridSize {
    int x;
    int y;
};

// NOLINTBEGIN(readability-identifier-naming): these are GLSL's names.
struct ivec2 {
    IntLanes x;
    IntLanes y;
};

struct vec2 {
    vec2() = default;
    HWY_INLINE vec2(FloatLanes first, FloatLanes second) : x(first), y(second) {}
    HWY_INLINE explicit vec2(float value) : x(value), y(value) {}
    HWY_INLINE explicit vec2(GridSize size) : x(size.x), y(size.y) {}

    FloatLanes x;
    FloatLanes y;
};

struct vec3 {
    HWY_INLINE vec3(FloatLanes first, FloatLanes second, FloatLanes third)
        : x(first), y(second), z(third) {}
    HWY_INLINE explicit vec3(float value) : x(value), y(value), z(value) {}

    FloatLanes x;
    FloatLanes y;
    FloatLanes z;
};
// NOLINTEND(readability-identifier-naming)

// clang-format off
HWY_INLINE vec2 operator+(vec2 a, vec2 b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE vec2 operator-(vec2 a, vec2 b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE vec2 operator*(vec2 a, vec2 b) { return {a.x * b.x, a.y * b.y}; }
HWY_INLINE vec2 operator/(vec2 a, vec2 b) { return {a.x / b.x, a.y / b.y}; }
HWY_INLINE vec2 operator*(vec2 a, FloatLanes b) { return {a.x * b, a.y * b}; }
HWY_INLINE vec3 operator+(vec3 a, vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE vec3 operator-(vec3 a, vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE vec3 operator*(vec3 a, FloatLanes b) { return {a.x * b, a.y * b, a.z * b}; }
// clang-format on

template <typename Value>
HWY_INLINE Value mix(Value from, Value to, FloatLanes fraction) {
    return from + (to - from) * fraction;
}

/// The bits of the nearest 16-bit float. Highway's conversion truncates on some targets.
HWY_INLINE IntLanes toHalfBits(FloatLanes value) {
    constexpr int kDroppedBits = 13;
    constexpr int kInfinity = 0x7c00;
    constexpr int kExponentBiasDifference = (127 - 15) << 23;
    constexpr float kMinNormal = 0x1p-14F;
    const IntLanes bits = asIntLanes(abs(value).raw);
    const IntLanes rounding = (bits >> kDroppedBits & 1) + ((1 << (kDroppedBits - 1)) - 1);
    const IntLanes normal =
        min((bits - kExponentBiasDifference + rounding) >> kDroppedBits, kInfinity);
    const IntLanes subnormal(roundEven(min(abs(value), kMinNormal) * 0x1p24F));
    return selectLanes(abs(value) <= kMinNormal, subnormal, normal) |
           (shiftRightUnsigned(asIntLanes(value.raw), 16) & 0x8000);
}

HWY_INLINE IntLanes packHalf2x16(vec2 pair) {
    return toHalfBits(pair.x) | toHalfBits(pair.y) << 16;
}

} // namespace wildfire::water::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
