// CpuKernels::stepTiles. Include this after rule-inl.hpp.

/// The rows of a tile that hold active cells, and the runs that hold one in their first or last
/// column.
struct ActiveRows {
    RowSet any = 0;
    RowSet west = 0;
    RowSet east = 0;

    /// `row` is the first of the run.
    void add(Words activity, uint row) {
        constexpr uint kFirstColumn = 1U | 1U << kRunWidth;
        const uint cells = getNonZeroBits(activity);
        any |= ((cells & 0xffffU) != 0 ? 1U << row : 0) | (cells > 0xffffU ? 2U << row : 0);
        west |= static_cast<RowSet>((cells & kFirstColumn) != 0) << row;
        east |= static_cast<RowSet>((cells & kFirstColumn << (kRunWidth - 1)) != 0) << row;
    }
};

/// The offsets in a plane of a tile or a run, and of the six next to it.
struct Neighbourhood {
    std::size_t here, east, west, north, south, above, below;
};

/// The cells of a tile that have a solid anywhere above them.
class Shelter {
public:
    /// Returns the rows of the runs that have any.
    RowSet find(const CpuTick& tick, Coordinates tile) {
        const TileLayout& layout = tick.storage.layout;
        const std::uint8_t* upperBytes =
            tick.storage.getPlane(kCellStream, tick.constants.step - 1) + kHighByteOffset;
        std::array<Bytes, kRunsInLayer> merged;
        merged.fill(kZeroBytes);
        RowSet runs = 0;
        for (uint tileZ = layout.usedTiles.depth; tileZ-- > tile.z;) {
            const std::uint8_t* bytes = upperBytes + layout.getTileOffset({tile.x, tile.y, tileZ});
            for (uint z = layout.layersInTile; z-- > 0;) {
                HWY_UNROLL(8)
                for (uint run = 0; run < kRunsInLayer; ++run) {
                    const uint row = z * kTileHeight + run * kRunRows;
                    if (tileZ == tile.z) {
                        masks_[row / kRunRows] = toMask(merged[run] << (15 - kTerrainShift));
                        runs |= static_cast<RowSet>(mayBeTrue(getMask(row))) << row;
                    }
                    merged[run] |=
                        {hn::Load(ByteTag(), bytes + z * kLayerBytes +
                                                 std::size_t{run} * kRunRows * kRunWidth)};
                }
            }
        }
        return toRows(runs);
    }

    Bytes getMask(uint row) const { return masks_[row / kRunRows]; }

private:
    static constexpr uint kRunsInLayer = kTileHeight / kRunRows;

    std::array<Bytes, kTileRows / kRunRows> masks_;
};

/// Steps one tile.
template <bool HasTransport, bool IsNatural>
class TileStep {
public:
    TileStep(const CpuTick& tick, const TileLayout& layout, Rule& rule, Coordinates tile)
        : tick_(tick),
          layout_(layout),
          rule_(rule),
          tile_(tile),
          offsets_{layout.getTileOffset(tile_),
                   layout.getTileOffset({tile_.x + 1, tile_.y, tile_.z}),
                   layout.getTileOffset({tile_.x - 1, tile_.y, tile_.z}),
                   layout.getTileOffset({tile_.x, tile_.y + 1, tile_.z}),
                   layout.getTileOffset({tile_.x, tile_.y - 1, tile_.z}),
                   layout.getTileOffset({tile_.x, tile_.y, tile_.z + 1}),
                   layout.getTileOffset({tile_.x, tile_.y, tile_.z - 1})} {}

