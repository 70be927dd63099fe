#include "fire/sweep/sweep_runner.hpp"

#include "base/checks.hpp"
#include "fire/edits.hpp"
#include "fire/gpu/natural_tables.hpp"
#include "fire/sweep/gpu/slots.hpp"
#include "fire/sweep/weather_tiles.hpp"
#include "gpu/context.hpp"
#include "wildfire_sweep_spirv.hpp"

#include <algorithm>

namespace wildfire::fire {
namespace {

/// After each submission the host checks whether every fire is out.
constexpr uint kTicksInSubmission = 64;

std::shared_ptr<const gpu::Kernel>
compileBatchKernel(gpu::Context& context, const gpu::ShaderCode& code, bool sharesMaterials) {
    // The constants of grid.glsl, and then kSharesMaterials.
    const std::array<std::uint32_t, 5> constants = {VK_FALSE, kAllRuleFlags, VK_FALSE, VK_FALSE,
                                                    sharesMaterials ? VK_TRUE : VK_FALSE};
    return context.kernel({.name = code.name,
                           .words = code.words,
                           .bufferCount = kFirstBatchBinding + kBatchBufferCount,
                           .texelViewCount = kRunViewCount},
                          constants);
}

struct BatchKernels {
    BatchKernels(gpu::Context& context, const FireSettings& settings) {
        const auto compile = [&](const gpu::ShaderCode& code) {
            return compileBatchKernel(context, code, !needsMaterialCopies(settings));
        };
        const bool isNatural = settings.rules.materialSpread;
        start = compile(spirv::start_runs_comp);
        step = compile(isNatural ? spirv::step_natural_runs_comp : spirv::step_runs_comp);
        finish = compile(spirv::finish_runs_comp);
        if (!isNatural)
            return;
        stepCells = compile(spirv::step_natural_cells_comp);
        wakeWeatherTiles = compile(spirv::wake_weather_tiles_comp);
    }

    std::shared_ptr<const gpu::Kernel> start;
    std::shared_ptr<const gpu::Kernel> step;
    std::shared_ptr<const gpu::Kernel> finish;
    std::shared_ptr<const gpu::Kernel> stepCells; ///< This and the next are for the natural rule.
    std::shared_ptr<const gpu::Kernel> wakeWeatherTiles;
};

gpu::Buffer createTotalsBuffer(const gpu::Context& context, Size size) {
    const std::uint64_t bytes = sizeof(ColumnTotals) * size.width * size.height;
    gpu::requireBindable(context, bytes, formatText("the burn map of a {} grid", toString(size)));
    return {context, bytes, gpu::Memory::Device};
}

std::vector<SlotEdit> listSlotEdits(std::span<const PlannedRun> batch) {
    std::vector<SlotEdit> slotEdits;
    EditList editList;
    for (uint slot = 0; slot < batch.size(); ++slot) {
        editList.clear();
        editList.addTick(batch[slot].ignition);
        for (const Edit& edit : editList.edits())
            slotEdits.push_back({slot, edit});
    }
    return slotEdits;
}

/// Steps all the runs of a batch together, with one or two dispatches for each tick.
class GpuSweepRunner final : public SweepRunner {
public:
    GpuSweepRunner(const Device& device, const FireSettings& settings, const FireContent& content);

    SweepConcurrency reserve(std::size_t runCount) override;
    void simulate(std::size_t worker, std::span<PlannedRun> batch, std::uint32_t ticks) override;
    std::vector<ColumnTotals> totals() override {
        return transfer_.download<ColumnTotals>(totals_);
    }

private:
    void uploadInputs(std::span<const PlannedRun> batch);
    void startRuns(std::span<const PlannedRun> batch);

    void recordTick(uint tick);

    /// Returns the last tick that it stepped. If a list of requests overflows, it enlarges the
    /// lists and returns nothing, and the runs must start again.
    std::optional<uint> stepRuns(uint ticks);
    void finishRuns(std::span<PlannedRun> batch, uint lastTick);

    /// `startList` is for the kernels of step 0: the edits, or the weather's tiles.
    void bind(const gpu::Kernel& kernel, uint tick, const gpu::Buffer& startList,
              uint editCount = 0);

