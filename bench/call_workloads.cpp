// The calls that a game makes besides a tick, on `valley` in mid-fire.
//
// A per-frame call is timed with its tick, and its floor is the plain tick of a second solver. The
// floor of a whole-grid call is a copy of its bytes into fresh memory. The baseline of a call
// that is bound by memory is a plain tick, and one copy of the bytes that it takes and returns.
#include "c_api.hpp"
#include "workload.hpp"

#include <wildfire/fire.hpp>
#include <wildfire/fire/regions.hpp>
#include <wildfire/fire/scenarios.hpp>
#include <wildfire/fire/visual_field.hpp>

#include <array>
#include <utility>

namespace wildfire::bench {
namespace {

constexpr int kCallWarmUpTicks = 100;
constexpr int kFrameCallRepeats = 21;
constexpr int kGridCallRepeats = 5;
constexpr int kRewindTicks = 8;
constexpr int kChunkSide = 32;
constexpr int kWindowStep = 16;

FireMap makeValleyMap(Size size) {
    return makeFireScenario("valley", {size.width, size.height, size.depth});
}

/// A valley in a window, through C++.
class CppValley {
public:
    using Change = FireChange;

    CppValley(const Device& device, const FireMap& map)
        : fire(device, makeWindowSettings(map), getFireContent(map)) {}

    static Change makeWetting(std::uint32_t cell) { return {.cell = cell, .setWater = 1}; }

    void tick() { fire.tick(); }
    void queueAll(std::span<const Change> changes) { fire.queueAll(changes); }
    void queueBox(const Box& box, const FireContent& content) { fire.queueBox(box, content); }
    void queueWindowMove(int originX) { fire.queueWindowMove({originX, 0, 0}); }
    void replaceCheckpoint(int slot) { checkpoints_[slot] = fire.createCheckpoint(); }
    void restoreCheckpoint(int slot) { fire.restoreCheckpoint(checkpoints_[slot]); }
    Digest digest() const { return fire.digest(); }

    FireSim fire;

private:
    static FireSettings makeWindowSettings(const FireMap& map) {
        FireSettings settings = makeFireSettings(map);
        settings.worldOrigin = Position{};
        return settings;
    }

    std::array<FireCheckpoint, kRewindTicks> checkpoints_;
};

/// The same through C.
class CValley {
public:
    using Change = WfFireChange;

    CValley(const Device& device, const FireMap& map) {
        WfFireSettings settings = {};
        checkResult(wfDefaultFireSettings(&settings, sizeof settings));
        settings.seed = map.seed;
        settings.wind = {map.wind.x, map.wind.y};
        settings.hasWorldOrigin = true;
        fire_ = createCFire(device, settings, map.grid.size(), getFireContent(map));
    }

    ~CValley() {
        std::ranges::for_each(checkpoints_, destroyCheckpoint);
        wfFireDestroy(fire_);
    }

    CValley(const CValley&) = delete;
    CValley& operator=(const CValley&) = delete;

    static Change makeWetting(std::uint32_t cell) {
        return {.cell = cell, .set = WF_SET_WATER, .setWater = 1};
    }

    void tick() const { checkResult(wfFireTick(fire_, nullptr)); }

    void queueAll(std::span<const Change> changes) const {
        checkResult(wfFireQueue(fire_, changes.data(), changes.size(), nullptr));
    }

    void queueBox(const Box& box, const FireContent& content) const {
        const WfFireBox values = {
            .box = {{box.origin.x, box.origin.y, box.origin.z},
                    {box.size.width, box.size.height, box.size.depth}},
            .cells = reinterpret_cast<const std::uint16_t*>(content.cells.data()),
            .cellCount = content.cells.size(),
            .materials = reinterpret_cast<const std::uint32_t*>(content.materials.data()),
            .materialCount = content.materials.size()};
        checkResult(wfFireQueueBox(fire_, &values, WF_BOX_DELTAS_OMIT, nullptr));
    }