    void run(TileState& state, WakeRows awake, ChunkTotals& totals) {
        const RowSet validRuns = toRuns(layout_.getValidRows(tile_));
        const auto gasRows = static_cast<RowSet>(awake >> kGasRowsShift);
        RowSet outdoorRows = state.openAirRows;
        if (IsNatural && awake != 0)
            outdoorRows &= ~shelter_.find(tick_, tile_);
        const RowSet fullRuns =
            toRuns(static_cast<RowSet>(awake) | (gasRows & ~outdoorRows)) & validRuns;
        const RowSet gasRuns = toRuns(gasRows) & validRuns & ~fullRuns;

        copyRuns(kCellStream, toRuns(state.changes[kCellStream].rows) & validRuns & ~fullRuns);
        for (RowSet runs = fullRuns; runs != 0; runs &= runs - 1)
            stepRun(static_cast<uint>(std::countr_zero(runs)));
        if constexpr (HasTransport) {
            copyRuns(kTransportStream, toRuns(state.changes[kTransportStream].rows) & validRuns &
                                           ~(fullRuns | gasRuns));
            for (RowSet runs = gasRuns; runs != 0; runs &= runs - 1)
                stepGasOnlyRun(static_cast<uint>(std::countr_zero(runs)));
            state.openAirRows = (state.openAirRows | toRows(fullRuns)) & ~toRows(nearSolidRuns_);
        }

        state.changes = changes_;
        if (IsNatural && tick_.storage.materialLowPlane() != nullptr) {
            state.burntThroughRows = toRows(burntThroughRuns_);
            totals.hasBurntThrough |= burntThroughRuns_ != 0;
        }
        totals.deltaCounts[kCellStream] += deltaCounts_[kCellStream];
        totals.deltaCounts[kTransportStream] += deltaCounts_[kTransportStream];
        totals.burningCells += burningCount_;
        const bool hasChanged = state.getChangedRows() != 0;
        if (hasChanged)
            tick_.storage.markChanged(layout_.getStoredIndex(tile_), rule_.push.step);
        wakeNeighbours(hasChanged);
    }

private:
    const std::uint8_t* getOldPlane(uint stream) const {
        return tick_.storage.getPlane(stream, rule_.push.step - 1);
    }
    std::uint8_t* getNewPlane(uint stream) const {
        return tick_.storage.getPlane(stream, rule_.push.step);
    }

    /// Brings the new plane up to date in runs that the last tick changed and this one skips.
    void copyRuns(uint stream, RowSet runs) const {
        for (; runs != 0; runs &= runs - 1) {
            const std::size_t offset =
                offsets_.here + TileLayout::getRowOffset(static_cast<uint>(std::countr_zero(runs)));
            storeWords(getNewPlane(stream) + offset, loadWords(getOldPlane(stream) + offset));
        }
    }

    Neighbourhood getRunOffsets(uint row) const {
        constexpr std::size_t kRunBytes = std::size_t{kRunRows} * kRunWidth;
        constexpr std::size_t kLastRunOffset = kHighByteOffset - kRunBytes;
        constexpr std::size_t kTopLayerOffset = kFullTileBytes - kLayerBytes;
        const uint y = row % kTileHeight;
        const uint z = row / kTileHeight;
        const std::size_t inTile = TileLayout::getRowOffset(row);
        const std::size_t inLayer = std::size_t{y} * kRunWidth;
        return {offsets_.here + inTile,
                offsets_.east + inTile,
                offsets_.west + inTile,
                inTile + (y + kRunRows < kTileHeight ? offsets_.here + kRunBytes
                                                     : offsets_.north - kLastRunOffset),
                inTile + (y > 0 ? offsets_.here - kRunBytes : offsets_.south + kLastRunOffset),
                z + 1 < layout_.layersInTile ? offsets_.here + inTile + kLayerBytes
                                             : offsets_.above + inLayer,
                inTile + (z > 0 ? offsets_.here - kLayerBytes : offsets_.below + kTopLayerOffset)};
    }

    static Rule::Stencil loadStencil(const std::uint8_t* plane, const Neighbourhood& offsets) {
        const Words here = loadWords(plane + offsets.here);
        const Words east = loadWords(plane + offsets.east);
        const Words west = loadWords(plane + offsets.west);
        const Words north = loadWords(plane + offsets.north);
        const Words south = loadWords(plane + offsets.south);
        return {here,
                {shiftFromEast(here.low, east.low), shiftFromEast(here.high, east.high)},
                {shiftFromWest(here.low, west.low), shiftFromWest(here.high, west.high)},
                {shiftFromNorth(here.low, north.low), shiftFromNorth(here.high, north.high)},
                {shiftFromSouth(here.low, south.low), shiftFromSouth(here.high, south.high)},
                loadWords(plane + offsets.above),
                loadWords(plane + offsets.below)};
    }

