// The rule of a 2x2 block, for C++, Vulkan GLSL and GLSL ES 3.00 alike. It follows lanes.h, cell.h,
// phase.h, table.h and tree.glsl. Each lane is one block.
//
// A block's cells are x y / z w. Each tick increments the cells' age, then applies the first of
// these that fires: a reaction, a pattern, motion by density. Nothing here loops, so the cost does
// not depend on the number of materials or rules.

struct Outcome {
    Word4 cells;
    Mask fired;
    Mask canChange; // Some hash would change this block. If false, it may sleep.
};

// Each block has one random hash per tick. The top bits of its product with each of these salts are
// a separate random number.
const uint kAgeSaltX = 0x2c1b3c6du;
const uint kAgeSaltY = 0x297a2d39u;
const uint kAgeSaltZ = 0xc2b2ae3du;
const uint kAgeSaltW = 0x27d4eb2fu;
const uint kFirstPairSalt = 0x165667b1u;
const uint kSecondPairSalt = 0xed5ad4bbu;
const uint kPatternSalt = 0xac4c1b51u;
const uint kShadeSalt = 0x31848babu;
const uint kLeftSalt = 0x9e485565u;
const uint kRightSalt = 0xef1d6b47u;
const uint kFatigueSalt = 0x6c8e9cf5u;

// A liquid gains one step of fatigue per 2^7 sideways moves, so it flows about 900 cells before it
// rests.
const uint kFatigueBits = 7u;

Word getRandomBits(Word hash, uint salt, uint bits) {
    return (hash * salt) >> (32u - bits);
}

// A random integer from 0 to `bound` - 1.
Word getRandomBelow(Word hash, uint salt, Word bound) {
    return (getRandomBits(hash, salt, 16u) * bound) >> 16u;
}

// Breaks ties between left and right.
Mask isMirrored(Word hash) {
    return (hash & 1u) != 0u;
}

Word readTraits(Table table, Word cell) {
    return readTable(table, getCellMaterial(cell) + kTraitsStart);
}

// Lifetimes and reactions

Word decodeRate(Word rate) {
    return (8u + (rate & 7u)) << (rate >> 3u);
}

Word getAgeing(Word traits) {
    return (traits >> kAgeingShift) & kRateMax;
}

Word advanceAge(Word cell, Word traits, Word hash, uint salt) {
    Word ageing = getAgeing(traits);
    Word chance = decodeRate(ageing);
    Mask ages = ageing != 0u && getCellAge(cell) != kAgeMax;
    return select(ages && getRandomBits(hash, salt, kAgeingChanceBits) < chance,
                  cell + (1u << kAgeShift), cell);
}

Mask hasExpired(Word cell, Word traits) {
    return getAgeing(traits) != 0u && getCellAge(cell) == kAgeMax;
}

// `cells` are two neighbours. An expired cell reacts with the reserved end-of-lifetime id instead.
Outcome reactPair(Table table, Word2 cells, Word2 traits, Word hash, uint salt) {
    uint end = table.outside + 1u;
    Mask firstExpired = hasExpired(cells.x, traits.x);
    Word first =
        select(!firstExpired && hasExpired(cells.y, traits.y), end, getCellMaterial(cells.x));
    Word second = select(firstExpired, end, getCellMaterial(cells.y));
    Word reaction =
        readTable(table, kReactionsStart + first * (table.outside + kReservedIds) + second);

    Mask fires = getRandomBits(hash, salt, kChanceBits) < reaction >> kChanceShift;
    if (!isAnyLaneSet(fires))
        return Outcome(Word4(cells.x, cells.y, 0u, 0u), false, reaction != 0u);
    Word2 products = Word2(reaction & kMaterialMask, (reaction >> 8u) & kMaterialMask);
    Word shades = getRandomBits(hash, salt * kShadeSalt, 8u);
    cells.x = select(fires && products.x != kUnchanged, newCell(products.x, shades), cells.x);
    cells.y = select(fires && products.y != kUnchanged, newCell(products.y, shades >> 4u), cells.y);
    return Outcome(Word4(cells.x, cells.y, 0u, 0u), fires, reaction != 0u);
}

// These two put each pair side by side, in a random order. Each is its own inverse.
Word4 transposeIf(bool byColumns, Word4 block) {
    return byColumns ? Word4(block.x, block.z, block.y, block.w) : block;
}

Word4 mirrorIf(Mask mirrored, Word4 block) {
    return select(mirrored, Word4(block.y, block.x, block.w, block.z), block);
}

// Rows react in two phases and columns in the other two, so all neighbours meet once in the four.
Outcome react(Table table, Word4 cells, Word4 traits, uint tick, Word hash) {
    bool byColumns = getPhase(tick) >= 2u;
    Word4 pairs = mirrorIf(isMirrored(hash), transposeIf(byColumns, cells));
    Word4 pairTraits = mirrorIf(isMirrored(hash), transposeIf(byColumns, traits));
    Outcome first = reactPair(table, Word2(pairs.x, pairs.y), Word2(pairTraits.x, pairTraits.y),
                              hash, kFirstPairSalt);
    Outcome second = reactPair(table, Word2(pairs.z, pairs.w), Word2(pairTraits.z, pairTraits.w),
                               hash, kSecondPairSalt);
    pairs = Word4(first.cells.x, first.cells.y, second.cells.x, second.cells.y);
    return Outcome(transposeIf(byColumns, mirrorIf(isMirrored(hash), pairs)),
                   first.fired || second.fired, first.canChange || second.canChange);
}

