// Derives each run's seed, wind and ignition, and accumulates the runs.
#include <wildfire/fire/sweep.hpp>

#include "base/fields.hpp"
#include "cpu/context.hpp"
#include "fire/model/validation.hpp"
#include "fire/state_reader.hpp"
#include "fire/sweep/ignitions.hpp"
#include "fire/sweep/sweep_runner.hpp"
#include "runtime/archive.hpp"
#include "runtime/checksum.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

namespace wildfire {
namespace {

constexpr int kWindSteps = 256; ///< The solver's resolution, so sampling uses integers.

/// The random number generator of one run.
class RunRandom {
public:
    RunRandom(std::uint32_t seed, std::uint32_t run)
        : key_(cellHash(run, 0, shared::scramble(seed))) {}

    std::uint32_t next() { return cellHash(key_, ++counter_, 0); }

    std::size_t nextIndex(std::size_t count) {
        return static_cast<std::size_t>(std::uint64_t{next()} * count >> 32U);
    }
    int nextOffset(int radius) { return static_cast<int>(nextIndex(2 * radius + 1)) - radius; }

private:
    std::uint32_t key_;
    std::uint32_t counter_ = 0;
};

int quantiseWind(float component) {
    return static_cast<int>(std::lround(component * kWindSteps));
}

Wind sampleWind(Wind mean, float spread, RunRandom& random) {
    constexpr int kMaxAttempts = 64;
    const int radius = quantiseWind(spread);
    for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
        const int east = random.nextOffset(radius);
        const int north = random.nextOffset(radius);
        const int x = quantiseWind(mean.x) + east;
        const int y = quantiseWind(mean.y) + north;
        if (east * east + north * north <= radius * radius &&
            x * x + y * y <= kWindSteps * kWindSteps)
            return {static_cast<float>(x) / kWindSteps, static_cast<float>(y) / kWindSteps};
    }
    return mean;
}

std::vector<Cell> getColdCells(const FireMap& map, const SweepSettings& settings) {
    validateFields(settings);
    validate(map.wind);
    fire::requireOnePerCell("cells", map.cells.size(), map.grid);

    std::vector<Cell> cells = map.cells;
    for (Cell& cell : cells)
        cell = cell.heat() > 0 ? cell.withHeat(0) : cell;
    return cells;
}

std::vector<SweepColumn> describeColumns(const Grid& grid, std::span<const Cell> cells) {
    std::vector<SweepColumn> columns(grid.cellCount() / grid.depth());
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const Cell cell = cells[index];
        if (!cell.terrain() && cell.water() == 0)
            continue;
        SweepColumn& column = columns[index % columns.size()];
        column.top = static_cast<std::uint16_t>(index / columns.size());
        column.hasFuel = column.hasFuel || cell.canBurn();
        column.isWater = guessKind(cell) == MaterialKind::Water;
    }
    return columns;
}

void describeFuels(const FireMap& map, SweepResult& result) {
    for (const FireMaterial& material : map.fireMaterials.entries())
        result.fuels.push_back({material.name, material.kind});
    result.columnFuels.resize(result.columns.size());
    for (std::size_t index = 0; index < map.cells.size(); ++index) {
        if (map.cells[index].canBurn())
            result.columnFuels[index % result.columns.size()] =
                static_cast<std::uint8_t>(map.fireMaterials.identify(
                    map.cells[index], map.materials.empty() ? Material() : map.materials[index]));
    }
}

/// A necessary condition for submerged fuel: a fuel cell with no air above it, and open water above
/// or beside it.
bool maySubmergeFuel(const Grid& grid, std::span<const Cell> cells) {
    const auto isOpenWater = [&](int x, int y, int z) {
        const Cell cell = grid.contains(x, y, z) ? cells[grid.index(x, y, z)] : Cell();
        return !cell.terrain() && cell.water() == shared::kWaterMax;
    };
    const std::uint32_t layerCellCount = grid.cellCount() / grid.depth();
    for (std::uint32_t index = 0; index + layerCellCount < cells.size(); ++index) {
        if (!cells[index].canBurn())
            continue;
        const auto [x, y, z] = grid.position(index);
        if (isOpenWater(x, y, z + 1))
            return true;
        if (cells[index + layerCellCount].terrain() &&
            (isOpenWater(x - 1, y, z) || isOpenWater(x + 1, y, z) || isOpenWater(x, y - 1, z) ||
             isOpenWater(x, y + 1, z)))
            return true;
    }
    return false;
}

