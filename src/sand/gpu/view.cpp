#include "sand/gpu/view.hpp"

#include "gpu/context.hpp"
#include "sand/gpu/mirror.hpp"
#include "sand/gpu/storage.hpp"
#include "sand/solver.hpp"

namespace wildfire::sand {

View Solver::view() {
    View result = {.context = gpu::getContext(device_),
                   .params = storage_->getParams(tickCount_),
                   .materials = rules_->materials()};
    if (device_.info().backend == Backend::Vulkan) {
        result.storage = storage_;
        const auto& storage = static_cast<GpuStorage&>(*storage_);
        result.buffers = {storage.cells.whole(), getStateRange(storage.states, storage.cells)};
        return result;
    }
    if (!mirror_)
        mirror_ = std::make_shared<GpuMirror>(result.context, result.params);
    mirror_->update(static_cast<CpuStorage&>(*storage_));
    result.storage = mirror_;
    result.buffers = {mirror_->cells().whole(), getStateRange(mirror_->states(), mirror_->cells())};
    return result;
}

View view(const SandSim& sim) {
    return getImpl(sim).view();
}

} // namespace wildfire::sand
