// The 64-bit counters that a tick reports.
#ifndef WILDFIRE_FOREST_COUNTERS_GLSL
#define WILDFIRE_FOREST_COUNTERS_GLSL

void addToCounter(uint counter, uint low, uint high) {
    uint word = kCountersOffset + counter * kCounterWords + gl_LocalInvocationIndex % kStripeCount;
    if (low != 0u && atomicAdd(work[word], low) > ~low)
        ++high;
    if (high != 0u)
        atomicAdd(work[word + kStripeCount], high);
}

void incrementIf(uint counter, bool condition) {
    addToCounter(counter, uint(condition), 0u);
}

// The low and the high word of a mass in fixed point.
uvec2 toMassWords(float kilograms) {
    const float kWordRange = 4294967296.0;
    float scaled = roundEven(max(kilograms, 0.0) * kMassScale);
    float high = floor(scaled / kWordRange);
    return uvec2(scaled - high * kWordRange, high);
}

void addMass(uint counter, float kilograms) {
    uvec2 words = toMassWords(kilograms);
    addToCounter(counter, words.x, words.y);
}

// Adds the two's complement.
void subtractMass(uint counter, float kilograms) {
    uvec2 words = toMassWords(kilograms);
    addToCounter(counter, -words.x, ~words.y + uint(words.x == 0u));
}

#endif