/// What only the natural rule reads. Other rules keep the digests of release 0.1.
void writeNaturalStudy(binary::Writer& writer, const FireMap& map, const FireRules& rules) {
    Archive archive(writer, {IntEncoding::NonNegative});
    forEachField(rules, [&](const FieldInfo& /*field*/, const auto& member) {
        if (fire::isNaturalTerm(rules, &member))
            archive.write(member);
    });
    for (const FireMaterial& material : map.fireMaterials.entries())
        archive.write(material);
    const auto [width, height, spacing, originX, originY] = map.windField.layout();
    for (const int value : {width, height, spacing, originX, originY})
        writer.fixed(static_cast<std::uint32_t>(value));
    for (const Wind wind : map.windField.winds())
        archive.write(wind);
    for (const Material material : map.materials)
        writer.fixed(material.bits());
}

/// Only the natural rule reads them.
std::vector<Material> getSweptMaterials(const FireMap& map, const FireRules& rules) {
    if (!rules.materialSpread)
        return {};
    fire::validateContent({.materials = map.materials}, map.grid);
    return map.materials;
}

Digest computeStudyDigest(const FireMap& map, std::span<const Cell> cells,
                          const SweepSettings& settings) {
    binary::Writer writer;
    Archive archive(writer, {IntEncoding::NonNegative});
    archive.write(map.grid.size(), map.seed, settings.ticks, map.wind, settings.windSpread);
    // Sweeps of release 0.1 lack submergedQuench. They are the same study where it has no effect.
    const bool quenches = settings.rules.submergedQuench > 0 && maySubmergeFuel(map.grid, cells);
    for (const RuleField& field : ruleFields()) {
        if (!fire::isNaturalTerm(settings.rules, &(settings.rules.*field.member)) &&
            (quenches || field.member != &FireRules::submergedQuench))
            archive.write(settings.rules.*field.member);
    }
    archive.write(settings.rules.burnRate, settings.rules.staysAlight);
    for (const std::uint32_t ignition : settings.ignitions)
        archive.write(ignition);
    if (!settings.ignitionWeights.empty() || !settings.commonIgnitions.empty())
        archive.write(settings.ignitionWeights, settings.commonIgnitions);
    for (const Cell cell : cells)
        writer.fixed(cell.bits());
    if (settings.rules.materialSpread)
        writeNaturalStudy(writer, map, settings.rules);
    return {binary::checksum(writer.bytes())};
}

std::uint64_t sumFuel(std::span<const Cell> cells) {
    std::uint64_t fuel = 0;
    for (const Cell cell : cells)
        fuel += cell.fuel();
    return fuel;
}

std::unique_ptr<fire::SweepRunner> createRunner(const Device& device, const FireMap& map,
                                                const FireRules& rules,
                                                const FireContent& content) {
    FireSettings settings = makeFireSettings(map);
    settings.rules = rules;
    settings.transport = false;
    settings.cellDeltas = false;
#if WILDFIRE_WITH_VULKAN
    if (device.info().backend == Backend::Vulkan)
        return fire::createGpuSweepRunner(device, settings, content);
#endif
    return fire::createCpuSweepRunner(device, settings, content);
}

} // namespace

class Sweep::Impl {
public:
    Impl(const Device& device, const FireMap& map, const SweepSettings& settings)
        : cpuContext_(cpu::getContext(device)),
          settings_(settings),
          grid_(map.grid),
          seed_(map.seed),
          wind_(map.wind),
          cells_(getColdCells(map, settings)),
          materials_(getSweptMaterials(map, settings.rules)),
          ignitions_(map, settings),
          runner_(createRunner(device, map, settings.rules, {cells_, materials_})),
          emptyResult_{.name = map.name,
                       .study = computeStudyDigest(map, cells_, settings),
                       .width = grid_.width(),
                       .height = grid_.height(),
                       .fuelStart = sumFuel(cells_),
                       .georeference = settings.georeference,
                       .columns = describeColumns(grid_, cells_)} {
        if (settings.rules.materialSpread)
            describeFuels(map, emptyResult_);
    }

    SweepRun run(std::uint32_t number) {
        runAll({&number, 1}, {});
        return runs_.at(number);
    }

