// Gravity, flight, collisions and splashes. It follows pressure.glsl.
//
// A speed is the chance of a step into open gas. Every step swaps two cells that share an edge, so
// nothing is lost and nothing passes a wall. The steps of a fall are those of block.glsl, at a
// chance that limitTraits lowers.

const uint kBounceSalt = 0x510e527fu;
const uint kPushSalt = 0x9b05688du;

const uint kMaxVelocityY = 2u * kBiasY - 1u;
const uint kHardLanding = 32u; // The least speed at which a cell bounces or plunges.

// The speed that a throw loses in each cell that it passes through, upwards and sideways.
const uint kThrowLoss = 2u;
const uint kSidewaysThrowLoss = 6u;
const uint kMinSidewaysThrow = 56u;

// The chance of a step down, of kSpeedMax, is this plus a quarter of the speed.
const uint kInitialFallChance = 14u;

Word getParticleVelocity(Particle particle) {
    return select(hasMomentum(particle), getVelocity(particle.state), 0u);
}

// A cell at rest keeps its pressure.
Word setVelocity(Particle particle, Word x, Word y) {
    Word velocity = packVelocity(x, y);
    return select(velocity == getParticleVelocity(particle), particle.state,
                  setMotion(particle.state, velocity));
}

// A random velocity whose upward and sideways speeds are each between half of `speed` and all of
// it.
Word getSplashVelocity(Word speed, Word hash, uint salt) {
    Word sideways = min(speed - getRandomBelow(hash, salt * kBounceSalt, speed >> 1u), kBiasX - 1u);
    Mask isLeftwards = getRandomBits(hash, salt * kPushSalt, 1u) != 0u;
    return packVelocity(select(isLeftwards, kBiasX - sideways, kBiasX + sideways),
                        kBiasY - speed + getRandomBelow(hash, salt, speed >> 1u));
}

// The mean of two biased components, rounded towards rest.
Word getMeanVelocity(Word first, Word second, uint bias) {
    Word sum = first + second;
    return select(sum < 2u * bias, sum + 1u, sum) >> 1u;
}

// The upper cell accelerates, follows a falling cell, or lands. It must not be rising.
Pair fall(Pair column, Mask applies, Word hash, uint salt) {
    Word velocity = getParticleVelocity(column.first);
    Word x = getVelocityX(velocity);
    Word y = getVelocityY(velocity);
    Word lowerY = getVelocityY(getParticleVelocity(column.second));
    Mask sinks = canSink(column.first.traits, column.second.traits);
    Mask isFree = sinks && isOpenGas(column.second);
    Mask lands = applies && !isFree && lowerY == kBiasY;
    Word next = setVelocity(column.first, select(lands, getMeanVelocity(x, kBiasX, kBiasX), x),
                            select(isFree, min(y + 1u, kMaxVelocityY), lowerY));
    column.first.state = select(applies, next, column.first.state);

    Mask isHard = lands && y >= kBiasY + kHardLanding;
    if (!isAnyLaneSet(isHard))
        return column;
    // A cell that plunges into a liquid keeps half of its speed, and the liquid splashes.
    Mask plunges = isHard && sinks && hasMomentum(column.second);
    column.first.state =
        select(plunges, setMotion(next, packVelocity(x, getMeanVelocity(y, kBiasY, kBiasY))),
               column.first.state);
    column = swapPairIf(plunges, column);
    Word bounce = (column.first.physics >> kBounceShift) & kFractionMax;
    Word splash = getSplashVelocity(((y - kBiasY) * bounce) >> kFractionBits, hash, salt);
    column.first.state = select(isHard, setMotion(column.first.state, splash), column.first.state);
    return column;
}

// The lower cell is rising. It slows, and steps up, stops at a solid, collides with a falling cell,
// or passes its velocity on, so that a throw lifts all that lies above it.
Pair rise(Pair column, Mask applies, Word hash, uint salt) {
    Word velocity = getParticleVelocity(column.second);
    Word x = getVelocityX(velocity);
    Word y = getVelocityY(velocity);
    Word upperVelocity = getParticleVelocity(column.first);
    Word upperY = getVelocityY(upperVelocity);
    Mask isFree = isOpenGas(column.first);
    Mask hits = applies && hasMomentum(column.first);
    Mask collides = hits && kBiasY < upperY;
    Mask lifts = hits && !collides && y + kThrowLoss < upperY;
    Word mean = getMeanVelocity(y, upperY, kBiasY);

    Word upperState = setVelocity(column.first, select(collides, getVelocityX(upperVelocity), x),
                                  select(collides, mean, y + kThrowLoss));
    Word lowerY = select(collides, mean, select(isFree || hits, y + 1u, kBiasY));
    column.first.state = select(collides || lifts, upperState, column.first.state);
    column.second.state = select(applies, setMotion(column.second.state, packVelocity(x, lowerY)),
                                 column.second.state);
    return swapPairIf(applies && isFree && getRandomBelow(hash, salt, kBiasY) < kBiasY - y, column);
}

