// A cell's 32-bit state word: its heat, and its velocity or its pressure. Only a grid whose
// material set has heat, pressure or momentum stores it. It moves with the cell word, and 0 means
// at rest at the ambient temperature. It follows cell.h and table.h, and like cell.h has no include
// guard.

// The high half is the heat above the ambient, in two's complement. One unit warms a cell of
// capacity 1 by a quarter of a kelvin.
const uint kStateHeatShift = 16u;
const uint kMotionMask = 0xffffu;

// A temperature is unsigned and has 16 bits. The capacity is kMaxCapacity >> capacityShift.
const uint kMaxCapacity = 8u;
const uint kTemperatureMax = 0xffffu;
const uint kTemperaturePerKelvin = 32u;
const uint kAmbientTemperature = 293u * kTemperaturePerKelvin;

// With this bit, the rest of the low half is a pressure, modulo 2^15. A liquid at rest has one, and
// so does a bubble: an empty cell that is travelling through a liquid.
const uint kHasPressure = 0x8000u;
const uint kPressureMask = 0x7fffu;
const uint kPressurePerCell = 32u; // Of depth.

// Without it, the low half is a velocity: two components in two's complement. The functions below
// add a bias to each, so that unsigned comparisons apply. y runs down.
const uint kVelocityYShift = 7u;
const uint kBiasX = 64u;
const uint kBiasY = 128u;

SAND_FUNCTION Word getTemperature(Word state, Word capacityShift) {
    return (((state >> kStateHeatShift) << capacityShift) + kAmbientTemperature) & kTemperatureMax;
}

// The high half of the state word of a cell at `temperature`, rounded down.
SAND_FUNCTION Word encodeHeat(Word temperature, Word capacityShift) {
    return ((temperature - kAmbientTemperature) >> capacityShift) << kStateHeatShift;
}

// These two take a material's physics word and its products word, of table.h.
SAND_FUNCTION Word getCapacityShift(Word physics) {
    return (physics >> kCapacityShift) & 3u;
}

SAND_FUNCTION Word getInitialState(Word products) {
    return products & ~kMotionMask;
}

SAND_FUNCTION Word setMotion(Word state, Word motion) {
    return (state & ~kMotionMask) | motion;
}

SAND_FUNCTION Mask hasPressure(Word state) {
    return (state & kHasPressure) != 0u;
}

SAND_FUNCTION Word getVelocity(Word state) {
    return select(hasPressure(state), 0u, state & kMotionMask);
}

SAND_FUNCTION Word getVelocityX(Word velocity) {
    return (velocity & (2u * kBiasX - 1u)) ^ kBiasX;
}

SAND_FUNCTION Word getVelocityY(Word velocity) {
    return (velocity >> kVelocityYShift) ^ kBiasY;
}

SAND_FUNCTION Word packVelocity(Word x, Word y) {
    return (x | (y << kVelocityYShift)) ^ (kBiasX | (kBiasY << kVelocityYShift));
}

// What the digest hashes for a cell. It is the cell word if the state word is 0.
SAND_FUNCTION Word getDigestWord(Word cell, Word state) {
    return cell + mixBits(state);
}
