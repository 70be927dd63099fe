#include "forest/passes.hpp"

#include "gpu/context.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::forest {
namespace {

constexpr int kVCycleCount = 2;

constexpr std::uint32_t kMaxEditsPerDispatch = 1024; ///< Lavapipe aborts long loops.
constexpr std::uint32_t kDigestThreads = 1U << 18U;
constexpr float kIgnitionExcess = 250; ///< Above the temperature of full pyrolysis.

} // namespace

void SubstepStages::stepModules(Passes& passes) const {
    passes.stepActiveModules();
}

void SubstepStages::projectVelocity(Passes& passes) const {
    passes.projectVelocity(passes.kernels().workgroup);
}

Passes::Passes(gpu::Commands& commands, const SolverResources& resources, const gpu::Buffer& edits,
               const gpu::Buffer& reports)
    : commands_(commands),
      storage_(resources.storage),
      kernels_(resources.kernels),
      settings_(resources.settings),
      substepSeconds_(resources.getSubstepSeconds()),
      edits_(edits),
      reports_(reports),
      params_(storage_.dimensions.params) {
    bind(*kernels_.gather);
}

void Passes::bind(const gpu::Kernel& kernel, const gpu::Buffer* extra) {
    const std::array<gpu::BufferRange, kTickBuffers + 1> buffers = {
        storage_.modules.whole(),
        storage_.velocity.whole(),
        storage_.gas.whole(),
        storage_.litter.whole(),
        storage_.pressure.whole(),
        storage_.deposits.whole(),
        storage_.work.whole(),
        storage_.events.whole(),
        edits_.whole(),
        reports_.whole(),
        extra != nullptr ? extra->whole() : gpu::BufferRange{}};
    commands_.bind(kernel, std::span(buffers).first(kTickBuffers + (extra != nullptr ? 1 : 0)), {},
                   {}, storage_.views());
}

void Passes::barrier() {
    commands_.kernelBarrier();
}

float Passes::getFilterCells() const {
    return storage_.dimensions.filterSize / params_.cellSize;
}

ModuleConstants Passes::getModuleConstants() const {
    const ForestPhysics& physics = settings_.physics;
    return {.timeStep = substepSeconds_,
            .pyrolysisStart = physics.pyrolysisStart,
            .pyrolysisFull = physics.pyrolysisFull,
            .burnRate = physics.burnRate,
            .windBoost = physics.windBoost,
            .windBoostSpeed = physics.windBoostSpeed,
            .charFloor = physics.charFloor,
            .charRate = physics.charRate,
            .foliageDepth = physics.foliageDepth,
            .convection = physics.convection,
            .ownFlame = physics.ownFlame,
            .moistureDamping = physics.moistureDamping,
            .surfacePlume = physics.surfacePlume,
            .breakingScale = physics.breakingScale,
            .filterCells = getFilterCells(),
            .windEditIndex = windEditIndex_};
}

GasConstants Passes::getGasConstants() const {
    const ForestPhysics& physics = settings_.physics;
    const float filterSize = storage_.dimensions.filterSize;
    const float flamesPerCell = std::pow(filterSize / physics.flameSize, 3.0F);
    return {.timeStep = substepSeconds_,
            .burnFraction = -std::expm1(-substepSeconds_ / physics.flameTime),
            .mixingLimit = physics.mixingLimit / std::sqrt(filterSize),
            .flameDensity = physics.flameDensity * (1 + flamesPerCell),
            .flameTemperature = physics.flameTemperature,
            .steamDamping = physics.steamDamping,
            .radiantShare = physics.radiantShare,
            .cooling = physics.airCooling,
            .drag = physics.drag,
            .confinement = physics.confinement,
            .entrainment = physics.entrainment,
            .filterCells = getFilterCells()};
}

void Passes::initializeFuelArea() {
    run(*kernels_.fuelArea, params_.moduleCount, getModuleConstants());
}

