#include "fire/view.hpp"

#include "fire/cpu/backend.hpp"
#include "fire/gpu/backend.hpp"
#include "fire/gpu/mirror.hpp"
#include "fire/solver.hpp"
#include "gpu/context.hpp"

namespace wildfire::fire {
namespace {

std::shared_ptr<const GpuState> getGpuState(Solver& solver) {
    solver.backend().finishStart();
    if (const auto* gpuBackend = dynamic_cast<const GpuBackend*>(&solver.backend()))
        return gpuBackend->storage();

    auto& cpuBackend = static_cast<CpuBackend&>(solver.backend());
    std::shared_ptr<GpuMirror>& mirror = cpuBackend.mirror();
    if (!mirror)
        mirror = std::make_shared<GpuMirror>(gpu::getContext(solver.device()),
                                             solver.settings().size, solver.settings().transport);
    solver.getSynchronizedReader();
    mirror->update(cpuBackend.storage(), solver.state().step);
    return {mirror, &mirror->state()};
}

View makeView(const std::shared_ptr<const GpuState>& state, const TickState& tickState) {
    return {.context = state->context,
            .storage = state,
            .buffers = state->getViewBuffers(tickState.step),
            .params = state->getViewParams(tickState)};
}

} // namespace

View view(const FireSim& sim) {
    Solver& solver = getImpl(sim);
    const std::shared_ptr<const GpuState> state = getGpuState(solver);
    return makeView(state, solver.state());
}

View getLastView(const FireSim& sim) {
    Solver& solver = getImpl(sim);
    auto* cpuBackend = dynamic_cast<CpuBackend*>(&solver.backend());
    const std::shared_ptr<GpuMirror> mirror = cpuBackend ? cpuBackend->mirror() : nullptr;
    const std::optional<std::uint64_t> step = mirror ? mirror->uploadedStep() : std::nullopt;
    if (!step)
        return view(sim);
    TickState tickState = solver.state();
    tickState.step = *step;
    return makeView({mirror, &mirror->state()}, tickState);
}

View getSynchronizedView(const FireSim& sim) {
    getImpl(sim).getSynchronizedReader();
    return view(sim);
}

} // namespace wildfire::fire
