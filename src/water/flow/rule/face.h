// The water that crosses a face between two cells. Include arithmetic.h first.

// A value on either side of a face. A positive velocity runs from `before` to `after`.
struct FacePair {
    IntLanes before;
    IntLanes after;
};

// The depth of water that crosses a face in the direction of `velocity`, or 0 if it is closed.
WATER_FUNCTION IntLanes getFaceDepth(WATER_IN(FlowParams) params, IntLanes velocity,
                                     WATER_IN(FacePair) surfaces, WATER_IN(FacePair) grounds) {
    IntLanes upwind = selectLanes(velocity > 0, surfaces.before, surfaces.after);
    IntLanes downwind = selectLanes(velocity > 0, surfaces.after, surfaces.before);
    IntLanes sill = max(grounds.before, grounds.after);
    IntLanes depth = min(min(upwind - sill, kMaxSurface - downwind), params.maxFaceDepth);
    return selectLanes(depth > kFilmDepth, depth, 0);
}

// Each inflow pulls a cell's concentration towards its own, by its share of the new depth.
WATER_FUNCTION IntLanes getMixingTerm(IntLanes concentration, IntLanes incoming, IntLanes inflow,
                                      WATER_IN(Divisor) newDepth) {
    return getWeightedTerm(incoming - concentration, max(inflow, 0), newDepth);
}
