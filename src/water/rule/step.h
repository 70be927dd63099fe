// One substep of the linear shallow-water equations, on a staggered grid. The two cells beside a
// face get the same flux through it, so volume is conserved exactly. Include fixed_point.h first.

// These keep every sum within 32 bits.
const int kMaxHeightDifference = 1 << 21;
const int kMaxFlow = 1 << 29;
const int kMaxRise = 1 << 16;

// Half a millimetre: lower waves do not keep water awake.
const int kWakeThreshold = 128;

// Foam and cavitation decay exponentially plus linearly each tick, so that they reach zero.
const int kFoamDecayShift = 7;
const int kFoamLinearDecay = 24;
const int kCavitationDecayShift = 4;
const int kCavitationLinearDecay = 64;

// The faces of a cell, as byte indices in a terrain word.
const int kEastFace = 0;
const int kNorthFace = 1;
const int kWestFace = 2;
const int kSouthFace = 3;

// A value for each face of a cell, or for the neighbour across it.
struct FaceValues {
    IntLanes east;
    IntLanes north;
    IntLanes west;
    IntLanes south;
};

struct FaceFlow {
    IntLanes flow;
    IntLanes flux; // The height that moves towards +u or +v.
};

// `drop` is the height difference across the face, towards +u or +v. `depths` and `frictions` are
// the cell's terrain words. A face of depth 0 is closed.
WATER_FUNCTION FaceFlow stepFace(WATER_IN(StepParams) params, int face, IntLanes flow,
                                 IntLanes drop, IntLanes depths, IntLanes frictions) {
    bool isAlongU = face == kEastFace || face == kWestFace;
    int stiffness = int(isAlongU ? params.stiffnessU : params.stiffnessV);
    int frictionScale = int(isAlongU ? params.frictionU : params.frictionV);
    IntLanes depth = getByte(depths, face);
    IntLanes loss = getByte(frictions, face) * frictionScale + int(params.dampingLoss);

    IntLanes push = clamp(drop, -kMaxHeightDifference, kMaxHeightDifference)
                    << int(kFlowFractionBits);
    IntLanes accelerated = clamp(flow, -kMaxFlow, kMaxFlow) + multiplyQ32(push, stiffness);
    IntLanes speed = abs(accelerated);
    speed = selectLanes(loss == 0, speed, multiplyHighUnsigned(speed, ~loss));
    speed = selectLanes(depth == 0, 0, speed);

    FaceFlow result;
    result.flow = applySign(speed, accelerated);
    result.flux = applySign((speed >> kDepthBits) * depth >> int(kFlowFractionBits), accelerated);
    return result;
}

WATER_FUNCTION IntLanes getRise(WATER_IN(FaceValues) fluxes) {
    return fluxes.west + fluxes.south - fluxes.east - fluxes.north;
}

// The words of a link texel: see makeLinkTexel.
struct CellLink {
    IntLanes cell;
    IntLanes offsets;
    IntLanes fractions;
    IntLanes coupling;
};

// Where linked bodies overlap, each one's height relaxes towards the other's.
WATER_FUNCTION IntLanes getLinkCorrection(WATER_IN(CellPlane) plane, WATER_IN(CellLink) link,
                                          IntLanes height) {
    CellQuad quad;
    quad.cell = link.cell;
    quad.columnOffset = getLowHalf(link.offsets);
    quad.rowOffset = getHighHalf(link.offsets);
    quad.fractionU = getByte(link.fractions, 0);
    quad.fractionV = getByte(link.fractions, 1);
    return multiplyQ32(sampleBilinear(plane, kHeightWord, quad) - height, link.coupling);
}

WATER_FUNCTION IntLanes applyDecay(IntLanes value, int shift, int linearDecay) {
    return max(value - (value >> shift) - linearDecay, 0);
}

// Runs once a tick. The neighbour across a closed face must be the cell itself.
WATER_FUNCTION IntLanes updateFoam(WATER_IN(StepParams) params, IntLanes foamPair,
                                   WATER_IN(FaceValues) neighbours, IntLanes rise) {
    IntLanes foam = getLowHalf(foamPair);
    IntLanes upstreamU = getLowHalf(params.driftU > 0 ? neighbours.west : neighbours.east);
    IntLanes upstreamV = getLowHalf(params.driftV > 0 ? neighbours.south : neighbours.north);
    IntLanes advected =
        (upstreamU - foam) * abs(params.driftU) + (upstreamV - foam) * abs(params.driftV);
    foam = applyDecay(foam + (advected >> 15), kFoamDecayShift, kFoamLinearDecay);
    IntLanes cavitation =
        applyDecay(getHighHalf(foamPair), kCavitationDecayShift, kCavitationLinearDecay);

    IntLanes excess = clamp(abs(rise) - int(params.foamThreshold), 0, kMaxRise);
    IntLanes generated = min(shiftRightUnsigned(excess * int(params.foamGain), 8), int(kFullFoam));
    return max(foam, generated) | cavitation << 16;
}

// Not 0 if the cell keeps its group of bodies awake.
WATER_FUNCTION IntLanes getActivity(IntLanes height, IntLanes foamPair,
                                    WATER_IN(FaceValues) fluxes) {
    IntLanes anyFlux = fluxes.east | fluxes.north | fluxes.west | fluxes.south;
    return foamPair | selectLanes(abs(height) > kWakeThreshold, anyFlux, 0);
}