    void storeRun(uint stream, uint row, std::size_t offset, Words before, Words after) {
        storeWords(getNewPlane(stream) + offset, after);
        const Words difference = before ^ after;
        const uint deltaCells = getNonZeroBits(keepBits(difference, tick_.reportedBits[stream]));
        StreamChanges& changes = changes_[stream];
        changes.rows |= static_cast<RowSet>(getNonZeroBits(difference) != 0) << row;
        changes.deltaRows |= static_cast<RowSet>(deltaCells != 0) << row;
        deltaCounts_[stream] += static_cast<uint>(std::popcount(deltaCells));
    }

    Rule::HeatResult stepNaturalCells(uint row, const Rule::Stencil& cells, RunStart start) {
        Rule::NaturalRun run = rule_.startNaturalRun(cells, shelter_.getMask(row), start);
        if (const uint cellBits = getNonZeroBits(run.requests); cellBits != 0) {
            if (anySet(run.requests & splatBytes(kMayBurnThrough >> 16U)))
                burntThroughRuns_ |= 1U << row;
            const std::array vectors = {&run.cells.low, &run.cells.high, &run.requests};
            RunBytes bytes;
            for (std::size_t index = 0; index < vectors.size(); ++index)
                hn::StoreU(vectors[index]->value, ByteTag(), bytes[index].data());
            stepCells(tick_, start, cellBits, bytes);
            for (std::size_t index = 0; index < vectors.size(); ++index)
                vectors[index]->value = hn::LoadU(ByteTag(), bytes[index].data());
        }
        const Rule::HeatResult result = rule_.finishNaturalRun(run, cells, start);
        if (mayBeTrue(rule_.getWeatherActivity(result.cells, cells.above)))
            weatherRuns_ |= 1U << row;
        return result;
    }

    void stepRun(uint row) {
        const RunStart start = layout_.getRowStart(tile_, row);
        const Neighbourhood offsets = getRunOffsets(row);
        const Rule::Stencil cells = loadStencil(getOldPlane(kCellStream), offsets);
        const Rule::HeatResult heatResult =
            IsNatural ? stepNaturalCells(row, cells, start) : rule_.stepHeat(cells, start);
        storeRun(kCellStream, row, offsets.here, cells.here, heatResult.cells);
        burningCount_ += countTrue(heatResult.burning);
        heat_.add(rule_.getHeatActivity(heatResult.cells), row);
        if constexpr (HasTransport) {
            using ByteStencil = Rule::ByteStencil;
            const ByteStencil solid = MAP_STENCIL(rule_.getSolidMask, cells);
            const Rule::Stencil words = loadStencil(getOldPlane(kTransportStream), offsets);
            rule_.selectRun(offsets.here, offsets.below);
            const Words moved = IsNatural
                                    ? rule_.stepNaturalTransport(cells, words, solid, heatResult,
                                                                 shelter_.getMask(row), start)
                                    : rule_.stepTransport(words, solid, heatResult, start);
            storeTransport(row, offsets.here, words.here, moved);
            fallingAsh_.add(rule_.getFallingAshActivity(moved, rule_.getRestingMask(solid, start)),
                            row);
            const bool isNearSolid = start.z == 0 || rule_.anyInStencil(cells, kTerrainBits);
            nearSolidRuns_ |= static_cast<RowSet>(isNearSolid) << row;
        }
    }

    void stepGasOnlyRun(uint row) {
        const Neighbourhood offsets = getRunOffsets(row);
        const Rule::Stencil words = loadStencil(getOldPlane(kTransportStream), offsets);
        const Words moved = rule_.stepGasOnly(words, layout_.getRowStart(tile_, row));
        storeTransport(row, offsets.here, words.here, moved);
        // Smoke has just dropped this ash, which is rare.
        if (anyBitSet(moved, kAshBits))
            fallingAsh_.add(rule_.getFallingAshActivity(moved, kZeroBytes), row);
    }

    void storeTransport(uint row, std::size_t offset, Words before, Words after) {
        storeRun(kTransportStream, row, offset, before, after);
        gas_.add(rule_.getGasActivity(after), row);
        fadingRuns_ |= static_cast<RowSet>(getNonZeroBits(rule_.getFadingActivity(after)) != 0)
                       << row;
    }

    void wake(int x, int y, int z, WakeRows rows) const {
        const Coordinates tile = {tile_.x + x, tile_.y + y, tile_.z + z};
        if (rows != 0 && layout_.containsTile(tile))
            tick_.storage.frontier.wake(layout_.getTileIndex(tile), rows, tick_.isConcurrent);
    }

