// The sand solver's workloads; docs/performance.md describes them.
#include "base/checks.hpp"
#include "copy_floor.hpp"
#include "sand/cpu/storage.hpp"
#include "sand/gpu/storage.hpp"
#include "sand/solver.hpp"
#include "sand_baseline.hpp"
#include "sand_fields.hpp"
#include "submit_floor.hpp"
#include "workload.hpp"

#include <wildfire/sand/scenarios.hpp>

namespace wildfire::bench {
namespace {

/// Each round times the solver, the baseline and the floor in turn, so that noise affects all
/// alike.
constexpr int kSandRounds = 3;
constexpr int kFewMaterials = 3;

/// Returns a function that restores the solver's present cells. On Vulkan it writes the buffer
/// directly, which is valid only while no tile sleeps.
std::function<void()> captureCells(const SandSim& sim) {
    if (auto* const storage = dynamic_cast<sand::CpuStorage*>(&getImpl(sim).storage())) {
        return [storage, state = getImpl(sim).state()] {
            storage->write(std::bind_front(&sand::State::copyRow, &state));
        };
    }
    const auto& storage = dynamic_cast<sand::GpuStorage&>(getImpl(sim).storage());
    const auto copy = [&storage](const gpu::Buffer& from, const gpu::Buffer& to) {
        gpu::Commands commands(*storage.context);
        commands.begin();
        commands.copy(from, to);
        commands.submitAndWait();
    };
    const auto capture = [&](const gpu::Buffer& buffer) -> std::function<void()> {
        if (buffer.size() == 0)
            return [] {
            };
        const auto saved =
            std::make_shared<gpu::Buffer>(*storage.context, buffer.size(), gpu::Memory::Device);
        copy(buffer, *saved);
        return [&buffer, copy, saved] {
            copy(*saved, buffer);
        };
    };
    return [restoreCells = capture(storage.cells), restoreStates = capture(storage.states)] {
        restoreCells();
        restoreStates();
    };
}

/// A solver, its tick times, and its initial cells for resets.
class TimedSand {
public:
    TimedSand(const Device& device, const SandMap& map, Pacing pacing)
        : sim_(device, map), pacing_(pacing), restoreCells_(captureCells(sim_)) {
        for (std::uint32_t tick = 0; tick < sand::kPhaseCount; ++tick)
            sim_.tick();
    }

    void rewind() { restoreCells_(); }

    void runUntilAsleep() {
        constexpr std::uint64_t kMaxSettlingTicks = 1000;
        while (sim_.tick().awakeTiles > 0) {
            if (sim_.tickCount() > kMaxSettlingTicks)
                fail(ErrorCode::InvalidState, "the field is awake after {} ticks",
                     kMaxSettlingTicks);
        }
    }

    void run(int ticks) {
        const int together = pacing_ == Pacing::Throughput ? ticks : 1;
        for (int done = 0; done < ticks; done += together) {
            const double time = measureMicroseconds([&] {
                sim_.submit(together);
                while (sim_.ticksInFlight() > 0) {
                    const SandTick tick = sim_.wait();
                    readAll(tick.changed.bits, [](std::uint32_t word) { return word; });
                    gpu_.add(tick.gpuMicroseconds);
                }
            });
            host_.add(time / together);
        }
    }

    double hostMicroseconds() const { return host_.median().value_or(0); }
    double measureDeviceMicroseconds() const { return gpu_.median().value_or(hostMicroseconds()); }

