// The calls that a game makes on the sand besides a tick, on `volcano` in mid-eruption. The floors
// are those of call_workloads.cpp.
#include "workload.hpp"

#include <wildfire/sand.hpp>
#include <wildfire/sand/bodies.hpp>
#include <wildfire/sand/scenarios.hpp>

#include <array>

namespace wildfire::bench {
namespace {

constexpr int kSandWarmUpTicks = 400;
constexpr int kSandCallRepeats = 21;
constexpr int kSandRewindTicks = 8;

class Volcano {
public:
    Volcano(const Device& device, Size size)
        : sand(device, makeSandScenario("volcano", {.width = size.width, .height = size.height})) {
        for (int tick = 0; tick < kSandWarmUpTicks; ++tick)
            sand.tick();
    }

    /// Keeps the last kSandRewindTicks checkpoints alive.
    void tickWithCheckpoint() {
        getOldestCheckpoint() = sand.createCheckpoint();
        sand.tick();
    }

    SandCheckpoint& getOldestCheckpoint() {
        return checkpoints_[sand.tickCount() % kSandRewindTicks];
    }

    /// `measureFloor()` and `measureCall()` each return one sample, in microseconds.
    Result collectSamples(const Case& row, const auto& measureFloor, const auto& measureCall) {
        Samples floorTimes;
        Samples times;
        for (int repeat = 0; repeat < kSandCallRepeats; ++repeat)
            floorTimes.add(measureFloor());
        for (int repeat = 0; repeat < kSandCallRepeats; ++repeat)
            times.add(measureCall());
        const double time = times.median().value_or(0);
        return {.row = row,
                .microseconds = time,
                .floorMicroseconds = floorTimes.median(),
                .hostMicroseconds = time,
                .bytesPerCell =
                    static_cast<double>(sand.memory().state) / sand.width() / sand.height(),
                .digest = sand.digest()};
    }

    /// The floor is a plain tick.
    Result collectFrameSamples(const Case& row, const auto& measureFrame) {
        return collectSamples(
            row, [&] { return measureMicroseconds([&] { sand.tick(); }); }, measureFrame);
    }

    Result timeFrames(const Case& row, const auto& runFrame) {
        return collectFrameSamples(row, [&] { return measureMicroseconds(runFrame); });
    }

    SandSim sand;

private:
    std::array<SandCheckpoint, kSandRewindTicks> checkpoints_;
};

Result timeSandRectWrite(const Device& device, const Case& row, Pacing /*pacing*/) {
    Volcano volcano(device, row.size);
    const SandRect rect = {0, 0, std::min(32, row.size.width), std::min(32, row.size.height)};
    std::vector<SandId> cells(static_cast<std::size_t>(rect.width) * rect.height);
    return volcano.timeFrames(row, [&] {
        std::ranges::fill(cells, static_cast<SandId>(volcano.sand.tickCount() % 2));
        volcano.sand.queueRect(rect, cells);
        volcano.sand.tick();
    });
}

/// 10,000 one-cell strokes, which alternately paint and erase wall. They fill a square or, if
/// `kScatters`, lie all over the grid and so wake all of its tiles.
template <bool kScatters>
Result timeSandStrokes(const Device& device, const Case& row, Pacing /*pacing*/) {
    constexpr int kSide = 100;
    Volcano volcano(device, row.size);
    return volcano.timeFrames(row, [&] {
        const auto material = static_cast<SandId>(volcano.sand.tickCount() % 2);
        for (int index = 0; index < kSide * kSide; ++index) {
            const std::uint32_t hash = index * 0x9e3779b1U;
            const SandPoint scattered = {static_cast<int>((hash >> 4U) % row.size.width),
                                         static_cast<int>((hash >> 18U) % row.size.height)};
            volcano.sand.queue(
                {material, kScatters ? scattered : SandPoint{index % kSide, index / kSide}});
        }
        volcano.sand.tick();
    });
}

/// An update of bodies of 16x16 cells that fall and turn, with outlines and pieces.
Result timeSandBodies(const Device& device, const Case& row, Pacing /*pacing*/) {
    constexpr int kBodyCount = 32;
    Volcano volcano(device, row.size);
    SandBodies bodies(volcano.sand);
    bodies.configure({.cellSize = 1, .maxPieceCells = 4096});
    std::vector<SandBodyMotion> motions;
    for (int index = 0; index < kBodyCount; ++index) {
        const int x = ((2 * index) + 1) * row.size.width / (2 * kBodyCount);
        motions.push_back(
            {.id = bodies.add({SandShape::box(kSandWall, 16, 16)}),
             .position = {static_cast<float>(x), static_cast<float>(row.size.height) * 0.75F},
             .mass = 128'000,
             .inertia = 5'460'000});
    }
    return volcano.timeFrames(row, [&] {
        for (SandBodyMotion& motion : motions) {
            motion.position.y += 1;
            motion.angle += 0.05F;
        }
        bodies.update(motions);
        volcano.sand.tick();
    });
}

Result timeSandTileRead(const Device& device, const Case& row, Pacing /*pacing*/) {
    Volcano volcano(device, row.size);
    return volcano.timeFrames(row, [&] { volcano.sand.readTiles(volcano.sand.tick().changed); });
}

Result timeSandCheckpoint(const Device& device, const Case& row, Pacing /*pacing*/) {
    Volcano volcano(device, row.size);
    return volcano.timeFrames(row, [&] { volcano.tickWithCheckpoint(); });
}

Result timeSandRewind(const Device& device, const Case& row, Pacing /*pacing*/) {
    Volcano volcano(device, row.size);
    const auto runTicks = [&] {
        for (int tick = 0; tick < kSandRewindTicks; ++tick)
            volcano.tickWithCheckpoint();
    };
    return volcano.collectFrameSamples(row, [&] {
        runTicks();
        return measureMicroseconds([&] {
            volcano.sand.restoreCheckpoint(volcano.getOldestCheckpoint());
            runTicks();
        });
    });
}

Result timeSandCells(const Device& device, const Case& row, Pacing /*pacing*/) {
    Volcano volcano(device, row.size);
    const std::vector<SandId> cells = volcano.sand.cells();
    return volcano.collectSamples(
        row, [&] { return measureCreation([&] { return std::vector<SandId>(cells); }); },
        [&] { return measureCreation([&] { return volcano.sand.cells(); }); });
}

} // namespace

std::vector<Workload> sandCallWorkloads() {
    const auto makeWorkload = [](const char* name, decltype(Workload::run) timeCall) {
        const std::vector<Size> sizes = {{1024, 1024}, {4096, 4096}};
        return Workload{kCallGroup, name, sizes, sizes, timeCall};
    };
    return {makeWorkload("sand-rect-write", timeSandRectWrite),
            makeWorkload("sand-strokes", timeSandStrokes<false>),
            makeWorkload("sand-scatter", timeSandStrokes<true>),
            makeWorkload("sand-bodies", timeSandBodies),
            makeWorkload("sand-read-tiles", timeSandTileRead),
            makeWorkload("sand-checkpoint", timeSandCheckpoint),
            makeWorkload("sand-rewind", timeSandRewind),
            makeWorkload("sand-cells", timeSandCells)};
}

} // namespace wildfire::bench
