// The arithmetic of rule/ on scalars, for the host's edits and reads.
#pragma once

#include "water/flow/layout.h"
#include "water/surface.h"

#include <bit>
#include <cstdint>

namespace wildfire::flow::scalar {

using std::abs;
using std::clamp;
using std::max;
using std::min;
using IntLanes = int;

inline int selectLanes(bool condition, int ifTrue, int ifFalse) {
    return condition ? ifTrue : ifFalse;
}

inline bool isZeroInAllLanes(int value) {
    return value == 0;
}

inline int applySign(int magnitude, int signSource) {
    return signSource < 0 ? -magnitude : magnitude;
}

inline int multiplyHighUnsigned(int a, int b) {
    return static_cast<int>(
        std::uint64_t{static_cast<std::uint32_t>(a)} * static_cast<std::uint32_t>(b) >> 32U);
}

inline int findMSB(int value) {
    return 31 - std::countl_zero(static_cast<std::uint32_t>(value));
}

#include "water/flow/rule/arithmetic.h"
#include "water/flow/rule/face.h"

} // namespace wildfire::flow::scalar
