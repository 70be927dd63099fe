// The fire solver's workloads; docs/performance.md describes them.
#include "active_list.hpp"
#include "baseline.hpp"
#include "copy_floor.hpp"
#include "front.hpp"
#include "front_in_c.hpp"
#include "submit_floor.hpp"
#include "workload.hpp"

#include <wildfire/fire.hpp>

namespace wildfire::bench {
namespace {

/// Each round times the solver, the baseline and the floor in turn, so that noise affects all
/// alike.
constexpr int kRounds = 12;
constexpr int kTicksPerRound = 10;

/// Times a solver's ticks, with the host reading every delta.
class TickTimer {
public:
    explicit TickTimer(Pacing pacing) : pacing_(pacing) {}

    void run(FireSim& fire, int ticks) {
        const int together = pacing_ == Pacing::Throughput ? ticks : 1;
        for (int done = 0; done < ticks; done += together) {
            const double time = measureMicroseconds([&] {
                if (together == 1)
                    return read(fire.tick());
                fire.submit(together);
                while (fire.ticksInFlight() > 0)
                    read(fire.wait());
            });
            host.add(time / together);
        }
    }

    double cellDeltasPerTick() const { return cellDeltas_ / ticks_; }
    std::size_t lastDeltaBytes() const { return deltaBytes_; }

    Samples host;
    Samples gpu;

private:
    void read(const FireTick& tick) {
        readAll(tick.cells, [](const CellDelta& delta) { return delta.index; });
        readAll(tick.transport, [](const TransportDelta& delta) { return delta.index; });
        gpu.add(tick.gpuMicroseconds);
        deltaBytes_ = tick.cells.size_bytes() + tick.transport.size_bytes();
        cellDeltas_ += static_cast<double>(tick.cells.size());
        ticks_ += 1;
    }

