// One substep of the shallow-water equations on a staggered grid, in the momentum-conserving form
// of Stelling and Duinmeijer. Each of its three stages must finish before the next reads it:
//   1. computeFlux: a face moves its velocity times the depth upwind of it.
//   2. computeSurface: both cells of a face get the same flux, so volume is conserved exactly.
//   3. computeVelocity and computeContamination.
// Include arithmetic.h and face.h first. The includer also defines the type Window,
// loadField(window, field, index) and getStride(window, axis), the distance between neighbours.

WATER_FUNCTION FacePair loadPair(WATER_IN(Window) window, int field, int before, int after) {
    FacePair pair;
    pair.before = loadField(window, field, before);
    pair.after = loadField(window, field, after);
    return pair;
}

// The depth that crosses the face from the cell at `index` to the next along `axis`.
WATER_FUNCTION IntLanes computeFlux(WATER_IN(FlowParams) params, WATER_IN(Window) window, int index,
                                    int axis) {
    int next = index + getStride(window, axis);
    IntLanes velocity = loadField(window, kVelocityField + axis, index);
    IntLanes depth = getFaceDepth(params, velocity, loadPair(window, kSurfaceField, index, next),
                                  loadPair(window, kGroundField, index, next));
    IntLanes flux = multiplyHighUnsigned(depth << kDitherBits, abs(velocity));
    return applySign((flux + params.dither) >> kDitherBits, velocity);
}

// Not 0 if any dither moves water through the cell's two faces. A cell that has no such flux and
// whose words stay the same is at a fixed point of the rule.
WATER_FUNCTION IntLanes findPossibleFlux(WATER_IN(FlowParams) params, WATER_IN(Window) window,
                                         int index) {
    FlowParams roundingUp = params;
    roundingUp.dither = (1 << kDitherBits) - 1;
    return computeFlux(roundingUp, window, index, 0) | computeFlux(roundingUp, window, index, 1);
}

// The flux or velocity into a cell along `axis`, less that out of it.
WATER_FUNCTION IntLanes getConvergence(WATER_IN(Window) window, int field, int index, int axis) {
    return loadField(window, field + axis, index - getStride(window, axis)) -
           loadField(window, field + axis, index);
}

WATER_FUNCTION IntLanes getSurfaceAfterFluxes(WATER_IN(Window) window, int index) {
    return loadField(window, kSurfaceField, index) + getConvergence(window, kFluxField, index, 0) +
           getConvergence(window, kFluxField, index, 1);
}

WATER_FUNCTION IntLanes getRain(WATER_IN(FlowParams) params, IntLanes surface) {
    return clamp(kMaxSurface - surface, 0, params.rain);
}

// An outlet spills at the critical velocity of a free overfall, or as fast as water arrives.
WATER_FUNCTION IntLanes getSpill(WATER_IN(FlowParams) params, WATER_IN(Window) window, int index,
                                 IntLanes depth) {
    IntLanes spilling = clamp(depth, 1, params.maxFaceDepth);
    IntLanes critical = approximateExp2(params.criticalLog + (approximateLog2(spilling) >> 1));
    IntLanes arriving = max(getConvergence(window, kVelocityField, index, 0),
                            getConvergence(window, kVelocityField, index, 1));
    IntLanes velocity = min(max(critical, arriving), params.maxVelocity);
    return selectLanes(depth > kFilmDepth, multiplyHighUnsigned(spilling, velocity) + 1, 0);
}

WATER_FUNCTION IntLanes computeSurface(WATER_IN(FlowParams) params, WATER_IN(Window) window,
                                       int index) {
    IntLanes ground = loadField(window, kGroundField, index);
    IntLanes surface = getSurfaceAfterFluxes(window, index);
    surface = surface + getRain(params, surface);
    IntLanes outlet = ground & kOutletBit;
    if (!isZeroInAllLanes(outlet))
        surface = surface - outlet * getSpill(params, window, index, surface - ground);
    return max(surface - params.evaporation, ground);
}