    Result result(const Case& row) const {
        const SandMemory memory = sim_.memory();
        return {.row = row,
                .microseconds = measureDeviceMicroseconds(),
                .hostMicroseconds = hostMicroseconds(),
                .gpuMicroseconds = gpu_.median(),
                .bytesPerCell = static_cast<double>(memory.state + memory.tables) / sim_.width() /
                                sim_.height(),
                .digest = sim_.digest()};
    }

private:
    SandSim sim_;
    Pacing pacing_;
    Samples host_;
    Samples gpu_;
    std::function<void()> restoreCells_;
};

/// Times a field that keeps moving, with a copy of 2 bytes a cell as its floor.
template <typename Comparison>
Result timeMovingSand(const Device& device, const Case& row, TimedSand& ours,
                      const Comparison& comparison) {
    CopyFloor floor(device, std::uint64_t{2} * row.size.width * row.size.height);
    floor.warmUpGpuClock();
    Samples floorTimes;
    for (int round = 0; round < kSandRounds; ++round) {
        comparison();
        ours.rewind();
        ours.run(kAvalancheTicks);
        floorTimes.add(floor.time(sand::kPhaseCount));
    }
    Result result = ours.result(row);
    result.floorMicroseconds = floorTimes.median();
    return result;
}

Result avalanche(const Device& device, const Case& row, Pacing pacing) {
    const SandMap map = makeHalfFullField(row.size, SandMaterials::classic());
    const std::unique_ptr<SandBaseline> baseline = createSandBaseline(device, map);
    TimedSand ours(device, map, pacing);

    // The baseline is slow, so each round takes it through a third of the ticks.
    Samples baselineTimes;
    Result result = timeMovingSand(device, row, ours, [&] {
        constexpr int kTicks = kAvalancheTicks / kSandRounds;
        const int together = pacing == Pacing::Throughput ? kTicks : 1;
        for (int done = 0; baseline && done < kTicks; done += together)
            baselineTimes.add(baseline->run(together));
    });
    result.baselineMicroseconds = baselineTimes.median();
    return result;
}

/// The most materials that a set can hold. The baseline is the same solver with three.
template <SandMaterials (*kMakeSet)(int)>
Result timeMaterialScaling(const Device& device, const Case& row, Pacing pacing) {
    TimedSand many(device, makeHalfFullField(row.size, kMakeSet(SandMaterials::kMaxMaterials)),
                   pacing);
    TimedSand few(device, makeHalfFullField(row.size, kMakeSet(kFewMaterials)), pacing);
    Result result = timeMovingSand(device, row, many, [&] {
        few.rewind();
        few.run(kAvalancheTicks);
    });
    result.baselineMicroseconds = few.measureDeviceMicroseconds();
    return result;
}

/// Every tile is stepped. The baseline is the same cells without heat, pressure and momentum.
template <SandMap (*kMakeField)(Size, const SandMaterials&)>
Result timeStandardSet(const Device& device, const Case& row, Pacing pacing) {
    SandMap map = kMakeField(row.size, SandMaterials::standard());
    map.settings.sleep = false;
    TimedSand ours(device, map, pacing);
    map.settings.materials = SandMaterials::standard1();
    TimedSand plain(device, map, pacing);
    Result result = timeMovingSand(device, row, ours, [&] {
        plain.rewind();
        plain.run(kAvalancheTicks);
    });
    result.baselineMicroseconds = plain.measureDeviceMicroseconds();
    return result;
}

SandMap makeVolcanoField(Size size, const SandMaterials& set) {
    return makeSandScenario("volcano", {.width = size.width, .height = size.height}, set);
}

/// Whole ticks, on the host's clock. The baseline is an avalanche of the same size.
template <SandMap (*kMakeField)(Size)>
Result settled(const Device& device, const Case& row, Pacing pacing) {
    TimedSand still(device, kMakeField(row.size), pacing);
    still.runUntilAsleep();
    TimedSand moving(device, makeHalfFullField(row.size, SandMaterials::classic()), pacing);
    SubmitFloor floor(device);
    Samples floorTimes;
    for (int round = 0; round < kSandRounds; ++round) {
        moving.rewind();
        moving.run(kAvalancheTicks);
        still.run(kAvalancheTicks);
        for (int tick = 0; tick < kAvalancheTicks; ++tick)
            floorTimes.add(floor.time(pacing == Pacing::Throughput ? kAvalancheTicks : 1));
    }
    Result result = still.result(row);
    result.microseconds = result.hostMicroseconds;
    result.baselineMicroseconds = moving.hostMicroseconds();
    result.floorMicroseconds = floorTimes.median();
    return result;
}

} // namespace

std::vector<Workload> sandWorkloads() {
    return {
        {"sand", "avalanche", {{1024, 1024}}, {{1024, 1024}, {16384, 16384}}, avalanche},
        {"sand", "grains-250", {{1024, 1024}}, {{8192, 8192}}, timeMaterialScaling<makeGrainSet>},
        {"sand", "mixture-250", {{512, 512}}, {{8192, 8192}}, timeMaterialScaling<makeMixtureSet>},
        {"sand", "settled", {{2048, 2048}}, {{2048, 2048}}, settled<makeSettledField>},
        {"sand",
         "standard-mixture",
         {{612, 384}},
         {{4096, 4096}},
         timeStandardSet<makeHalfFullField>},
        {"sand",
         "standard-volcano",
         {{612, 384}},
         {{4096, 4096}},
         timeStandardSet<makeVolcanoField>},
        {"sand", "standard-settled", {{2048, 2048}}, {{2048, 2048}}, settled<makeSettledLake>},
    };
}

} // namespace wildfire::bench
