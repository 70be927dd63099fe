// Random numbers for a run. They depend only on the position, the tick and the seed, so a cell can
// compute the direction in which its neighbour's smoke moves.

// `indices` holds a cell index in each pair of lanes.
Lanes hashLanes(Lanes indices, uint salt) {
    return scramble(indices ^ (push.hashKey ^ salt));
}

// Cells that share a hash are grouped by world position, so a run starts this far into a group
// of 8.
uint getOctetPhase() {
    return getFirstRunIndex() % 8u;
}

// A 32-bit number for each cell of a run.
struct RandomWords {
    Lanes even;
    Lanes odd;
};

Lanes getLowHalves(RandomWords random) {
    return (random.even & 0xffffu) | (random.odd << 16u);
}

Lanes getHighHalves(RandomWords random) {
    return (random.even >> 16u) | (random.odd & 0xffff0000u);
}

RandomWords getFireRandom(RunStart start) {
    return RandomWords(hashLanes(getEvenIndices(start), 0u),
                       hashLanes(getEvenIndices(start) + 1u, 0u));
}

RandomWords rehash(RandomWords random) {
    return RandomWords(scramble(random.even ^ kContactSalt), scramble(random.odd ^ kContactSalt));
}

// A word has a nibble for each of eight cells: the even cells' in its low half, the odd cells' in
// its high half. Returns that of the eight cells from cell `phase` of `first`, which `second`
// follows.
Uints shiftOctet(Uints first, Uints second, uint phase) {
    Uints evens = (first & 0xffffu) | (second << 16u);
    Uints odds = (first >> 16u) | (second & 0xffff0000u);
    bool isOdd = phase % 2u != 0u;
    Uints low = (isOdd ? odds : evens) >> (4u * (phase / 2u));
    Uints high = (isOdd ? evens : odds) >> (4u * ((phase + 1u) / 2u));
    return (low & 0xffffu) | (high << 16u);
}

// The high nibbles of the 8-bit random values that select a direction, for the eight cells from
// each of `indices`. One hash serves eight cells.
Uints getDirectionNibbles(Uints indices) {
    uint key = push.hashKey ^ kDirectionSalt;
    uint phase = getOctetPhase();
    Uints nibbles = scramble((indices - phase) ^ key);
    if (phase != 0u)
        nibbles = shiftOctet(nibbles, scramble((indices + (8u - phase)) ^ key), phase);
    return nibbles;
}

Bytes getDirectionRandom(RunStart start) {
    return unpackNibbles(getDirectionNibbles(getOctetIndices(start)));
}

// Their low nibble, shared by the whole grid for a tick. It dithers the probabilities over time.
uint sharedLowNibble = hashCell(~push.hashKey, 0u, kDirectionSalt) & 15u;

// A predicate: the direction's random value is at least the threshold in rule slot `slot`.
Bytes reachesThreshold(Bytes random, uint slot) {
    return isAtLeast(random, splatBytes((getRule(slot) + 15u - sharedLowNibble) / 16u));
}

// 0 to 32,767. One hash serves two cells.
Lanes getFineRandom(RunStart start, uint salt) {
    uint phase = getOctetPhase() % 2u;
    Lanes indices = getEvenIndices(start) - phase;
    Lanes random = hashLanes(indices, salt);
    if (phase != 0u)
        random = (random >> 16u) | (hashLanes(indices + 2u, salt) << 16u);
    return random & splatLanes(0x7fffu);
}

// Predicates that are true with the probability in rule slot `slot`. They test opposite ends of the
// range, so one random value can decide two events.
Bytes passesLowChance(Lanes random, uint slot) {
    return extractByte(splatLanes(0x7fffu + getRule(slot)) - random, 8u);
}

Bytes passesHighChance(Lanes random, uint slot) {
    return extractByte(splatLanes(getRule(slot)) + random, 8u);
}
