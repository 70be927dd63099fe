// The channels of the visual field, and the sums from which regions are found. Include this after
// cell.glsl. Each 32-bit word of a Uints belongs to one block.

// Scales a field to 0 to kChannelMax, rounding down.
Bytes scaleField(Words words, uint shift, uint maxValue) {
    Bytes values = unpackField(words, shift, maxValue);
    if (kChannelMax % maxValue == 0u)
        return values * (kChannelMax / maxValue);
    return multiplyShift(values, divideUp(kChannelMax << 8u, maxValue), 8u);
}

Bytes getFireChannel(Words cells) {
    return toMask(isBurning(cells)) & scaleField(cells, kHeatShift, kHeatMax);
}

Bytes getSmokeChannel(Words words) {
    return scaleField(words, kSmokeShift, kGasMax);
}

// A comparison takes only seven bits. That is enough: unequal channel values differ by at least 2.
Bytes maxChannels(Bytes a, Bytes b) {
    return select(toMask(isLess(extractField(a, 1u, 127u), extractField(b, 1u, 127u))), b, a);
}

// The members of VisualTexel.
struct Channels {
    Bytes fire;
    Bytes smoke;
    Bytes ash;
    Bytes visibility;
};

Channels getChannels(Words cells, Words words) {
    Bytes smoke = getSmokeChannel(words);
    Bytes ash = scaleField(words, kAshShift, kAshMax);
    Bytes heat = scaleField(cells, kHeatShift, kHeatMax);
    return Channels(getFireChannel(cells), smoke, ash, maxChannels(heat, maxChannels(smoke, ash)));
}

// The members of EffectTexel, in the same order.
Channels getEffectChannels(Words cells, Words words) {
    CellFields cell = unpackCells(cells);
    Bytes airHeat = ~toMask(isTerrain(cells)) & scaleField(cells, kHeatShift, kHeatMax);
    Bytes emberMask = toMask(isNonZero(cell.flammability));
    Bytes flameMask = toMask(isAtLeast(cell.heat, splatBytes(kMinAirFlameHeat))) & ~emberMask;
    return Channels(airHeat & flameMask, scaleField(words, kSteamShift, kGasMax),
                    maxChannels(scaleField(words, kSmokeContaminationShift, kContaminationMax),
                                scaleField(words, kAshContaminationShift, kContaminationMax)),
                    airHeat & emberMask);
}

// Sums over rows of a block, kept apart by column.
struct ColumnSums {
    Uints cells;       // A byte for each column.
    Uints slices;      // A byte for each column: a bit for each occupied y, and then for each z.
    Uints evenWeights; // Sixteen bits for each of columns 0 and 2.
    Uints oddWeights;
    Uints momentsY; // Sixteen bits for each pair of columns.
    Uints momentsZ;
};

// `intensities` has a byte for each cell of the block's row at `y` and `z`.
void addBlockRow(INOUT(ColumnSums) sums, Uints intensities, uint y, uint z) {
    Uints flags = ((((intensities & 0x7f7f7f7fu) + 0x7f7f7f7fu) | intensities) >> 7u) & 0x01010101u;
    Uints even = intensities & 0x00ff00ffu;
    Uints odd = (intensities >> 8u) & 0x00ff00ffu;
    sums.cells += flags;
    sums.slices |= (flags << y) | (flags << (kBlockSide + z));
    sums.evenWeights += even;
    sums.oddWeights += odd;
    sums.momentsY += (even + odd) * y;
    sums.momentsZ += (even + odd) * z;
}

Uints addHalves(Uints pairs) {
    return (pairs + (pairs >> 16u)) & 0xffffu;
}

// The members of BlockSums but `tile`.
struct BlockTotals {
    Uints cellsAndSlices;
    Uints weightAndMomentX;
    Uints momentsYAndZ;
};

BlockTotals addColumns(ColumnSums sums) {
    Uints columnFlags = ((sums.cells + 0x7f7f7f7fu) >> 7u) & 0x01010101u;
    Uints slicesX = (columnFlags * 0x01020408u) >> 24u;
    Uints slicePairs = sums.slices | (sums.slices >> 16u);
    Uints slicesYAndZ = (slicePairs | (slicePairs >> 8u)) & 0xffu;
    Uints slices = slicesX | (slicesYAndZ << kBlockSide);
    Uints weights = sums.evenWeights + sums.oddWeights;
    Uints momentX = addHalves(sums.oddWeights) + ((weights >> 16u) << 1u);
    return BlockTotals(((sums.cells * 0x01010101u) >> 24u) | (slices << kUpperSumShift),
                       addHalves(weights) | (momentX << kUpperSumShift),
                       addHalves(sums.momentsY) | (addHalves(sums.momentsZ) << kUpperSumShift));
}
