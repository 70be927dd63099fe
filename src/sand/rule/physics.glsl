// The rule of a 2x2 block whose cells have state words, for C++, Vulkan GLSL and GLSL ES 3.00. It
// follows heat.glsl, pressure.glsl and momentum.glsl.
//
// Heat, pressure and momentum apply first, and then the rule of block.glsl. The two rows of a block
// interact in two phases and its columns in the other two, as in reactions; gravity acts in all.

struct Block {
    Particle x;
    Particle y;
    Particle z;
    Particle w;
    Mask canChange;
};

struct StateOutcome {
    Word4 cells;
    Word4 states;
    Mask canChange;
};

const uint kFirstStateSalt = 0x1f83d9abu;
const uint kSecondStateSalt = 0x5be0cd19u;
const uint kLeftColumnSalt = 0xcbbb9d5du;
const uint kRightColumnSalt = 0x629a292bu;
const uint kLevelFatigueSalt = 0x9159015bu;

// Pressure levels a liquid, so it needs only about 50 sideways moves before it rests.
const uint kLevelFatigueBits = 3u;

// While block.glsl runs, a cell word holds its index in the block. A new cell lacks kHasOrigin.
const uint kOriginShift = 16u;
const uint kHasOrigin = 4u << kOriginShift;

// Swaps y and z, so that x y and z w are the columns. It is its own inverse.
Block transposeBlockIf(bool byColumns, Block block) {
    if (byColumns)
        return Block(block.x, block.z, block.y, block.w, block.canChange);
    return block;
}

Block joinPairs(Pair first, Pair second) {
    return Block(first.first, first.second, second.first, second.second,
                 first.canChange || second.canChange);
}

Block applyHeat(Table table, Block block, bool byColumns, Word hash) {
    Word states = block.x.state | block.y.state | block.z.state | block.w.state;
    Word topPhysics = block.x.physics | block.y.physics;
    if (!isAnyLaneSet(((states >> kStateHeatShift) | (topPhysics & kChangesAtAmbient)) != 0u))
        return block;
    block = transposeBlockIf(byColumns, block);
    block =
        joinPairs(conduct(Pair(block.x, block.y, false)), conduct(Pair(block.z, block.w, false)));
    block = transposeBlockIf(byColumns, block);
    return Block(updateTemperature(table, block.x, hash, kCoolingSalt * kFirstStateSalt),
                 updateTemperature(table, block.y, hash, kCoolingSalt * kSecondStateSalt), block.z,
                 block.w, canCool(block.x) || canCool(block.y));
}

Pair movePair(uint features, Pair pair, Word2 sideTraits, bool byColumns, uint tick, Word hash,
              uint salt) {
    if ((features & kUsesPressure) != 0u)
        pair = applyPressure(pair, sideTraits, byColumns, tick, hash, salt);
    if ((features & kUsesMomentum) != 0u) {
        pair = applyPush(pair, byColumns, hash, salt * kLeftColumnSalt);
        if (!byColumns)
            pair = moveRow(pair, hash, salt * kRightColumnSalt);
    }
    return pair;
}

Block applyDynamics(uint features, Block block, bool byColumns, uint tick, Word hash) {
    Word physics = block.x.physics | block.y.physics | block.z.physics | block.w.physics;
    Word states = block.x.state | block.y.state | block.z.state | block.w.state;
    if (!isAnyLaneSet(((physics & (kLevels | kHasMomentum)) | (states & kHasPressure)) != 0u))
        return block;
    block = transposeBlockIf(byColumns, block);
    block = joinPairs(
        movePair(features, Pair(block.x, block.y, block.canChange),
                 Word2(block.z.traits, block.w.traits), byColumns, tick, hash, kFirstStateSalt),
        movePair(features, Pair(block.z, block.w, false), Word2(block.x.traits, block.y.traits),
                 byColumns, tick, hash, kSecondStateSalt));
    if ((features & kUsesMomentum) == 0u)
        return transposeBlockIf(byColumns, block);
    block = transposeBlockIf(!byColumns, block);
    block = joinPairs(moveColumn(Pair(block.x, block.y, block.canChange), hash, kLeftColumnSalt),
                      moveColumn(Pair(block.z, block.w, false), hash, kRightColumnSalt));
    return transposeBlockIf(true, block);
}

