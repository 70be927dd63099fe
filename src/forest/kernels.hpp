#pragma once

#include "forest/tick_layout.h"
#include "gpu/kernel.hpp"
#include "gpu/shader_code.hpp"

#include <memory>
#include <span>

namespace wildfire::forest {

/// Kernels that do several dispatches' work in shared memory.
struct WorkgroupKernels {
    std::shared_ptr<const gpu::Kernel> coarseCycle = {};
    std::shared_ptr<const gpu::Kernel> smoothing = {};
};

/// The tick's compute pipelines. Each source file in kernels/ describes its kernel.
struct Kernels {
    explicit Kernels(gpu::Context& context);

    std::shared_ptr<const gpu::Kernel> burners;
    std::shared_ptr<const gpu::Kernel> cellVelocity;
    std::shared_ptr<const gpu::Kernel> restrictResidual;
    std::shared_ptr<const gpu::Kernel> curl;
    std::shared_ptr<const gpu::Kernel> digest;
    std::shared_ptr<const gpu::Kernel> divergence;
    std::shared_ptr<const gpu::Kernel> edit;
    std::shared_ptr<const gpu::Kernel> firebrands;
    std::shared_ptr<const gpu::Kernel> gas;
    std::shared_ptr<const gpu::Kernel> gather;
    std::shared_ptr<const gpu::Kernel> litter;
    std::shared_ptr<const gpu::Kernel> modules;
    std::shared_ptr<const gpu::Kernel> fuelArea;
    std::shared_ptr<const gpu::Kernel> project;
    std::shared_ptr<const gpu::Kernel> velocity;
    std::shared_ptr<const gpu::Kernel> weather;
    std::shared_ptr<const gpu::Kernel> prolong;
    std::shared_ptr<const gpu::Kernel> relax;
    std::shared_ptr<const gpu::Kernel> report;
    std::shared_ptr<const gpu::Kernel> residual;
    WorkgroupKernels workgroup; ///< Null on a CPU, where they are slower.
};

/// Describes a kernel that has the bindings of kernels/bindings.glsl, and then its own buffers.
gpu::KernelCode makeTickCode(const gpu::ShaderCode& shader, std::uint32_t extraBufferCount = 0);

std::uint32_t getMaxWorkgroupSize(const gpu::Context& context);

/// Whether `levels`, finest first, fit in the coarse cycle's threads and shared memory.
bool fitsSingleWorkgroup(const gpu::Context& context, std::span<const Level> levels);

/// Whether the finest of `levels` can be smoothed in tiles, and the rest fit in the coarse cycle.
bool fitsTiles(const gpu::Context& context, std::span<const Level> levels);

WorkgroupKernels compileWorkgroupKernels(gpu::Context& context);

} // namespace wildfire::forest