    void runAll(std::span<const std::uint32_t> numbers, const RunCallback& onRun) {
        requireNewRuns(numbers);
        const fire::SweepConcurrency concurrency = runner_->reserve(numbers.size());
        std::mutex mutex;
        const auto work = [&](std::size_t worker, std::size_t /*thread*/) {
            std::unique_lock lock(mutex);
            try {
                while (!numbers.empty()) {
                    std::vector<fire::PlannedRun> batch =
                        takeBatch(numbers, concurrency.maxBatchSize);
                    lock.unlock();
                    runner_->simulate(worker, batch, settings_.ticks);
                    lock.lock();
                    for (const fire::PlannedRun& planned : batch)
                        runs_[planned.run.number] = planned.run;
                    for (const fire::PlannedRun& planned : batch) {
                        if (onRun && !onRun(planned.run))
                            numbers = {};
                    }
                }
            } catch (...) {
                if (!lock.owns_lock())
                    lock.lock();
                numbers = {};
                throw;
            }
        };
        cpuContext_->threadPool().parallelFor(concurrency.workerCount, work);
    }

    SweepResult result() {
        SweepResult result = emptyResult_;
        for (const auto& [number, run] : runs_)
            result.runs.push_back(run);
        const std::vector<fire::ColumnTotals> totals = runner_->totals();
        for (std::size_t index = 0; index < result.columns.size(); ++index) {
            result.columns[index].burns = totals[index].burns;
            result.columns[index].arrivalSum =
                std::uint64_t{totals[index].arrivalsHigh} << 32U | totals[index].arrivalsLow;
        }
        return result;
    }

private:
    void requireNewRuns(std::span<const std::uint32_t> numbers) const {
        std::vector<std::uint32_t> sorted(numbers.begin(), numbers.end());
        std::ranges::sort(sorted);
        if (const auto repeated = std::ranges::adjacent_find(sorted); repeated != sorted.end())
            fail(ErrorCode::InvalidArgument, "numbers lists run {} twice", *repeated);
        for (const std::uint32_t number : numbers) {
            if (runs_.contains(number))
                fail(ErrorCode::InvalidArgument, "run {} has been run already", number);
        }
    }

    /// Plans up to `maxSize` runs, and removes them from the front of `numbers`.
    std::vector<fire::PlannedRun> takeBatch(std::span<const std::uint32_t>& numbers,
                                            std::size_t maxSize) const {
        constexpr std::size_t kMaxChangeCount = std::size_t{1} << 20U; // Bounds the host's memory.
        std::vector<fire::PlannedRun> batch;
        for (std::size_t changeCount = 0;
             !numbers.empty() && batch.size() < maxSize && changeCount < kMaxChangeCount;
             numbers = numbers.subspan(1))
            changeCount += batch.emplace_back(planRun(numbers.front())).ignition.size();
        return batch;
    }

    fire::PlannedRun planRun(std::uint32_t number) const {
        RunRandom random(seed_, number);
        SweepRun run = {.number = number, .seed = random.next()};
        run.ignition = ignitions_.selectStart(random.next());
        run.wind = sampleWind(wind_, settings_.windSpread, random);
        return {run, ignitions_.makeChanges(run.ignition, cells_)};
    }

    std::shared_ptr<cpu::Context> cpuContext_;
    SweepSettings settings_;
    Grid grid_;
    std::uint32_t seed_;
    Wind wind_;
    std::vector<Cell> cells_;
    std::vector<Material> materials_;
    fire::SweepIgnitions ignitions_;
    std::unique_ptr<fire::SweepRunner> runner_;
    SweepResult emptyResult_;
    std::map<std::uint32_t, SweepRun> runs_;
};

Sweep::Sweep(const Device& device, const FireMap& map, const SweepSettings& settings)
    : impl_(std::make_unique<Impl>(device, map, settings)) {}
Sweep::~Sweep() = default;
Sweep::Sweep(Sweep&&) noexcept = default;
Sweep& Sweep::operator=(Sweep&&) noexcept = default;

SweepRun Sweep::run(std::uint32_t number) {
    return impl_->run(number);
}

void Sweep::runAll(std::span<const std::uint32_t> numbers, const RunCallback& onRun) {
    impl_->runAll(numbers, onRun);
}

SweepResult Sweep::result() {
    return impl_->result();
}

} // namespace wildfire
