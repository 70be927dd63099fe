#include "forest_baseline.hpp"

#include "forest/branch.hpp"
#include "gpu/context.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::bench {
namespace {

constexpr std::uint32_t kForestBaselineCode[] = {
#include "forest_baseline.comp.inc"
};

std::shared_ptr<const gpu::Kernel> forestBaselineKernel(const Device& device, bool isListing) {
    return gpu::getContext(device)->kernel(
        forest::makeTickCode({"forest baseline", kForestBaselineCode}, 1),
        std::array{isListing ? 1U : 0U});
}

std::vector<forest::Texel> branchTexels(const Forest& forest) {
    std::vector<forest::Texel> texels;
    for (const ForestModule& module : forest.modules()) {
        const std::size_t first = 2 * (forest.modules().size() + module.edges.first);
        texels.push_back({static_cast<float>(first), static_cast<float>(module.edges.count)});
        texels.push_back({});
    }
    for (const ForestEdge& edge : forest.edges()) {
        const ForestNode& from = forest.nodes()[edge.from];
        const ForestNode& to = forest.nodes()[edge.to];
        texels.push_back({forest::Branch(from, to).length, from.radius, to.radius});
        texels.push_back({});
    }
    return texels;
}

} // namespace

ForestBaseline::ForestBaseline(const Device& device, const Forest& forest)
    : device_(device),
      moduleCount_(static_cast<std::uint32_t>(forest.modules().size())),
      list_(forestBaselineKernel(device, true)),
      step_(forestBaselineKernel(device, false)) {
    const std::vector<forest::Texel> texels = branchTexels(forest);
    branches_ =
        gpu::Buffer(*gpu::getContext(device), std::span(texels).size_bytes(), gpu::Memory::Device);
    gpu::Transfer(*gpu::getContext(device)).upload<forest::Texel>(texels, branches_);
}

void ForestBaseline::stepModules(forest::Passes& passes) const {
    passes.bind(*list_, &branches_);
    passes.run(*list_, moduleCount_, passes.getModuleConstants());
    passes.barrier();
    passes.run(*step_, moduleCount_, passes.getModuleConstants());
    passes.bind(*passes.kernels().gather);
}

long ForestBaseline::sweepPairs() const {
    return std::lround(sweeps_ / 2);
}

/// Like ours, it starts from the last tick's pressure.
void ForestBaseline::projectVelocity(forest::Passes& passes) const {
    passes.computeDivergence();
    for (long pair = 0; pair < sweepPairs(); ++pair) {
        passes.relax(0, 0, 1);
        passes.relax(0, 1, 1);
    }
    passes.subtractPressureGradient();
}

void ForestBaseline::matchResidual(double ratio) {
    constexpr double kGain = 0.35;
    constexpr double kMaxSweeps = 5000;
    sweeps_ *= std::clamp(std::pow(ratio, kGain), 0.6, 1.6);
    sweeps_ = std::clamp(sweeps_, 2.0, kMaxSweeps);
}

} // namespace wildfire::bench