// Patterns

// The input cell that `action` moves to `cellIndex`. `nearest` is the block permuted by XOR with
// that index.
Word selectSource(Word4 nearest, Word action, uint cellIndex) {
    Word source = action >> (kSourceBits * cellIndex);
    Word2 row =
        select((source & 2u) != 0u, Word2(nearest.z, nearest.w), Word2(nearest.x, nearest.y));
    return select((source & 1u) != 0u, row.y, row.x);
}

Word applyProduct(Word cell, Word action, Word products, Word shades, uint cellIndex) {
    Word product =
        newCell((products >> (8u * cellIndex)) & kMaterialMask, shades >> (4u * cellIndex));
    return select((action & (1u << (kCreatesShift + cellIndex))) != 0u, product, cell);
}

Outcome applyPattern(Table table, Word4 cells, Word hash) {
    bool isRandom = (table.features & kHasRandomPatterns) != 0u;
    Word root = select(isRandom && isMirrored(hash), table.mirroredRoot, table.root);
    Word actionIndex = findAction(table, root, getCellMaterial(cells.x), getCellMaterial(cells.y),
                                  getCellMaterial(cells.z), getCellMaterial(cells.w));
    Word action = readTable(table, actionIndex);
    if (isRandom && !isAnyLaneSet(action != 0u))
        return Outcome(cells, false, false);

    Word4 next = Word4(selectSource(cells, action, 0u),
                       selectSource(Word4(cells.y, cells.x, cells.w, cells.z), action, 1u),
                       selectSource(Word4(cells.z, cells.w, cells.x, cells.y), action, 2u),
                       selectSource(Word4(cells.w, cells.z, cells.y, cells.x), action, 3u));
    if (!isRandom)
        return Outcome(next, action != 0u, false);

    Word products = readTable(table, actionIndex + (table.outside + kReservedIds));
    Word shades = getRandomBits(hash, kShadeSalt, 16u);
    next = Word4(applyProduct(next.x, action, products, shades, 0u),
                 applyProduct(next.y, action, products, shades, 1u),
                 applyProduct(next.z, action, products, shades, 2u),
                 applyProduct(next.w, action, products, shades, 3u));
    Mask fires = getRandomBits(hash, kPatternSalt, kChanceBits) < action >> kChanceShift;
    return Outcome(select(fires, next, cells), fires, action != 0u && action != kIdentityAction);
}

// Motion

Word getWeight(Word traits) {
    return traits >> kWeightShift;
}

// Whether `upper` and `lower` would swap. Powders do not pass through one another.
Mask canSink(Word upper, Word lower) {
    return getWeight(lower) < getWeight(upper) && ((upper | lower) & (kFluid | kFixed)) == kFluid;
}

// The lower of two materials' chances.
Word getMinChance(Word first, Word second, Word shift, Word maxChance) {
    return min(first & (maxChance << shift), second & (maxChance << shift)) >> shift;
}

// Through anything but empty space, a move has half the chance.
Mask rollMove(Word chance, Word maxChance, Word first, Word second, Word hash, uint salt) {
    Word bound = select(min(getCellMaterial(first), getCellMaterial(second)) == 0u, maxChance,
                        maxChance << 1u);
    return getRandomBelow(hash, salt, bound) < chance;
}

Word resetFatigue(Word cell, Word traits) {
    return select((traits & kHasFatigue) != 0u, cell & ~(kAgeMax << kAgeShift), cell);
}

// Swaps an upper cell, x, with a lower one, y.
Word2 swapIf(Mask sinking, Word2 cells, Word2 traits) {
    return select(sinking, Word2(resetFatigue(cells.y, traits.y), resetFatigue(cells.x, traits.x)),
                  cells);
}

// Swaps the top row's two fluids. A cell is in a top row every second tick, in blocks that
// alternate between left and right. So a cell that has just moved continues in the same direction,
// and one that was blocked reverses: its direction needs no stored bit.
Outcome flow(Word4 cells, Word4 traits, Word hash) {
    Word chance = getMinChance(traits.x, traits.y, kFlowShift, kFlowMax);
    Mask leftHasFatigue =
        (traits.x & kHasFatigue) != 0u && getWeight(traits.x) >= getWeight(traits.y);
    Mask rightHasFatigue =
        (traits.y & kHasFatigue) != 0u && getWeight(traits.y) >= getWeight(traits.x);
    Mask isExhausted = (leftHasFatigue && getCellAge(cells.x) == kAgeMax) ||
                       (rightHasFatigue && getCellAge(cells.y) == kAgeMax);
    Mask canFlow =
        chance != 0u && getCellMaterial(cells.x) != getCellMaterial(cells.y) && !isExhausted;
    Mask fires = canFlow && getRandomBelow(hash, kLeftSalt, kFlowMax) < chance;

    Word fatigue =
        select(getRandomBits(hash, kFatigueSalt, kFatigueBits) == 0u, 1u << kAgeShift, 0u);
    Word left = select(fires, cells.y + select(rightHasFatigue, fatigue, 0u), cells.x);
    Word right = select(fires, cells.x + select(leftHasFatigue, fatigue, 0u), cells.y);
    return Outcome(Word4(left, right, cells.z, cells.w), fires, canFlow);
}

