// Each cell's contribution to one of the counters of FireCounts.
Bytes getCounterTerms(uint counter, Words cells, Words words) {
    CellFields cell = unpackCells(cells);
    Bytes ash = unpackField(words, kAshShift, kAshMax);
    switch (counter) {
    case kBurningCount:
        return toFlag(isBurning(cells));
    case kHotCount:
        return toFlag(isNonZero(cell.heat));
    case kWetCount:
        return toFlag(isNonZero(cell.water));
    case kFuelCount:
        return cell.fuel;
    case kSmokeCount:
        return unpackField(words, kSmokeShift, kGasMax);
    case kSteamCount:
        return unpackField(words, kSteamShift, kGasMax);
    case kAshCount:
        return ash;
    default:
        return selectOrZero(
            isNonZero(unpackField(words, kAshContaminationShift, kContaminationMax)), ash);
    }
}
