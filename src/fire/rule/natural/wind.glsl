// The wind at a cell, and slope as an equivalent wind. A wind is a Point in 256ths of full wind.

Point unpackWind(uint word) {
    return Point(int(word & 0xffffu) - kWindBias, int(word >> 16u) - kWindBias, 0);
}

uint getRuleWord(uint slot) {
    return getRule(slot) | getRule(slot + 1u) << 16u;
}

// GLSL leaves the rounding of a negative quotient undefined.
int divideTowardsZero(int value, int divisor) {
    return value < 0 ? -(-value / divisor) : value / divisor;
}

// Within 3%.
int estimateLength(Point wind) {
    int major = max(abs(wind.x), abs(wind.y));
    return max(major, (7 * major + 4 * min(abs(wind.x), abs(wind.y))) / 8);
}

uint getSampleCoordinate(int coordinate, uint axis) {
    int inField = coordinate + int(getRuleWord(kWindFieldOffset + 2u * axis));
    return min(uint(max(inField, 0)) / getRule(kWindFieldSpacing),
               getRule(kWindFieldWidth + axis) - 1u);
}

// In the open.
Point getWind(Point position) {
    Point wind = unpackWind(getRuleWord(kUniformWind));
    if (getRule(kWindFieldWidth) == 0u)
        return wind;
    return wind + unpackWind(loadWindSample(getSampleCoordinate(position.x, 0u) +
                                            getSampleCoordinate(position.y, 1u) *
                                                getRule(kWindFieldWidth)));
}

// The height of the surface in the column of `position`, relative to it and within kReach.
int findSurfaceOffset(Point position) {
    int offset = 0;
    while (offset > -kReach && position.z + offset > 0 &&
           isAirCell(loadCell(position + Point(0, 0, offset))))
        --offset;
    while (offset >= 0 && offset < kReach &&
           isSolidCell(loadCell(position + Point(0, 0, offset + 1))))
        ++offset;
    return offset;
}

// The rise over 2 * kReach cells along a horizontal axis. Where the two halves disagree, as beside
// a wall or on a roof, the flatter one decides.
int measureRise(Point position, Point reach) {
    Point ahead = position + reach;
    Point behind = position - reach;
    int riseAhead = isWithinSides(ahead) ? findSurfaceOffset(ahead) : 0;
    int riseBehind = isWithinSides(behind) ? -findSurfaceOffset(behind) : riseAhead;
    if (!isWithinSides(ahead))
        riseAhead = riseBehind;
    if (abs(riseAhead - riseBehind) <= 1)
        return riseAhead + riseBehind;
    if (riseAhead * riseBehind <= 0)
        return 0;
    return 2 * (abs(riseAhead) < abs(riseBehind) ? riseAhead : riseBehind);
}

// What drives a front at this cell: the wind unless it is sheltered, and the slope of its surface.
Point getDrive(Point position, bool isSheltered) {
    Point drive = isSheltered ? Point(0, 0, 0) : getWind(position);
    if (getRule(kSlopeEffect) == 0u || isSolidCell(loadCell(position + Point(0, 0, 1))))
        return drive;
    int factor = 256 * int(getRule(kSlopeEffect));
    const int divisor = 100 * 2 * kReach;
    return drive +
           Point(divideTowardsZero(factor * measureRise(position, Point(kReach, 0, 0)), divisor),
                 divideTowardsZero(factor * measureRise(position, Point(0, kReach, 0)), divisor),
                 0);
}