// The depth that computeSurface added to a cell and removed from it, other than by the fluxes.
struct Exchange {
    IntLanes gain;
    IntLanes loss;
};

WATER_FUNCTION Exchange getExchange(WATER_IN(FlowParams) params, WATER_IN(Window) window,
                                    int index) {
    IntLanes surface = getSurfaceAfterFluxes(window, index);
    Exchange exchange;
    exchange.gain = getRain(params, surface);
    exchange.loss = surface + exchange.gain - loadField(window, kNextSurfaceField, index);
    return exchange;
}

// False only if getExchange would give 0.
WATER_FUNCTION bool mayExchange(WATER_IN(FlowParams) params, WATER_IN(Window) window, int index) {
    return (params.rain | params.evaporation) != 0 ||
           !isZeroInAllLanes(loadField(window, kGroundField, index) & kOutletBit);
}

// Rain is clean, and a loss leaves the concentration as it is.
WATER_FUNCTION IntLanes computeContamination(WATER_IN(FlowParams) params, WATER_IN(Window) window,
                                             int index) {
    int south = index - getStride(window, 1);
    IntLanes centre = loadField(window, kContaminationField, index);
    FacePair alongX = loadPair(window, kContaminationField, index - 1, index + 1);
    FacePair alongZ = loadPair(window, kContaminationField, south, index + getStride(window, 1));
    if (isZeroInAllLanes(centre | alongX.before | alongX.after | alongZ.before | alongZ.after))
        return centre;

    IntLanes ground = loadField(window, kGroundField, index);
    IntLanes surface = getSurfaceAfterFluxes(window, index);
    IntLanes rain = getRain(params, surface);
    Divisor depth = refineDivisor(makeDivisor(surface + rain - ground));
    FacePair fluxesX = loadPair(window, kFluxField, index - 1, index);
    FacePair fluxesZ = loadPair(window, kFluxField + 1, south, index);
    IntLanes sum = getMixingTerm(centre, alongX.before, fluxesX.before, depth) +
                   getMixingTerm(centre, alongX.after, -fluxesX.after, depth) +
                   getMixingTerm(centre, alongZ.before, fluxesZ.before, depth) +
                   getMixingTerm(centre, alongZ.after, -fluxesZ.after, depth) +
                   getMixingTerm(centre, 0, rain, depth);
    return selectLanes(loadField(window, kNextSurfaceField, index) > ground,
                       centre + finishDivision(sum, depth), 0);
}

// The next depths on both sides of a face. Where that is 0, so is computeVelocity.
WATER_FUNCTION IntLanes getDepthSum(WATER_IN(Window) window, int index, int axis) {
    int next = index + getStride(window, axis);
    FacePair grounds = loadPair(window, kGroundField, index, next);
    FacePair surfaces = loadPair(window, kNextSurfaceField, index, next);
    return min(surfaces.before - grounds.before, 1 << 29) +
           min(surfaces.after - grounds.after, 1 << 29);
}

// Twice the flux from a neighbouring face towards this one. It is at most what that face carries,
// or a thin waterfall would lend its speed to the deep water below it.
WATER_FUNCTION IntLanes getInflowAlong(IntLanes neighbourFlux, IntLanes ownFlux) {
    return max(neighbourFlux + min(neighbourFlux, ownFlux), 0);
}

