// Samples the ripples at a position, with bilinear filtering. Include fixed_point.h first.

// The fields of Probe and ProbeResult.
struct ProbeLanes {
    IntLanes firstCell;
    IntLanes grid;
    IntLanes position;
    IntLanes span;
};

struct ProbeResultLanes {
    IntLanes height;
    IntLanes meanAround;
    IntLanes riseU;
    IntLanes riseV;
    IntLanes flowU;
    IntLanes flowV;
    IntLanes foam;
    IntLanes cavitation;
};

// The offsets are from the probe's position.
WATER_FUNCTION CellQuad getProbeQuad(WATER_IN(ProbeLanes) probe, IntLanes offsetU,
                                     IntLanes offsetV) {
    IntLanes lastColumn = getByte(probe.grid, 0);
    IntLanes lastRow = getByte(probe.grid, 1);
    IntLanes u = clamp(getLowHalf(probe.position) + offsetU, 0, lastColumn << kProbeUnitBits);
    IntLanes v = clamp(getHighHalf(probe.position) + offsetV, 0, lastRow << kProbeUnitBits);
    IntLanes column = u >> kProbeUnitBits;
    IntLanes row = v >> kProbeUnitBits;
    CellQuad quad;
    quad.cell = probe.firstCell + row * (lastColumn + 1) + column;
    quad.columnOffset = min(lastColumn - column, 1);
    quad.rowOffset = selectLanes(row < lastRow, lastColumn + 1, 0);
    quad.fractionU = u & (kProbeUnits - 1);
    quad.fractionV = v & (kProbeUnits - 1);
    return quad;
}

// The foam and the cavitation between `cell` and the next row, as a foam word.
WATER_FUNCTION IntLanes sampleFoamColumn(WATER_IN(CellPlane) plane, WATER_IN(CellQuad) quad,
                                         IntLanes cell) {
    IntLanes low = loadCellWord(plane, kFoamWord, cell);
    IntLanes high = loadCellWord(plane, kFoamWord, cell + quad.rowOffset);
    return lerpQ8(getLowHalf(low), getLowHalf(high), quad.fractionV) |
           lerpQ8(getHighHalf(low), getHighHalf(high), quad.fractionV) << 16;
}

WATER_FUNCTION ProbeResultLanes sampleProbe(WATER_IN(CellPlane) plane, WATER_IN(ProbeLanes) probe) {
    IntLanes spanU = getLowHalf(probe.span);
    IntLanes spanV = getHighHalf(probe.span);
    IntLanes east = sampleBilinear(plane, kHeightWord, getProbeQuad(probe, spanU, 0));
    IntLanes west = sampleBilinear(plane, kHeightWord, getProbeQuad(probe, -spanU, 0));
    IntLanes north = sampleBilinear(plane, kHeightWord, getProbeQuad(probe, 0, spanV));
    IntLanes south = sampleBilinear(plane, kHeightWord, getProbeQuad(probe, 0, -spanV));
    CellQuad centre = getProbeQuad(probe, 0, 0);
    ProbeResultLanes result;
    result.height = sampleBilinear(plane, kHeightWord, centre);
    result.meanAround = divideByPowerOfTwo(east + west + north + south, 2);
    result.riseU = east - west;
    result.riseV = north - south;

    // A cell holds the flows of the faces half a cell further on.
    result.flowU = sampleBilinear(plane, kFlowUWord, getProbeQuad(probe, -kProbeUnits / 2, 0));
    result.flowV = sampleBilinear(plane, kFlowVWord, getProbeQuad(probe, 0, -kProbeUnits / 2));

    IntLanes left = sampleFoamColumn(plane, centre, centre.cell);
    IntLanes right = sampleFoamColumn(plane, centre, centre.cell + centre.columnOffset);
    result.foam = lerpQ8(getLowHalf(left), getLowHalf(right), centre.fractionU);
    result.cavitation = lerpQ8(getHighHalf(left), getHighHalf(right), centre.fractionU);
    return result;
}
