// The rest surface, the idle waves and the weights of linked bodies. It uses only arithmetic that
// IEEE 754 defines to the bit, so all hosts agree. surface.h includes it for scalars.

WATER_FUNCTION FloatLanes evaluateLinear(WATER_IN(LinearFunction) ramp, FloatLanes x,
                                         FloatLanes z) {
    return ramp.perX * x + ramp.perZ * z + ramp.atOrigin;
}

WATER_FUNCTION FloatLanes restHeight(WATER_IN(Footprint) footprint, FloatLanes x, FloatLanes z) {
    FloatLanes u = evaluateLinear(footprint.u, x, z);
    FloatLanes edge =
        min(evaluateLinear(footprint.top, x, z), evaluateLinear(footprint.otherTop, x, z));
    FloatLanes bulge = 0.0f;
    if (footprint.arc != 0.0f)
        bulge = footprint.arc * sqrt(max(1.0f - u * u, 0.0f));
    return edge + bulge;
}

WATER_FUNCTION BoolLanes containsUv(bool isRound, FloatLanes u, FloatLanes v) {
    return isRound ? u * u + v * v <= 1.0f : max(abs(u), abs(v)) <= 1.0f;
}

WATER_FUNCTION FloatLanes smoothStep(FloatLanes along) {
    FloatLanes fraction = clamp(along, 0.0f, 1.0f);
    return fraction * fraction * (3.0f - 2.0f * fraction);
}

// A body's unnormalised weight at a position inside it; divide by the sum over the linked bodies
// there. The two axes multiply, so that banks which two bodies share cancel out.
WATER_FUNCTION FloatLanes blendWeight(WATER_IN(Footprint) footprint, bool isRound, FloatLanes u,
                                      FloatLanes v) {
    const float epsilon = 1e-6f;
    float reachU = footprint.halfWidth / footprint.blendWidth;
    float reachV = footprint.halfLength / footprint.blendWidth;
    if (isRound)
        return epsilon * epsilon + smoothStep((1.0f - sqrt(u * u + v * v)) * min(reachU, reachV));
    return (epsilon + smoothStep((1.0f - abs(u)) * reachU)) *
           (epsilon + smoothStep((1.0f - abs(v)) * reachV));
}

// The weight of a body's waves or flow, from its normalised `weight`. `transfer` applies in
// proportion to the other bodies' weight, so the surface stays continuous.
WATER_FUNCTION FloatLanes getTransferWeight(FloatLanes weight, float transfer) {
    return weight * (weight + (1.0f - weight) * transfer);
}

// The attenuation of the idle waves at `shoreDistance` metres from a solid.
WATER_FUNCTION FloatLanes shelter(FloatLanes shoreDistance, float waveDamping, float shelterWidth) {
    return 1.0f - waveDamping * (1.0f - smoothStep(shoreDistance / shelterWidth));
}

// Within 1e-5.
WATER_FUNCTION FloatLanes cosTurns(FloatLanes turns) {
    FloatLanes x = 0.25f - min(abs(turns - roundEven(turns)), 0.5f);
    FloatLanes square = x * x;
    return x * (6.2831641f + square * (-41.337142f + square * (81.340769f - square * 70.993433f)));
}

// A second-order Stokes wave of amplitude 1, at turns = perX * x + perZ * z + phase. Sharpness
// narrows the crests and keeps the mean level.
struct WavePoint {
    FloatLanes height;
    FloatLanes slope; // For each radian.
};

WATER_FUNCTION WavePoint wavePoint(FloatLanes turns, float sharpness) {
    FloatLanes cosine = cosTurns(turns);
    FloatLanes sine = cosTurns(turns - 0.25f);
    WavePoint point;
    point.height = cosine + sharpness * (2.0f * cosine * cosine - 1.0f);
    point.slope = -sine * (1.0f + 4.0f * sharpness * cosine);
    return point;
}
