// The fixed-point arithmetic of the ripple rules. Every operation rounds towards zero, so no
// direction is biased.
//
// The files of this directory are the rules of both back ends, in the common subset of GLSL and
// C++. They have no include guard, because C++ includes them once for each lane type. IntLanes,
// FloatLanes and BoolLanes are scalars on a GPU (gpu/lanes.glsl) and vectors on a CPU
// (cpu/lanes.hpp). The includer also defines CellPlane and loadCellWord(plane, word, cell).

WATER_FUNCTION IntLanes getByte(IntLanes word, int index) {
    return (word >> 8 * index) & 0xff;
}

WATER_FUNCTION IntLanes getLowHalf(IntLanes word) {
    return word & 0xffff;
}

WATER_FUNCTION IntLanes getHighHalf(IntLanes word) {
    return shiftRightUnsigned(word, 16);
}

// `fractions` are unsigned, in units of 2^-32.
WATER_FUNCTION IntLanes multiplyQ32(IntLanes values, IntLanes fractions) {
    return applySign(multiplyHighUnsigned(abs(values), fractions), values);
}

// Linear interpolation by `fraction` / 256.
WATER_FUNCTION IntLanes lerpQ8(IntLanes from, IntLanes to, IntLanes fraction) {
    return from + multiplyQ32(to - from, fraction << 24);
}

// The four cells around a position.
struct CellQuad {
    IntLanes cell;
    IntLanes columnOffset; // To the next column and row: 0 at the border.
    IntLanes rowOffset;
    IntLanes fractionU; // In Q8.
    IntLanes fractionV;
};

WATER_FUNCTION IntLanes sampleRow(WATER_IN(CellPlane) plane, int word, WATER_IN(CellQuad) quad,
                                  IntLanes cell) {
    return lerpQ8(loadCellWord(plane, word, cell),
                  loadCellWord(plane, word, cell + quad.columnOffset), quad.fractionU);
}

WATER_FUNCTION IntLanes sampleBilinear(WATER_IN(CellPlane) plane, int word,
                                       WATER_IN(CellQuad) quad) {
    return lerpQ8(sampleRow(plane, word, quad, quad.cell),
                  sampleRow(plane, word, quad, quad.cell + quad.rowOffset), quad.fractionV);
}
