#include "water/gpu/gpu_ripple_solver.hpp"

#include "base/integers.hpp"
#include "gpu/context.hpp"
#include "gpu/host_frame.hpp"
#include "water/gpu/dispatch_params.h"

#include <cstring>
#include <tuple>

namespace wildfire::water {
namespace {

constexpr std::uint32_t kStampCode[] = {
#include "stamp.comp.inc"
};
constexpr std::uint32_t kStepCode[] = {
#include "step.comp.inc"
};
constexpr std::uint32_t kProbeCode[] = {
#include "probe.comp.inc"
};

/// A tick's inputs and results may exceed the device's binding limit. So a dispatch handles at most
/// this many texels of either, and binds a window of two such pages.
constexpr std::uint64_t kPageTexels = 1U << 18U;

constexpr std::uint32_t kStampTexels = sizeof(Stamp) / sizeof(Texel);
constexpr std::uint32_t kProbeTexels = sizeof(Probe) / sizeof(Texel);
constexpr std::uint32_t kResultTexels = sizeof(ProbeResult) / sizeof(Texel);
constexpr std::uint64_t kItemsInDispatch =
    kPageTexels / std::max({kStampTexels, kProbeTexels, kResultTexels});

std::shared_ptr<const gpu::Kernel> loadKernel(gpu::Context& context, const char* name,
                                              std::span<const std::uint32_t> code,
                                              std::span<const std::uint32_t> constants = {}) {
    return context.kernel({.name = name, .words = code, .bufferCount = kTickBuffers}, constants);
}

gpu::BufferRange getPageWindow(const gpu::Buffer& buffer, std::uint64_t page) {
    constexpr std::uint64_t kPageBytes = kPageTexels * sizeof(Texel);
    const std::uint64_t start = page * kPageBytes;
    return buffer.range(start, std::min(buffer.size() - start, 2 * kPageBytes));
}

/// Bodies with equal keys are stepped by one dispatch.
std::tuple<std::uint32_t, std::uint32_t, bool> getDispatchKey(const Step& step) {
    return {step.grid->substeps, step.grid->cellCount(), step.grid->links.empty()};
}

template <typename Item>
std::span<Item> getMappedItems(const gpu::Buffer& buffer, std::size_t byte, std::size_t count) {
    return {reinterpret_cast<Item*>(buffer.mapped<std::byte>().data() + byte), count};
}

} // namespace

GpuRippleFrame::GpuRippleFrame(gpu::Context& context, std::size_t bodyCount)
    : context_(context),
      steps_(context, bodyCount * sizeof(StepParams), gpu::Memory::Upload),
      firstResultTexel_(
          static_cast<std::uint32_t>(divideRoundingUp(bodyCount, std::tuple_size_v<Texel>))),
      commands_(context) {
    resizeInputs(0, 0);
}

RippleFrame::InputSpans GpuRippleFrame::resizeInputs(std::size_t stampCount,
                                                     std::size_t probeCount) {
    const std::size_t stampBytes = stampCount * sizeof(Stamp);
    const std::size_t resultBytes =
        firstResultTexel_ * sizeof(Texel) + probeCount * sizeof(ProbeResult);
    gpu::reserve(context_, inputs_, stampBytes + probeCount * sizeof(Probe), gpu::Memory::Upload);
    gpu::reserve(context_, results_, resultBytes, gpu::Memory::Readback);
    stampCount_ = stampCount;
    probeCount_ = probeCount;
    return {getMappedItems<Stamp>(inputs_, 0, stampCount),
            getMappedItems<Probe>(inputs_, stampBytes, probeCount)};
}

std::span<const ProbeResult> GpuRippleFrame::getResults() const {
    return getMappedItems<ProbeResult>(results_, firstResultTexel_ * sizeof(Texel), probeCount_);
}

GpuRippleSolver::GpuRippleSolver(const std::shared_ptr<gpu::Context>& context,
                                 std::span<const WaterBody> bodies)
    : bodyCount_(std::max(static_cast<std::uint32_t>(bodies.size()), 1U)),
      cellCount_(countCells(bodies)),
      surface_(std::make_shared<SurfaceBuffers>(context, bodyCount_, cellCount_)),
      stepParams_(*context, bodyCount_ * sizeof(StepParams), gpu::Memory::Device),
      lastActiveTicks_(*context, bodyCount_ * sizeof(std::uint32_t), gpu::Memory::Device),
      undoCheckpoint_(*surface_, lastActiveTicks_),
      stamp_(loadKernel(*context, "water stamp", kStampCode)),
      step_(loadKernel(*context, "water step", kStepCode, std::array<std::uint32_t, 1>{VK_FALSE})),
      probe_(loadKernel(*context, "water probe", kProbeCode)),
      transfer_(*context) {
    gpu::Commands commands(*context);
    commands.begin();
    commands.fill(surface_->cells.whole(), 0);
    commands.fill(lastActiveTicks_.whole(), 0);
    commands.submitAndWait();
}

std::unique_ptr<RippleFrame> GpuRippleSolver::createFrame() {
    return std::make_unique<Frame>(context(), bodyCount_);
}

void GpuRippleSolver::requireAcceptsWork() const {
    gpu::requireAcceptsWork(context());
}

const gpu::Buffer& GpuRippleSolver::getTargetBuffer(Upload::Target target) {
    switch (target) {
    case Upload::Target::Bodies:
        return surface_->bodies;
    case Upload::Target::Terrain:
        return surface_->terrain;
    case Upload::Target::Cells:
        return surface_->cells;
    default:
        if (!linkedStep_) {
            links_ = createTexelBuffer(context(), cellCount_);
            linkedStep_ = loadKernel(context(), "water step", kStepCode,
                                     std::array<std::uint32_t, 1>{VK_TRUE});
        }
        return links_;
    }
}

/// From the plane of `tick` to a buffer that has one plane.
VkBufferCopy GpuRippleSolver::getCellRegion(CellSpan cells, std::uint64_t tick) const {
    return {(getPlaneOffset(tick) + cells.first) * sizeof(Texel), cells.first * sizeof(Texel),
            cells.count * sizeof(Texel)};
}

void GpuRippleSolver::recordCellCopy(gpu::Commands& commands, CellSpan cells, std::uint64_t tick,
                                     const gpu::Buffer& target) const {
    const VkBufferCopy region = getCellRegion(cells, tick);
    commands.copy(surface_->cells, target, {&region, 1});
}

std::unique_ptr<RippleCheckpoint> GpuRippleSolver::createCheckpoint() {
    return std::make_unique<GpuRippleCheckpoint>(*surface_, lastActiveTicks_);
}

void GpuRippleSolver::restoreUndoExtent() {
    undoCheckpoint_.restore(std::array{CellSpan{0, cellCount_}});
}

void GpuRippleSolver::copyBodies(RippleSolver& source, std::span<const CellCopy> copies) {
    const SurfaceBuffers& old = *static_cast<GpuRippleSolver&>(source).surface_;
    gpu::Commands commands(context());
    commands.begin();
    for (const auto& [cells, firstTarget, isAwake] : copies) {
        const auto makeRegion = [&](std::uint32_t sourcePlane, std::uint32_t targetPlane) {
            return std::array{VkBufferCopy{(sourcePlane + cells.first) * sizeof(Texel),
                                           (targetPlane + firstTarget) * sizeof(Texel),
                                           cells.count * sizeof(Texel)}};
        };
        commands.copy(old.terrain, surface_->terrain, makeRegion(0, 0));
        for (std::uint64_t tick = 0; isAwake && tick < 2; ++tick)
            commands.copy(old.cells, surface_->cells,
                          makeRegion(old.getPlaneOffset(tick), getPlaneOffset(tick)));
    }
    commands.submitAndWait();
}

void GpuRippleSolver::recordUploads(Frame& frame, const Work& work) {
    std::size_t total = 0;
    for (const Upload& upload : work.uploads)
        total += upload.texels.size() * sizeof(Texel);
    if (total == 0)
        return;
    gpu::reserve(context(), frame.staging_, total, gpu::Memory::Upload);
    std::size_t staged = 0;
    for (const Upload& upload : work.uploads) {
        const std::span<const std::byte> bytes = std::as_bytes(std::span(upload.texels));
        const std::uint32_t plane =
            upload.target == Upload::Target::Cells ? getPlaneOffset(work.tick) : 0;
        const VkBufferCopy region = {staged, (plane + upload.firstTexel) * sizeof(Texel),
                                     bytes.size()};
        std::memcpy(&frame.staging_.mapped<std::byte>()[staged], bytes.data(), bytes.size());
        frame.commands_.copy(frame.staging_, getTargetBuffer(upload.target), {&region, 1});
        staged += bytes.size();
    }
    frame.commands_.barrier();
}

/// Every workgroup reads the parameters, so they are first copied to device-local memory.
void GpuRippleSolver::recordStepParams(Frame& frame, std::span<const Step> steps) {
    steps_.assign(steps.begin(), steps.end());
    if (steps_.empty())
        return;
    std::ranges::sort(steps_, {}, getDispatchKey);
    const std::span<StepParams> staged = getMappedItems<StepParams>(frame.steps_, 0, steps_.size());
    std::ranges::transform(steps_, staged.begin(), &Step::getParams);
    const VkBufferCopy region = {.size = staged.size_bytes()};
    frame.commands_.copy(frame.steps_, stepParams_, {&region, 1});
}

void GpuRippleSolver::recordSweeps(gpu::Commands& commands, std::uint64_t tick) const {
    const std::uint32_t substeps = steps_.empty() ? 0 : steps_.back().grid->substeps;
    for (std::uint32_t substep = 0; substep < substeps; ++substep) {
        for (auto first = steps_.begin(), end = first; first != steps_.end(); first = end) {
            end = std::ranges::upper_bound(first, steps_.end(), getDispatchKey(*first), {},
                                           getDispatchKey);
            const BodyGrid& grid = *first->grid;
            if (substep >= grid.substeps)
                continue;
            const SweepParams sweep = {.firstStep =
                                           static_cast<std::uint32_t>(first - steps_.begin()),
                                       .columns = grid.params.columns,
                                       .cellCount = grid.cellCount(),
                                       .fromPlane = getPlaneOffset(tick + substep - 1),
                                       .toPlane = getPlaneOffset(tick + substep),
                                       .updatesFoam = substep + 1 == grid.substeps ? 1U : 0U,
                                       .tick = static_cast<std::uint32_t>(tick)};
            const gpu::Kernel& kernel = grid.links.empty() ? *step_ : *linkedStep_;
            commands.barrier();
            commands.push(kernel, sweep);
            commands.dispatch(kernel, divideRoundingUp(sweep.cellCount, kGroupCells),
                              static_cast<std::uint32_t>(end - first));
        }
    }
}

void GpuRippleSolver::bind(Frame& frame, Frame::Pages pages) const {
    const gpu::Buffer& links = linkedStep_ ? links_ : surface_->terrain;
    frame.commands_.bind(*step_, std::array{surface_->cells.whole(), lastActiveTicks_.whole(),
                                            getPageWindow(frame.inputs_, pages.inputs),
                                            getPageWindow(frame.results_, pages.results),
                                            surface_->cells.whole(), surface_->terrain.whole(),
                                            links.whole(), stepParams_.whole()});
    frame.boundPages_ = pages;
}

void GpuRippleSolver::recordItems(Frame& frame, const gpu::Kernel& kernel,
                                  const Items& items) const {
    for (std::uint64_t done = 0; done < items.count; done += kItemsInDispatch) {
        const std::uint64_t input = items.firstInput + done * items.inputTexels;
        const std::uint64_t result = items.firstResult + done * items.resultTexels;
        const Frame::Pages pages = {input / kPageTexels, result / kPageTexels};
        if (pages != frame.boundPages_)
            bind(frame, pages);
        if (done > 0)
            frame.commands_.barrier();
        const ItemParams params = {
            .plane = items.plane,
            .count = static_cast<std::uint32_t>(std::min(items.count - done, kItemsInDispatch)),
            .firstInput = static_cast<std::uint32_t>(input % kPageTexels),
            .firstResult = static_cast<std::uint32_t>(result % kPageTexels)};
        frame.commands_.push(kernel, params);
        frame.commands_.dispatch(kernel, divideRoundingUp(params.count, kGroupItems));
    }
}

gpu::Commands& GpuRippleSolver::record(RippleFrame& rippleFrame, const Work& work) {
    auto& frame = static_cast<Frame&>(rippleFrame);
    gpu::Commands& commands = frame.commands_;
    commands.begin();
    if (work.undoExtent != nullptr)
        undoCheckpoint_.recordSave(commands, *work.undoExtent, cellCount_);
    if (work.isTimed)
        commands.startTimer();
    recordUploads(frame, work);
    recordStepParams(frame, work.steps);

    bind(frame, {});
    recordItems(frame, *stamp_,
                {.plane = getPlaneOffset(work.tick - 1),
                 .count = frame.stampCount_,
                 .inputTexels = kStampTexels});
    recordSweeps(commands, work.tick);
    if (frame.probeCount_ > 0) {
        commands.barrier();
        recordItems(frame, *probe_,
                    {.plane = getPlaneOffset(work.tick),
                     .count = frame.probeCount_,
                     .firstInput = frame.stampCount_ * kStampTexels,
                     .inputTexels = kProbeTexels,
                     .firstResult = frame.firstResultTexel_,
                     .resultTexels = kResultTexels});
    }
    if (work.isTimed)
        commands.stopTimer();
    return commands;
}

std::vector<Texel> GpuRippleSolver::readCells(CellSpan cells, std::uint64_t tick) {
    std::vector<Texel> texels(cells.count);
    const VkBufferCopy region = getCellRegion(cells, tick);
    const gpu::Extent extent = {region.srcOffset, region.size};
    transfer_.download(surface_->cells, {&extent, 1}, std::as_writable_bytes(std::span(texels)));
    return texels;
}

std::vector<std::uint32_t> GpuRippleSolver::readLastActiveTicks() {
    return transfer_.download<std::uint32_t>(lastActiveTicks_);
}

void GpuRippleSolver::writeLastActiveTicks(std::span<const std::uint32_t> ticks) {
    transfer_.upload(ticks, lastActiveTicks_);
}

std::uint64_t GpuRippleSolver::getMemoryBytes() const {
    return surface_->bodies.size() + surface_->cells.size() + surface_->terrain.size() +
           links_.size() + stepParams_.size() + lastActiveTicks_.size() +
           undoCheckpoint_.getMemoryBytes();
}

} // namespace wildfire::water
