// The fixed-point arithmetic of flowing water. Signed results round towards zero, so a mirrored
// grid gives mirrored results.
//
// The files of this directory are the rule of both back ends, in the common subset of GLSL and C++.
// They have no include guard, because C++ includes them once for each lane type. The includer
// defines IntLanes and its functions: see water/gpu/lanes.glsl, water/cpu/lanes.hpp and scalar.hpp.

// `fraction` is unsigned, in units of 2^-32.
WATER_FUNCTION IntLanes scaleQ32(IntLanes value, IntLanes fraction) {
    return applySign(multiplyHighUnsigned(abs(value), fraction), value);
}

// log2(1 + f) - f, within 0.008, for the fraction bits f of `value`.
WATER_FUNCTION IntLanes getLogCorrection(IntLanes value) {
    IntLanes fraction = value & ((1 << kLogBits) - 1);
    return fraction * ((1 << kLogBits) - fraction) * 11 >> (kLogBits + 5);
}

// `value` must be positive.
WATER_FUNCTION IntLanes approximateLog2(IntLanes value) {
    IntLanes exponent = findMSB(value);
    IntLanes mantissa = (value << (30 - exponent)) >> (30 - kLogBits);
    return ((exponent - 1) << kLogBits) + mantissa + getLogCorrection(mantissa);
}

// The result saturates at 1 and below 2^31.
WATER_FUNCTION IntLanes approximateExp2(IntLanes logarithm) {
    IntLanes bounded = clamp(logarithm, 0, (31 << kLogBits) - 1);
    IntLanes mantissa =
        (bounded & ((1 << kLogBits) - 1)) + (1 << kLogBits) - getLogCorrection(bounded);
    return (mantissa << (30 - kLogBits)) >> (30 - (bounded >> kLogBits));
}

// The length of a vector, within 3%.
WATER_FUNCTION IntLanes approximateLength(IntLanes x, IntLanes z) {
    IntLanes major = max(abs(x), abs(z));
    return max(major, major - (major >> 3) + (min(abs(x), abs(z)) >> 1));
}

// A depth to divide by.
struct Divisor {
    IntLanes shift;
    IntLanes mantissa;   // depth << shift, from 2^30 to below 2^31.
    IntLanes reciprocal; // 2^45 / mantissa, within 1.1%.
};

WATER_FUNCTION Divisor makeDivisor(IntLanes depth) {
    Divisor divisor;
    divisor.shift = 30 - findMSB(max(depth, 1));
    divisor.mantissa = max(depth, 1) << divisor.shift;
    IntLanes fraction = (divisor.mantissa >> 15) - (1 << 15);
    divisor.reciprocal = 32430 - ((26478 - (fraction * 10592 >> 15)) * fraction >> 15);
    return divisor;
}

// One Newton step, which leaves an error under 0.02%, and never a result that is too large.
WATER_FUNCTION Divisor refineDivisor(WATER_IN(Divisor) divisor) {
    IntLanes product = ((divisor.mantissa >> 15) + 1) * divisor.reciprocal >> 15;
    Divisor refined = divisor;
    refined.reciprocal = divisor.reciprocal * ((2 << 15) - 1 - product) >> 15;
    return refined;
}

// One term of a weighted sum, which finishDivision turns into value * part / divisor. The parts of
// all the terms must add up to at most the divisor.
WATER_FUNCTION IntLanes getWeightedTerm(IntLanes value, IntLanes part, WATER_IN(Divisor) divisor) {
    return scaleQ32(value, part << divisor.shift);
}

WATER_FUNCTION IntLanes finishDivision(IntLanes weightedSum, WATER_IN(Divisor) divisor) {
    return applySign(multiplyHighUnsigned(abs(weightedSum) << 2, divisor.reciprocal << 17),
                     weightedSum);
}