    void queueWindowMove(int originX) const {
        const WfPosition origin = {originX, 0, 0};
        checkResult(wfFireQueueWindowMove(fire_, &origin, nullptr));
    }

    void replaceCheckpoint(int slot) {
        WfCheckpoint checkpoint = {};
        checkResult(wfFireCreateCheckpoint(fire_, &checkpoint));
        destroyCheckpoint(std::exchange(checkpoints_[slot], checkpoint));
    }

    void restoreCheckpoint(int slot) const {
        checkResult(wfFireRestoreCheckpoint(fire_, checkpoints_[slot]));
    }

    Digest digest() const {
        Digest digest;
        checkResult(wfFireDigest(fire_, &digest.value));
        return digest;
    }

private:
    static void destroyCheckpoint(WfCheckpoint checkpoint) {
        if (checkpoint.id != 0)
            wfCheckpointDestroy(checkpoint);
    }

    WfFire fire_ = {};
    std::array<WfCheckpoint, kRewindTicks> checkpoints_ = {};
};

Result makeCallResult(const Case& row, const Samples& times, const Samples& floorTimes,
                      const FireSim& fire, Digest digest) {
    const double time = times.median().value_or(0);
    return {.row = row,
            .microseconds = time,
            .floorMicroseconds = floorTimes.median(),
            .hostMicroseconds = time,
            .bytesPerCell = static_cast<double>(fire.memory().state) / fire.grid().cellCount(),
            .digest = digest};
}

/// The valley under test, and a second one for the floor.
template <typename Valley>
struct FrameCallFixture {
    FrameCallFixture(const Device& device, const FireMap& map)
        : valley(device, map), reference(device, map) {
        for (int tick = 0; tick < kCallWarmUpTicks; ++tick)
            valley.tick();
        for (int tick = 0; tick < kCallWarmUpTicks; ++tick)
            reference.tick();
    }

    /// `measureFrame(index)` advances `valley` by one tick, and returns its timed microseconds.
    template <typename MeasureFrame>
    Result collectSamples(const Case& row, const MeasureFrame& measureFrame) {
        Samples times;
        Samples floorTimes;
        // Not interleaved: a call would evict the other solver from the caches, and raise the
        // floor.
        for (int frame = 0; frame < kFrameCallRepeats; ++frame)
            floorTimes.add(measureMicroseconds([&] { reference.tick(); }));
        for (int frame = 0; frame < kFrameCallRepeats; ++frame)
            times.add(measureFrame(frame));
        return makeCallResult(row, times, floorTimes, reference.fire, valley.digest());
    }

    /// Times `runFrame(index)`, which advances `valley` by one tick.
    template <typename RunFrame>
    Result timeFrames(const Case& row, const RunFrame& runFrame) {
        return collectSamples(
            row, [&](int frame) { return measureMicroseconds([&] { runFrame(frame); }); });
    }

    /// Sets the baseline of `result`, a call that takes and returns `byteCount` bytes.
    Result addCopyBaseline(Result result, std::size_t byteCount) {
        // A solver keeps a tick's inputs and outputs while it takes the next one's.
        const std::vector<std::uint8_t> source(byteCount, 1);
        std::array targets = {source, source};
        Samples times;
        for (int frame = 0; frame < kFrameCallRepeats; ++frame) {
            times.add(measureMicroseconds(
                [&] { std::ranges::copy(source, targets[frame % 2].begin()); }));
            readAll(std::span(targets[frame % 2]).last(1), std::identity());
            reference.tick();
        }
        result.baselineMicroseconds =
            result.floorMicroseconds.value_or(0) + times.median().value_or(0);
        return result;
    }