// The change in a face's velocity by the momentum that flows in, from upwind along each axis.
WATER_FUNCTION IntLanes getAdvection(WATER_IN(Window) window, int index, int axis) {
    int along = getStride(window, axis);
    int across = getStride(window, 1 - axis);
    IntLanes flux = loadField(window, kFluxField + axis, index);
    FacePair parallel = loadPair(window, kFluxField + axis, index - along, index + along);
    IntLanes inflowAlong =
        getInflowAlong(parallel.before, flux) - getInflowAlong(-parallel.after, -flux);
    FacePair low = loadPair(window, kFluxField + 1 - axis, index - across, index - across + along);
    FacePair high = loadPair(window, kFluxField + 1 - axis, index, index + along);
    IntLanes inflowAcross = max(low.before + low.after, 0) + min(high.before + high.after, 0);

    IntLanes velocity = loadField(window, kVelocityField + axis, index);
    FacePair ahead = loadPair(window, kVelocityField + axis, index - along, index + along);
    FacePair beside = loadPair(window, kVelocityField + axis, index - across, index + across);
    Divisor depth =
        makeDivisor(max(getDepthSum(window, index, axis), abs(inflowAlong) + abs(inflowAcross)));
    IntLanes upwindAlong = selectLanes(inflowAlong > 0, ahead.before, ahead.after);
    IntLanes upwindAcross = selectLanes(inflowAcross > 0, beside.before, beside.after);
    return finishDivision(getWeightedTerm(upwindAlong - velocity, abs(inflowAlong), depth) +
                              getWeightedTerm(upwindAcross - velocity, abs(inflowAcross), depth),
                          depth);
}

// Gravity acts on the slope of the surface, so a level one stays at rest over any ground. The
// surface is extrapolated by a substep, which damps short waves and leaves steady flow as it is.
WATER_FUNCTION IntLanes getAcceleration(WATER_IN(FlowParams) params, WATER_IN(FacePair) previous,
                                        WATER_IN(FacePair) surfaces) {
    IntLanes rises = (surfaces.before - previous.before) - (surfaces.after - previous.after);
    IntLanes drop = clamp(surfaces.before - surfaces.after, -(1 << 30), 1 << 30) + rises;
    IntLanes magnitude = min(abs(drop), params.maxDrop) << params.dropShift;
    return applySign(multiplyHighUnsigned(magnitude, params.gravity), drop);
}

// The mean speed through the faces that are perpendicular to this one.
WATER_FUNCTION IntLanes getCrossSpeed(WATER_IN(Window) window, int index, int axis) {
    int across = getStride(window, 1 - axis);
    int next = index + getStride(window, axis);
    FacePair first = loadPair(window, kVelocityField + 1 - axis, index - across, index);
    FacePair second = loadPair(window, kVelocityField + 1 - axis, next - across, next);
    return (abs(first.before + first.after) >> 2) + (abs(second.before + second.after) >> 2);
}

// The fraction of a velocity that a substep loses by Manning's law, g n^2 speed / depth^(4/3), in
// Q32. It saturates at a half.
WATER_FUNCTION IntLanes getFriction(WATER_IN(FlowParams) params, IntLanes speed, IntLanes depth) {
    IntLanes depthLog = approximateLog2(max(depth, 1)) * 5461 >> 12;
    return approximateExp2(params.frictionLog + approximateLog2(max(speed, 1)) - depthLog);
}

// The next velocity of the face from the cell at `index` to the next along `axis`.
WATER_FUNCTION IntLanes computeVelocity(WATER_IN(FlowParams) params, WATER_IN(Window) window,
                                        int index, int axis) {
    int next = index + getStride(window, axis);
    FacePair grounds = loadPair(window, kGroundField, index, next);
    FacePair surfaces = loadPair(window, kNextSurfaceField, index, next);
    IntLanes velocity = loadField(window, kVelocityField + axis, index);
    IntLanes accelerated =
        velocity + getAdvection(window, index, axis) +
        getAcceleration(params, loadPair(window, kSurfaceField, index, next), surfaces);
    IntLanes depth = getFaceDepth(params, accelerated, surfaces, grounds);
    IntLanes speed = approximateLength(velocity, getCrossSpeed(window, index, axis));
    IntLanes loss = multiplyHighUnsigned(abs(velocity), getFriction(params, speed, depth)) +
                    selectLanes(speed < params.slowVelocity, IntLanes(params.restFriction), 0);
    IntLanes magnitude = clamp(abs(accelerated) - loss, 0, params.maxVelocity);
    return applySign(selectLanes(depth > 0, magnitude, 0), accelerated);
}