Word addOrigin(Particle particle, uint cellIndex) {
    return particle.cell | (kHasOrigin | (cellIndex << kOriginShift));
}

// The cell word and the state word at `cellIndex` after block.glsl, from the `states` before it.
Word2 finishCell(Table table, Word cell, Word4 states, uint cellIndex, Word levels, Word hash) {
    Mask isNew = cell < kHasOrigin;
    Word origin = select(isNew, cellIndex, (cell >> kOriginShift) & 3u);
    Word state = selectSource(states, origin, 0u);
    cell = cell & kCellBits;
    // A sample of the pressure is valid only at its depth.
    Word moves = origin ^ cellIndex;
    state = select(moves >= 2u && hasPressure(state), setMotion(state, 0u), state);
    Mask tires = moves == 1u && ((levels >> origin) & 1u) != 0u && getCellAge(cell) != kAgeMax &&
                 getRandomBits(hash, kLevelFatigueSalt, kLevelFatigueBits) == 0u;
    if (isAnyLaneSet(isNew))
        state = select(isNew, getProductState(table, cell, state), state);
    return Word2(cell + select(tires, 1u << kAgeShift, 0u), state);
}

// Bit `cellIndex` is set for a liquid that has both pressure and fatigue.
Word getLevelBit(Particle particle, uint cellIndex) {
    return select((particle.physics & kLevels) != 0u && (particle.traits & kHasFatigue) != 0u,
                  1u << cellIndex, 0u);
}

// False inside a body of one material, where heat and pressure keep most awake blocks awake.
Mask needsRules(Block block) {
    Word cell = block.x.cell;
    Word differences = (cell ^ block.y.cell) | (cell ^ block.z.cell) | (cell ^ block.w.cell);
    Word ages = (block.z.cell | block.w.cell) >> kAgeShift;
    return (getCellMaterial(differences) | ages |
            (kIsInertInBulk & (block.x.physics ^ kIsInertInBulk))) != 0u;
}

StateOutcome stepStateBlock(Table table, Word4 cells, Word4 states, uint tick, Word hash) {
    bool byColumns = getPhase(tick) >= 2u;
    Block block = Block(
        readParticle(table, cells.x, states.x), readParticle(table, cells.y, states.y),
        readParticle(table, cells.z, states.z), readParticle(table, cells.w, states.w), false);
    if ((table.features & kUsesHeat) != 0u)
        block = applyHeat(table, block, byColumns, hash);
    if ((table.features & (kUsesPressure | kUsesMomentum)) != 0u)
        block = applyDynamics(table.features, block, byColumns, tick, hash);

    cells = Word4(block.x.cell, block.y.cell, block.z.cell, block.w.cell);
    states = Word4(block.x.state, block.y.state, block.z.state, block.w.state);
    if (!isAnyLaneSet(needsRules(block)))
        return StateOutcome(cells, states, block.canChange);

    Outcome outcome = applyRules(table,
                                 Word4(addOrigin(block.x, 0u), addOrigin(block.y, 1u),
                                       addOrigin(block.z, 2u), addOrigin(block.w, 3u)),
                                 Word4(limitTraits(block.x), limitTraits(block.y),
                                       limitTraits(block.z), limitTraits(block.w)),
                                 tick, hash);
    cells = Word4(outcome.cells.x & kCellBits, outcome.cells.y & kCellBits,
                  outcome.cells.z & kCellBits, outcome.cells.w & kCellBits);
    Mask canChange = block.canChange || outcome.canChange;
    if (!isAnyLaneSet(outcome.fired))
        return StateOutcome(cells, states, canChange);

    Word levels = getLevelBit(block.x, 0u) | getLevelBit(block.y, 1u) | getLevelBit(block.z, 2u) |
                  getLevelBit(block.w, 3u);
    Word2 x = finishCell(table, outcome.cells.x, states, 0u, levels, hash);
    Word2 y = finishCell(table, outcome.cells.y, states, 1u, levels, hash);
    Word2 z = finishCell(table, outcome.cells.z, states, 2u, levels, hash);
    Word2 w = finishCell(table, outcome.cells.w, states, 3u, levels, hash);
    return StateOutcome(Word4(x.x, y.x, z.x, w.x), Word4(x.y, y.y, z.y, w.y), canChange);
}