Pair moveColumn(Pair column, Word hash, uint salt) {
    Mask lowerRises = getVelocityY(getParticleVelocity(column.second)) < kBiasY;
    Mask upperFalls = hasMomentum(column.first) && !lowerRises &&
                      getVelocityY(getParticleVelocity(column.first)) >= kBiasY;
    if (isAnyLaneSet(upperFalls))
        column = fall(column, upperFalls, hash, salt);
    if (isAnyLaneSet(lowerRises))
        column = rise(column, lowerRises, hash, salt);
    return column;
}

// The state of a cell after `other` has struck it from the side. Two cells with momentum exchange
// their sideways velocities. A rising cell keeps its own beside one that rests, and lifts that one
// if it is fast, which widens a crater.
Word collideSideways(Particle particle, Particle other) {
    Word velocity = getParticleVelocity(particle);
    Word otherVelocity = getParticleVelocity(other);
    Word otherY = getVelocityY(otherVelocity);
    Mask isLifted = velocity == 0u && otherY < kBiasY - kMinSidewaysThrow;
    Mask isRising = getVelocityY(velocity) < kBiasY;
    Word x = getVelocityX(select(isRising && otherVelocity == 0u, velocity, otherVelocity));
    Word y = select(isLifted, otherY + kSidewaysThrowLoss, getVelocityY(velocity));
    return select(hasMomentum(particle), setVelocity(particle, x, y), particle.state);
}

// A cell that heads for the other steps into open gas, or collides.
Pair moveRow(Pair row, Word hash, uint salt) {
    Word leftX = getVelocityX(getParticleVelocity(row.first));
    Word rightX = getVelocityX(getParticleVelocity(row.second));
    Mask approach = rightX < leftX;
    if (!isAnyLaneSet(approach))
        return row;
    Mask isFree = approach && (isOpenGas(row.first) || isOpenGas(row.second));
    Mask collides = approach && !isFree;
    Word left = collideSideways(row.first, row.second);
    Word right = collideSideways(row.second, row.first);
    row.first.state = select(collides, left, row.first.state);
    row.second.state = select(collides, right, row.second.state);
    row.canChange = row.canChange || isFree;
    return swapPairIf(isFree && getRandomBelow(hash, salt, kBiasX) < leftX - rightX, row);
}

// A cell with a push throws its neighbour upwards, and away from itself if they share a row.
Pair applyPush(Pair pair, bool byColumns, Word hash, uint salt) {
    Word firstPush = (pair.first.physics >> kPushShift) & kFractionMax;
    Word secondPush = (pair.second.physics >> kPushShift) & kFractionMax;
    Mask throwsFirst = secondPush != 0u && hasMomentum(pair.first);
    Mask throwsSecond = firstPush != 0u && hasMomentum(pair.second) && !throwsFirst;
    if (!isAnyLaneSet(throwsFirst || throwsSecond))
        return pair;
    Word speed = select(throwsFirst, secondPush, firstPush) * (kBiasY >> kFractionBits);
    Word sideways = (speed >> 1u) - getRandomBelow(hash, salt * kPushSalt, speed >> 2u);
    Mask isLeftwards = byColumns ? getRandomBits(hash, salt, 1u) != 0u : throwsFirst;
    Word velocity =
        packVelocity(select(isLeftwards, kBiasX - sideways, kBiasX + sideways),
                     kBiasY - speed + getRandomBelow(hash, salt * kBounceSalt, speed >> 2u));
    pair.first.state = select(throwsFirst, setMotion(pair.first.state, velocity), pair.first.state);
    pair.second.state =
        select(throwsSecond, setMotion(pair.second.state, velocity), pair.second.state);
    pair.canChange = pair.canChange || throwsFirst || throwsSecond;
    return pair;
}

// The traits by which block.glsl moves a cell: a bubble or a rising cell is fixed, and a cell that
// has only begun to fall is slow.
Word limitTraits(Particle particle) {
    Word y = getVelocityY(getParticleVelocity(particle));
    Word speed = particle.traits & (kSpeedMax << kSpeedShift);
    Word limit = (kInitialFallChance + ((y - kBiasY) >> 2u)) << kSpeedShift;
    Word traits = particle.traits - select(kBiasY < y, speed - min(speed, limit), 0u);
    return select(y < kBiasY || isBubble(particle), (traits & (kRateMax << kAgeingShift)) | kFixed,
                  traits);
}
