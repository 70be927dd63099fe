// What a Stamp adds to a cell. Flows are summed and foam words take the unsigned maximum, so the
// order of stamps does not matter. Include fixed_point.h first.

const int kWakeFractionBits = 12;
const int kWakeOne = 1 << kWakeFractionBits;
const int kMaxImpulse = 1 << 28;

// A stamp along u or v.
struct StampAxis {
    int cellCount; // Of the grid.
    int firstCell; // The inclusive range of the patch.
    int lastCell;
    int centre;
    int radius;
    int perRadius;
    int tilt;
};

// `axis` is 0 for u and 1 for v.
WATER_FUNCTION StampAxis getStampAxis(WATER_IN(Stamp) stamp, int axis) {
    StampAxis result;
    result.cellCount = int(stamp.grid >> 8 * axis & 0xffu) + 1;
    result.firstCell = int(stamp.grid >> (16 + 8 * axis) & 0xffu);
    result.centre = int(stamp.centre << (16 - 16 * axis)) >> 16;
    result.radius = int(stamp.radius >> 16 * axis & 0xffffu);
    result.perRadius = kWakeOne * kWakeOne / result.radius + 1;
    result.tilt = int(stamp.tilt << (16 - 8 * axis)) >> 24;
    result.lastCell = min(min(result.firstCell + kPatchSide, result.cellCount) - 1,
                          (result.centre + result.radius) / kStampUnits);
    return result;
}

// The terms of a wake that depend on only a column, or only a row.
struct WakeTerms {
    IntLanes squaredOffset;
    IntLanes tilt;
};

WATER_FUNCTION WakeTerms getWakeTerms(WATER_IN(StampAxis) axis, IntLanes cell) {
    IntLanes offset = clamp((cell << kStampUnitBits) - axis.centre, -axis.radius, axis.radius);
    offset =
        clamp(divideByPowerOfTwo(offset * axis.perRadius, kWakeFractionBits), -kWakeOne, kWakeOne);
    WakeTerms terms;
    terms.squaredOffset = offset * offset;
    terms.tilt = offset * axis.tilt;
    return terms;
}

// In units of 1 / kWakeOne.
struct WakePoint {
    IntLanes profile; // Falls smoothly to 0 at the radius.
    IntLanes pressure;
};

WATER_FUNCTION WakePoint evaluateWake(WATER_IN(Stamp) stamp, WATER_IN(WakeTerms) u,
                                      WATER_IN(WakeTerms) v) {
    int centrePressure = (int(stamp.tilt << 24) >> 24) * kWakeOne;
    IntLanes inside = max(kWakeOne - ((u.squaredOffset + v.squaredOffset) >> kWakeFractionBits), 0);
    IntLanes tilt = divideByPowerOfTwo(u.tilt + v.tilt + centrePressure, 7);
    WakePoint point;
    point.profile = inside * inside >> kWakeFractionBits;
    point.pressure = divideByPowerOfTwo(point.profile * tilt, kWakeFractionBits);
    return point;
}

// The flow that a pressure `drop` adds to a face.
WATER_FUNCTION IntLanes getImpulse(uint strength, IntLanes drop) {
    IntLanes high = multiplyHighUnsigned(abs(drop), int(strength));
    IntLanes low = abs(drop) * int(strength);
    IntLanes flow = high << 24 | shiftRightUnsigned(low, 8);
    return applySign(selectLanes(high < (kMaxImpulse >> 24), flow, kMaxImpulse), drop);
}

WATER_FUNCTION IntLanes getStampFoam(WATER_IN(Stamp) stamp, IntLanes profile) {
    IntLanes foam = profile * int(stamp.foamPair & 0xffffu) >> kWakeFractionBits;
    IntLanes cavitation = profile * int(stamp.foamPair >> 16u) >> kWakeFractionBits;
    return foam | cavitation << 16;
}
