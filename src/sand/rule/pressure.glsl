// Pressure in liquids. It follows particle.glsl.
//
// Each cell of resting liquid holds a sample of the pressure. Two neighbours nearly swap theirs,
// adjusted for depth, so a sample travels at a constant speed and mixes slowly: news of a surface's
// level crosses a vessel in a time that is linear in its size, where averaging would be quadratic.
// A surface resets each sample that disagrees with its level. If the sample was too high, the cell
// may step into the air, which takes its place as a bubble. A bubble travels against the high
// samples to the surface that sent them, and so moves one cell of liquid from there to here.
//
// Samples rest only where they all agree, so no error accumulates along a pipe. A bubble carries
// any pressure, including a negative one, so it does not break a siphon.

const uint kMixingSalt = 0x3c6ef373u;
const uint kBubbleSalt = 0xa54ff53bu;

// An exchange mixes 1 / 2^6 of the two samples.
const uint kMixingBits = 6u;

// Samples that differ by 1 cannot mix. With a chance of 1 / 2^4 they both become the higher one, or
// both the lower. That choice lasts for an epoch of 2^12 ticks, which lets a pool or a long pipe
// converge, and has no bias over many epochs, which lets a small difference cross any distance.
const uint kMergeBits = 4u;
const uint kEpochBits = 12u;

// A surface accepts pressures from 0 to kMaxSurfacePressure, so that two rows of one pool can
// agree.
const uint kMaxSurfacePressure = kPressurePerCell * 3u / 2u;
const uint kSurfaceMargin = kPressurePerCell / 4u;

// A surface cell always steps out at a pressure of 2^kOutflowBits, and below that in proportion.
const uint kOutflowBits = 7u;

// From this pressure on, it leaves with a velocity: 2 for each cell of depth.
const uint kJetPressure = 8u * kPressurePerCell;
const uint kJetSpeedShift = 4u;

// Without a current a bubble rises. Beside a solid it does so once in 2^4 exchanges, so that a weak
// current can carry it down a tube.
const uint kWallRiseBits = 4u;

// Along a ceiling or a floor it turns into air once in 2^8 exchanges, unless its pressure is
// negative. The liquid then steps into that air, and so starts a current that carries it out.
const uint kBubbleLifeBits = 8u;

// Added to a difference of pressures, so that unsigned comparisons apply.
const uint kPressureBias = (kPressureMask + 1u) / 2u;

Mask isEmpty(Particle particle) {
    return particle.cell == 0u;
}

// Empty, and not a bubble. Any other gas holds a liquid back, as a solid does.
Mask isAir(Particle particle) {
    return isEmpty(particle) && !hasPressure(particle.state);
}

Mask isBubble(Particle particle) {
    return isEmpty(particle) && hasPressure(particle.state);
}

// Liquid without a velocity, or a bubble. The liquid may have no sample yet.
Mask carriesPressure(Particle particle) {
    return ((particle.physics & kLevels) != 0u && getVelocity(particle.state) == 0u) ||
           isBubble(particle);
}

Word setPressure(Word state, Word pressure) {
    return setMotion(state, kHasPressure | (pressure & kPressureMask));
}

bool mergesUpwards(uint tick) {
    uint epoch = tick >> kEpochBits;
    return (epoch * epoch * kMixingSalt) >> 31u != 0u;
}

// Moves a bubble towards the higher of two samples, or else upwards. The samples stay in their
// positions.
Pair moveBubble(Pair pair, Mask applies, Word excess, Word2 sideTraits, bool byColumns, Word hash,
                uint salt) {
    Word random = getRandomBits(hash, salt * kBubbleSalt, kBubbleLifeBits);
    Mask isCalm = applies && excess == kPressureBias;
    Mask canRise = isCalm && byColumns && !isEmpty(pair.first);
    Mask isBesideSolid = ((sideTraits.x | sideTraits.y) & kFixed) != 0u;
    Mask rises = canRise && (!isBesideSolid || random < (1u << (kBubbleLifeBits - kWallRiseBits)));
    Mask follows = (excess < kPressureBias && !isEmpty(pair.first)) ||
                   (kPressureBias < excess && !isEmpty(pair.second));
    Mask canOpen =
        isCalm && !byColumns && isBesideSolid && (pair.first.state & kPressureBias) == 0u;
    Mask opens = canOpen && random == 0u;
    Pair next = swapPairIf(rises || (applies && follows), pair);
    next.first.state = setMotion(
        next.first.state, select(opens && isEmpty(next.first), 0u, pair.first.state & kMotionMask));
    next.second.state = setMotion(next.second.state, select(opens && isEmpty(next.second), 0u,
                                                            pair.second.state & kMotionMask));
    next.canChange = next.canChange || canRise || canOpen;
    return next;
}

