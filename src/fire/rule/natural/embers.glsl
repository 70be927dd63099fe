// Embers. One is a cell of air with heat, whose flammability counts down its life.

// The direction in which the ember at `position` moves in this tick.
uint getEmberDirection(Point position, uint cell) {
    uint random = getTickRandom(position, kEmberSalt);
    if (getCellHeat(cell) >= kMinLiftingHeat && random % 2u == 0u)
        return kUp;
    Point wind = isOpenToSky(position, kAirTrait) ? getWind(position) : Point(0, 0, 0);
    uint alongX = uint(abs(wind.x));
    uint alongY = uint(abs(wind.y));
    uint choice = (random >> 16u) * (alongX + alongY + kEmberFallWeight) >> 16u;
    if (choice < alongX)
        return wind.x > 0 ? kEast : kWest;
    if (choice < alongX + alongY)
        return wind.y > 0 ? kNorth : kSouth;
    return kDown;
}

// The longest life among the embers that move into a cell, or 0.
uint gatherEmbers(Point position, bool includesRising) {
    uint life = 0u;
    for (uint faces = findFaces(position, kEmberTrait) & ~(uint(!includesRising) << kDown);
         faces != 0u; faces &= faces - 1u) {
        uint face = uint(findLSB(faces));
        Point source = position + getFaceOffset(face);
        uint cell = loadCell(source);
        uint opposite = face ^ 1u;
        if (getCellFlammability(cell) > life && getEmberDirection(source, cell) == opposite)
            life = getCellFlammability(cell);
    }
    return life;
}

bool isEmberThrown(Point position, uint random) {
    Point source = position - Point(0, 0, 1);
    uint cell = loadCell(source);
    return isBurningCell(cell) && getVigour(source, cell) + 1u >= kFullVigour &&
           random % 256u * 100u < loadFuelProperties(source, cell).embers * getRule(kEmberRate);
}

// Replaces the ember of a cell of air by the one that arrives.
uint moveEmbers(Point position, uint cell, bool isSampled) {
    uint random = getTickRandom(position, ~kEmberSalt);
    uint life = subtractOrZero(gatherEmbers(position, true), uint(random >> 29u == 0u));
    if (isSampled && isEmberThrown(position, random))
        life = kFlammabilityMax;
    cell = withBitField(cell, kFlammabilityShift, kFlammabilityMax, life);
    return life > 0u ? withHeat(cell, max(getCellHeat(cell), 1u)) : cell;
}

// The faster a fuel spreads, the more readily an ember lights it.
bool isLitByEmber(Point position, FuelProperties fuel) {
    return getRule(kEmberRate) > 0u && gatherEmbers(position, false) > 0u &&
           getTickRandom(position, ~kEmberSalt) % 256u < applyHumidity(fuel.spreadRate) / 32u;
}