    Valley valley;
    CppValley reference;
};

template <typename Valley>
Result timeChunkWrite(const Device& device, const Case& row, Pacing /*pacing*/) {
    FrameCallFixture<Valley> fixture(device, makeValleyMap(row.size));
    const Box box = {{},
                     {std::min(kChunkSide, row.size.width), std::min(kChunkSide, row.size.height),
                      std::min(kChunkSide, row.size.depth)}};
    const std::vector<Cell> chunkCells(Grid(box.size).cellCount(), cells::kBare);
    const std::vector<Material> materials(chunkCells.size());
    return fixture.timeFrames(row, [&](int /*frame*/) {
        fixture.valley.queueBox(box, {chunkCells, materials});
        fixture.valley.tick();
    });
}

template <typename Valley>
Result timeColumnChanges(const Device& device, const Case& row, Pacing /*pacing*/) {
    FrameCallFixture<Valley> fixture(device, makeValleyMap(row.size));
    const std::uint32_t firstCell = Grid(row.size).index(0, 0, row.size.depth / 3);
    std::vector<typename Valley::Change> changes;
    changes.reserve(static_cast<std::size_t>(row.size.width) * row.size.height);
    for (int column = 0; column < row.size.width * row.size.height; ++column)
        changes.push_back(Valley::makeWetting(firstCell + column));
    const Result result = fixture.timeFrames(row, [&](int /*frame*/) {
        fixture.valley.queueAll(changes);
        fixture.valley.tick();
    });
    return fixture.addCopyBaseline(result, changes.size() * sizeof(FireChange));
}

/// Keeps the last kRewindTicks checkpoints alive.
template <typename Valley>
void tickWithCheckpoint(Valley& valley, int frame) {
    valley.replaceCheckpoint(frame % kRewindTicks);
    valley.tick();
}

template <typename Valley>
Result timeCheckpoint(const Device& device, const Case& row, Pacing /*pacing*/) {
    FrameCallFixture<Valley> fixture(device, makeValleyMap(row.size));
    return fixture.timeFrames(row, [&](int frame) { tickWithCheckpoint(fixture.valley, frame); });
}

/// Restores the oldest checkpoint and runs its ticks again, with new checkpoints.
template <typename Valley>
Result timeRewind(const Device& device, const Case& row, Pacing /*pacing*/) {
    FrameCallFixture<Valley> fixture(device, makeValleyMap(row.size));
    for (int frame = 0; frame < kRewindTicks; ++frame) {
        tickWithCheckpoint(fixture.valley, frame);
        fixture.reference.tick();
    }
    return fixture.collectSamples(row, [&](int frame) {
        tickWithCheckpoint(fixture.valley, frame);
        return measureMicroseconds([&] {
            fixture.valley.restoreCheckpoint((frame + 1) % kRewindTicks);
            for (int tick = 1; tick <= kRewindTicks; ++tick)
                tickWithCheckpoint(fixture.valley, frame + tick);
        });
    });
}

/// Moves east and west in turn, so that the fire stays inside, and fills the slab that enters.
template <typename Valley>
Result timeWindowMove(const Device& device, const Case& row, Pacing /*pacing*/) {
    FrameCallFixture<Valley> fixture(device, makeValleyMap(row.size));
    const Size slabSize = {std::min(kWindowStep, row.size.width), row.size.height, row.size.depth};
    const std::vector<Cell> slabCells = fixture.reference.fire.cells({{}, slabSize});
    const std::vector<Material> materials = fixture.reference.fire.materials({{}, slabSize});
    const Result result = fixture.timeFrames(row, [&](int frame) {
        const bool isEastward = frame % 2 == 0;
        fixture.valley.queueWindowMove(isEastward ? slabSize.width : 0);
        fixture.valley.queueBox(
            {{isEastward ? row.size.width - slabSize.width : 0, 0, 0}, slabSize},
            {slabCells, materials});
        fixture.valley.tick();
    });
    return fixture.addCopyBaseline(
        result, slabCells.size() * (sizeof(Cell) + sizeof(Material) + sizeof(FireSample)));
}

Result timeRegionUpdate(const Device& device, const Case& row, Pacing /*pacing*/) {
    FrameCallFixture<CppValley> fixture(device, makeValleyMap(row.size));
    FireSim& fire = fixture.valley.fire;
    RegionTracker tracker(fire);
    return fixture.timeFrames(row, [&](int /*frame*/) {
        fire.tick();
        tracker.update(fire);
    });
}

Result timeVisualFieldChanges(const Device& device, const Case& row, Pacing /*pacing*/) {
    FrameCallFixture<CppValley> fixture(device, makeValleyMap(row.size));
    FireSim& fire = fixture.valley.fire;
    VisualField field(fire, {.form = VisualForm::Host});
    return fixture.timeFrames(row, [&](int /*frame*/) {
        fire.tick();
        field.update(fire);
        field.changes();
    });
}

Result timeSnapshotCall(const Device& device, const Case& row, Pacing /*pacing*/) {
    CppValley valley(device, makeValleyMap(row.size));
    for (int tick = 0; tick < kCallWarmUpTicks; ++tick)
        valley.tick();
    const FireSnapshot snapshot = valley.fire.snapshot();
    Samples times;
    Samples floorTimes;
    for (int repeat = 0; repeat < kGridCallRepeats; ++repeat) {
        floorTimes.add(measureCreation([&] { return FireSnapshot(snapshot); }));
        times.add(measureCreation([&] { return valley.fire.snapshot(); }));
    }
    return makeCallResult(row, times, floorTimes, valley.fire, valley.digest());
}

Result timeConstruction(const Device& device, const Case& row, Pacing /*pacing*/) {
    const FireMap map = makeValleyMap(row.size);
    const FireSim first(device, map); // Compiles the kernels.
    Samples times;
    Samples floorTimes;
    for (int repeat = 0; repeat < kGridCallRepeats; ++repeat) {
        floorTimes.add(measureCreation([&] { return FireMap(map); }));
        times.add(measureCreation([&] { return FireSim(device, map); }));
    }
    Result result = makeCallResult(row, times, floorTimes, first, first.digest());
    // The baseline also zeroes the solver's state, which is twice as large as the map.
    Samples zeroingTimes;
    for (int repeat = 0; repeat < kGridCallRepeats; ++repeat)
        zeroingTimes.add(
            measureCreation([&] { return std::vector<std::uint8_t>(first.memory().state); }));
    result.baselineMicroseconds =
        floorTimes.median().value_or(0) + zeroingTimes.median().value_or(0);
    return result;
}

} // namespace

std::vector<Workload> callWorkloads() {
    const auto makeWorkload = [](const char* name, decltype(Workload::run) timeCall) {
        const std::vector<Size> sizes = {{256, 256, 32}, {1024, 1024, 32}};
        return Workload{kCallGroup, name, sizes, sizes, timeCall};
    };
    return {makeWorkload("chunk-write", timeChunkWrite<CppValley>),
            makeWorkload("chunk-write-c", timeChunkWrite<CValley>),
            makeWorkload("columns", timeColumnChanges<CppValley>),
            makeWorkload("columns-c", timeColumnChanges<CValley>),
            makeWorkload("checkpoint", timeCheckpoint<CppValley>),
            makeWorkload("checkpoint-c", timeCheckpoint<CValley>),
            makeWorkload("rewind", timeRewind<CppValley>),
            makeWorkload("rewind-c", timeRewind<CValley>),
            makeWorkload("window-move", timeWindowMove<CppValley>),
            makeWorkload("window-move-c", timeWindowMove<CValley>),
            makeWorkload("regions", timeRegionUpdate),
            makeWorkload("visual-field", timeVisualFieldChanges),
            makeWorkload("snapshot", timeSnapshotCall),
            makeWorkload("construct", timeConstruction)};
}

} // namespace wildfire::bench