    std::shared_ptr<gpu::Context> context_;
    FireSettings settings_;
    Shape shape_;
    BatchKernels kernels_;
    TickState state_; ///< Its packed rules are those that the batch's runs share.
    NaturalTables naturalTables_;
    InitialPlanes initialPlanes_;
    gpu::Buffer airHeights_;
    gpu::Buffer weatherTiles_; ///< Null if there are none.
    gpu::Buffer totals_;
    gpu::Buffer lists_;
    gpu::Buffer edits_;
    gpu::Buffer outputs_; ///< The host's copy of BatchSlots::outputs.
    std::unique_ptr<BatchSlots> slots_;
    bool needsReset_ = true; ///< The slots are new, or a batch failed before it restored them.
    gpu::Transfer transfer_;
    gpu::Commands commands_;
};

GpuSweepRunner::GpuSweepRunner(const Device& device, const FireSettings& settings,
                               const FireContent& content)
    : context_(gpu::getContext(device)),
      settings_(settings),
      shape_(toShape(Grid(settings.size))),
      kernels_(*context_, settings),
      state_(makeInitialState(settings, 0)),
      naturalTables_(*context_, state_),
      initialPlanes_(uploadInitialPlanes(*context_, settings, content)),
      airHeights_(uploadAirHeights(*context_, shape_, content.cells)),
      totals_(createTotalsBuffer(*context_, settings.size)),
      lists_(*context_, sizeof(BatchLists), gpu::Memory::Device),
      transfer_(*context_),
      commands_(*context_) {
    commands_.begin();
    commands_.fill(totals_.whole(), 0);
    naturalTables_.recordUpload(commands_);
    commands_.submitAndWait();
    naturalTables_.finishUpload();

    const std::vector<uint> weatherTiles = findWeatherTiles(device, settings, content.cells);
    if (weatherTiles.empty())
        return;
    weatherTiles_ = gpu::Buffer(*context_, weatherTiles.size() * sizeof(uint), gpu::Memory::Device);
    transfer_.upload<uint>(weatherTiles, weatherTiles_);
}

SweepConcurrency GpuSweepRunner::reserve(std::size_t runCount) {
    const std::size_t slotCount =
        std::clamp<std::size_t>(runCount, 1, BatchSlots::getMaxCount(*context_, settings_));
    if (!slots_ || slots_->count < slotCount) {
        slots_.reset();
        needsReset_ = true;
        gpu::reserve(*context_, outputs_, slotCount * sizeof(SlotOutput), gpu::Memory::Readback);
        slots_ = std::make_unique<BatchSlots>(context_, settings_, slotCount);
    }
    return {.maxBatchSize = slotCount};
}

void GpuSweepRunner::bind(const gpu::Kernel& kernel, uint tick, const gpu::Buffer& startList,
                          uint editCount) {
    std::array<gpu::BufferRange, kFirstBatchBinding + kBatchBufferCount> buffers = {};
    std::ranges::copy(slots_->planes.getGridBuffers(tick), buffers.begin());
    std::ranges::transform(initialPlanes_, buffers.begin() + kInitialPlaneBinding,
                           &gpu::Buffer::whole);
    if (!slots_->hasMaterials)
        std::copy_n(&buffers[kInitialPlaneBinding + 1], 2, &buffers[kMaterialBinding]);
    buffers[kTickBufferCount] = naturalTables_.getRange();
    const std::array<const gpu::Buffer*, kBatchBufferCount> batchBuffers = {
        &slots_->inputs,
        &slots_->outputs,
        &startList,
        &lists_,
        &slots_->awakeTiles[tick % 2],
        &slots_->awakeTiles[1 - tick % 2],
        &slots_->visitedTiles,
        &slots_->wakeSteps,
        &slots_->arrivals,
        &totals_,
        &slots_->cellRequests,
        &airHeights_};
    std::ranges::transform(batchBuffers, buffers.begin() + kFirstBatchBinding, &gpu::Buffer::whole);
    commands_.bind(kernel, buffers, {}, {}, slots_->planes.runViews(tick));

    state_.tick = tick;
    if (state_.rules.materialSpread)
        packNaturalRules(state_);
    TickConstants constants = {.shape = shape_,
                               .step = tick,
                               .flags = tick % 256 << kTickPhaseShift,
                               .editCount = editCount};
    std::ranges::copy(state_.packedRules, std::begin(constants.rules));
    commands_.push(kernel, constants);
}

void GpuSweepRunner::uploadInputs(std::span<const PlannedRun> batch) {
    const bool isNatural = state_.rules.materialSpread;
    std::vector<SlotInput> inputs;
    inputs.reserve(batch.size());
    TickState runState = state_;
    for (const PlannedRun& planned : batch) {
        runState.seed = planned.run.seed;
        runState.wind = planned.run.wind;
        runState.packedRules = packRules(runState.rules, runState.wind);
        if (isNatural)
            packNaturalRules(runState);
        inputs.push_back({runState.seed,
                          {runState.packedRules[getSlotRuleWordIndex(isNatural, 0)],
                           runState.packedRules[getSlotRuleWordIndex(isNatural, 1)]}});
        // Of the flags that cells depend on, only kContactIsRandom varies. It is harmless if set.
        state_.packedRules[kRuleFlags / 2] |= runState.packedRules[kRuleFlags / 2];
    }
    transfer_.upload<SlotInput>(inputs, slots_->inputs);

    // An empty list still dispatches one workgroup, which resets a later list.
    BatchLists lists = {.visited = {.list = {.groups = {1, 1, 1}}}};
    std::ranges::fill(lists.awake, lists.visited);
    std::ranges::fill(lists.requests, RequestLists{.groups = {1, 1, kRequestKindCount}});
    transfer_.upload<BatchLists>({&lists, 1}, lists_);
}

void GpuSweepRunner::startRuns(std::span<const PlannedRun> batch) {
    uploadInputs(batch);
    const std::vector<SlotEdit> edits = listSlotEdits(batch);
    gpu::reserve(*context_, edits_,
                 std::min<std::size_t>(edits.size(), kEditsInWindow) * sizeof(SlotEdit),
                 gpu::Memory::Upload);
    commands_.begin();
    if (std::exchange(needsReset_, true))
        slots_->recordReset(commands_, initialPlanes_);
    commands_.fill(slots_->outputs.whole(), 0);
    if (const auto count = static_cast<uint>(weatherTiles_.size() / sizeof(uint)); count > 0) {
        const uint groupCount = divideUp(count, kTileRuns);
        commands_.barrier();
        bind(*kernels_.wakeWeatherTiles, 0, weatherTiles_);
        commands_.dispatch(*kernels_.wakeWeatherTiles, std::min(groupCount, kMaxGroups),
                           divideUp(groupCount, kMaxGroups), static_cast<uint>(batch.size()));
    }
    commands_.submitAndWait();

    for (std::size_t first = 0; first < edits.size(); first += kEditsInWindow) {
        const auto count =
            static_cast<uint>(std::min<std::size_t>(edits.size() - first, kEditsInWindow));
        std::copy_n(&edits[first], count, edits_.mapped<SlotEdit>().begin());
        commands_.begin();
        bind(*kernels_.start, 0, edits_, count);
        commands_.dispatch(*kernels_.start, divideUp(count, kTileRuns));
        commands_.submitAndWait();
    }
}

void GpuSweepRunner::recordTick(uint tick) {
    bind(*kernels_.step, tick, edits_);
    commands_.dispatchIndirect(*kernels_.step, lists_,
                               offsetof(BatchLists, awake) +
                                   tick % kCounterSetCount * sizeof(PaddedWorkList));
    commands_.barrier();
    if (!kernels_.stepCells)
        return;
    commands_.dispatchIndirect(*kernels_.stepCells, lists_,
                               offsetof(BatchLists, requests) + tick % 2 * sizeof(RequestLists));
    commands_.barrier();
}

std::optional<uint> GpuSweepRunner::stepRuns(uint ticks) {
    uint tick = 0;
    for (bool isAwake = true; isAwake && tick < ticks;) {
        commands_.begin();
        for (const uint lastTick = std::min(tick + kTicksInSubmission, ticks); tick < lastTick;)
            recordTick(++tick);
        commands_.submitAndWait();
        const BatchLists lists = transfer_.download<BatchLists>(lists_).front();
        if (lists.maxRequestCount > slots_->getRequestCapacity()) {
            slots_->allocateRequests(*context_, std::uint64_t{2} * lists.maxRequestCount);
            return std::nullopt;
        }
        isAwake = lists.awake[(tick + 1) % kCounterSetCount].list.count > 0;
    }
    return tick;
}

/// One submission changes the totals and returns the outputs, so that it does both or neither.
void GpuSweepRunner::finishRuns(std::span<PlannedRun> batch, uint lastTick) {
    commands_.begin();
    bind(*kernels_.finish, lastTick, edits_);
    commands_.dispatchIndirect(*kernels_.finish, lists_, offsetof(BatchLists, visited));
    commands_.barrier();
    commands_.copy(slots_->outputs, outputs_);
    commands_.submitAndWait();
    needsReset_ = false;

    const std::span<const SlotOutput> outputs = outputs_.mapped<const SlotOutput>();
    for (std::size_t slot = 0; slot < batch.size(); ++slot) {
        const SlotOutput& output = outputs[slot];
        batch[slot].run.fuelLost = std::uint64_t{output.fuelLostHigh} << 32U | output.fuelLostLow;
        batch[slot].run.lastBurningTick = output.lastBurningTick;
    }
}

void GpuSweepRunner::simulate(std::size_t /*worker*/, std::span<PlannedRun> batch,
                              std::uint32_t ticks) {
    std::optional<uint> lastTick;
    while (!lastTick) {
        startRuns(batch);
        lastTick = stepRuns(ticks);
    }
    finishRuns(batch, *lastTick);
}

} // namespace

std::unique_ptr<SweepRunner> createGpuSweepRunner(const Device& device,
                                                  const FireSettings& settings,
                                                  const FireContent& content) {
    return std::make_unique<GpuSweepRunner>(device, settings, content);
}

} // namespace wildfire::fire
