#pragma once

#include "gpu/commands.hpp"
#include "gpu/kernel.hpp"

#include <memory>

namespace wildfire::sand {

using KernelPointer = std::shared_ptr<const gpu::Kernel>;

// Each is compiled once for a device, on first use. `features` is TableHeader's.
KernelPointer getStepKernel(gpu::Context& context, std::uint32_t features,
                            std::uint32_t layerCount);
KernelPointer getPlanKernel(gpu::Context& context);
KernelPointer getPaintKernel(gpu::Context& context);
KernelPointer getMoveKernel(gpu::Context& context);
KernelPointer getRenumberKernel(gpu::Context& context);
KernelPointer getGatherKernel(gpu::Context& context);
KernelPointer getCopyKernel(gpu::Context& context);
KernelPointer getRebaseKernel(gpu::Context& context);

enum class Total : std::uint8_t { Digest, TileDigests, Counts };

KernelPointer getTotalsKernel(gpu::Context& context, Total total);

/// `states`, or if that is empty the range of one word that tells a kernel so.
inline gpu::BufferRange getStateRange(const gpu::Buffer& states, const gpu::Buffer& cells) {
    return states.size() != 0 ? states.whole() : cells.range(0, sizeof(std::uint32_t));
}

/// Continues along y where `groups` exceeds kMaxGroups.
void dispatchGroups(gpu::Commands& commands, const gpu::Kernel& kernel, std::uint32_t groups,
                    std::uint32_t layers = 1);

} // namespace wildfire::sand