// For two cells that carry pressure.
Pair exchangePressure(Pair pair, Mask applies, Word2 sideTraits, bool byColumns, uint tick,
                      Word hash, uint salt) {
    uint depth = byColumns ? kPressurePerCell : 0u;
    Mask firstHas = hasPressure(pair.first.state);
    Mask secondHas = hasPressure(pair.second.state);
    Word first = select(firstHas, pair.first.state, pair.second.state - depth);
    Word second = select(secondHas, pair.second.state, pair.first.state + depth);
    Word excess = (second - first + (kPressureBias - depth)) & kPressureMask;
    Word distance = getDistance(excess, kPressureBias);
    Word random = getRandomBits(hash, salt * kMixingSalt, kMixingBits);
    Word transfer = distance - select(distance == 1u, 0u, (distance + random) >> kMixingBits);
    Mask firstIsHigher = excess < kPressureBias;
    Word gain = select(firstIsHigher, 0u - transfer, transfer);
    Mask merges = distance == 1u && random < (1u << (kMixingBits - kMergeBits));
    Mask firstPrevails = mergesUpwards(tick) ? firstIsHigher : !firstIsHigher;
    first = first + select(merges && firstPrevails, 0u, gain);
    second = second - select(merges && !firstPrevails, 0u, gain);
    applies = applies && (firstHas || secondHas);
    pair.first.state = select(applies, setPressure(pair.first.state, first), pair.first.state);
    pair.second.state = select(applies, setPressure(pair.second.state, second), pair.second.state);

    Mask hasBubble = applies && (isEmpty(pair.first) || isEmpty(pair.second));
    if (!isAnyLaneSet(hasBubble))
        return pair;
    return moveBubble(pair, hasBubble, excess, sideTraits, byColumns, hash, salt);
}

// The velocity of a cell that leaves a surface at `pressure`: upwards, leftwards or rightwards.
Word getJetVelocity(Word pressure, bool isUpwards, Mask isRightwards) {
    Word speed = min(pressure >> kJetSpeedShift, kBiasY - 1u);
    if (isUpwards)
        return packVelocity(kBiasX, kBiasY - speed);
    return packVelocity(select(isRightwards, kBiasX + (speed >> 1u), kBiasX - (speed >> 1u)),
                        kBiasY);
}

// For a cell that carries pressure and the air beside or above it. `sideTraits` are those of
// the block's other pair.
Pair updateSurface(Pair pair, Mask applies, Word2 sideTraits, bool byColumns, Word hash,
                   uint salt) {
    Mask airIsSecond = applies && isAir(pair.second);
    Pair ordered = swapPairIf(airIsSecond, pair);
    Particle air = ordered.first;
    Particle liquid = ordered.second;

    Word pressure = liquid.state & kPressureMask;
    Mask isUnset = !hasPressure(liquid.state);
    Mask isLow = applies && !isUnset && pressure >= kPressureBias;
    Mask isHigh = applies && !isUnset && !isLow && kMaxSurfacePressure < pressure;
    Word reset = select(isHigh, kMaxSurfacePressure - kSurfaceMargin, kSurfaceMargin);
    Word state = select(isUnset || isLow || isHigh, setPressure(liquid.state, reset), liquid.state);
    liquid.state =
        select(applies, select(isEmpty(liquid), setMotion(state, 0u), state), liquid.state);
    // A cell that lies above the level of its pool does not rest.
    liquid.cell = select(isLow, resetFatigue(liquid.cell, liquid.traits), liquid.cell);

    // A sideways step needs a floor or a ceiling, or a tall face would advance without falling.
    Mask isGuided = byColumns || (select(airIsSecond, sideTraits.y, sideTraits.x) & kFixed) != 0u;
    Word chance = min(pressure, 1u << kOutflowBits) * ((liquid.traits >> kFlowShift) & kFlowMax);
    Mask stepsOut = isHigh && isGuided && !isEmpty(liquid) &&
                    getRandomBelow(hash, salt, kFlowMax << kOutflowBits) < chance;
    // Likewise a jet needs a solid beside it, or it would stand against a face as a wall of liquid.
    Mask isJet = hasMomentum(liquid) && pressure >= kJetPressure &&
                 (select(airIsSecond, sideTraits.x, sideTraits.y) & kFixed) != 0u;
    Word velocity = select(isJet, getJetVelocity(pressure, byColumns, airIsSecond), 0u);
    air.state = select(stepsOut, setPressure(air.state, reset), air.state);
    liquid.state = select(stepsOut, setMotion(liquid.state, velocity), liquid.state);
    return swapPairIf((airIsSecond && !stepsOut) || (!airIsSecond && stepsOut),
                      Pair(air, liquid, pair.canChange));
}

Pair applyPressure(Pair pair, Word2 sideTraits, bool byColumns, uint tick, Word hash, uint salt) {
    Mask firstCarries = carriesPressure(pair.first);
    Mask secondCarries = carriesPressure(pair.second);
    // Liquid above air is about to fall, and is no surface.
    Mask isSurface = (isAir(pair.first) && secondCarries) ||
                     (firstCarries && isAir(pair.second) && (!byColumns || isEmpty(pair.first)));
    if (isAnyLaneSet(firstCarries && secondCarries))
        pair = exchangePressure(pair, firstCarries && secondCarries, sideTraits, byColumns, tick,
                                hash, salt);
    if (isAnyLaneSet(isSurface))
        pair = updateSurface(pair, isSurface, sideTraits, byColumns, hash, salt);
    if (byColumns) {
        // A bubble below a powder or a gas becomes air, or it would block that cell.
        Mask opens = isBubble(pair.second) && !isEmpty(pair.first) &&
                     ((pair.first.traits & kFixed) | (pair.first.physics & kLevels)) == 0u;
        pair.second.state = select(opens, setMotion(pair.second.state, 0u), pair.second.state);
    }
    return pair;
}