void Passes::applyEdits(RangeConstants edits) {
    for (std::uint32_t offset = 0; offset < edits.count; offset += kMaxEditsPerDispatch) {
        run(*kernels_.edit, params_.moduleCount + patchCount(params_),
            EditConstants{.edits = {edits.first + offset,
                                    std::min(edits.count - offset, kMaxEditsPerDispatch)},
                          .ignitionTemperature = settings_.physics.pyrolysisFull + kIgnitionExcess,
                          .foliageDepth = settings_.physics.foliageDepth});
        barrier();
    }
}

void Passes::applyWeatherStep(const WeatherStep& step) {
    if (step == WeatherStep())
        return;
    run(*kernels_.weather, params_.moduleCount + patchCount(params_),
        WeatherConstants{step.rain, step.equilibriumMoisture, step.relaxation,
                         settings_.physics.foliageDepth});
    barrier();
}

void Passes::stepActiveModules() {
    run(*kernels_.gather, params_.moduleCount, getModuleConstants());
    // Idle threads cost more than an indirect dispatch on a CPU, and less on a GPU.
    if (storage_.context->info().kind == DeviceKind::Cpu) {
        commands_.barrier();
        commands_.dispatchIndirect(*kernels_.modules, storage_.work,
                                   kActiveGroupsOffset * sizeof(std::uint32_t));
    } else {
        barrier();
        run(*kernels_.modules, params_.moduleCount, getModuleConstants());
    }
}

void Passes::relax(std::size_t level, std::uint32_t side, float weight) {
    const Level& grid = storage_.dimensions.levels[level];
    run(*kernels_.relax, runCount(grid),
        PressureConstants{.level = grid, .side = side, .weight = weight});
    barrier();
}

// NOLINTNEXTLINE(misc-no-recursion): once for each level.
void Passes::recordVCycle(std::size_t level, const gpu::Kernel* coarseCycle) {
    const std::vector<Level>& levels = storage_.dimensions.levels;
    // The finest level starts from the previous pressure. Restriction runs the others' first sweep.
    if (level == 0)
        relax(level, 0, kFirstWeight);
    relax(level, 1, kSecondWeight);
    if (level + 1 < levels.size()) {
        const PressureConstants constants = {.level = levels[level], .coarser = levels[level + 1]};
        const std::span<const Level> coarser = std::span(levels).subspan(level + 1);
        if (coarseCycle != nullptr && fitsSingleWorkgroup(*storage_.context, coarser)) {
            run(*kernels_.residual, runCount(constants.level), constants);
            barrier();
            runCoarseCycle(*coarseCycle, level + 1);
            barrier();
        } else {
            run(*kernels_.restrictResidual, runCount(constants.coarser), constants);
            barrier();
            recordVCycle(level + 1, coarseCycle);
        }
        run(*kernels_.prolong, runCount(constants.level), constants);
        barrier();
    }
    relax(level, 0, kThirdWeight);
    relax(level, 1, kLastWeight);
}

void Passes::recordNextConcurrentStage() {
    const ForestPhysics& physics = settings_.physics;
    const int stage = concurrentStageCount_++;
    if (stage == 0 && physics.firebrands > 0)
        run(*kernels_.firebrands, firebrandCount(params_),
            FirebrandConstants{substepSeconds_, physics.firebrands, windEditIndex_});
    if (stage == 1)
        run(*kernels_.litter, patchCount(params_),
            LitterConstants{substepSeconds_, physics.litterSpread, physics.litterWind,
                            getFilterCells(), windEditIndex_});
}

void Passes::computeDivergence() {
    const Level& finest = storage_.dimensions.levels.front();
    recordNextConcurrentStage();
    run(*kernels_.divergence, runCount(finest), PressureConstants{.level = finest});
    barrier();
    recordNextConcurrentStage();
}

void Passes::subtractPressureGradient() {
    run(*kernels_.project, cornerCount(params_),
        PressureConstants{.level = storage_.dimensions.levels.front()});
}

void Passes::projectVelocity(const WorkgroupKernels& kernels) {
    if (kernels.smoothing != nullptr && fitsTiles(*storage_.context, storage_.dimensions.levels)) {
        recordTiledProjection(kernels);
        return;
    }
    computeDivergence();
    for (int cycle = 0; cycle < kVCycleCount; ++cycle)
        recordVCycle(0, kernels.coarseCycle.get());
    subtractPressureGradient();
}

