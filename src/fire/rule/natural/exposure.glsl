// How fast flames and hot air heat a cell of fuel.

struct Exposure {
    uint factor; // Of the material's spread rate, in 256ths.
    uint vigour; // Of the strongest source.
};

// Of a burning cell. Without a spread budget it is always full.
uint getVigour(Point position, uint cell) {
    if (getRule(kSpreadBudget) == 0u)
        return kFullVigour;
    uint spentHeat =
        max(loadFuelProperties(position, cell).heat - kFullVigour, getDryThreshold(cell));
    return min(subtractOrZero(getCellHeat(cell), spentHeat), kFullVigour);
}

void addSource(INOUT(Exposure) exposure, uint factor, uint vigour) {
    exposure.factor = max(exposure.factor, factor);
    exposure.vigour = max(exposure.vigour, vigour);
}

void addFlame(INOUT(Exposure) exposure, uint factor, Point source, uint cell) {
    uint vigour = getVigour(source, cell);
    if (vigour > 0u)
        addSource(exposure, factor, vigour);
}

// For the strongest of `flames`, a set of the cube around the cell that they heat.
uint getContactFactor(uint flames) {
    return max(
        max(768u * uint((flames & kCubeBelow) != 0u), 256u * uint((flames & kCubeSides) != 0u)),
        181u * uint(flames != 0u));
}

// The flames among the 26 neighbours.
Exposure findAdjacentFlames(Point position, CubeTraits cube) {
    uint flames = cube.burning & findConnectedCells(cube.passable);
    if (getRule(kSpreadBudget) == 0u)
        return Exposure(getContactFactor(flames), kFullVigour * uint(flames != 0u));
    Exposure exposure = Exposure(0u, 0u);
    for (; flames != 0u; flames &= flames - 1u) {
        Point source = position + getCubeOffset(findLSB(flames));
        addFlame(exposure, getContactFactor(1u << uint(findLSB(flames))), source, loadCell(source));
    }
    return exposure;
}

// The same, and those at the foot of a step that is two cells high.
Exposure findContact(Point position) {
    CubeTraits cube = findCubeTraits(position);
    Exposure exposure = findAdjacentFlames(position, cube);
    uint steps =
        hasNaturalFlag(kHasDiagonals) ? cube.air & cube.air >> 9u & kCubeSides & kCubeLayer : 0u;
    for (; steps != 0u; steps &= steps - 1u) {
        Point foot = position + getCubeOffset(findLSB(steps)) - Point(0, 0, 1);
        if (isBurningCell(loadCell(foot)))
            addFlame(exposure, 256u, foot, loadCell(foot));
    }
    return exposure;
}

// One coordinate of the cell that is `step` cells along the major axis of a line, rounded.
int getLineOffset(int component, int major, int step) {
    return divideTowardsZero(2 * step * component + (component < 0 ? -major : major), 2 * major);
}

// Looks for a flame upwind, along the surface of unbroken dry fuel. A front that is this deep can
// point at any bearing, where the neighbours alone would give only eight. `gain` is the speed that
// it adds to the front.
Exposure findUpwindFlame(Point position, Point drive, uint gain) {
    Exposure exposure = Exposure(0u, 0u);
    int major = max(abs(drive.x), abs(drive.y));
    int driveLength = estimateLength(drive);
    int stepCount = (2 * kReach * major + driveLength) / (2 * driveLength);
    Point current = position;
    for (int step = 1; step <= stepCount; ++step) {
        Point next = Point(position.x - getLineOffset(drive.x, major, step),
                           position.y - getLineOffset(drive.y, major, step), current.z);
        if (isFuelCell(loadCell(next + Point(0, 0, 1))) && !isBurningCell(loadCell(next)))
            ++next.z;
        else if (isAirCell(loadCell(next)))
            --next.z;
        uint cell = loadCell(next);
        if (!isFuelCell(cell) || getCellWater(cell) > 0u || !isConnected(current, next - current))
            break;
        if (isBurningCell(cell)) {
            addFlame(exposure, gain * uint(major) / uint(stepCount * driveLength), next, cell);
            break;
        }
        current = next;
    }
    return exposure;
}

void addHotAir(INOUT(Exposure) exposure, Point position, FuelProperties fuel) {
    uint heat = 0u;
    UNROLL
    for (uint direction = 0u; direction <= kDown; ++direction) {
        uint cell = loadCell(position + getFaceOffset(direction));
        heat = max(heat, getCellHeat(cell) * uint(isAirCell(cell)));
    }
    if (heat >= fuel.ignitionHeat && (getRule(kSpreadBudget) == 0u || heat >= kMinVigorousAirHeat))
        addSource(exposure, 154u * (heat + 1u - fuel.ignitionHeat),
                  min(subtractOrZero(heat, kMinVigorousAirHeat), kFullVigour));
}

// In 256ths of the calm speed.
uint getWindGain(Point drive, FuelProperties fuel) {
    uint strength = min(uint(estimateLength(drive)) * fuel.windResponse / 100u, 4096u);
    return min(strength * getRule(kWindSpeedup) / 100u, 32767u);
}

Exposure findExposure(Point position, bool isSheltered, FuelProperties fuel) {
    Exposure exposure = findContact(position);
    if (getRule(kWindSpeedup) > 0u) {
        Point drive = getDrive(position, isSheltered);
        uint gain = getWindGain(drive, fuel);
        if (gain > 0u) {
            // What speeds the head slows the flanks and the back, to 57% at least.
            Exposure upwind = findUpwindFlame(position, drive, gain);
            exposure.factor = exposure.factor * 2048u / (2048u + min(gain, 1536u)) + upwind.factor;
            exposure.vigour = max(exposure.vigour, upwind.vigour);
        }
    }
    if (hasNaturalFlag(kHasHotAir))
        addHotAir(exposure, position, fuel);
    return exposure;
}
