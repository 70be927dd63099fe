// Conduction, sources, cooling and changes of material by temperature. It follows particle.glsl.

const uint kCoolingSalt = 0x7ed55d17u;

// A cell cools as if it had this much more heat, so that it reaches the ambient in a finite time.
const uint kCoolingOffset = 64u;

// Two cells of capacity 1 and the highest conductivity nearly equalise in one exchange.
const uint kFluxShift = 12u;

Word getParticleTemperature(Particle particle) {
    return getTemperature(particle.state, getCapacityShift(particle.physics));
}

// One cell gains what the other loses. The flux is rounded down, so conduction comes to an end.
Pair conduct(Pair pair) {
    Word first = getParticleTemperature(pair.first);
    Word second = getParticleTemperature(pair.second);
    Word conductivity = min(pair.first.physics, pair.second.physics) >> kConductivityShift;
    Word flux = ((getDistance(first, second) * conductivity) >> kFluxShift) << kStateHeatShift;
    Word gain = select(first < second, flux, 0u - flux);
    pair.first.state = pair.first.state + gain;
    pair.second.state = pair.second.state - gain;
    return pair;
}

// The heat of `state`, limited to what a material with `physics` can hold. The motion is 0.
Word clampHeat(Word state, Word physics) {
    Word shift = getCapacityShift(physics);
    Word minimum = kAmbientTemperature - (kAmbientTemperature >> shift);
    Word maximum = kAmbientTemperature + ((kTemperatureMax - kAmbientTemperature) >> shift);
    return encodeHeat(min(max(getTemperature(state, 0u), minimum), maximum), 0u);
}

Mask canCool(Particle particle) {
    return ((particle.physics >> kCoolingShift) & kRateMax) != 0u &&
           kAmbientTemperature < getTemperature(particle.state, 0u);
}

Word cool(Particle particle, Word hash, uint salt) {
    Word heat = particle.state >> kStateHeatShift;
    Word rate = decodeRate((particle.physics >> kCoolingShift) & kRateMax);
    Word loss =
        ((heat + kCoolingOffset) * rate + getRandomBits(hash, salt, kCoolingBits)) >> kCoolingBits;
    return particle.state - select(canCool(particle), min(loss, heat) << kStateHeatShift, 0u);
}

// For a cell of a block's top row, where each cell is in every second tick. A cell that changes its
// material keeps its heat and its shade.
Particle updateTemperature(Table table, Particle particle, Word hash, uint salt) {
    Word material = getCellMaterial(particle.cell);
    particle.state = cool(particle, hash, salt);
    Mask isSource = (particle.physics & kIsHeatSource) != 0u;
    if (isAnyLaneSet(isSource)) {
        Word initial = getInitialState(readTable(table, material + kProductsStart));
        particle.state = select(isSource, initial | (particle.state & kMotionMask), particle.state);
    }

    Word limits = readTable(table, material + kLimitsStart);
    Word temperature = getParticleTemperature(particle);
    Mask isTooHot = kTemperatureMax - (limits >> 16u) < temperature;
    Mask changes = isTooHot || temperature < (limits & kTemperatureMax);
    if (!isAnyLaneSet(changes))
        return particle;
    Word products = readTable(table, material + kProductsStart);
    Word product = select(isTooHot, products, products >> 8u) & kMaterialMask;
    Particle next = readParticle(table, newCell(product, getCellShade(particle.cell)), 0u);
    next.state = select(product == 0u, 0u, clampHeat(particle.state, next.physics));
    return selectParticle(changes, next, particle);
}

// The state of `cell`, which a reaction or a pattern has created in place of one with `state`.
Word getProductState(Table table, Word cell, Word state) {
    Word physics = readPhysics(table, cell);
    Word initial = getInitialState(readTable(table, getCellMaterial(cell) + kProductsStart));
    return select((physics & kHasInitialHeat) != 0u, initial, clampHeat(state, physics));
}
