#include "fire/sweep/sweep_runner.hpp"

#include "cpu/context.hpp"
#include "fire/cpu/stepper.hpp"
#include "fire/edits.hpp"
#include "fire/sweep/cpu/arrivals.hpp"
#include "fire/sweep/weather_tiles.hpp"

#include <cstring>

namespace wildfire::fire {
namespace {

/// getFuelLost of rule/arrival.glsl, summed over a tile.
uint sumFuelLost(const std::uint8_t* before, const std::uint8_t* after, const TileLayout& layout) {
    uint fuelLost = 0;
    for (std::size_t layer = 0; layer < layout.tileBytes; layer += kLayerBytes) {
        for (std::size_t cell = layer; cell < layer + kHighByteOffset; ++cell) {
            const uint fuel = getBitField(loadWord(before + cell), kFuelShift, kFuelMax);
            fuelLost += fuel - min(fuel, getBitField(loadWord(after + cell), kFuelShift, kFuelMax));
        }
    }
    return fuelLost;
}

bool hasHeat(const std::uint8_t* tile, const TileLayout& layout) {
    uint merged = 0;
    for (std::size_t layer = 0; layer < layout.tileBytes; layer += kLayerBytes) {
        for (std::size_t cell = layer; cell < layer + kHighByteOffset; ++cell)
            merged |= loadWord(tile + cell);
    }
    return (merged & kHeatBits) != 0;
}

/// The natural rule needs the material planes, which a CpuStorage has only with transport.
FireSettings withMaterialPlanes(FireSettings settings) {
    settings.transport = settings.rules.materialSpread;
    return settings;
}

/// Before any run: the cells, and if the rule needs them the two halves of the materials.
using InitialCpuPlanes = std::array<std::vector<std::uint8_t>, 3>;

/// One copy of the grid, and what a run has done to it.
struct SweepWorker {
    SweepWorker(cpu::ThreadPool& threadPool, const FireSettings& settings,
                const FireContent& content)
        : storage(threadPool, withMaterialPlanes(settings), content, 0),
          arrivals(storage.layout),
          isVisited(storage.tiles.size()) {
        storage.hasTransport = false; // Its transport planes stay zero, and so unmapped.
        visitedTiles.reserve(storage.tiles.size());
    }

    InitialCpuPlanes copyPlanes() const {
        const auto copy = [&](const std::uint8_t* plane) {
            return std::vector(plane,
                               plane + (plane != nullptr ? storage.layout.outsideOffset : 0));
        };
        return {copy(storage.getPlane(kCellStream, 0)), copy(storage.materialLowPlane()),
                copy(storage.materialHighPlane())};
    }

    /// `tiles` are those that `tick` visited, which include every tile with heat.
    bool hasHeatAfter(std::uint64_t tick, std::span<const uint> tiles) const {
        return std::ranges::any_of(tiles, [&](uint tile) {
            return hasHeat(storage.getPlane(kCellStream, tick) + tile * storage.layout.tileBytes,
                           storage.layout);
        });
    }

    void markVisited(std::span<const uint> tiles) {
        for (const uint tile : tiles) {
            if (!std::exchange(isVisited[tile], true))
                visitedTiles.push_back(tile);
        }
    }

    /// Returns to tick 0 from `tick`, and returns the fuel that had been lost.
    std::uint64_t restore(const InitialCpuPlanes& initialPlanes, uint tick) {
        const TileLayout& layout = storage.layout;
        std::uint64_t fuelLost = 0;
        for (const uint tile : visitedTiles) {
            if (storage.tiles[tile].changedAt != 0) {
                const std::size_t offset = tile * layout.tileBytes;
                fuelLost += sumFuelLost(&initialPlanes[0][offset],
                                        storage.getPlane(kCellStream, tick) + offset, layout);
                const auto restorePlane = [&](std::uint8_t* plane, std::size_t index) {
                    if (plane != nullptr)
                        std::memcpy(plane + offset, &initialPlanes[index][offset],
                                    layout.tileBytes);
                };
                restorePlane(storage.getPlane(kCellStream, 0), 0);
                restorePlane(storage.getPlane(kCellStream, 1), 0);
                restorePlane(storage.materialLowPlane(), 1);
                restorePlane(storage.materialHighPlane(), 2);
            }
            storage.tiles[tile] = {};
            isVisited[tile] = false;
            const uint lowestTile = tile % (layout.tiles.width * layout.tiles.height);
            std::fill_n(&arrivals.reachedBits[std::size_t{lowestTile} * kTileHeight], kTileHeight,
                        0);
        }
        visitedTiles.clear();
        arrivals.count = 0;
        for (const uint tile : storage.frontier.takeTiles())
            storage.frontier.takeRows(tile);
        return fuelLost;
    }

