#pragma once

#include "gpu/commands.hpp"
#include "sand/gpu/kernels.hpp"
#include "sand/gpu/layout.h"
#include "sand/rule_table.hpp"

#include <algorithm>

namespace wildfire::sand {

/// A compiled material set, with its device buffer and step kernel.
class GpuRuleTable final : public RuleTable {
public:
    GpuRuleTable(gpu::Context& context, const SandMaterials& set, bool isSmallGrid)
        : RuleTable(set),
          staging_(context, words().size_bytes(), gpu::Memory::Upload),
          table_(context, words().size_bytes(), gpu::Memory::Device),
          stepLayerCount_(isSmallGrid || usesState() ? kTileRuns : 1),
          step_(getStepKernel(context, header().features, stepLayerCount_)) {
        std::ranges::copy(words(), staging_.mapped<std::uint32_t>().begin());
    }

    /// Must run before the first tick that uses the table.
    void recordUpload(gpu::Commands& commands) const {
        commands.copy(staging_, table_);
        commands.barrier();
    }

    const gpu::Buffer& table() const { return table_; }
    const gpu::Kernel& step() const { return *step_; }

    /// The kStepLayers of step.comp. Shorter threads are faster, except for a short rule on a grid
    /// that fills the device.
    std::uint32_t stepLayerCount() const { return stepLayerCount_; }

    std::uint64_t bytes() const override { return staging_.size() + table_.size(); }

private:
    gpu::Buffer staging_;
    gpu::Buffer table_;
    std::uint32_t stepLayerCount_;
    KernelPointer step_;
};

} // namespace wildfire::sand