    /// Wakes the rows beside the active ones in the four tiles around tile (0, 0, z), and returns
    /// those within that tile.
    WakeRows wakeHorizontally(int z, WakeRows any, WakeRows west, WakeRows east) const {
        constexpr WakeRows kSouthern = kSouthernRows | WakeRows{kSouthernRows} << kGasRowsShift;
        constexpr WakeRows kNorthern = kSouthern << (kTileHeight - 1);
        wake(-1, 0, z, west);
        wake(1, 0, z, east);
        wake(0, -1, z, (any & kSouthern) << (kTileHeight - 1));
        wake(0, 1, z, (any & kNorthern) >> (kTileHeight - 1));
        return any | (any & ~kNorthern) << 1U | (any & ~kSouthern) >> 1U;
    }

    /// Applies the reach that rule/activity.glsl gives for each kind of activity.
    void wakeNeighbours(bool hasChanged) const {
        constexpr uint kToTopLayer = (kTileDepth - 1) * kTileHeight;
        const auto combine = [](RowSet fullRows, RowSet gasRows) {
            return fullRows | WakeRows{gasRows} << kGasRowsShift;
        };
        const ActiveRows& ash = fallingAsh_;
        WakeRows own = wakeHorizontally(0, combine(heat_.any | ash.any >> kTileHeight, gas_.any),
                                        combine(heat_.west | ash.west >> kTileHeight, gas_.west),
                                        combine(heat_.east | ash.east >> kTileHeight, gas_.east));
        own |= combine(heat_.any << kTileHeight | heat_.any >> kTileHeight | ash.any | weatherRuns_,
                       gas_.any << kTileHeight | fadingRuns_);
        WakeRows below = heat_.any << kToTopLayer;
        if (ash.any << kToTopLayer != 0)
            below |= wakeHorizontally(-1, ash.any << kToTopLayer, ash.west << kToTopLayer,
                                      ash.east << kToTopLayer);
        wake(0, 0, -1, below);
        wake(0, 0, 1, combine(heat_.any >> kToTopLayer, gas_.any >> kToTopLayer));
        // A tile that changed is visited once more, which makes its two planes equal.
        if (own != 0 || hasChanged)
            tick_.storage.frontier.wake(layout_.getTileIndex(tile_), own, tick_.isConcurrent);
    }

    const CpuTick& tick_;
    const TileLayout& layout_;
    Rule& rule_;
    Coordinates tile_;
    Neighbourhood offsets_;

    std::array<StreamChanges, 2> changes_ = {};
    std::array<uint, 2> deltaCounts_ = {};
    uint burningCount_ = 0;
    ActiveRows heat_;
    ActiveRows gas_;
    ActiveRows fallingAsh_;
    RowSet fadingRuns_ = 0;
    RowSet nearSolidRuns_ = 0;

    Shelter shelter_; ///< This and the rest are for the natural rule.
    RowSet weatherRuns_ = 0;
    RowSet burntThroughRuns_ = 0;
};

template <bool HasTransport, bool IsNatural>
FIRE_KERNEL ChunkTotals stepChunk(const CpuTick& sharedTick, std::span<const uint> tiles,
                                  uint chunk) {
    // A store of bytes could alias any object but a local one.
    const CpuTick tick = sharedTick;
    const TileLayout layout = tick.storage.layout;
    Rule rule(tick.storage, tick.constants);
    ChunkTotals totals;
    for (const uint tile : tiles) {
        const Coordinates position = layout.getTilePosition(tile);
        TileState& state = tick.storage.tiles[layout.getStoredIndex(position)];
        const WakeRows awake = tick.storage.frontier.takeRows(tile);
        state.chunk = chunk;
        if (awake != 0 || state.getChangedRows() != 0)
            TileStep<HasTransport, IsNatural>(tick, layout, rule, position)
                .run(state, awake, totals);
    }
    return totals;
}

inline ChunkTotals stepTiles(const CpuTick& tick, std::span<const uint> tiles, uint chunk) {
    if (tick.constants.isNatural)
        return tick.storage.hasTransport ? stepChunk<true, true>(tick, tiles, chunk)
                                         : stepChunk<false, true>(tick, tiles, chunk);
    return tick.storage.hasTransport ? stepChunk<true, false>(tick, tiles, chunk)
                                     : stepChunk<false, false>(tick, tiles, chunk);
}