void Passes::recordTiledProjection(const WorkgroupKernels& kernels) {
    static_assert(kVCycleCount >= 2, "each concurrent stage needs a coarse cycle");
    const std::vector<Level>& levels = storage_.dimensions.levels;
    const Level& finest = levels.front();
    const std::uint32_t result = pressureStart(finest, 0);
    std::uint32_t source = result;
    for (int cycle = 0; cycle < kVCycleCount; ++cycle) {
        const std::uint32_t target = levelEnd(levels.back()) + cycle % 2 * runCount(finest);
        smoothTiles(*kernels.smoothing, {finest, levels[1], source, target});
        barrier();
        runCoarseCycle(*kernels.coarseCycle, 1);
        recordNextConcurrentStage(); // The coarse cycle occupies only one workgroup.
        barrier();
        source = target;
    }
    smoothTiles(*kernels.smoothing, {finest, levels[1], source, result});
}

void Passes::smoothTiles(const gpu::Kernel& kernel, const SmoothingConstants& pass) {
    const std::uint32_t interior =
        getTileSide(pass.level, getMaxWorkgroupSize(*storage_.context)) - 2 * getTileHalo(pass);
    // There is one more corner than cells along each axis.
    const std::uint32_t extra = isLastSmoothing(pass) ? 1 : 0;
    push(kernel, pass);
    commands_.dispatch(kernel, divideRoundingUp(pass.level.cellsX + extra, interior),
                       divideRoundingUp(pass.level.cellsZ + extra, interior));
}

void Passes::runCoarseCycle(const gpu::Kernel& kernel, std::size_t firstLevel) {
    const std::size_t levelCount = storage_.dimensions.levels.size() - firstLevel;
    push(kernel, RangeConstants{static_cast<std::uint32_t>(firstLevel),
                                static_cast<std::uint32_t>(levelCount)});
    commands_.dispatch(kernel, 1);
}

void Passes::sumDigest() {
    const std::uint32_t maxTexelCount = std::max(2 * params_.moduleCount, cornerCount(params_));
    run(*kernels_.digest, std::min(maxTexelCount, kDigestThreads), RangeConstants{});
    barrier();
}

void Passes::recordDigest(std::uint64_t substep) {
    params_.tick = static_cast<std::uint32_t>(substep);
    sumDigest();
    run(*kernels_.report, kReportWords, RangeConstants{});
}

void Passes::recordSubstep(const SubstepPlan& plan, const SubstepStages& stages) {
    params_.tick = plan.isOdd ? 1 : 0; // The kernels use only its parity.
    windEditIndex_ = plan.windEditIndex;
    const RangeConstants edits = {plan.windEditIndex + 1, plan.editCount};
    applyEdits(edits);
    applyWeatherStep(plan.weather);

    run(*kernels_.cellVelocity, cellCount(params_), RangeConstants{.first = plan.windEditIndex});
    stages.stepModules(*this);
    for (std::uint32_t offset = 0; offset < plan.burnerCount; offset += kMaxThreads) {
        const RangeConstants batch = {edits.first + edits.count + offset,
                                      std::min(plan.burnerCount - offset, kMaxThreads)};
        barrier();
        run(*kernels_.burners, batch.count,
            BurnerConstants{batch, getFilterCells(), windEditIndex_});
    }
    run(*kernels_.curl, cellCount(params_), RangeConstants{});
    barrier();

    run(*kernels_.gas, cellCount(params_), getGasConstants());
    barrier();
    run(*kernels_.velocity, cornerCount(params_), VelocityConstants{substepSeconds_});
    barrier();
    concurrentStageCount_ = 0;
    stages.projectVelocity(*this);
    // The wind's impulsive start needs a large pressure, which is a poor guess for the second
    // substep. A repeat starts from the same unprojected velocity, with a better pressure.
    if (plan.isAtStart) {
        barrier();
        stages.projectVelocity(*this);
    }

    if (settings_.digests && plan.endsTick) {
        barrier();
        sumDigest();
    }
    // Each substep resets the counts and overwrites its tick's report. The sums are cumulative.
    run(*kernels_.report, kReportWords, RangeConstants{.first = plan.reportIndex});
}

} // namespace wildfire::forest