    Pacing pacing_;
    std::size_t deltaBytes_ = 0;
    double cellDeltas_ = 0;
    double ticks_ = 0;
};

Result makeResult(const Case& row, const FireSim& fire, const TickTimer& timer) {
    const double host = timer.host.median().value_or(0);
    return {.row = row,
            .microseconds = host,
            .hostMicroseconds = host,
            .gpuMicroseconds = timer.gpu.median(),
            .bytesPerCell = static_cast<double>(fire.memory().state) / fire.grid().cellCount(),
            .digest = fire.digest()};
}

int ticksPerSubmission(Pacing pacing) {
    return pacing == Pacing::Throughput ? kTicksPerRound : 1;
}

/// The baseline is the scalar active list, and the floor is a memcpy of the deltas.
Result runFrontOnCpu(const Device& device, const Case& row, Pacing pacing, bool withTransport) {
    const std::vector<Cell> land = makeFrontCells(Grid(row.size));
    const FireSettings settings = {.size = row.size, .seed = kFireSeed, .transport = withTransport};
    FireSim fire(device, settings, land);
    ActiveList baseline(settings, land);
    for (int tick = 0; tick < kFrontWarmUpTicks; ++tick)
        baseline.timeTick();
    TickTimer(pacing).run(fire, kFrontWarmUpTicks);

    TickTimer ours(pacing);
    Samples baselineTimes;
    Samples floorTimes;
    for (int round = 0; round < kRounds; ++round) {
        ours.run(fire, kTicksPerRound);
        if (ours.lastDeltaBytes() > 0)
            floorTimes.add(CopyFloor(device, ours.lastDeltaBytes()).time(kTicksPerRound));
        for (int tick = 0; tick < kTicksPerRound; ++tick)
            baselineTimes.add(baseline.timeTick());
    }
    baseline.requireSameCells(fire);
    Result result = makeResult(row, fire, ours);
    result.baselineMicroseconds = baselineTimes.median();
    result.floorMicroseconds = floorTimes.median();
    result.deltasPerTick = ours.cellDeltasPerTick();
    return result;
}

Result runFront(const Device& device, const Case& row, Pacing pacing, bool withTransport) {
    if (device.info().backend == Backend::Cpu)
        return runFrontOnCpu(device, row, pacing, withTransport);
    const Grid grid(row.size);
    const std::vector<Cell> land = makeFrontCells(grid);
    FireSettings settings = {.size = row.size, .seed = kFireSeed, .transport = withTransport};
    FireSim fire(device, settings, land);
    TickTimer(pacing).run(fire, kFrontWarmUpTicks);

    std::optional<Baseline> baseline;
    if (Baseline::fits(device, grid, true)) {
        baseline.emplace(device, grid, kFireSeed, true, fire.cells());
        baseline->run(1);
    }
    SubmitFloor floor(device);

    TickTimer ours(pacing);
    Samples baselineTimes;
    Samples floorTimes;
    for (int round = 0; round < kRounds; ++round) {
        // A long wait leaves the host slow for a while, so these two alternate tick by tick.
        for (int done = 0; done < kTicksPerRound; done += ticksPerSubmission(pacing)) {
            ours.run(fire, ticksPerSubmission(pacing));
            floorTimes.add(floor.time(ticksPerSubmission(pacing)));
        }
        for (int repeat = 0; baseline && repeat < 2; ++repeat) {
            baseline->rewind();
            baselineTimes.add(baseline->run(ticksPerSubmission(pacing)).host);
        }
    }
    Result result = makeResult(row, fire, ours);
    result.baselineMicroseconds = baselineTimes.median();
    result.floorMicroseconds = floorTimes.median();
    result.deltasPerTick = ours.cellDeltasPerTick();

    // Timestamps have a cost of their own, so the device's share comes from a second run.
    settings.timing = true;
    fire = FireSim(device, settings, land);
    TickTimer(pacing).run(fire, kFrontWarmUpTicks);
    TickTimer timed(pacing);
    for (int round = 0; round < kRounds; ++round)
        timed.run(fire, kTicksPerRound);
    result.gpuMicroseconds = timed.gpu.median();
    return result;
}

Result front(const Device& device, const Case& row, Pacing pacing) {
    return runFront(device, row, pacing, true);
}

Result frontWithoutSmoke(const Device& device, const Case& row, Pacing pacing) {
    return runFront(device, row, pacing, false);
}

/// The same fire through the C API, with the C++ one as its baseline.
/// The baseline is the same front under the `wildfire` preset, and on a GPU the floor is an empty
/// submission. The wind makes every term of the natural rule run.
Result frontUnderNaturalRules(const Device& device, const Case& row, Pacing pacing) {
    const std::vector<Cell> land = makeFrontCells(Grid(row.size));
    FireSettings settings = {.size = row.size, .seed = kFireSeed, .wind = {0.3F, 0.1F}};
    FireSim baseline(device, settings, land);
    settings.rules = FireRules::natural();
    FireSim fire(device, settings, land);
    for (FireSim* sim : {&baseline, &fire})
        TickTimer(pacing).run(*sim, kFrontWarmUpTicks);
    std::optional<SubmitFloor> floor;
    if (device.info().backend != Backend::Cpu)
        floor.emplace(device);

    TickTimer ours(pacing);
    TickTimer baselineTimer(pacing);
    Samples floorTimes;
    for (int round = 0; round < kRounds; ++round) {
        ours.run(fire, kTicksPerRound);
        baselineTimer.run(baseline, kTicksPerRound);
        for (int done = 0; floor && done < kTicksPerRound; done += ticksPerSubmission(pacing))
            floorTimes.add(floor->time(ticksPerSubmission(pacing)));
    }
    Result result = makeResult(row, fire, ours);
    result.baselineMicroseconds = baselineTimer.host.median();
    result.floorMicroseconds = floorTimes.median();
    result.deltasPerTick = ours.cellDeltasPerTick();
    return result;
}

Result frontFromC(const Device& device, const Case& row, Pacing /*pacing*/) {
    const std::vector<Cell> land = makeFrontCells(Grid(row.size));
    FireSim fire(device, {.size = row.size, .seed = kFireSeed}, land);
    CApiFire inC(device, row.size, land);
    Samples times;
    TickTimer cppTimes(Pacing::Latency);
    for (int tick = 0; tick < kFrontWarmUpTicks; ++tick) {
        fire.tick();
        inC.tick();
    }
    for (int tick = 0; tick < kRounds * kTicksPerRound; ++tick) {
        cppTimes.run(fire, 1);
        times.add(measureMicroseconds([&] { inC.tick(); }));
    }
    Result result = makeResult(row, fire, cppTimes);
    result.baselineMicroseconds = result.microseconds;
    result.microseconds = result.hostMicroseconds = times.median().value_or(0);
    result.deltasPerTick = cppTimes.cellDeltasPerTick();
    result.digest = inC.digest();
    return result;
}

Result inferno(const Device& device, const Case& row, Pacing pacing) {
    // Random cells soon burn out, so both sides start afresh after a few ticks.
    constexpr int kTimedTicks = 3;
    constexpr int kInfernoRounds = 6;
    const Grid grid(row.size);
    std::vector<Cell> land(grid.cellCount());
    for (std::uint32_t index = 0; index < land.size(); ++index)
        land[index] = Cell::fromBits(static_cast<std::uint16_t>(cellHash(index, 0, kFireSeed)));
    const FireSettings settings = {.size = row.size,
                                   .seed = kFireSeed,
                                   .rules = FireRules::classic(),
                                   .transport = false,
                                   .cellDeltas = false,
                                   .timing = true};

    const bool isCpuBackend = device.info().backend == Backend::Cpu;
    std::optional<Baseline> baseline;
    if (!isCpuBackend && Baseline::fits(device, grid, false))
        baseline.emplace(device, grid, kFireSeed, false, land);

    CopyFloor floor(device, std::uint64_t{grid.cellCount()} * sizeof(Cell));
    floor.warmUpGpuClock();

    TickTimer ours(pacing);
    Samples baselineTimes;
    Samples floorTimes;
    Result result;
    for (int round = 0; round < kInfernoRounds; ++round) {
        FireSim fire(device, settings, land);
        fire.tick();
        ours.run(fire, kTimedTicks);
        result = makeResult(row, fire, ours);
        floorTimes.add(floor.time(kTimedTicks));
        if (isCpuBackend && round == 0) { // Once, since it takes far longer than the solver.
            ActiveList activeList(settings, land);
            activeList.timeTick();
            for (int tick = 0; tick < kTimedTicks; ++tick)
                baselineTimes.add(activeList.timeTick());
            activeList.requireSameCells(fire);
        }
        if (!baseline)
            continue;
        baseline->rewind();
        baseline->run(1);
        const int together = pacing == Pacing::Throughput ? kTimedTicks : 1;
        for (int done = 0; done < kTimedTicks; done += together) {
            const Baseline::Times times = baseline->run(together);
            baselineTimes.add(times.gpu.value_or(times.host));
        }
    }
    result.microseconds = result.gpuMicroseconds.value_or(result.hostMicroseconds);
    result.baselineMicroseconds = baselineTimes.median();
    result.floorMicroseconds = floorTimes.median();
    return result;
}

/// An idle tick of the CPU back end starts no parallel loop, so it has no floor.
std::optional<SubmitFloor> createIdleFloor(const Device& device) {
    if (device.info().backend == Backend::Cpu)
        return std::nullopt;
    return std::optional<SubmitFloor>(std::in_place, device);
}

/// Grassland that was never lit.
Result timeIdleWorld(const Device& device, const Case& row, Pacing pacing) {
    FireSim fire(device, {.size = row.size, .seed = kFireSeed}, makeGrassland(Grid(row.size)));
    fire.tick();
    std::optional<SubmitFloor> floor = createIdleFloor(device);
    TickTimer ours(pacing);
    Samples floorTimes;
    for (int round = 0; round < 4 * kRounds; ++round) {
        ours.run(fire, kTicksPerRound);
        if (floor)
            floorTimes.add(floor->time(ticksPerSubmission(pacing)));
    }
    Result result = makeResult(row, fire, ours);
    result.floorMicroseconds = floorTimes.median();
    return result;
}

/// A map after its fire, under settled ash. Its baseline is the same map, never lit.
Result burntOut(const Device& device, const Case& row, Pacing pacing) {
    const Grid grid(row.size);
    const FireSettings settings = {.size = row.size, .seed = kFireSeed};
    std::vector<Cell> land = makeGrassland(grid);
    FireSim unlit(device, settings, land);
    unlit.tick();

    std::ranges::replace(land, cells::kGrass, cells::kGrass.withHeat(15));
    FireSim burnt(device, settings, land);
    while (burnt.tick().awakeTiles > 0)
        continue;

    std::optional<SubmitFloor> floor = createIdleFloor(device);
    TickTimer burntTimes(pacing);
    TickTimer unlitTimes(pacing);
    Samples floorTimes;
    for (int round = 0; round < 4 * kRounds; ++round) {
        burntTimes.run(burnt, kTicksPerRound);
        unlitTimes.run(unlit, kTicksPerRound);
        for (int repeat = 0; floor && repeat < kTicksPerRound; ++repeat)
            floorTimes.add(floor->time(ticksPerSubmission(pacing)));
    }
    Result result = makeResult(row, burnt, burntTimes);
    result.baselineMicroseconds = unlitTimes.host.median();
    result.floorMicroseconds = floorTimes.median();
    return result;
}

} // namespace

std::vector<Workload> fireWorkloads() {
    constexpr Size kGame = {256, 256, 32};
    constexpr Size kTenfold = {816, 816, 32};
    constexpr Size kHuge = {1024, 1024, 64};
    return {
        {"fire", "front", {kGame, kTenfold}, {kGame, kTenfold, kHuge}, front},
        {"fire", "front-no-smoke", {kGame, kTenfold}, {kGame, kTenfold, kHuge}, frontWithoutSmoke},
        {"fire", "front-natural", {kGame}, {kGame, kHuge}, frontUnderNaturalRules},
        {"fire", "front-from-c", {}, {kGame}, frontFromC},
        {"fire", "inferno", {kGame}, {kGame, kHuge}, inferno},
        {"fire", "burnt-out", {kGame}, {kGame}, burntOut},
        {"fire", "idle", {kGame}, {kGame}, timeIdleWorld},
    };
}

} // namespace wildfire::bench