// Straight down if anything can go that way, or else down a slope, or else sideways.
Outcome move(Word4 cells, Word4 traits, Word hash) {
    // A liquid below the same liquid loses its fatigue.
    cells.z = select(getCellMaterial(cells.z) == getCellMaterial(cells.x),
                     resetFatigue(cells.z, traits.z), cells.z);
    cells.w = select(getCellMaterial(cells.w) == getCellMaterial(cells.y),
                     resetFatigue(cells.w, traits.w), cells.w);

    // A slide is a fall with the lower row mirrored. Nothing passes between two diagonal
    // non-fluids.
    Mask falls = canSink(traits.x, traits.z) || canSink(traits.y, traits.w);
    Word2 lower = select(falls, Word2(cells.z, cells.w), Word2(cells.w, cells.z));
    Word2 lowerTraits = select(falls, Word2(traits.z, traits.w), Word2(traits.w, traits.z));
    Mask leftOpen = falls || ((traits.y | traits.z) & kFluid) != 0u;
    Mask rightOpen = falls || ((traits.x | traits.w) & kFluid) != 0u;
    Word shift = select(falls, kSpeedShift, kSlideShift);
    Word maxChance = select(falls, kSpeedMax, kSlideMax);
    Word leftChance = getMinChance(traits.x, lowerTraits.x, shift, maxChance);
    Word rightChance = getMinChance(traits.y, lowerTraits.y, shift, maxChance);
    Mask leftCanSink = leftOpen && leftChance != 0u && canSink(traits.x, lowerTraits.x);
    Mask rightCanSink = rightOpen && rightChance != 0u && canSink(traits.y, lowerTraits.y);

    Mask leftSinks =
        leftCanSink && rollMove(leftChance, maxChance, cells.x, lower.x, hash, kLeftSalt);
    Mask rightSinks =
        rightCanSink && rollMove(rightChance, maxChance, cells.y, lower.y, hash, kRightSalt);
    Word2 left = swapIf(leftSinks, Word2(cells.x, lower.x), Word2(traits.x, lowerTraits.x));
    Word2 right = swapIf(rightSinks, Word2(cells.y, lower.y), Word2(traits.y, lowerTraits.y));
    lower = select(falls, Word2(left.y, right.y), Word2(right.y, left.y));

    Outcome sideways = flow(cells, traits, hash);
    Mask descends = leftCanSink || rightCanSink;
    return Outcome(select(descends, Word4(left.x, right.x, lower.x, lower.y), sideways.cells),
                   leftSinks || rightSinks || (!descends && sideways.fired),
                   descends || sideways.canChange);
}

// The whole rule

// Applies `second` only if `first` did not fire.
Outcome orElse(Outcome first, Outcome second) {
    return Outcome(select(first.fired, first.cells, second.cells), first.fired || second.fired,
                   first.canChange || (!first.fired && second.canChange));
}

// A cell keeps its bits above kCellBits as it moves. They are 0 in a new cell.
Outcome applyRules(Table table, Word4 cells, Word4 traits, uint tick, Word hash) {
    Outcome outcome = Outcome(cells, false, false);
    if ((table.features & kHasReactions) != 0u) {
        Mask hasLifetime = getAgeing(traits.x | traits.y | traits.z | traits.w) != 0u;
        if (isAnyLaneSet(hasLifetime))
            cells = Word4(advanceAge(cells.x, traits.x, hash, kAgeSaltX),
                          advanceAge(cells.y, traits.y, hash, kAgeSaltY),
                          advanceAge(cells.z, traits.z, hash, kAgeSaltZ),
                          advanceAge(cells.w, traits.w, hash, kAgeSaltW));
        outcome = react(table, cells, traits, tick, hash);
        outcome.canChange = outcome.canChange || hasLifetime;
    }
    if ((table.features & kHasPatterns) != 0u)
        outcome = orElse(outcome, applyPattern(table, cells, hash));
    if ((table.features & kHasMotion) != 0u)
        outcome = orElse(outcome, move(cells, traits, hash));
    return outcome;
}

// For a set that does not use state words.
Outcome stepBlock(Table table, Word4 cells, uint tick, Word hash) {
    return applyRules(table, cells,
                      Word4(readTraits(table, cells.x), readTraits(table, cells.y),
                            readTraits(table, cells.z), readTraits(table, cells.w)),
                      tick, hash);
}