    CpuStorage storage;
    std::shared_ptr<cpu::ThreadPool> serialPool =
        std::make_shared<cpu::ThreadPool>(1, TaskScheduler());
    EditList editList;
    Arrivals arrivals;
    cpu::ZeroedArray<bool> isVisited; ///< By tile.
    std::vector<uint> visitedTiles;
};

/// Several workers each step a fire on one thread. A single worker uses all of the device's.
class CpuSweepRunner final : public SweepRunner {
public:
    CpuSweepRunner(const Device& device, const FireSettings& settings, const FireContent& content)
        : context_(cpu::getContext(device)),
          settings_(settings),
          content_(content),
          weatherTiles_(findWeatherTiles(device, settings, content.cells)),
          totals_(static_cast<std::size_t>(settings.size.width) * settings.size.height) {
        addWorker();
        initialPlanes_ = workers_.front()->copyPlanes();
    }

    std::vector<ColumnTotals> totals() override { return totals_; }

    SweepConcurrency reserve(std::size_t runCount) override {
        const SweepWorker& first = *workers_.front();
        const std::uint64_t workerBytes =
            first.storage.getBytes() + first.arrivals.entries.sizeBytes();
        const auto maxCount = static_cast<std::size_t>(kMaxGridCopyBytes / workerBytes);
        activeWorkerCount_ = std::max<std::size_t>(
            std::min({runCount, context_->threadPool().threadCount(), maxCount}), 1);
        while (workers_.size() < activeWorkerCount_)
            addWorker();
        return {.workerCount = activeWorkerCount_};
    }

    void simulate(std::size_t worker, std::span<PlannedRun> batch, std::uint32_t ticks) override {
        for (auto& [run, ignition] : batch)
            simulateRun(*workers_[worker], run, ignition, ticks);
    }

private:
    void simulateRun(SweepWorker& worker, SweepRun& run, std::span<const FireChange> ignition,
                     std::uint32_t ticks) {
        worker.editList.clear();
        worker.editList.addTick(ignition);
        FireSettings settings = settings_;
        settings.seed = run.seed;
        settings.wind = run.wind;
        TickState state = makeInitialState(settings, 0);
        CpuStepper stepper(worker.storage,
                           activeWorkerCount_ == 1 ? context_->threadPool() : *worker.serialPool,
                           getCpuKernels(context_->instructionSet()), settings, state);
        const RecordArrivals recordArrivals = getRecordArrivals(context_->instructionSet());
        TickEdits edits = {worker.editList.edits()};
        for (const uint tile : weatherTiles_)
            worker.storage.frontier.wake(tile, kAllRows, false);
        for (bool isAwake = true; isAwake && state.tick < ticks;) {
            state.step = ++state.tick;
            if (state.rules.materialSpread)
                packNaturalRules(state);
            const std::span<const uint> tiles = stepper.startTick(edits);
            const TickTotals tickTotals = stepper.step(state, std::exchange(edits, {}));
            worker.markVisited(tiles);
            recordArrivals(worker.storage, {worker.storage.layout.shape, state}, tiles,
                           worker.arrivals);
            isAwake = tickTotals.awakeTiles > 0;
            if (tickTotals.burningCells > 0)
                run.lastBurningTick = static_cast<uint>(state.tick);
            else if (!weatherTiles_.empty()) // Weather keeps tiles awake, but lights nothing.
                isAwake = worker.hasHeatAfter(state.tick, tiles);
        }
        addToTotals(worker.arrivals);
        run.fuelLost = worker.restore(initialPlanes_, static_cast<uint>(state.tick));
    }

    void addWorker() {
        workers_.push_back(
            std::make_unique<SweepWorker>(context_->threadPool(), settings_, content_));
    }

    void addToTotals(const Arrivals& arrivals) {
        const std::scoped_lock lock(totalsMutex_);
        for (const auto [column, tick] : arrivals.entries.span().first(arrivals.count)) {
            ColumnTotals& total = totals_[column];
            total.burns += 1;
            total.arrivalsLow += tick;
            total.arrivalsHigh += total.arrivalsLow < tick ? 1 : 0;
        }
    }

    std::shared_ptr<cpu::Context> context_;
    FireSettings settings_;
    FireContent content_;
    std::vector<uint> weatherTiles_;
    InitialCpuPlanes initialPlanes_;
    std::vector<std::unique_ptr<SweepWorker>> workers_;
    std::size_t activeWorkerCount_ = 1;
    std::mutex totalsMutex_;
    std::vector<ColumnTotals> totals_;
};

} // namespace

std::unique_ptr<SweepRunner> createCpuSweepRunner(const Device& device,
                                                  const FireSettings& settings,
                                                  const FireContent& content) {
    return std::make_unique<CpuSweepRunner>(device, settings, content);
}

} // namespace wildfire::fire
