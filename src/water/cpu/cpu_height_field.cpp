#include "water/cpu/cpu_height_field.hpp"

#include "base/integers.hpp"
#include "water/cpu/cpu_ripple_solver.hpp"
#include "water/solver.hpp"

#if WILDFIRE_WITH_VULKAN
#include "base/device_impl.hpp"
#include "gpu/context.hpp"
#include "gpu/host_frame.hpp"
#include "water/gpu/gpu_height_field.hpp"
#endif

namespace wildfire::water {
namespace {

/// About 30 us of work.
constexpr int kHeightTexelsPerTask = 1024;

} // namespace

void CpuHeightField::Update::run() {
    const HeightKernel kernel = getHeightKernel(state->context->instructionSet());
    const int rowCount = source.size.height;
    const int rowsPerTask = std::max(kHeightTexelsPerTask / source.size.width, 1);
    state->context->threadPool().parallelFor(
        divideRoundingUp(rowCount, rowsPerTask), [&](std::size_t task, std::size_t /*thread*/) {
            const int firstRow = static_cast<int>(task) * rowsPerTask;
            kernel(source, firstRow, std::min(firstRow + rowsPerTask, rowCount), texels.data());
        });
}

void CpuHeightField::Update::wait() const {
    if (state)
        state->queue.wait(*this);
}

CpuHeightField::CpuHeightField(const Device& device, std::uint32_t body, Size size, VisualForm form)
    : device_(device), body_(body), size_(size), form_(form) {
    for (Update& update : updates_)
        update.texels = cpu::ZeroedArray<HeightTexel>(Grid(size).cellCount());
}

bool CpuHeightField::acceptsWork() const {
    return !mirror_ || mirror_->acceptsWork();
}

void CpuHeightField::startJob(Update& update, Simulation& simulation, float seconds) const {
    const std::uint64_t tick = simulation.tickCount();
    update.state = static_cast<CpuRippleSolver&>(simulation.getRipples()).getState();
    CpuRippleState& state = *update.state;
    update.source = {.bodyTexels = state.bodyTexels,
                     .cells = state.getCells(tick).getWords(),
                     .terrain = state.terrain.getWords(),
                     .params = {.tick = static_cast<std::uint32_t>(tick)},
                     .body = body_,
                     .size = size_,
                     .seconds = seconds};
    state.queue.push(update, cpu::JobQueue::Start::OnWorker);
}

void CpuHeightField::start(std::size_t slot, const WaterSim& sim, float seconds) {
#if WILDFIRE_WITH_VULKAN
    // The host may first ask for the handles in a recorded frame, which allows no submission.
    if (!mirror_ && form_ != VisualForm::Host && findGpuContext(device_) &&
        gpu::acceptsWork(*gpu::getContext(device_)))
        getGpuField();
#endif
    Simulation& simulation = WaterSim::Impl::get(sim).simulation();
    Update& update = updates_.at(slot);
    if (flow::isFlowBody(body_))
        update.flowTexels.update(device_, simulation.getFlows().getGrid(flow::toFlowId(body_)),
                                 size_, update.texels.span());
    else
        startJob(update, simulation, seconds);
#if WILDFIRE_WITH_VULKAN
    if (mirror_) {
        update.wait();
        mirror_->getGpuField().startUpload(slot, update.texels.span());
    }
#endif
    newestSlot_ = slot;
}

bool CpuHeightField::poll(std::size_t slot, bool shouldWait) {
    Update& update = updates_.at(slot);
    if (shouldWait)
        update.wait();
    if (update.state && !update.state->queue.poll(update))
        return false;
    update.state.reset();
    return !mirror_ || mirror_->poll(slot, shouldWait);
}

void CpuHeightField::updateCopy(std::size_t slot, HeightCopy& copy) {
    Update& update = updates_.at(slot);
    for (const Box& box : update.flowTexels.findChanges(copiedVersion_, size_))
        copy.absorbBox(update.texels.span(), box);
    copiedVersion_ = update.flowTexels.version();
}

std::vector<HeightTexel> CpuHeightField::read() {
    updates_.at(newestSlot_).wait();
    const std::span<const HeightTexel> texels = updates_.at(newestSlot_).texels.span();
    return {texels.begin(), texels.end()};
}

#if WILDFIRE_WITH_VULKAN
GpuHeightField& CpuHeightField::getGpuField() {
    if (!mirror_) {
        auto mirror = std::make_unique<GpuHeightField>(gpu::getContext(device_), body_, size_,
                                                       form_, GpuHeightField::Source::Upload);
        updates_.at(newestSlot_).wait();
        mirror->startUpload(newestSlot_, updates_.at(newestSlot_).texels.span());
        mirror->poll(newestSlot_, true);
        mirror_ = std::move(mirror);
    }
    return mirror_->getGpuField();
}
#endif

} // namespace wildfire::water
